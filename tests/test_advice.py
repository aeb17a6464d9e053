"""Which token a message offers."""

import pytest
from token_helpers import fixes, manifest

import dslint

THEME = """@import "tailwindcss";
:root { --background: #fff; --muted: #f5f5f5; --primary: #171717; --destructive: #dc2626; --sidebar: #fafafa;
  --muted-disabled: #e9e9e9 }
.dark { --background: #0a0a0a; --muted: #262626; --primary: #e5e5e5; --sidebar: #171717 }
@theme inline { --color-background: var(--background); --color-muted: var(--muted); --color-primary: var(--primary);
  --color-destructive: var(--destructive); --color-sidebar: var(--sidebar);
  --color-muted-disabled: var(--muted-disabled) }
"""


@pytest.fixture
def app(empty):
    return empty.write({"package.json": manifest("tailwindcss", version="^4.1.0"), "index.css": THEME})


@pytest.mark.parametrize(
    ("word", "hint"),
    [
        ("bg-[#262626]", "bg-primary (#171717) is close, but may be meant for something else: if so, add a"),
        ("dark:bg-[#262626]", "Use dark:bg-muted, which has this value in the dark theme."),
        ("bg-red-100", "token is bg-destructive/15 "),
        ("bg-green-100", "No suitable background colour token has this hue: add one"),
        ("bg-[#fafafa]", "token is bg-muted "),
        ("bg-gray-900/50", "token is bg-black/50 "),
        ("bg-[#ededed]", "token is bg-muted "),
        ("bg-[rgba(0,0,0,0.5)]", "token is bg-black/50 "),
        ("shadow-[0_18px_24px_#0002]", "shadow-xl"),
        ("text-md", "Did you mean text-base?"),
        ("font-midium", "Did you mean font-medium?"),
        ("rounded-[100px]", "rounded-full"),
        ("shadow-[0_1px_3px_#fff]", "No suitable shadow token"),
        ("text-light", "The theme has"),
        ("font-base", "Did you mean font-normal?"),
        ("hover:shadow-3xl", "The largest is hover:shadow-2xl."),
        ("bg-sidebar-hover", "The theme has bg-sidebar,"),
        ("bg-orange-600", "No suitable background colour token has this hue"),
    ],
)
def test_for_a_class(app, word, hint):
    (message,) = app.write({"a.tsx": f'export const A = () => <p className="{word}" />;'}).messages()
    assert hint in message


@pytest.mark.parametrize(
    ("css", "token"),
    [
        (".dark .a { background: #272727 }", "var(--muted)"),
        (".btn-dark { background: #272727 }", "var(--primary)"),
        (".a { background: light-dark(var(--muted), #272727) }", "var(--muted)"),
        (".a { box-shadow: 0 1px 3px #0002 }", "var(--shadow-sm)"),
    ],
)
def test_for_a_stylesheet(app, css, token):
    (message,) = app.write({"a.css": css}).messages()
    assert f" is {token} " in message


def test_a_colour_of_another_hue_is_no_fix(app):
    (finding,) = app.write({"a.tsx": 'export const A = () => <p className="bg-green-50" />;'}).check().findings
    assert finding.fix is None


@pytest.mark.parametrize(
    ("word", "hint"),
    [("border-r-1", "Did you mean border-r?"), ("h-4.5", "has h-4, h-5,"), ("h-50", "has h-48, h-52,")],
)
def test_for_a_step_that_tailwind_three_lacks(empty, word, hint):
    empty.write({"package.json": manifest("tailwindcss", version="^3.4.0"), "tailwind.config.js": "export default {}"})
    empty.write({"a.css": "@tailwind base;", "a.tsx": f'export const A = () => <p className="{word}" />;'})
    assert hint in empty.messages()[0]


def test_a_class_that_is_named_sets_only_that_side(empty):
    empty.write({"package.json": manifest("tailwindcss", version="^3.4.0"), "tailwind.config.js": "export default {}"})
    empty.write({"a.css": "@tailwind base;", "a.tsx": "<p style={{ marginTop: 20, paddingLeft: 8 }} />;"})
    assert [message.split()[-6] for message in empty.messages()] == ["mt-5,", "pl-2,"]


@pytest.mark.parametrize(
    ("style", "token"),
    [
        ('color: "#666"', "theme.palette.text.secondary"),
        ('background: "rgba(0, 0, 0, 0.75)"', "alpha(theme.palette.common.black, 0.75)"),
        ("marginTop: -10", "theme.spacing(-1) (-8px)"),
    ],
)
def test_for_mui(empty, style, token):
    empty.write({"package.json": manifest("@mui/material"), "a.tsx": f"<p style={{{{ {style} }}}} />;"})
    assert token in empty.messages()[0]


def test_data_in_a_chart_takes_a_chart_colour(app):
    code = """import { Bar, Axis } from "recharts";
      export const A = () => <><Bar fill="#dc2727" /><Axis stroke="#181818" /></>;"""
    data, axis = app.write({"more.css": ":root { --chart-1: #e60; --chart-2: #098 }", "a.tsx": code}).messages()
    assert "var(--chart-1)" in data
    assert "var(--primary)" in axis


def test_with_most_values_unread_the_usual_tokens_are_listed(empty):
    unread = "".join(f"--color-text-{name}: rgb(var(--from-script));" for name in ("row", "default", "muted"))
    empty.write({"a.css": f":root {{ {unread} --color-glow: #fe0 }} .a {{ color: #333 }}"})
    assert "such as var(--color-text-default), var(--color-text-muted)," in empty.messages()[0]


def test_a_step_comes_before_a_components_length(app):
    app.write({"more.css": ":root { --nav-gap: 16px } @theme { --spacing-tall: 90px }"})
    messages = app.write({"a.css": ".a { margin: 16px 24px }"}).messages()
    assert [each.partition("Use ")[2].partition(",")[0][-5:] for each in messages] == [" * 4)", " * 6)"]


SHADCN = """@import "tailwindcss"; @theme { --color-foreground: #0a0a0a; --color-accent: #f5f5f5;
  --color-border: #e5e5e5; --color-accent-foreground: #171717; --color-primary: #171717;
  --color-primary-foreground: #fafafa; --color-input: #d4d4d4;
  --color-ring: #a1a1a1; --color-surface-hover: #eee; --color-destructive: #dc2626 }"""


@pytest.mark.parametrize(
    ("classes", "hint"),
    [
        ("text-gray-900", "text-foreground"),
        ("text-gray-50", "text-primary-foreground"),
        ("text-destructive-foreground", "The theme has"),
        ("text-gray-300", "No suitable text colour token is close"),
        ("bg-primary text-gray-300", "token is text-primary-foreground"),
        ("border-gray-300", "border-border"),
        ("focus:ring-2 border-[#a1a1a1]", "is close: the nearest is border-border"),
        ("focus:ring-gray-400", "focus:ring-ring"),
        ("bg-[#eee]", "token is bg-accent "),
        ("hover:bg-[#eee]", "Use hover:bg-surface-hover"),
        ("text-yellow-500", "has this hue: add one"),
        ("shadow-[0_0_24px_#22c55e]", "No suitable shadow token is close"),
        ("shadow-[0_-10px_15px_#0002]", "No suitable shadow token is close"),
        ("text-orange-500", "No suitable text colour token has this hue"),
        ("border-amber-800", "No suitable border colour token has this hue"),
        ("bg-green-950", "No suitable background colour token has this hue"),
        ("text-[8px]", "No font size token is close"),
    ],
)
def test_a_token_is_offered_for_what_it_is_meant_for(app, classes, hint):
    app.write({"index.css": SHADCN, "a.tsx": f'export const A = () => <p className="{classes}" />;'})
    (message,) = app.messages()
    assert hint in message


def test_a_fix_is_not_safe_if_a_token_for_a_state_has_the_value_too(empty):
    empty.write({"t.css": ":root { --bg-subtle: #eee; --bg-hover: #eee }", "a.css": ".a { background: #eee }"})
    assert fixes(empty) == [("#eee", "var(--bg-subtle)", False)]


@pytest.mark.parametrize(
    ("css", "hint"),
    [
        ("background: #0008", "keeps this colour in every theme"),
        ("box-shadow: 0 1px 2px #0003", "is meant for shadows"),
    ],
)
def test_a_scrim_or_a_shadow_is_not_told_to_follow_the_theme(empty, css, hint):
    tokens = ":root { --page: #fff; --ink-strong: #000; --line: #0003 } .dark { --page: #000; --ink-strong: #fff }"
    (finding,) = empty.write({"t.css": tokens, "a.css": f".a {{ {css} }}"}).check().findings
    assert hint in finding.message
    assert finding.fix is None


def test_a_value_that_is_chosen_for_the_dark_theme(app):
    app.write({"a.tsx": 'export const A = (p) => <p style={{ background: p.mode === "dark" ? "#262626" : "" }} />;'})
    assert "var(--muted), which has this value in the dark theme" in app.messages()[0]


@pytest.mark.parametrize(
    ("css", "layers"),
    [
        (".a { z-index: 9999 }", "var(--z-menu) (10) or var(--z-modal) (6001)"),
        (".a { z-index: 6000 }", "var(--z-menu) (10) or var(--z-modal) (6001)"),
        (".user-menu { z-index: 6000 }", "var(--z-menu) (10)"),
    ],
)
def test_a_layer_is_not_chosen_by_its_number(empty, css, layers):
    empty.write({"t.css": ":root { --z-menu: 10; --z-modal: 6001; --ink: #111 }", "a.css": css})
    assert empty.messages()[0].endswith(f"Use the layer that it belongs in, such as {layers}, or add one.")
    assert [fix for _, fix, _ in fixes(empty)] == [None]


@pytest.mark.parametrize(
    ("root", "fix"),
    [
        ("", "var(--space-2)"),
        ("html, body { font-size: 62.5% }", "var(--space-1)"),
        ("* { font-size: 10px }", "var(--space-1)"),
    ],
)
def test_a_rem_is_what_the_root_says(empty, root, fix):
    empty.write({"t.css": ":root { --space-1: 10px; --space-2: 16px }", "r.css": root, "a.css": ".a { gap: 1rem }"})
    assert fixes(empty) == [("1rem", fix, True)]


def test_a_sass_function_is_not_given_a_token_for_its_pixels(empty):
    empty.write({"_spacing.scss": "$space-1: 4px; $space-2: 8px; $space-3: 1.5rem;"})
    empty.write({"a.scss": '@use "spacing" as *; .a { gap: rem(24px); padding: 24px }'})
    assert fixes(empty) == [("24px", None, False), ("24px", "$space-3", True)]


def test_what_only_the_dark_theme_defines_is_not_offered(empty):
    tokens = ":root { --ink: #111; --a: #fff; --b: #fff; --c: #fff } .dark { --glow: #222 }"
    assert "var(--ink)" in empty.write({"t.css": tokens, "a.css": ".a { color: #222 }"}).messages()[0]


@pytest.mark.parametrize(
    "more",
    [
        {"public/themes/night.css": ":root { --page: #123 }"},
        {"theme.ts": 'document.body.style.setProperty("--page", chosen);'},
        {"theme.ts": "document.body.style.setProperty(`--pa${rest}`, chosen);"},
    ],
)
def test_a_token_that_a_skin_or_a_script_sets_makes_no_safe_fix(empty, more):
    empty.write({"style.css": ":root { --page: #fff }", "a.css": ".a { background: #fff }"})
    assert fixes(empty) == [("#fff", "var(--page)", True)]
    assert fixes(empty.write(more)) == [("#fff", "var(--page)", False)]


def test_a_stylesheet_that_is_served_as_it_is_gets_no_safe_fix(empty):
    empty.write({"style.css": ":root { --page: #fff }", "static/frame.css": ".a { background: #fff }"})
    assert fixes(empty) == [("#fff", "var(--page)", False)]


@pytest.mark.parametrize(
    ("tokens", "hint"),
    [
        (":root { --ink: #111; --a: #fff; --b: #fff; --c: #fff } [data-theme=retro] { --gold: #333 }", "var(--ink)"),
        (":root { --ink: #111; --center-channel-color-rgb: 51, 51, 51 }", "Use rgb(var(--center-channel-color-rgb))"),
        (":root { --ink: #111; --ink-soft: #000; --toastify-text: #333 }", "var(--ink)"),
        (":root { --ink: #111; --a: #fff; --b: #fff; --c: #fff } @media print { :root { --d: #333 } }", "var(--ink)"),
        (":root { --ink: #fff; --clear: #3330 }", "var(--ink)"),
    ],
)
def test_which_variables_are_offered(empty, tokens, hint):
    assert hint in empty.write({"t.css": tokens, "a.css": ".a { color: #333 }"}).messages()[0]


def test_many_sass_variables_beside_a_few_of_css_are_the_system_too(empty):
    empty.write({"t.css": ":root { --ink: #111 }", "_colors.scss": "$sand: #eda; $sea: #05c; $moss: #373;"})
    assert "Use $sea" in empty.write({"a.scss": ".a { color: #05c }"}).messages()[0]


@pytest.mark.parametrize(
    ("loads", "fix"),
    [
        ("", "var(--line)"),
        ('import "./parts/shared.css";', "var(--upload)"),
        ('import "@/parts/shared.css";', "var(--upload)"),
    ],
)
def test_a_stylesheet_that_nothing_loads_has_no_tokens_to_offer(empty, loads, fix):
    empty.write({"package.json": "{}", "src/main.ts": 'import "./a.css";', "src/a.css": ":root { --line: #ddd }"})
    empty.write({"src/parts/shared.css": ":root { --upload: #d5d5d5 }", "src/upload.ts": loads})
    assert [each for _, each, _ in fixes(empty.write({"src/b.css": ".b { border-color: #d5d5d5 }"}))] == [fix]


def test_one_themes_sass_value_makes_no_safe_fix(empty):
    empty.write({"_colors.scss": "$dark-line: #000; $light-line: #eee; $sea: #05c; $text-input-height: 150px;"})
    empty.write({"a.scss": '@use "colors" as *; .a { border-color: #000; font-size: 1rem }'})
    assert fixes(empty) == [("#000", "$dark-line", False)]


PURPOSES = """:root { --text: #1a1a1a; --text-muted: #667; --background: #fff; --border: #d0d0d0; --error: #dc2626;
  --timer-color: #0074e8; --upload-border: #e5e7eb; --help-text: #7c3aed; --sunset-orange: #f97316 }"""


@pytest.mark.parametrize(
    ("css", "hint", "fix"),
    [
        (".a { color: #0a78ee }", "var(--timer-color) (#0074e8) is close, but may be meant for", None),
        (".timer { color: #0a78ee }", "The nearest text colour token is var(--timer-color)", "var(--timer-color)"),
        (".a { color: #0074e8 }", "which has the same value", "var(--timer-color)"),
        (".a { border-color: #e5e7eb }", "The nearest border colour token is var(--border)", "var(--border)"),
        (".upload { border-color: #e5e7eb }", "which has the same value", "var(--upload-border)"),
        (".a { color: #7c3aed }", "which has the same value", "var(--help-text)"),
        (".a { color: #f7701a }", "The nearest text colour token is var(--sunset-orange)", "var(--sunset-orange)"),
        (
            ".a { color: #16a34a }",
            "No suitable text colour token has this hue: add one. The system has var(--text-muted),",
            None,
        ),
        (".a { background: #e02424 }", "var(--error)", "var(--error)"),
        (
            ".a { background: linear-gradient(#e02424, var(--background)) }",
            "the nearest is var(--sunset-orange)",
            None,
        ),
    ],
)
def test_a_colour_that_is_named_for_something_else_is_no_sure_answer(empty, css, hint, fix):
    empty.write({"t.css": PURPOSES, "a.css": css})
    assert hint in empty.messages()[0]
    assert fixes(empty)[0][1] == fix


def test_a_palette_with_no_everyday_names_is_offered_as_it_is(empty):
    empty.write({"t.css": ":root { --moss: #3a7d44; --clay: #b8422e; --fog: #eee }", "a.css": ".a { color: #3c8046 }"})
    assert fixes(empty) == [("#3c8046", "var(--moss)", False)]


@pytest.mark.parametrize(
    ("css", "hint"),
    [
        ("box-shadow: rgba(0, 0, 0, 0.1) 0 2px 4px", "The nearest shadow token is var(--shadow-1)"),
        ("box-shadow: 0 8px 32px #0005", "The nearest shadow token is var(--shadow-2)"),
        ("box-shadow: inset 0 -1px 0 #0002", "No suitable shadow token is close: add one."),
        ("font-family: Arial, Helvetica, sans-serif", "the nearest is var(--font-body)"),
        ("font-family: Georgia", "the nearest is var(--font-story)"),
    ],
)
def test_shadows_and_fonts_are_compared_by_their_look(empty, css, hint):
    tokens = """:root { --shadow-1: 0 2px 3px 0 #0001; --shadow-2: 0 0 0 1px #0001, 0 20px 25px -5px #0002;
      --font-body: Inter, sans-serif; --font-story: Charter, serif }"""
    assert hint in empty.write({"t.css": tokens, "a.css": f".a {{ {css} }}"}).messages()[0]


def test_a_pill_is_no_fault_where_only_a_class_can_make_one(app):
    app.write({"a.css": ".a { border-radius: 999px }", "a.tsx": 'export const A = <p className="rounded-[999px]" />;'})
    assert fixes(app) == [("rounded-[999px]", "rounded-full", False)]


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("--ui-text-mutd", "Did you mean --ui-text-muted?"),
        ("--ui-muted-text", "Did you mean --ui-text-muted?"),
        ("--ui-text-muted-strong", "The system has --ui-text-muted,"),
        ("--ui-text-faint", "The system has --ui-text"),
        ("--ui-accent-lighter", "The system has --ui-accent-light"),
    ],
)
def test_a_name_with_another_meaning_is_not_what_was_meant(empty, name, hint):
    tokens = ":root { --ui-text: #111; --ui-text-muted: #666; --ui-accent-light: #9cf; --ui-bg: #fff; --ui-line: #ddd }"
    assert hint in empty.write({"t.css": tokens, "a.css": f".a {{ color: var({name}) }}"}).messages()[0]


def test_a_variable_that_the_theme_leaves_out_is_named(app):
    app.write({"more.css": ":root { --success: #16a34a }", "a.tsx": '<p className="text-green-600 bg-success" />;'})
    step, unknown = app.messages()
    assert "token is text-(--success) " in step
    assert unknown.endswith("The variable --success exists: add --color-success to @theme.")


@pytest.mark.parametrize(("word", "token"), [("bg-[#fefefe]", "bg-background"), ("hover:bg-[#fefefe]", "bg-muted")])
def test_a_hover_does_not_take_the_colour_of_the_page(app, word, token):
    assert f"{token} (" in app.write({"a.tsx": f'<p className="{word}" />;'}).messages()[0]


def test_a_grey_is_no_status(empty):
    tokens = ":root { --success-bg: #1c2420; --panel: #333 }"
    assert "var(--panel)" in empty.write({"t.css": tokens, "a.css": ".a { background: #222 }"}).messages()[0]


@pytest.mark.parametrize(("fill", "fix"), [("var(--primary)", "var(--primary-foreground)"), ("url(a.png)", None)])
def test_white_text_follows_the_primary_fill_only_where_that_is_seen(empty, fill, fix):
    tokens = (
        ":root { --primary: #111; --primary-foreground: #fff } .dark { --primary: #eee; --primary-foreground: #111 }"
    )
    empty.write({"t.css": tokens, "a.css": f".a {{ background: {fill}; color: #fff }}"})
    assert fixes(empty) == [("#fff", fix, False)]


def test_a_token_for_a_state_makes_no_safe_fix(empty):
    empty.write({"t.css": ":root { --text-disabled: #999 }", "a.css": ".a:not(:disabled) { color: #999 }"})
    assert fixes(empty) == [("#999", "var(--text-disabled)", False)]


def test_a_sass_variable_that_is_not_loaded_names_its_file(empty):
    empty.write({"_tokens.scss": "$space-1: 8px; $space-2: 16px; $space-3: 24px;"})
    empty.write({"a.scss": '@use "sass:math"; .a { gap: 24px }'})
    assert empty.messages()[0].endswith("It needs a @use of _tokens.scss, as *.")


def test_a_unit_that_stands_in_a_template_goes_too(empty):
    code = "const gap = 8; export const A = <p style={{ gap: `${gap}px` }} />;"
    empty.write({"t.css": ":root { --space-1: 8px }", "a.tsx": code})
    assert empty.messages()[0].endswith("It replaces the unit in the template too.")


@pytest.mark.parametrize(
    ("path", "code", "hint"),
    [
        ("a.tsx", '<p style={{ borderRadius: "4px" }} />;', "Use the class rounded,"),
        ("a.tsx", '<p className="shadow-[inset_0_-2px_0_#000,0_4px_6px_#0002]" />;', "No suitable shadow"),
        ("a.vue", "<style>@keyframes a { to { margin: 4px } }</style>", "Use theme('spacing.1'),"),
        ("a.tsx", '<p className="drop-shadow-[0_1px_2px_#00000026]" />;', "theme('colors.black / 15%')"),
    ],
)
def test_tailwind_three_is_offered_in_a_form_that_works_there(empty, path, code, hint):
    empty.write({"package.json": manifest("tailwindcss", version="^3.4.0"), "tailwind.config.js": "export default {};"})
    assert hint in empty.write({path: code}).messages()[0]


@pytest.mark.parametrize(
    ("css", "fix"),
    [
        (".message { color: #e02424 }", "var(--error)"),
        (".heart { color: #e02424 }", None),
        (".online { color: #18a84d }", "var(--success)"),
        (".leaf { color: #18a84d }", None),
    ],
)
def test_a_status_colour_is_for_a_status(empty, css, fix):
    assert fixes(empty.write({"t.css": ":root { --error: #dc2626; --success: #16a34a }", "a.css": css}))[0][1] == fix


def test_the_second_value_of_chakras_hook_is_the_dark_one(app):
    code = "const useColorModeValue = (light, dark) => (isLight() ? light : dark);"
    code += 'export const A = () => <p style={{ background: useColorModeValue(undefined, "#262626") }} />;'
    assert "var(--muted), which has this value in the dark theme" in app.write({"a.tsx": code}).messages()[0]


@pytest.mark.parametrize(("color", "hint"), [("#2563eb", "The nearest"), ("#10b981", "No suitable")])
def test_a_glow_has_a_hue(empty, color, hint):
    empty.write(
        {"t.css": ":root { --shadow-glow: 0 0 20px #3b82f6 }", "a.css": f".a {{ box-shadow: 0 0 22px {color} }}"}
    )
    assert f"{hint} shadow token" in empty.messages()[0]


@pytest.mark.parametrize(
    ("classes", "fix"),
    [
        ("bg-destructive hover:bg-red-700", "hover:bg-destructive/90"),
        ("hover:bg-red-700", "hover:bg-destructive"),
        ("bg-red-700 20", "bg-destructive"),
        ("bg-red-700 bg-opacity-20", "bg-destructive/20"),
    ],
)
def test_a_fill_keeps_what_tells_it_from_its_neighbours(app, classes, fix):
    assert fixes(app.write({"a.tsx": f'<p className="{classes}" />;'}))[0][1] == fix


@pytest.mark.parametrize(("selector", "token"), [(".logo", "var(--brand)"), (".invalid", "var(--error)")])
def test_the_brands_red_comes_first_where_nothing_fails(empty, selector, token):
    empty.write({"t.css": ":root { --error: #dc2626; --brand: #e8354a }", "a.css": f"{selector} {{ color: #dc2a28 }}"})
    assert fixes(empty)[0][1] == token


@pytest.mark.parametrize(("folder", "is_safe"), [("(shop)", True), ("(admin)", False)])
def test_another_route_group_may_not_load_the_tokens(empty, folder, is_safe):
    empty.write({"app/(shop)/t.css": ":root { --ink: #111 }", f"app/{folder}/a.css": ".a { color: #111 }"})
    assert fixes(empty) == [("#111", "var(--ink)", is_safe)]


def test_a_grey_that_is_named_for_something_else_makes_no_safe_fix(empty):
    empty.write({"t.css": PURPOSES + ":root { --starred-color: #000 }", "a.css": ".a { color: #000 }"})
    assert fixes(empty) == [("#000", "var(--text)", False)]


def test_a_colour_whose_variable_is_missing_gives_way_to_those_that_are_written(empty):
    colors = 'primary: "hsl(var(--primary))", sea: "#05c", moss: "#373", sand: "#eda", clay: "#b42"'
    config = f"export default {{ theme: {{ extend: {{ colors: {{ {colors} }} }} }} }};"
    empty.write({"package.json": manifest("tailwindcss", version="^3.4.0"), "tailwind.config.js": config})
    assert "primary" not in empty.write({"a.tsx": '<p className="text-[#a0f]" />;'}).messages()[0]


def test_tailwind_writes_no_variable_for_its_old_keys(app):
    (message,) = app.write({"a.css": ".a { box-shadow: inset 0 2px 4px #0002 }"}).messages()
    assert "theme(--shadow-inner)" in message


@pytest.mark.parametrize(("folder", "is_safe"), [("components", True), ("site", True), ("extension", False)])
def test_a_folder_beside_the_app_may_not_load_the_tokens(empty, folder, is_safe):
    empty.write({"site/t.css": ":root { --ink: #111 }", f"{folder}/a.css": ".a { color: #111 }"})
    assert fixes(empty) == [("#111", "var(--ink)", is_safe)]


def test_a_faint_token_is_no_colour_for_text(empty):
    empty.write({"t.css": ":root { --muted: #aaa3 }", "a.css": ".a { color: #eee }"})
    assert fixes(empty) == [("#eee", None, False)]


def test_a_line_is_not_made_as_pale_as_the_page(empty):
    empty.write({"t.css": ":root { --snow: #fbfefb }", "a.css": ".a { border-color: #ddd }"})
    assert fixes(empty) == [("#ddd", None, False)]


@pytest.mark.parametrize("classes", ["bg-[#345]/40", "bg-[#345] bg-opacity-40"])
def test_tailwind_three_cannot_fade_a_bare_variable(empty, classes):
    empty.write({"package.json": manifest("tailwindcss", version="^3.4.0"), "tailwind.config.js": "export default {};"})
    empty.write({"t.css": ":root { --panel: #345 }", "a.tsx": f'<p className="{classes}" />;'})
    assert fixes(empty)[0][1] == "bg-[color:color-mix(in_srgb,var(--panel)_40%,transparent)]"


def test_a_step_gives_way_to_a_status_only_where_there_is_one(empty):
    empty.write({"t.css": ":root { --orange-500: #f97316; --warning: var(--orange-500) }"})
    empty.write({"a.css": ".tab { color: var(--orange-500) }", "b.css": ".notice { color: var(--orange-500) }"})
    assert [fix for _, fix, _ in fixes(empty)] == [None, "--warning"]


def test_a_variable_that_the_theme_has_under_another_key(app):
    app.write({"b.css": ":root { --panel-fill: #eee } @theme inline { --color-panel: var(--panel-fill) }"})
    assert fixes(app.write({"a.tsx": '<p className="bg-panel-fill/60" />;'}))[0][1] == "bg-panel/60"


def test_advice_does_not_depend_on_what_was_asked_before(app):
    app.write(
        {"a.tsx": '<p className="dark:bg-green-800 dark:bg-green-100" />;', "b.tsx": '<p className="bg-green-100" />;'}
    )
    alone = [finding.message for name in ("a.tsx", "b.tsx") for finding in dslint.check([name]).findings]
    assert app.messages() == alone


@pytest.mark.parametrize(
    ("classes", "fixed"),
    [
        ("text-red-500 hover:text-red-700", "hover:text-destructive/80"),
        ("border-red-500 hover:border-red-700", "hover:border-destructive/80"),
        ("text-sm text-primary hover:text-red-700", "hover:text-destructive"),
    ],
)
def test_text_and_lines_still_change_on_hover(app, classes, fixed):
    assert fixes(app.write({"a.tsx": f'<a className="{classes}" />'}))[-1][1:] == (fixed, False)


@pytest.mark.parametrize(
    ("word", "turns"),
    [
        ("bg-[#181818]", "light"),
        ("bg-[#1818181a]", None),
        ("dark:bg-[#e4e4e4]", None),
        ("text-[#181818]", None),
        ("bg-[#f4f4f4]", None),
    ],
)
def test_a_dark_fill_is_told_that_its_token_turns_light(app, word, turns):
    (message,) = app.write({"a.tsx": f'<a className="btn {word}" />'}).messages()
    assert f"It turns {turns} in the dark theme" in message if turns else "It turns" not in message


def test_light_text_is_told_that_its_token_turns_dark(empty):
    tokens = ":root { --text-inverse: #fff } .dark { --text-inverse: #111 }"
    assert "It turns dark" in empty.write({"t.css": tokens, "a.css": ".inverse { color: #fff }"}).messages()[0]


@pytest.mark.parametrize(
    ("fill", "is_told"), [("bg-white", True), ("bg-white dark:bg-muted", False), ("bg-muted", False)]
)
def test_text_on_a_fixed_white_is_told_that_its_token_turns_light(app, fill, is_told):
    app.write({"a.tsx": f'<div className="{fill}"><p className="text-[#181818]" /></div>'})
    assert ("the bg-white under it" in app.messages()[0]) == is_told


def test_a_spacing_for_phones_is_offered_only_for_phones(empty):
    tokens = ":root { --space-s: 4px; --space-m: 16px; --space-mobile: 8px }"
    empty.write({"t.css": tokens, "a.css": ".a { gap: 8px }", "b.css": ".mobile { gap: 8px }"})
    assert ["--space-mobile" in message for message in empty.messages()] == [False, True]
    assert not any(safe for *_, safe in fixes(empty))


def test_a_red_does_not_give_way_to_the_brands_orange(empty):
    empty.write({"t.css": ":root { --brand: #ea580c; --error: #ef4444 }", "a.css": ".a { color: #dc2626 }"})
    assert "var(--error)" in empty.messages()[0]


def test_a_red_line_in_a_chart_of_blues_is_told_of_the_error_colour(empty):
    tokens = ":root { --chart-1: #2563eb; --chart-2: #0ea5e9; --error: #dc2626 }"
    empty.write({"t.css": tokens, "a.tsx": 'import { Line } from "recharts"; <Line stroke="#ef4444" />'})
    assert "var(--error) (#dc2626) is close, but may be meant for something else" in empty.messages()[0]


def test_an_override_of_a_token_is_not_sent_to_a_merely_close_one(empty):
    empty.write({"t.css": ":root { --border: #ddd; --ink: #222 }", "a.tsx": '<p style={{ "--border": "#333" }} />'})
    assert "It overrides the token --border" in empty.messages()[0]
