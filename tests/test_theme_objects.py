"""Tokens from theme objects, and their paths in `sx` and style props."""

import pytest
from token_helpers import fixes, manifest, naming, system_of, values_of

from dslint.system.tokens.modes import holds_in


def page(package, markup):
    return {"src/a.tsx": f'import {{ Box }} from "{package}";\nexport const A = () => {markup};'}


@pytest.fixture
def mui(empty):
    return empty.write(
        {
            "package.json": manifest("@mui/material"),
            "src/palette.ts": 'export const violet = "#635bff", palette = { primary: { main: violet } };',
            "src/theme.ts": """import { createTheme } from "@mui/material/styles";
              import { palette } from "./palette";
              const base = createTheme({ palette, spacing: (n) => `${n * 0.25}rem` });
              const link = { main: "#05c", dark: base.palette.primary.main };
              export default createTheme(base, { palette: { link } });""",
        }
    )


@pytest.mark.parametrize(
    ("props", "expected"),
    [
        ('sx={{ color: "#05c" }}', ("#05c", "link.main", True)),
        ('sx={{ color: "rgba(0, 0, 0, 0.6)" }}', ("rgba(0, 0, 0, 0.6)", "text.secondary", True)),
        ('sx={{ mt: "-12px" }}', ("-12px", "-3", True)),
        ('sx={{ borderRadius: "8px" }}', ("8px", "2", True)),
        ('mt="12px"', ("12px", "{3}", False)),
        ('sx={{ p: "0 12px" }}', ("12px", None, False)),
        ('sx={{ background: "#05c" }}', ("#05c", None, False)),
        ("style={{ padding: 12 }}", ("12", None, False)),
        ('sx={{ color: "link.mian" }}', ("link.mian", "link.main", False)),
        ('sx={{ color: "text.muted" }}', ("text.muted", None, False)),
    ],
)
def test_mui_spells_a_token_as_the_place_takes_it(mui, props, expected):
    assert fixes(mui.write(page("@mui/material", f"<Box {props} />"))) == [expected]


def test_mui_paths_and_steps_are_token_uses(mui):
    sx = '{ p: [1, 2], border: 1, boxShadow: 3, color: "primary.light", bgcolor: "grey.100", fontWeight: "bold" }'
    mui.write(page("@mui/material", f"<Box sx={{{sx}}} style={{{{ color: (t) => t.palette.grey.A100 }}}} />"))
    assert mui.found() == ["primitive-token grey.100", "primitive-token t.palette.grey.A100"]


def test_mui_names_the_theme_where_no_path_is_taken(mui):
    mui.write(page("@mui/material", '<Box style={{ color: "#05c", gap: 12 }} />'))
    hints = [message.partition("Use ")[2].partition(",")[0] for message in mui.messages()]
    assert hints == ["theme.palette.link.main", "theme.spacing(3)"]


def test_a_literal_that_the_theme_is_made_from_is_exempt(mui):
    mui.write({"src/a.tsx": 'import { violet } from "./palette"; <p style={{ color: violet }} />'})
    assert mui.found() == []


def test_a_stylesheet_is_held_to_a_theme_object_only_if_it_can_reach_it(mui):
    assert mui.write({"src/a.css": ".a { color: #05c; gap: 4px }"}).found() == []
    options = '{ cssVariables: true, palette: { primary: { main: "#05c" } } }'
    mui.write({"src/theme.ts": f'import {{ createTheme }} from "@mui/material"; createTheme({options});'})
    assert fixes(mui) == [("#05c", "var(--mui-palette-primary-main)", True)]


@pytest.mark.parametrize(
    "options",
    [
        '{ colorSchemes: { light: { palette: { link: "#05c" } }, dark: { palette: { link: "#8bf" } } } }',
        '{ palette: { mode, ...(mode === "light" ? { link: "#05c" } : { link: "#8bf" }) } }',
    ],
)
def test_mui_modes_are_themes(mui, options):
    mui.write({"src/theme.ts": f'import {{ createTheme }} from "@mui/material"; (mode) => createTheme({options});'})
    link = system_of(mui).tokens["theme.palette.link"]
    assert (link.value, set(link.themes.values())) == ("#05c", {"#05c", "#8bf"})


def test_a_theme_that_cannot_be_evaluated_is_named_and_left_open(mui):
    mui.write({"src/theme.ts": 'import { createTheme } from "@mui/material"; createTheme({ palette: load() });'})
    assert mui.write(page("@mui/material", '<Box sx={{ color: "text.muted" }} />')).found() == []
    assert "src/theme.ts:1" in " ".join(system_of(mui).gaps)


def test_mantine(empty):
    stock = "--mantine-spacing-md: 1rem; --mantine-spacing-xs: 10px; --mantine-color-red-6: #f55"
    shades = ", ".join(f'"#{digit}{digit}0"' for digit in range(10))
    theme = f"createTheme({{ colors: {{ brand: [{shades}] }}, spacing: {{ md: rem(18) }} }})"
    empty.write(
        {
            "package.json": manifest("@mantine/core"),
            "node_modules/@mantine/core/package.json": "{}",
            "node_modules/@mantine/core/styles.css": f":root {{ {stock} }}",
            "src/theme.ts": f'import {{ createTheme, rem }} from "@mantine/core"; export default {theme};',
            "src/a.css": ".a { gap: 10px }",
            **page("@mantine/core", '<Box p={18} m="xs" c="#660" bg="brand.1" bd="red" color="brand.12" />'),
        }
    )
    assert fixes(empty) == [
        ("10px", "var(--mantine-spacing-xs)", True),
        ("18", '"md"', False),
        ("#660", "brand.6", False),
        ("brand.12", None, False),
    ]
    empty.write(
        {"src/text.css": ":root { --mantine-color-dimmed: #661 }", **page("@mantine/core", '<Box color="#661" />')}
    )
    assert fixes(empty)[1] == ("#661", "brand.6", False)


TOKENS = """{
  tokens: { colors: { sea: { 500: { value: "#0aa" } } }, spacing: { 3: { value: "12px" } } },
  semanticTokens: { colors: {
    accent: { DEFAULT: { value: "{colors.sea.500}" } },
    fg: { value: { _dark: "#eee", base: "#111" } },
    old: { value: "#111", deprecated: true },
  } },
}"""


def test_chakra(empty):
    config = f"defineConfig({{ theme: {TOKENS} }})"
    imports = 'import { createSystem, defaultConfig, defineConfig } from "@chakra-ui/react";'
    empty.write(
        {
            "package.json": manifest("@chakra-ui/react"),
            "src/theme.ts": f"{imports} export default createSystem(defaultConfig, {config});",
            **page("@chakra-ui/react", '<Box p={3} m="12px" bg="sea.500" _hover={{ color: "#111" }} fill="old" />'),
        }
    )
    assert fixes(empty) == [
        ("12px", "3", False),
        ("sea.500", "accent", False),
        ("#111", "fg", False),
        ("old", None, False),
    ]


def test_chakra_two(empty):
    theme = """{ colors: { sea: { 500: "#0aa" } },
      semanticTokens: { colors: { fg: { default: "sea.500", _dark: "#eee" } } } }"""
    empty.write({"package.json": manifest("@chakra-ui/react")})
    empty.write({"theme.ts": f'import {{ extendTheme }} from "@chakra-ui/react"; export default extendTheme({theme});'})
    assert system_of(empty).tokens["--chakra-colors-fg"].themes == {"default": "#0aa", "_dark": "#eee"}


def test_panda(empty):
    config = f"""import {{ defineConfig }} from "@pandacss/dev";
      export default defineConfig({{ theme: {{ extend: {TOKENS} }} }});"""
    code = 'import { cva } from "../styled-system/css"; cva({ base: { p: 3, bg: "#0aa", border: "solid #0aa" } });'
    empty.write({"package.json": manifest("@pandacss/dev"), "panda.config.ts": config, "src/a.ts": code})
    assert fixes(empty) == [("#0aa", "accent", True), ("#0aa", "var(--colors-accent)", True)]


def test_vanilla_extract(empty):
    theme = """import { createTheme } from "@vanilla-extract/css";
      export const [light, vars] = createTheme({ color: { text: "#111" }, space: { sm: "4px" } });
      export const dark = createTheme(vars, { color: { text: "#eee" }, space: { sm: "4px" } });"""
    code = 'import { style } from "@vanilla-extract/css"; style({ color: "#111", gap: 4 });'
    empty.write({"package.json": manifest("@vanilla-extract/css"), "theme.css.ts": theme, "a.css.ts": code})
    assert [message.partition(". ")[2] for message in empty.messages()] == [
        "Use vars.color.text, which has this value in the default theme.",
        "Use vars.space.sm, which has the same value.",
    ]


def test_a_named_script_may_export_plain_constants(empty):
    script = 'const unit = 4; export const colors = { ink: "#111" }, space = { md: unit * 4 } as const;'
    empty.write({"dslint.toml": naming("tokens.ts"), "tokens.ts": script})
    assert values_of(empty) == {"colors.ink": "#111", "space.md": "16px"}


@pytest.mark.parametrize("options", ["{ palette: { info: load() } }", "{ palette: load() }", "load()"])
def test_muis_default_value_is_not_claimed_for_what_the_theme_may_replace(empty, options):
    theme = f"import {{ createTheme }} from '@mui/material'; import load from 'x'; createTheme({options})"
    page = "import { Box } from '@mui/material'; export default () => <Box sx={{ color: '#0288d1' }} />"
    empty.write({"package.json": manifest("@mui/material"), "src/theme.ts": theme, "src/a.tsx": page})
    [message] = empty.messages()
    assert "same value" not in message and "unknown" not in message


@pytest.mark.parametrize(("beside", "expected"), [("@mui/joy", []), ("react", ["literal-color #1976d2"])])
def test_materials_default_theme_is_not_joys(empty, beside, expected):
    page = "export default () => <p style={{ color: '#1976d2' }} />"
    assert empty.write({"package.json": manifest("@mui/material", beside), "src/a.tsx": page}).found() == expected


def test_a_negative_step_keeps_its_sign(empty):
    page = "export default () => <p style={{ marginTop: -16 }} />"
    [message] = empty.write({"package.json": manifest("@mui/material"), "src/a.tsx": page}).messages()
    assert "theme.spacing(-2)" in message


@pytest.mark.parametrize(
    ("props", "expected"),
    [
        ('bgcolor="crimson"', ["literal-color crimson"]),
        ('color="link"', []),
        ('sx={{ color: `primary.${shade}`, bgcolor: `${"tan"}.${shade}` }}', []),
        ('sx={{ color: "fg.muted" }}', ["unknown-token fg.muted"]),
        ('sx={{ color: "violet.dark" }}', []),
        ("sx={{ zIndex: 1250, fontWeight: 650 }}", ["literal-value 1250", "literal-value 650"]),
        ("sx={{ zIndex: 2 }}", []),
        ('boxShadow="0 3px 7px #0003"', ["literal-value 0 3px 7px #0003"]),
    ],
)
def test_a_theme_that_is_read_in_full_tells_its_names_from_strangers(mui, props, expected):
    assert mui.write(page("@mui/material", f"<Box {props} />")).found() == expected


def test_mantine_six_has_its_default_theme(empty):
    theme = 'export const _DEFAULT_THEME = { colors: { red: ["#fee", "#f00"] }, spacing: { md: "1rem" } };'
    empty.write(
        {
            "package.json": manifest("@mantine/core"),
            "node_modules/@mantine/core/package.json": "{}",
            "node_modules/@mantine/styles/esm/theme/default-theme.js": theme,
            **page("@mantine/core", '<Box p={16} m={4} sx={{ color: "#f00" }} />'),
        }
    )
    assert [message.partition(". ")[2].partition(",")[0] for message in empty.messages()] == [
        'Use "md"',
        "Use theme.colors.red[1]",
    ]


@pytest.mark.parametrize(
    ("name", "is_invented"), [("border", True), ("text-faint", True), ("brand-6", False), ("brand-light-hover", False)]
)
def test_no_mantine_theme_can_make_some_names(empty, name, is_invented):
    empty.write(
        {
            "package.json": manifest("@mantine/core"),
            "node_modules/@mantine/core/package.json": "{}",
            "node_modules/@mantine/core/styles.css": ":root { --mantine-spacing-md: 1rem; --mantine-color-text: #000 }",
            "a.css": f".a {{ color: var(--mantine-color-{name}) }}",
        }
    )
    assert empty.found() == [f"unknown-token --mantine-color-{name}"] * is_invented


def test_mantines_primary_colour_makes_no_ramp_a_primitive(empty):
    theme = 'createTheme({ primaryColor: "teal", colors: { teal: ["#efe", "#0a8"] } })'
    empty.write({"package.json": manifest("@mantine/core"), **page("@mantine/core", '<Box c="teal.1" bg="#0a8" />')})
    empty.write({"theme.ts": f'import {{ createTheme }} from "@mantine/core"; {theme};'})
    assert empty.found() == ["literal-color #0a8"]


def test_mantines_default_colour_is_a_background(empty):
    stock = ":root { --mantine-spacing-md: 1rem; --mantine-color-default: #fff; --mantine-color-bright: #eee }"
    empty.write(
        {
            "package.json": manifest("@mantine/core"),
            "node_modules/@mantine/core/package.json": "{}",
            "node_modules/@mantine/core/styles.css": stock,
            "a.css": ".a { color: #fff; background: #fff }",
        }
    )
    assert ["--mantine-color-default" in message for message in empty.messages()] == [False, True]


def mui_theme(options):
    return f'import {{ createTheme }} from "@mui/material"; export const theme = createTheme({options});'


def test_the_apps_theme_comes_before_one_for_a_corner_of_it(empty):
    themes = {"a/Mail.tsx": mui_theme("{}"), "theme/index.ts": mui_theme("{ shape: { borderRadius: 6 } }")}
    empty.write({"package.json": manifest("@mui/material"), **themes})
    assert system_of(empty).tokens["theme.shape.borderRadius"].value == "6px"


def test_muis_font_sizes_follow_the_themes_base(empty):
    empty.write({"package.json": manifest("@mui/material"), "theme.ts": mui_theme("{ typography: { fontSize: 7 } }")})
    assert system_of(empty).tokens["theme.typography.body1.fontSize"].measure == (8,)


def test_mui_four_is_not_given_the_colours_of_five(empty):
    tokens = system_of(empty.write({"package.json": manifest("@material-ui/core")})).tokens
    assert tokens["theme.palette.warning.main"].measure is None
    assert tokens["theme.palette.common.white"].measure is not None


@pytest.mark.parametrize(("radius", "is_safe"), [("8", True), ("window.settings.radius || 8", False)])
def test_a_fallback_for_an_unknown_value_makes_no_safe_fix(empty, radius, is_safe):
    empty.write(
        {"package.json": manifest("@mui/material"), "theme.ts": mui_theme(f"{{ shape: {{ borderRadius: {radius} }} }}")}
    )
    assert fixes(empty.write(page("@mui/material", '<Box sx={{ borderRadius: "8px" }} />'))) == [("8px", "1", is_safe)]


def test_what_one_of_two_themes_lacks_makes_no_safe_fix(empty):
    themes = {
        f"theme/{name}.ts": mui_theme(f'{{ palette: {{ {name}: "{value}" }} }}')
        for name, value in (("ink", "#123"), ("sand", "#eda"))
    }
    empty.write({"package.json": manifest("@mui/material"), **themes})
    assert fixes(empty.write(page("@mui/material", '<Box sx={{ color: "#123" }} />'))) == [("#123", "ink", False)]


@pytest.mark.parametrize("form", [": MantineThemeOverride = %s", " = (dark): MantineThemeOverride => (%s)"])
def test_a_mantine_theme_needs_no_call(empty, form):
    theme = "export const theme" + form % '{ spacing: { xxs: "8px" } }'
    assert values_of(empty.write({"package.json": manifest("@mantine/core"), "look.ts": theme})) == {
        "--mantine-spacing-xxs": "8px"
    }


def test_a_theme_for_mantine_six_makes_no_variables(empty):
    package = {"core/package.json": "{}", "styles/package.json": "{}"}
    package["styles/esm/theme/default-theme.js"] = 'export const _DEFAULT_THEME = { spacing: { xs: "10px" } };'
    empty.write({f"node_modules/@mantine/{name}": text for name, text in package.items()})
    theme = 'export const theme: MantineThemeOverride = { spacing: { xs: "1rem" } };'
    empty.write({"package.json": manifest("@mantine/core"), "theme.ts": theme})
    assert values_of(empty) == {"theme.spacing.xs": "1rem"}


@pytest.mark.parametrize(("provider", "sealed"), [("<ChakraProvider>", True), ("<ChakraProvider theme={x}>", False)])
def test_a_provider_with_no_theme_leaves_only_the_default_one(empty, provider, sealed):
    package = {"react/package.json": "{}", "theme/package.json": '{"main": "index.js"}'}
    package["theme/index.js"] = 'export const theme = { colors: { gray: { 500: "#718096" } } };'
    empty.write({f"node_modules/@chakra-ui/{name}": text for name, text in package.items()})
    empty.write({"package.json": manifest("@chakra-ui/react"), "main.tsx": f"{provider}</ChakraProvider>;"})
    assert system_of(empty).tokens["--chakra-colors-gray-500"].sealed is sealed


def test_no_position_is_known_after_a_spread(empty):
    theme = mui_theme('{ shadows: ["none", "0 1px 2px #000", ...more(), "0 4px 10px #000"] }')
    empty.write({"package.json": manifest("@mui/material"), "src/theme.ts": theme})
    empty.write(page("@mui/material", '<Box style={{ boxShadow: "0 4px 10px #000" }} />'))
    assert "same value" not in empty.messages()[0]


def test_a_mantine_theme_may_stand_in_its_provider(empty):
    shades = ", ".join(f'"#{digit}{digit}0"' for digit in range(10))
    provider = f"export const P = () => <MantineProvider theme={{{{ colors: {{ brand: [{shades}] }} }}}} />;"
    empty.write({"package.json": manifest("@mantine/core"), "src/p.tsx": provider})
    assert fixes(empty.write(page("@mantine/core", '<Box c="#660" />')))[0][:2] == ("#660", "brand.6")


def test_a_class_cannot_take_the_place_of_a_value_in_sx(empty):
    empty.write({"package.json": manifest("@mui/material", "tailwindcss"), "tailwind.config.js": "export default {};"})
    assert empty.write(page("@mui/material", "<Box style={{ fontWeight: 600 }} />")).found() != []
    assert empty.write(page("@mui/material", "<Box sx={{ fontWeight: 600 }} />")).found() == []


@pytest.mark.parametrize(("source", "is_offered"), [("react", False), ("@mantine/core", True)])
def test_a_second_library_counts_only_if_it_is_imported(empty, source, is_offered):
    empty.write(
        {
            "package.json": manifest("@mantine/core", "@mui/material"),
            "node_modules/@mantine/core/package.json": "{}",
            "node_modules/@mantine/core/styles.css": ":root { --mantine-spacing-md: 1rem; --mantine-spacing-xs: 10px }",
            "src/a.css": ".a { gap: 10px }",
            "src/b.ts": f'import {{ x }} from "{source}";',
            **page("@mui/material", "<Box />"),
        }
    )
    assert bool(empty.found()) == is_offered


def test_chakra_one_keeps_its_theme_in_bundles(empty):
    theme = "node_modules/@chakra-ui/theme"
    bundle = """import { _ as _extends } from "../../shared.js"; import colors from "../colors.js";
      var all = _extends({ colors: colors }, {}); export { all as default };"""
    empty.write(
        {
            "package.json": manifest("@chakra-ui/react"),
            "node_modules/@chakra-ui/react/package.json": "{}",
            f"{theme}/package.json": "{}",
            f"{theme}/foundations/colors.js": 'export default { sea: { 500: "#0aa" } };',
            f"{theme}/foundations/dist/chakra-ui-theme-foundations.esm.js": bundle,
        }
    )
    assert system_of(empty).tokens["--chakra-colors-sea-500"].value == "#0aa"


def test_a_providers_copy_of_its_prop_is_not_the_default_theme(empty):
    make = 'import { createTheme } from "@mui/material/styles";'
    provider = make + "export const Provider = (props) => createTheme(props.theme, locale());"
    theme = make + 'export const light = createTheme({ typography: { body1: { fontSize: "0.875rem" } } });'
    empty.write({"package.json": manifest("@mui/material"), "i18n/ThemeBox.tsx": provider, "lib/themes.ts": theme})
    assert system_of(empty).tokens["theme.typography.body1.fontSize"].value == "0.875rem"


def test_a_faint_colour_stays_faint_where_the_palette_cannot_be_read(empty):
    theme = 'import { createTheme } from "@mui/material/styles"; export const t = (p) => createTheme({ palette: p });'
    page = 'import { Box } from "@mui/material"; <Box sx={{ bgcolor: "rgba(0, 0, 0, 0.02)" }} />'
    empty.write({"package.json": manifest("@mui/material"), "theme.ts": theme, "a.tsx": page})
    assert "alpha(theme.palette.common.black, 0.02)" in empty.messages()[0]


@pytest.mark.parametrize(
    "options",
    [
        'mode === "dark" ? night : day',
        '{ ...(prefersDarkMode(mode) ? night : day), direction: "ltr" }',
        "!isDark ? day : night",
        '{ palette: { mode, primary: { main: mode === "dark" ? "#8cf" : "#036" } } }',
        '{ palette: { mode, primary: { main: mode !== "light" ? "#8cf" : "#036" } } }',
        "{ palette: { mode, ...(mode === Modes.LIGHT ? day.palette : night.palette) } }",
        '{ palette: { mode: dark ? "dark" : "light", primary: { main: !dark ? "#036" : "#8cf" } } }',
    ],
)
def test_a_condition_on_the_mode_says_which_value_is_the_dark_one(empty, options):
    code = f"""import {{ createTheme }} from "@mui/material/styles";
      const day = {{ palette: {{ mode: "light", primary: {{ main: "#036" }} }} }};
      const night = {{ palette: {{ mode: "dark", primary: {{ main: "#8cf" }} }} }};
      export const make = (mode, dark, isDark) => createTheme({options});"""
    tokens = system_of(empty.write({"package.json": manifest("@mui/material"), "theme.ts": code})).tokens
    assert tokens["theme.palette.primary.main"].themes == {"default": "#036", "dark 2": "#8cf"}


@pytest.mark.parametrize("condition", ["(highlighted)", "(darken)", "(isDark&&wide)", "(isDark===false)"])
def test_other_conditions_are_not_about_the_mode(condition):
    assert holds_in("dark", condition) is None


def test_muis_radius_gets_its_unit_in_a_text_of_css(mui):
    mui.write({"src/a.tsx": 'import { styled } from "@mui/material"; styled("p")`border-radius: 8px;`'})
    assert "Use ${theme.shape.borderRadius * 2}px," in mui.messages()[0]


@pytest.mark.parametrize(("name", "hint"), [("Snackbar", 'Use "snackbar"'), ("Comments", "meant for something else")])
def test_a_librarys_layer_is_offered_only_where_its_name_comes_up(mui, name, hint):
    mui.write(page("@mui/material", f'<Box id="{name}" sx={{{{ zIndex: 1400 }}}} />'))
    assert hint in mui.messages()[0]


def test_a_table_that_starts_empty_may_be_filled_under_another_name(empty):
    theme = """import { createTheme } from "@mui/material/styles";
      const made = () => { const out = {}; for (const key of keys) { let at = out; at[key] = make(key) } return out };
      export default createTheme({ palette: made() });"""
    empty.write({"package.json": manifest("@mui/material"), "theme.ts": theme})
    report = empty.write(page("@mui/material", '<Box sx={{ color: "ink.soft" }} />')).check()
    assert report.findings == []
    assert any("theme.ts cannot be evaluated" in note for note in report.notes)


def test_an_empty_table_that_is_used_once_stays_empty(empty):
    theme = """import { createTheme } from "@mui/material/styles";
      const palette = {}; export default createTheme({ palette });"""
    empty.write({"package.json": manifest("@mui/material"), "theme.ts": theme})
    report = empty.write(page("@mui/material", '<Box sx={{ color: "ink.soft" }} />')).check()
    assert not any("cannot be evaluated" in note for note in report.notes)
    assert [finding.text for finding in report.findings] == ["ink.soft"]


@pytest.mark.parametrize("part", ["TextStyles", "LayerStyles", "AnimationStyles"])
def test_an_ejected_chakra_theme_is_read_in_full(empty, part):
    theme = f"""import {{ createSystem, defaultConfig, define{part} }} from "@chakra-ui/react";
      const {part} = define{part}({{ calm: {{ value: {{ opacity: 1 }} }} }});
      export default createSystem(defaultConfig, {{ theme: {{ ...{TOKENS}, {part[0].lower() + part[1:]}: {part} }} }});
    """
    report = empty.write({"package.json": manifest("@chakra-ui/react"), "theme.ts": theme, "a.css": ""}).check()
    assert [note for note in report.notes if "cannot be evaluated" in note] == []
