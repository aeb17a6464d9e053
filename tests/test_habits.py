"""What a project's code as a whole says about its system."""

import json

import pytest
from token_helpers import fixes, manifest

import dslint

BLUE = 'export const A = () => <p className="text-blue-500" />;'
NATIVE = "export const A = () => <button>Go</button>;"
TYPES = """export declare function Button(p: { variant?: "text" }): null;
export declare function Typography(p: { variant?: "body1" }): null;"""


def many(code, count):
    return {f"src/a{number}.tsx": code for number in range(count)}


@pytest.fixture
def mui(empty):
    package = {"package.json": '{"types": "index.d.ts"}', "index.d.ts": TYPES}
    empty.write({f"node_modules/@mui/material/{name}": text for name, text in package.items()})
    return empty.write({"package.json": manifest("@mui/material")})


def tailwind(folder, colors):
    theme = " ".join(f"--color-{name}: #05c;" for name in colors.split())
    return folder.write({"package.json": "{}", "a.css": f'@import "tailwindcss"; @theme {{ {theme} }}'})


@pytest.mark.parametrize(("colors", "files", "found"), [("brand", 9, 9), ("brand", 10, 0), ("a b c brand", 10, 10)])
def test_an_app_that_is_built_on_the_stock_palette(empty, colors, files, found):
    report = tailwind(empty, colors).write(many(BLUE, files)).check()
    assert len(report.findings) == found
    assert any("stock palette" in note for note in report.notes) == (not found)


@pytest.mark.parametrize(("files", "found"), [(9, 9), (10, 0)])
def test_greys_are_left_to_the_stock_palette_by_a_theme_that_has_none(empty, files, found):
    report = tailwind(empty, "a b c brand").write(many(BLUE.replace("blue", "gray"), files)).check()
    assert len(report.findings) == found
    assert any("uses widely" in note for note in report.notes) == (not found)


def test_graded_code_cannot_make_a_habit(empty):
    tailwind(empty, "brand").write(many(BLUE, 10))
    assert len(dslint.score("src").report.findings) == 10


@pytest.mark.parametrize(("natives", "uses", "found"), [(9, 0, 9), (12, 3, 0), (12, 4, 12)])
def test_a_package_that_is_installed_for_other_things(mui, natives, uses, found):
    code = 'import { Button } from "@mui/material"; export const B = () => <Button />;'
    report = mui.write(many(NATIVE, natives) | {f"b{number}.tsx": code for number in range(uses)}).check()
    assert len(report.findings) == found
    assert any("seldom uses Button" in note for note in report.notes) == (not found)


def test_reacts_components_are_not_offered_in_svelte(mui):
    assert mui.write({"a.svelte": "<button>Go</button>"}).found() == []


@pytest.mark.parametrize(("name", "found"), [("a.jsx", ["lede"]), ("a.tsx", ["small", "lede"])])
def test_untyped_code_may_use_the_variants_of_its_theme(mui, name, found):
    code = """import { Button, Typography } from "@mui/material";
      export const A = () => <><Typography variant="small" /><Button variant="lede" /></>;"""
    mui.write({name: code, "theme/typography.js": "export default { small: {}, lede: {} };"})
    assert mui.found() == [f"unknown-prop-value {value}" for value in found]


def test_a_package_whose_types_the_project_turns_off_is_untyped(mui):
    mui.write({"a.tsx": 'import { Button } from "@mui/material"; export const A = () => <Button name="a" glow />;'})
    assert mui.found() == ["unknown-prop name", "unknown-prop glow"]
    assert mui.write({"modules.d.ts": "declare module '@mui/material';\n"}).found() == ["unknown-prop glow"]


@pytest.mark.parametrize(("semantic", "found"), [(2, 0), (3, 10)])
def test_an_app_that_is_built_on_its_own_ramps(empty, semantic, found):
    empty.write({"t.css": ":root { --ink: #111; --gray-100: #222 }", "b.css": ".b { color: var(--ink) }" * semantic})
    empty.write({f"a{number}.css": ".a { color: var(--gray-100) }" for number in range(10)})
    assert len(empty.found()) == found


@pytest.mark.parametrize(("root", "token"), [('class="dark"', "var(--page)"), ("", "var(--inverse)")])
def test_an_app_that_starts_dark_is_held_to_the_dark_values(empty, root, token):
    tokens = ":root { --page: #fff; --inverse: #111 } .dark { --page: #111; --inverse: #fff }"
    empty.write({"t.css": tokens, "index.html": f"<html {root}></html>", "a.css": ".a { background: #111 }"})
    assert f"Use {token}," in empty.messages()[0]


def test_chakras_recipes_add_variants_that_its_types_do_not_list_yet(empty):
    package = {"package.json": '{"types": "index.d.ts"}', "index.d.ts": TYPES}
    empty.write({f"node_modules/@chakra-ui/react/{name}": text for name, text in package.items()})
    code = 'import { Button } from "@chakra-ui/react"; export const A = () => <Button variant="filled" />;'
    assert empty.write({"package.json": manifest("@chakra-ui/react"), "a.tsx": code}).found() != []
    assert empty.write({"recipes.ts": "export const button = { variants: { variant: { filled: {} } } };"}).found() == []


@pytest.mark.parametrize(("uses", "token"), [(2, "var(--body)"), (3, "var(--text)")])
def test_a_grey_that_only_ever_fills_is_not_offered_for_text(empty, uses, token):
    empty.write({"t.css": ":root { --body: #222; --text: #444 }", "b.css": ".b { background: var(--body) }" * uses})
    assert token in empty.write({"a.css": ".a { color: #232323 }"}).messages()[0]


@pytest.mark.parametrize(("files", "found"), [(9, 9), (10, 0)])
def test_a_ramp_that_is_in_use_gives_way_only_to_a_token_that_is_close(empty, files, found):
    empty.write({"t.css": ":root { --ink: #111; --gray-100: #eee }", "b.css": ".b { color: var(--ink) }" * 10})
    assert len(empty.write({f"a{n}.css": ".a { color: var(--gray-100) }" for n in range(files)}).found()) == found


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("src/providers/MainProvider.tsx", 'export const P = () => <Themes forcedTheme="%s" />;'),
        ("src/lib/styles/theme/config.ts", 'export const config = { initialColorMode: "%s" };'),
        ("src/main.tsx", 'document.documentElement.classList.add("%s");'),
        ("index.html", '<html data-bs-theme="%s"></html>'),
    ],
)
def test_the_ways_to_start_dark(empty, path, code):
    tokens = ":root { --page: #fff; --inverse: #111 } .dark { --page: #111; --inverse: #fff }"
    empty.write({"t.css": tokens, "a.css": ".a { background: #111 }"})
    assert "Use var(--inverse)," in empty.write({path: code % "light"}).messages()[0]
    assert "Use var(--page)," in empty.write({path: code % "dark"}).messages()[0]


CARBON = """:root, .cds--white { --cds-background: #fff; --cds-layer-01: #f4f4f4 }
.cds--white { --cds-background: #fff; --cds-layer-01: #f4f4f4 }
.cds--g10 { --cds-background: #f4f4f4; --cds-layer-01: #fff }
.cds--g90 { --cds-background: #262626; --cds-layer-01: #393939 }
.cds--g100 { --cds-background: #161616; --cds-layer-01: #262626 }"""


@pytest.mark.parametrize(
    ("path", "choice", "literal", "token"),
    [
        ("index.scss", "", "#fff", "background"),
        ("Nav.tsx", '<Theme theme="g10" />', "#fff", "background"),
        ("index.scss", ":root { @include theme.theme(themes.$g10) }", "#fff", "layer-01"),
        ("index.scss", '@use "theme" with ($theme: themes.$g10);', "#fff", "layer-01"),
        ("App.tsx", '<GlobalTheme theme="g10" />', "#fff", "layer-01"),
        ("Look.tsx", 'const [theme, setTheme] = useState("g10")', "#fff", "layer-01"),
        ("index.scss", ":root { @include theme($g90) }", "#262626", "background"),
        ("index.scss", ":root { @include theme($g100) }", "#262626", "layer-01"),
    ],
)
def test_colours_are_compared_in_the_theme_of_carbons_that_the_app_wears(empty, path, choice, literal, token):
    empty.write({"t.css": CARBON, "a.css": f".a {{ background: {literal} }}", path: choice})
    assert f"Use var(--cds-{token})," in empty.messages()[0]


def test_a_widget_that_is_built_apart_has_none_of_the_apps_styles(empty):
    empty.write({"src/t.css": ":root { --page: #fff }", "src/embed/a.css": ".a { background: #fff }"})
    assert len(empty.found()) == 1
    config = 'export default { build: { lib: { entry: resolve(__dirname, "src/embed/index.tsx") } } };'
    report = empty.write({"vite.embed.config.ts": config}).check()
    assert not report.findings
    assert len(dslint.score("src/embed").report.findings) == 1
    assert "Not checked: the styles of a widget or an extension that is built apart from the app." in report.notes


@pytest.mark.parametrize(("hues", "found"), [("red", 1), ("red green blue", 0)])
def test_one_stray_colour_beside_many_ramps_makes_no_primitives(empty, hues, found):
    steps = "".join(f"--{hue}-{step}00: #05c;" for hue in hues.split() for step in range(1, 10))
    empty.write({"t.css": f":root {{ --link: #05c; {steps} }}", "a.css": ".a { color: var(--red-500) }"})
    assert len(empty.found()) == found


def test_a_prop_that_is_kept_only_in_prop_types_exists(mui):
    mui.write({"a.tsx": 'import { Button } from "@mui/material"; export const A = () => <Button light />;'})
    assert mui.found() == ["unknown-prop light"]
    script = "Button.propTypes = { light: deprecate(PropTypes.bool) };"
    assert mui.write({"node_modules/@mui/material/index.js": script}).found() == []


@pytest.mark.parametrize(("prop", "found"), [("style", 1), ("paperStyle", 0)])
def test_a_number_that_may_be_handed_to_sx_is_no_length(mui, prop, found):
    assert len(mui.write({"a.tsx": f"export const A = () => <Modal {prop}={{{{ padding: 5 }}}} />;"}).found()) == found


@pytest.mark.parametrize(("classes", "found"), [("MuiButtonBase-root", 0), ("cds--btn", 1)])
def test_a_control_with_the_librarys_own_class_has_its_look(mui, classes, found):
    assert len(mui.write({"a.tsx": f'export const A = () => <button className="{classes}" />;'}).found()) == found


@pytest.mark.parametrize(("length", "found"), [("1px", 0), ("3px", 1)])
def test_a_hairline_is_below_a_librarys_scale(mui, length, found):
    assert (
        len(mui.write({"a.tsx": f'export const A = () => <p style={{{{ padding: "{length}" }}}} />;'}).found()) == found
    )


@pytest.mark.parametrize(("loaded", "found"), [("./globals.css", 0), ("../styles/globals.css", 1)])
def test_the_second_stylesheet_of_v0_counts_only_if_it_is_loaded(empty, loaded, found):
    empty.write({"app/globals.css": ":root { --ink: #111 }", "styles/globals.css": "body { color: #111 }"})
    assert len(empty.write({"package.json": "{}", "app/layout.tsx": f'import "{loaded}";'}).found()) == found


def test_an_extension_beside_the_app_shares_nothing_with_it(empty):
    empty.write(
        {"src/t.css": ":root { --space-1: 16px }", "src/a.tsx": '<p style={{ gap: "1rem", color: "#123" }} />;'}
    )
    empty.write({"addon/popup.css": ":root { --addon-ink: #123; font-size: 13px } .a { gap: 16px }"})
    assert len(empty.found()) == 3
    assert fixes(empty.write({"addon/manifest.json": '{"manifest_version": 3}'})) == [("1rem", "var(--space-1)", True)]


@pytest.mark.parametrize(
    ("more", "page", "found"),
    [
        ({}, "README.md", 0),
        ({}, "next.config.ts", 1),
        ({}, "index.html", 1),
        ({"peerDependencies": {}}, "index.html", 0),
    ],
)
def test_an_app_that_is_named_like_a_kit_is_not_the_systems_source(empty, more, page, found):
    manifest = json.dumps({"name": "@acme/admin-ui", "exports": "./src/index.ts", **more})
    empty.write({"package.json": manifest, page: "", "src/t.css": ":root { --ink: #111 }"})
    empty.write({"src/components/a.css": ".a { color: #111 }", "src/b.css": ""})
    assert len(empty.found()) == found
