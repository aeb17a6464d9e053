"""The token rules, wherever a style is written."""

import pytest
from token_helpers import fixes, values_of

from dslint.project.ranking import Ranking

MORE_TOKENS = """:root {
  --ds-z-index-modal: 400; --ds-font-family-body: Inter, sans-serif; --ds-font-weight-strong: 700;
  --ds-duration-fast: 150ms; --ds-border-width-thick: 2px;
}"""
STYLED = 'import styled, { css, keyframes } from "styled-components";\n'


def texts(project, name, code):
    return [finding.text for finding in project.write({f"src/{name}": code}).check().findings]


@pytest.mark.parametrize(
    ("declarations", "expected"),
    [
        ("COLOR: RED; Background: #FFF !important", ["RED", "#FFF"]),
        (
            "color: rgba(0,0,0,.5); fill: hwb(1 2% 3%); stroke: lab(50 1 1)",
            ["rgba(0,0,0,.5)", "hwb(1 2% 3%)", "lab(50 1 1)"],
        ),
        ("color: color(display-p3 1 0 0)", ["color(display-p3 1 0 0)"]),
        ("background: linear-gradient(to right, red, #00f 50%), url(red.png)", ["red", "#00f"]),
        ("color: light-dark(#111, var(--ds-color-text-default))", ["#111"]),
        ("-webkit-text-fill-color: red; border-inline-start: thin solid tan", ["red", "tan"]),
        ("text-shadow: 0 1px 0 #fff; filter: drop-shadow(0 0 2px red)", ["#fff", "red"]),
        ("color: rgb(0 0 0 / var(--a))", ["rgb(0 0 0 / var(--a))"]),
        ("color: rgb(from #f00 r g b / 50%)", ["#f00"]),
        ("color: var(--mine, #f00)", ["#f00"]),
        ("margin: -8PX 0 .5rem; padding-inline: calc(100% - 4px)", ["-8PX", ".5rem", "4px"]),
        ("font: 700 13px/20px Inter", ["13px"]),
        ("-webkit-border-radius: 3px; border-top-left-radius: 4px", ["3px", "4px"]),
        ("box-shadow: 0 1px 2px #000, 0 2px 9px red", ["0 1px 2px #000, 0 2px 9px red"]),
        ("box-shadow: 0 0 0 2px #f00", ["#f00"]),
        ("--gap: 10px; gap: var(--gap)", ["10px"]),
        ("--a: #f00; --b: var(--a); color: var(--b)", ["#f00"]),
        ("color: VAR(--ds-color-red-600)", ["--ds-color-red-600"]),
        ("color: var(--DS-color-text-default)", ["--DS-color-text-default"]),
        ("color: var(--mine, var(--ds-color-nope))", ["--ds-color-nope"]),
    ],
)
def test_a_stylesheet_has_findings(shop, declarations, expected):
    assert texts(shop, "a.css", f".a {{ {declarations} }}") == expected


@pytest.mark.parametrize(
    "css",
    [
        '.a { content: "red 12px"; background: url("data:image/svg+xml,%3Csvg fill=\'#fff\'/%3E") }',
        ".red, #fff, [data-color=red] { transition: color, background; will-change: color }",
        ".a { color: var(--ds-color-text-default, #111); padding: var(--ds-space-100, 4px) }",
        ".a { background: rgba(0, 0, 0, 0); color: #0000; border: 0 none }",
        ".a { -webkit-mask: linear-gradient(#000, #0000); mask-border: linear-gradient(red, blue) }",
        ".a { padding: 1em 5% 2vw 1ch; margin: 0rem -0px; border-radius: 50%; line-height: 20px; top: 3px }",
        "@supports (color: rgb(0 0 0)) and (padding: 4px) { .a { display: grid } }",
        "@property --x { syntax: '<color>'; inherits: false; initial-value: red }",
        "@media (forced-colors: active) { .a { color: ButtonText; border-color: Highlight } }",
        ".a { --width: 240px; width: var(--width) }",
        ".a { background: var(--red); color: var(--white, inherit) }",
        ":export { brand: #f00; color: #f00 }",
    ],
)
def test_a_stylesheet_has_none(shop, css):
    assert texts(shop, "a.css", css) == []


@pytest.mark.parametrize(
    ("scss", "expected"),
    [
        ("$brand: #f00; .a { color: $brand; background: $brand }", ["#f00"]),
        ("$unused: #f00; $wide: 900px; @media (min-width: $wide) { .a { top: 0 } }", []),
        (".a { color: darken(#f00, 10%); &-b { padding: 3px * 2 } }", ["#f00", "3px"]),
        (".a { color: map-get($colors, red); background: theme.$white; fill: color(blue) }", []),
        ("@mixin m($c: red) { color: $c; gap: 3px } %p { color: blue }", ["3px", "blue"]),
        (".a { color: var(--ds-color-#{$name}); @if $x == red { top: 0 } }", []),
        (".a { font: { size: 13px; } border: { color: red; } }", ["13px", "red"]),
    ],
)
def test_sass(shop, scss, expected):
    assert texts(shop, "a.scss", scss) == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('<p style={{ "background-color": "red", WebkitTextFillColor: `#f00` }} />', ["red", "#f00"]),
        ('<p style={{ marginTop: -4, borderRadius: "4px 0", zIndex: 9, width: 300 }} />', ["-4", "4px"]),
        ('<p style={on ? { color: "#111" } : { color: tone ?? "#222" }} />', ["#111", "#222"]),
        ('<p style={{ ...(on && { gap: 3 }), border: `1px solid ${"#333"}` }} />', ["3", "#333"]),
        ('<p style={{ "--tint": "#f00", color: "var(--tint)" }} />', ["#f00"]),
        ('<p css={{ "@media (min-width: 600px)": { padding: 7 } }} />', ["7"]),
        ('<p css="color: red" />', ["red"]),
        ("<style>{`.a { color: #f00; padding: ${n}px }`}</style>", ["#f00"]),
        ('<Icon color="#f00" fill="rgb(1, 2, 3)" />', ["#f00", "rgb(1, 2, 3)"]),
        ('<Badge color="red" variant="#f00" data-color="#f00" />', []),
        ('<svg><path fill="#f00" stroke="red" style={{ fill: "#f00" }} /></svg>', []),
        ('<input type="color" value="#ff0000" placeholder="#ffffff" />', []),
        ('<meta name="theme-color" content="#ffffff" />', []),
        ("<p style={{ color: `var(--ds-color-${tone})`, padding: `${n}px`, gap: n * 4 }} />", []),
        ('<Chart options={{ padding: 12 }} mapStyle={url} data={[{ id: "#123" }]} />', []),
    ],
)
def test_markup(shop, code, expected):
    assert texts(shop, "a.tsx", f"export const A = ({{ on, tone, n, url }}) => {code};") == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("styled(Link).attrs({ color: 1 })`color: red;`", ["red"]),
        ('styled.p`color: ${(p) => (p.bad ? "#f00" : "inherit")};`', ["#f00"]),
        ("styled.p`${(p) => p.on && css`padding: 3px;`} ${Other} & { top: 0 }`", ["3px"]),
        ('styled("p")(({ theme }) => ({ color: theme.x, padding: 5 }))', ["5"]),
        ("keyframes`from { color: red } 50.5% { color: inherit }`", ["red"]),
        ("styled.p`/* color: red; */ // color: blue;\n top: 0;`", []),
        ("sql`select * from a where color = '#f00'`", []),
    ],
)
def test_css_in_js(shop, code, expected):
    assert texts(shop, "a.tsx", f"{STYLED}export const A = {code};") == expected


def test_a_constant_is_reported_once_where_it_is_written(shop):
    use = 'import { TONES } from "./tones"; export const A = ({ k }) => <p style={{ color: TONES[k] }} />;'
    shop.write(
        {"src/tones.ts": 'export const TONES = { a: "#a00" }, OTHER = "#b00";', "src/a.tsx": use, "src/b.tsx": use}
    )
    assert [(each.span.path.rpartition("/")[2], each.text) for each in shop.check().findings] == [("tones.ts", "#a00")]


def test_other_values_count_only_where_the_system_has_them(shop):
    css = ".a { z-index: 400; font-family: Arial; font-weight: bold; transition: top .15s 1s; border: 2px solid }"
    assert texts(shop, "a.css", css) == []
    shop.write({"src/styles/more.css": MORE_TOKENS})
    assert fixes(shop) == [
        ("400", "var(--ds-z-index-modal)", True),
        ("Arial", None, False),
        ("bold", "var(--ds-font-weight-strong)", True),
        (".15s", "var(--ds-duration-fast)", True),
        ("2px", "var(--ds-border-width-thick)", True),
    ]
    assert texts(shop, "a.css", ".a { z-index: -1; font-family: inherit; font-weight: normal; transition: none }") == []


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("a.css", ".a { color: #C62828 }", ("var(--ds-color-text-danger)", True)),
        ("a.css", ".a { color: rgb(198 40 40) }", ("var(--ds-color-text-danger)", True)),
        ("a.css", ".a { color: #c62829 }", ("var(--ds-color-text-danger)", False)),
        ("a.css", ".a { background: #c62828 }", (None, False)),
        ("a.css", ".a { background: #2f5fe0 }", ("var(--ds-color-background-accent)", False)),
        ("a.css", ".a { margin: -8px }", ("calc(var(--ds-space-200) * -1)", True)),
        ("a.css", ".a { color: var(--ds-color-text-error) }", ("--ds-color-text-danger", True)),
        ("a.css", ".a { color: var(--ds-color-red-600) }", ("--ds-color-text-danger", True)),
        ("a.scss", ".a { color: darken(#c62828, 5%) }", (None, False)),
        ("a.scss", ".a { gap: 8px * 2 }", (None, False)),
        ("a.tsx", "<p style={{ gap: 8 }} />", ('"var(--ds-space-200)"', True)),
        ("a.tsx", "const G = 8; <p style={{ gap: G }} />", ('"var(--ds-space-200)"', True)),
        ("a.tsx", "const G = 8; <p style={{ gap: G, width: G * 2 }} />", ('"var(--ds-space-200)"', False)),
        ("a.tsx", "const G = 8; <p style={{ gap: `${G}px` }} />", (None, False)),
        ("a.tsx", 'const C = "#c62828"; draw(C); <p style={{ color: C }} />', ("var(--ds-color-text-danger)", False)),
        ("a.tsx", '<Icon color="#c62828" />', ("var(--ds-color-text-danger)", False)),
    ],
)
def test_a_fix_is_safe_only_when_nothing_can_change(shop, name, code, expected):
    assert [each[1:] for each in fixes(shop.write({f"src/{name}": code}))] == [expected]


def test_the_nearest_token_is_searched_for_once_for_each_value(shop, monkeypatch):
    searched, search = [], Ranking.best
    monkeypatch.setattr(Ranking, "best", lambda *arguments: searched.append(arguments) or search(*arguments))
    shop.write({"src/a.css": ".a { color: #808080; gap: 8px } .b { color: gray }", "src/b.css": ".a { margin: .5rem }"})
    assert (len(shop.found()), len(searched)) == (4, 2)


def test_two_tokens_of_one_value_make_the_fix_a_suggestion(shop):
    shop.write({"src/styles/more.css": ":root { --ds-space-gutter: 8px }", "src/a.css": ".a { gap: 8px }"})
    assert [safe for _, _, safe in fixes(shop)] == [False]


@pytest.mark.parametrize(
    ("declaration", "ending"),
    [
        ("gap: 13px", "13px is a literal spacing. The nearest spacing token is var(--ds-space-300) (12px)."),
        ("color: #1b1f2a", "Use var(--ds-color-text-default), which has this value in the default theme."),
        ("color: var(--ds-color-text-dnager)", "Did you mean --ds-color-text-danger?"),
        ("color: var(--ds-color-danger)", "Did you mean --ds-color-text-danger?"),
        ("background: var(--ds-color-surface)", "has --ds-color-background-page and --ds-color-background-accent."),
        (
            "gap: var(--ds-space-500)",
            "has --ds-space-400, --ds-space-600, --ds-space-300, --ds-space-200 and --ds-space-100.",
        ),
    ],
)
def test_a_message_says_what_to_use(shop, declaration, ending):
    [message] = shop.write({"src/a.css": f".a {{ {declaration} }}"}).messages()
    assert message.endswith(ending)


@pytest.mark.parametrize(
    "theme",
    [
        ".dark { --text-main: #eee }",
        "@media (prefers-color-scheme: dark) { :root { --text-main: #eee } }",
        ':root { &[data-mode="night"] { --text-main: #eee } }',
        ".halloween { --text-main: #eee }",
    ],
)
def test_a_theme_is_a_declaration_and_makes_its_token_vary(empty, theme):
    empty.write({"tokens.css": f":root {{ --text-main: #111 }} {theme}", "a.css": ".a { color: #111 }"})
    assert fixes(empty) == [("#111", "var(--text-main)", False)]


def test_an_alias_cycle_in_css_does_not_stop_the_run(empty):
    tokens = ":root { --color-a: var(--color-b); --color-b: var(--color-a); --color-ink: #111 }"
    assert empty.write({"tokens.css": tokens, "a.css": ".a { color: #111 }"}).found() == ["literal-color #111"]


def test_nothing_is_invented_where_an_import_cannot_be_read(empty):
    tokens = '@import "@kit/tokens/css"; :root { --kit-color-ink: #111; --kit-color-page: #fff }'
    assert empty.write({"tokens.css": tokens, "a.css": ".a { color: var(--kit-color-link) }"}).found() == []


def test_a_librarys_component_variables_are_not_invented(empty):
    tokens = ":root { --pf-t--color--ink: #111; --pf-t--color--page: #fff }"
    css = ".a { color: var(--pf-v6-c-button--Color); fill: var(--pf-t--color--link) }"
    assert empty.write({"tokens.css": tokens, "a.css": css}).found() == ["unknown-token --pf-t--color--link"]


def test_a_missing_package_gets_one_note(empty):
    sheets = {f"src/{name}.scss": '@use "@kit/layout"; .a { margin: layout.$gap }' for name in "abc"}
    notes = empty.write({"tokens.css": ":root { --color-ink: #111 }", **sheets}).check().notes
    assert len([each for each in notes if "@kit/layout" in each]) == 1


def test_variables_that_the_root_takes_from_mixins_are_tokens(empty):
    mixins = "@mixin day { --color-ink: #111; } @mixin night() { --color-ink: #eee; } @mixin card { --color-x: #222 }"
    sheet = f"{mixins} :root {{ @include day; }} .dark {{ @include night(); }} .card {{ @include card; }}"
    empty.write({"styles/globals.scss": sheet, "a.css": ".a { color: #111 }"})
    assert ("#111", "var(--color-ink)", False) in fixes(empty)
    assert set(values_of(empty)) == {"--color-ink"}


def test_a_theme_path_is_not_a_named_colour(shop):
    code = "import { Stat } from './stat'; export default () => <Stat color='indigo.7' style={{ color: 'red.500' }} />"
    assert shop.write({"src/a.tsx": code}).found() == []


@pytest.mark.parametrize(("imports", "count"), [("", 0), ("import './globals.css';", 2)])
def test_a_page_outside_the_root_layout_has_tokens_only_if_it_loads_them(shop, imports, count):
    code = f"{imports} export default () => <html><button style={{{{ color: '#6b7280' }}}} /></html>"
    assert len(shop.write({"src/app/global-error.tsx": code}).found()) == count


def test_ramps_are_not_primitives_where_nothing_could_replace_them(empty):
    ramp = "--color-gray-100: #eee; --color-gray-500: #888; --color-gray-900: #111"
    tokens = f":root {{ {ramp}; --color-white: #fff; --color-transparent: #0000; --color-shadow: #101828 }}"
    assert empty.write({"tokens.css": tokens, "a.css": ".a { color: var(--color-gray-500) }"}).found() == []
