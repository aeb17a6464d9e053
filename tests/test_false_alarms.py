"""Code that looks like a fault and is none, each beside its twin that is one."""

import pytest
from token_helpers import manifest

import dslint

SWATCHES = """const inks = ["#d33", "#3a3"];
export const A = ({ pick }) => inks.map((ink) => <i %s style={{ background: ink }} />);"""
OPTIONS = """const all = [{ name: "Rojo", ink: "#d33" }];
export const A = ({ pick }) => all.map((each) => <i onClick={() => %s} style={{ color: each.ink }} />);"""
TAGS = "const inks = {" + '\n  %s: "#d33",' * 5 + "\n};\nexport const A = (p) => <i style={{ color: inks[p.tag] }} />;"
PRESETS = """const all = [{ id: "warm", ink: { light: "#d33" } }];
export const A = () => all.map((each) => <%s value={each.id} style={{ color: each.ink.light }} />);"""
LETTER = 'export const A = () => <p %s style={{ color: "#333" }}>Hola</p>;'
SERIES = 'const inks = ["%s", "%s", "%s", "%s", "%s"]; export const A = (p) => <i style={{ color: inks[p.n] }} />;'
LOOKUP = """const inks = { a: "#e11", b: "#ea0", c: "#2b4", d: "#09d", e: "#83e" };
export const A = (p) => <i style={{ color: %s }} />;"""
DRAWN = 'import { M } from "%s"; export const ink = "#d33"; export const A = () => <i style={{ color: ink }} />;'
SHELL = '<html><head></head><body><div id="%s"><p style="color: #333">Cargando</p></div></body></html>'
FONT = '<link rel="stylesheet" href="https://fonts.example.com/css?family=Inter">'
RAMP = "".join(f"$brand-{step}: #{step}{step}c;" for step in range(1, 6))
INLINE = "<style>{`.a { fill: #d33 }`}</style>"
PAGE = "<html><head>%s<style>p { color: #333 }</style></head><body><p>Hola</p></body></html>"


@pytest.mark.parametrize(
    ("path", "template", "innocent", "guilty"),
    [
        ("src/a.css", ".code .comment { color: #6a9955 } .keyword, %s { margin: 0 }", ".string", ".title"),
        ("src/a.scss", RAMP + "$brand-%s: #333; .a { color: $brand-1 }", "6", "ink"),
        ("src/a.tsx", '<i className="%s" style={{ color: "#333" }} />', "bg-[#ecedef]", "box"),
        ("src/a.tsx", '<i style={{ color: %s > onBlack ? "#fff" : none }} />', "whiteContrast", "count"),
        ("src/a.tsx", SWATCHES, "key={ink}", ""),
        ("src/a.tsx", SWATCHES, "onClick={() => pick({ ink })}", "onClick={() => pick()}"),
        ("src/a.tsx", OPTIONS, "pick(each)", "pick(each.name)"),
        ("src/a.css", ".a { %s: #d33; color: var(--prism-tag, var(--ink)) }", "--prism-tag", "--ink"),
        ("src/a.css", "%s { color: #d33 }", ".hljs-keyword", ".keyword"),
        ("src/a.scss", ".editor { %s { color: #d33 } }", ".token.string", ".token"),
        ("src/a.css", ".a { color: color-mix(in srgb, var(--ds-color-text-muted), %s 9%%) }", "black", "red"),
        ("src/a.css", ".a { margin: %s }", "-1px", "-3px"),
        ("src/a.css", ".a { box-shadow: 0 0 #d33%s }", ", 9px 0 #d33" * 6, ""),
        ("src/a.tsx", 'export const A = () => <p style={{ width: "%s", color: "#333" }} />;', "210mm", "9rem"),
        ("src/a.tsx", 'export const A = () => <%s customStyle={{ color: "#333" }} />;', "SyntaxHighlighter", "Code"),
        ("src/a.tsx", 'import { X } from "%s"; export const A = () => <X color="#333" />;', "@payloadcms/ui", "cms"),
        ("src/a.tsx", 'export const A = () => <i className="%s" style={{ fontSize: 48 }} />;', "material-icons", "a"),
        ("src/a.tsx", 'import { X } from "%s"; export const A = () => <X color="#333" />;', "react-native", "web"),
        ("src/a.css", "%s { fill: black }", ".fill-black", ".mark"),
        ("src/a.tsx", "export const A = () => <button role=%r />;", "menuitem", "button"),
        ("src/a.css", ".a { color: #ff5f57 } .b { color: %s }", "#28c840", "inherit"),
        ("src/a.tsx", DRAWN, "@react-three/fiber", "react"),
        ("src/a.css", ".a { left: %s; margin-left: -12px }", "50%", "0"),
        ("src/a.css", "%s { font-size: 16px }", "input, textarea", "input"),
        ("src/a.css", "@media %s { .a { padding: 12px } }", "print", "print, screen"),
        ("src/a.css", ".sql-keyword { color: #d33 } .sql-%s { color: inherit }", "string", "box"),
        ("src/a.css", ".a { gap: calc(0.75rem * var(%s)) }", "--mantine-scale", "--zoom"),
        ("src/a.css", ".ctas { --%s: 1; gap: 12px }", "button-primary-hover", "rows"),
        ("src/a.css", ".b { %s: inherit } .a { color: var(--brand-ink, #333) }", "--brand-ink", "--other"),
        ("src/emails/a.tsx", LETTER, "", 'className="note"'),
        ("src/a.tsx", 'import { X } from "%s"; export const A = () => <X color="#333" />;', "mjml-react", "charts"),
        ("src/a.tsx", 'import { X } from "%s"; export const A = () => <X color="#333" />;', "@a/email", "@/email"),
        ("src/a.tsx", 'export const A = () => <%s fgColor="#000" />;', "QRCode", "Stamp"),
        ("src/a.css", ".google { background: %s }", "#4285f4", "#7a42f4"),
        ("src/a.css", ".%s { background: #4285f4 }", "google", "primary"),
        ("src/a.tsx", TAGS, "red green blue pink teal", "danger success info new old"),
        ("src/a.tsx", '["3px"].map((size) => <i %s style={{ gap: size }} />);', "key={size}", ""),
        ("src/a.tsx", PRESETS, "SelectItem", "Stat"),
        ("src/a.tsx", '<button style={{ display: "%s" }} />;', "none", "block"),
        ("src/themes.ts", 'const a: CSSProperties = { "%s": "#d33" };', "--ds-color-text-muted", "color"),
        ("src/palette.scss", "%s { --ds-color-text-muted: #d33; margin: 0 }", "@mixin dusk", ".card"),
        ("public/a.html", PAGE, "", '<link rel="stylesheet" href="/app.css">'),
        ("src/a.html", "<button %s>Ir</button>", 'is="fancy-button"', ""),
        ("src/a.svelte", "<input %s />", "use:combobox", ""),
        ("src/a.tsx", 'export const A = () => <button className="fixed %s" />;', "inset-0", "top-0"),
        ("src/a.tsx", SERIES, "#e11 #ea0 #2b4 #09d #83e", "#e11 #d22 #c33 #b44 #a55"),
        ("src/a.tsx", LOOKUP, "inks[p.kind]", "inks.a"),
        ("src/EtsyButton.css", ".a { background: %s }", "#f56400", "#00f564"),
        ("src/a.css", "%s { .a { color: #000 } }", "@media print", "@media screen"),
        ("src/a.css", "%s { font-size: 15px }", "html", "main"),
        ("src/a.css", ".a { background: linear-gradient(45deg, #ccc 25%%, transparent %s) }", "25%", "90%"),
        ("src/a.css", ".a { --ink: #333; color: var(--ink) } %s .a { --ink: #ccc }", ".dark", ".wide"),
        ("src/a.scss", ".a { color: var(--%s-ink, #333) }", "#{$prefix}", "other"),
        ("src/a.css", ".a { margin-left: %s }", "260px", "26px"),
        ("src/a.tsx", 'export const A = () => <Area style={{ color: "#d33", %s: 1 }} />;', "fillColor", "opacity"),
        ("src/a.css", "/*! %s */ .a { color: #333 }", "kit v1.2.0 | MIT License", "Our cards"),
        ("src/a.css", ".a { color: #333 } /*# %s */", "sourceMappingURL=a.css.map", "end"),
        ("index.html", SHELL, "root", "main"),
        ("src/a.css", "%s, body { font-size: 15px }", "html", "main"),
        ("src/a.tsx", 'const A = (p) => <i style={{ color: p.%s > 0.5 ? "#000" : "#fff" }} />;', "luminance", "share"),
        ("src/a.tsx", "<>%s</>;", f"<svg>{INLINE}</svg>", f"<svg></svg>{INLINE}"),
        ("src/a.css", "%s { color: #d33 }", "code[class*='language-']", "code"),
        ("src/a.tsx", '<Code style={{ %s: { color: "#d33" } }} />;', "prolog", "title"),
        ("src/a.css", "[data-theme=%s] .a { color: #333; box-shadow: 0 1px 2px #0003 }", "retro", "dark"),
        ("src/a.css", "@media (%s) { .a { color: #000 } }", "prefers-contrast: more", "width > 40em"),
        ("src/a.css", ".a { padding-top: %s }", "env(safe-area-inset-top, 20px)", "max(1vh, 20px)"),
        ("src/a.css", ".a { gap: calc(1em - %s) }", "1px", "4px"),
        ("src/a.css", ".a { background: linear-gradient(#0001, #0001)%s }", ", var(--shade)", ""),
        ("src/a.tsx", "export const A = (p) => <i style={{ color: `rgba(0, 0, 0, %s)` }} />;", "${p.a}", "0.5"),
        ("src/a.tsx", 'import { %s } from "next/server"; <p style={{ color: "#333" }} />;', "ImageResponse", "after"),
        ("src/a.tsx", '<%s fill="var(--ds-color-blue-500)" />;', "path", "Dot"),
        (
            "src/themes.css",
            ".a { --ink: #d33 } .b { --ink: #3d3 } %s p { color: var(--ink) }",
            ".c { --ink: #33d }",
            "",
        ),
        ("src/a.css", ".a { background: linear-gradient(#111, #222, #333%s) }", ", #444, #555", ""),
        ("src/a.tsx", 'export const A = () => <p css={{ "& %s": { fontSize: 13 } }} />;', "svg", "b"),
        ("src/a.css", ".a %s { font-size: 13px }", ".MuiSvgIcon-root", ".title"),
        ("src/a.tsx", 'export const A = () => <p style={{ border: "1px solid %s" }} />;', "green.200", "green"),
        ("src/error.html", PAGE, "", '<link rel="stylesheet" href="/app.css">'),
        ("src/a.html", PAGE.replace("Hola", "Hola " * 700), FONT, '<link rel="stylesheet" href="/app.css">'),
        ("src/App.css", ".logo { padding: 2rem } %s { color: #888 }", ".read-the-docs", ".note"),
    ],
)
def test_twins(shop, path, template, innocent, guilty):
    shop.write({"src/ok.css": ".ok { margin: 0 }"})
    innocent, guilty = (tuple(each.split()) if template in (TAGS, SERIES) else each for each in (innocent, guilty))
    assert shop.write({path: template % innocent}).found() == []
    assert shop.write({path: template % guilty}).found() != []


@pytest.fixture
def mui(empty):
    theme = """import { createTheme } from "@mui/material";
      export default createTheme({ cssVariables: %s, palette: { primary: { main: "#05c" } } });"""
    return lambda variables: empty.write({"package.json": manifest("@mui/material"), "theme.ts": theme % variables})


def test_an_icons_font_size_is_its_size(mui):
    code = """import Mail from "@mui/icons-material/Mail";
      export const A = () => <><Mail sx={{ fontSize: 70 }} /><p style={{ fontSize: 71 }} /></>;"""
    assert mui("false").write({"a.tsx": code}).found() == ["literal-dimension 71"]


def test_a_page_cannot_reach_a_theme_object(mui):
    assert mui("false").write({"index.html": '<p style="color: #333; margin: 8px">Cargando</p>'}).found() == []


def test_mui_makes_more_variables_under_the_teams_prefix(mui):
    own = ":root { --app-palette-hero: #123; --app-palette-veil: #456; --app-palette-glow: #789 }"
    use = ".a { color: rgb(var(--app-palette-primary-mainChannel) / var(--app-palette-action-hoverOpacity)) }"
    assert mui('{ cssVarPrefix: "app" }').write({"a.css": own + use}).found() == []


def test_stock_border_widths_count_only_in_classes(empty):
    empty.write({"package.json": manifest("tailwindcss", version="^3.4.0"), "tailwind.config.js": "export default {}"})
    sheet = "@tailwind base; .a { border: 2px solid }"
    empty.write({"a.css": sheet, "a.tsx": 'export const A = () => <p className="border-[2px]" />;'})
    assert empty.found() == ["literal-dimension border-[2px]"]


@pytest.mark.parametrize(
    ("own", "expected"),
    [("edge", []), ("edge chakra-a chakra-b chakra-c", []), ("edge ink paper alarm", ["primitive-token gray.500"])],
)
def test_chakra_two_keeps_its_ramps_until_the_team_has_semantic_colours(empty, own, expected):
    stock = """export const theme = { colors: { gray: { 500: "#718096" } },
      semanticTokens: { colors: { "chakra-body-text": { _light: "gray.500" } } } };"""
    colors = ", ".join(f'"{name}": "#123"' for name in own.split())
    empty.write(
        {
            "package.json": manifest("@chakra-ui/react"),
            "node_modules/@chakra-ui/react/package.json": "{}",
            "node_modules/@chakra-ui/theme/package.json": '{"main": "index.js"}',
            "node_modules/@chakra-ui/theme/index.js": stock,
            "theme.ts": f'import {{ extendTheme }} from "@chakra-ui/react"; extendTheme({{ colors: {{ {colors} }} }});',
            "a.tsx": 'import { Box } from "@chakra-ui/react"; export const A = () => <Box color="gray.500" />;',
        }
    )
    assert empty.found() == expected


def test_an_embedded_app_keeps_its_tokens_under_a_class(empty):
    stems = (("color", "#12345{}"), ("space", "{}px"), ("radius", "{}px"), ("font-size", "1{}px"))
    tokens = "".join(f"--{stem}-{n}x: {value.format(n)};" for stem, value in stems for n in range(1, 6))
    empty.write({"a.css": f".widget {{ {tokens} }} .a {{ gap: 4px }}"})
    assert empty.found() == ["literal-dimension 4px"]


def test_templates_that_double_at_each_step_are_read_once(shop):
    steps = "".join(f"const t{n + 1} = `${{t{n}}} ${{t{n}}}`;" for n in range(40))
    shop.write({"src/a.tsx": f'const t0 = "3px"; {steps} export const A = () => <p style={{{{ gap: t40 }}}} />;'})
    assert shop.found() == ["literal-dimension 3px"]


def test_tailwind_threes_imports_are_not_taken_for_version_four(empty):
    layers = "".join(f'@import "tailwindcss/{layer}";' for layer in ("base", "components", "utilities"))
    config = 'export default { theme: { extend: { colors: { ink: "#111" } } } }'
    empty.write({"package.json": manifest("tailwindcss"), "tailwind.config.js": config, "a.css": layers})
    code = 'export const A = () => <p className="text-ink border-b-[1px] z-[60]" />;'
    assert [(each.text, each.fix.text) for each in empty.write({"a.tsx": code}).check().findings] == [
        ("border-b-[1px]", "border-b")
    ]


@pytest.mark.parametrize(
    ("tokens", "innocent", "guilty"),
    [
        ("--gap: 8px", "padding: 12px", "padding: 8px"),
        ("--space-sm: 8px", "padding: 0.5px", "padding: 12px"),
        ("--inset-top: env(safe-area-inset-top); --inset-1: env(x); --gap: 8px", "padding: 9px", "gap: 8px"),
        ("--font-size-md: 16px", "font-size: clamp(20px, 4vw, 40px)", "font-size: max(20px, 1em)"),
        ("--border-width-thin: 1px", "border-left: 30px solid", "border-left: 3px solid"),
        ("--font-family: Inter, sans-serif", "font-family: Menlo, monospace", "font-family: Arial"),
    ],
)
def test_a_value_that_the_system_does_not_mean_to_cover(empty, tokens, innocent, guilty):
    empty.write({"tokens.css": f":root {{ --color-text: #111; --color-page: #fff; {tokens} }}"})
    assert empty.write({"a.css": f".a {{ {innocent} }}"}).found() == []
    assert len(empty.write({"a.css": f".a {{ {guilty} }}"}).found()) == 1


@pytest.mark.parametrize(
    ("stock", "expected"),
    [("_extends({ name: 1 }, base)", ["unknown-token rust.500"]), ("{ name: 1, ...made(base) }", [])],
)
def test_no_path_is_unknown_unless_the_librarys_own_colours_were_read(empty, stock, expected):
    shipped = f'const base = {{ colors: {{ gray: {{ 500: "#718096" }} }} }}; export const theme = {stock};'
    empty.write(
        {
            "package.json": manifest("@chakra-ui/react"),
            "node_modules/@chakra-ui/react/package.json": "{}",
            "node_modules/@chakra-ui/theme/index.js": shipped,
            "theme.ts": 'import { extendTheme as t } from "@chakra-ui/react"; t({ colors: { gray: { 7: "#123" } } });',
            "a.tsx": 'import { Box } from "@chakra-ui/react"; <Box color="gray.500" bg="rust.500" />;',
        }
    )
    assert empty.found() == expected


def test_a_step_is_no_fault_where_no_semantic_colour_has_its_role(empty):
    tokens = ":root { --color-text: #111; --color-gray-100: #eee; --color-red-100: #fee }"
    empty.write({"a.css": tokens + ".a { background: var(--color-gray-100); color: var(--color-red-100) }"})
    assert empty.found() == ["primitive-token --color-red-100"]


def test_white_replaces_no_step_and_a_status_colour_only_its_own_hue(empty):
    tokens = ":root { --color-white: #fff; --color-error: #d22; --color-gray-100: #eee; --color-red-600: #c11 }"
    empty.write({"a.css": tokens + ".a { background: var(--color-gray-100); color: var(--color-red-600) }"})
    assert empty.found() == ["primitive-token --color-red-600"]


def test_a_scale_of_twelve_that_follows_the_theme_is_meant_to_be_used(empty):
    tokens = ":root { --accent: #05c; --gray-12: #111; --red-12: #500 } .dark { --gray-12: #eee }"
    empty.write({"a.css": tokens + ".a { color: var(--gray-12); fill: var(--red-12) }"})
    assert empty.found() == ["primitive-token --red-12"]


def test_a_librarys_variable_may_be_defined_by_the_app_that_uses_it(empty):
    sheet = ":root { --color-text: #111; --color-page: #fff } .a { color: var(--color-brand); fill: var(--color-x) }"
    empty.write(
        {
            "package.json": '{"workspaces": ["packages/*"]}',
            "packages/parts/package.json": '{"name": "parts"}',
            "packages/parts/a.css": sheet,
            "packages/web/package.json": '{"name": "web", "dependencies": {"parts": "*"}}',
            "packages/web/main.css": ":root { --color-brand: #05c }",
            "packages/other/package.json": '{"name": "other"}',
            "packages/other/main.css": ":root { --color-x: #05c }",
        }
    )
    assert empty.found("packages/parts") == ["unknown-token --color-x"]


@pytest.mark.parametrize("name", ["PdfTemplate", "OgImage", "theme-selector"])
def test_a_printed_page_and_a_picture_of_a_theme_do_not_follow_the_theme(shop, name):
    code = 'export const A = () => <p className="x" style={{ color: "#333" }} />;'
    shop.write({f"src/{name}.tsx": code, "src/PdfViewer.tsx": code})
    assert [each.span.path.rpartition("/")[2] for each in shop.check().findings] == ["PdfViewer.tsx"]


@pytest.mark.parametrize(("wanted", "expected"), [("^2.1.0", ["unknown-prop glow"]), ("^3.0.0", [])])
def test_a_stale_install_is_no_measure_of_the_code(empty, wanted, expected):
    empty.write(
        {
            "package.json": manifest("@kit/ui", version=wanted),
            "node_modules/@kit/ui/package.json": '{"version": "2.4.0"}',
            "node_modules/@kit/ui/index.d.ts": "export declare function Chip(props: { tone?: string }): null;",
            "a.css": ":root { --color-text: #111; --color-page: #fff }",
            "a.tsx": 'import { Chip } from "@kit/ui"; <Chip glow />;',
        }
    )
    assert empty.found() == expected
    assert any("2.4.0 is installed but" in note for note in empty.check().notes) == (not expected)


def test_code_that_was_copied_in_and_emails_with_a_layout(shop):
    sheet, letter = ".a { color: #333 }", 'import { Frame } from "%s"; <Frame><p style={{ color: "#333" }} /></Frame>;'
    shop.write({"public/assets/pdfjs/viewer.css": sheet, "public/assets/site.css": sheet})
    shop.write({"src/otp-email.tsx": letter % "./frame", "src/change-email.tsx": letter % "@/app/frame"})
    assert [each.span.path.rpartition("/")[2] for each in shop.check().findings] == ["site.css", "change-email.tsx"]


def test_a_theme_folders_constants_are_declarations_unless_they_are_graded(shop):
    code = 'import { ink } from "./theme/dusk"; export const A = () => <p style={{ color: ink }} />;'
    shop.write({"src/new/theme/dusk.ts": 'export const ink = "#d33";', "src/new/a.tsx": code})
    assert shop.found() == []
    assert [each.text for each in dslint.score("src/new").report.findings] == ["#d33"]


def test_a_stylesheet_that_imitates_another_product_is_left_alone(empty):
    files = dict.fromkeys(("discord.css", "github-markdown.css", "github-settings.css"), ".a { color: #777 }")
    empty.write({"tokens.css": ":root { --color-text: #111 }", **files})
    assert [finding.span.path.rpartition("/")[2] for finding in empty.check().findings] == ["github-settings.css"]


def test_a_removed_component_that_only_throws_is_not_offered(empty):
    types = "export declare const TextField: () => never; export declare function Input(p: { value?: string }): null;"
    empty.write(
        {
            "package.json": manifest("@mui/joy"),
            "node_modules/@mui/joy/package.json": "{}",
            "node_modules/@mui/joy/index.d.ts": types,
            "a.tsx": "export const A = () => <input />;",
        }
    )
    assert empty.messages() == ["<input> is a native element. Use Input, from @mui/joy."]


@pytest.mark.parametrize(
    ("innocent", "guilty"),
    [("public/engines/solver-11.js", "src/step-11.js"), ("src/storybook-helpers.js", "src/book-helpers.js")],
)
def test_a_served_library_and_storybooks_helpers_are_not_the_app(shop, innocent, guilty):
    shop.write(dict.fromkeys((innocent, guilty), 'export const A = () => <p style={{ color: "#d33" }} />;'))
    assert [finding.span.path.endswith(guilty) for finding in shop.check().findings] == [True]


def test_font_sizes_in_a_sass_file_of_their_own_are_tokens(empty):
    scale = "".join(f"$font-size-{step}: {step}px;" for step in range(10, 22))
    empty.write({"config/font-size.scss": scale, "a.scss": ".a { font-size: 14px }"})
    assert "$font-size-14" in empty.messages()[0]


@pytest.mark.parametrize(
    ("path", "is_checked"),
    [
        ("public/assets/index-DTgqFwE-.css", False),
        ("ios/App/App/public/main.css", False),
        ("app_backup/a.css", False),
        ("src/backup/a.css", True),
        ("src/assets/app-settings.css", True),
        ("src/assets/app-DarkMode.css", True),
    ],
)
def test_a_committed_bundle_or_a_backup_is_not_the_apps_code(shop, path, is_checked):
    assert bool(shop.write({path: ".a { color: #333 }"}).found()) is is_checked


def test_a_minified_stylesheet_is_build_output(shop):
    assert shop.write({"src/a.css": ".a{color:#333}" * 500}).found() == []


@pytest.mark.parametrize(
    ("tokens", "innocent", "guilty"),
    [
        ("--duration-fast: 100ms", "animation: spin 1s infinite", "animation: fade 0.3s"),
        ("--duration-fast: 100ms", "animation: tour 20s", "transition: color 1s"),
        ("--font-body: Inter, serif", 'font-family: "Material Icons"', "font-family: Lato"),
        ("--border-width-1: 1px", "border-top: 6px solid; border-left: 6px solid transparent", "border-top: 6px solid"),
        ("--radius: 8px", "border-radius: 100px", "border-radius: 8px"),
        ("--spacing-unit: 4px", "gap: 12px", "gap: 4px"),
        ("--card-gap: 1px; --nav-gap: 2px; --tab-gap: 3px; --menu-gap: 4px", "gap: 4px", "&.menu { gap: 4px }"),
    ],
)
def test_what_a_scale_is_not_meant_for(empty, tokens, innocent, guilty):
    empty.write({"tokens.css": f":root {{ --color-text: #111; {tokens} }}"})
    assert empty.write({"a.css": f".a {{ {innocent} }}"}).found() == []
    assert len(empty.write({"a.css": f".a {{ {guilty} }}"}).found()) == 1


@pytest.mark.parametrize(
    ("innocent", "guilty"),
    [("fontWeight: 600", "fontWeight: 700"), ("zIndex: 200", "zIndex: 1250"), ('ml: "240px"', 'ml: "24px"')],
)
def test_what_a_librarys_scale_is_not_meant_for(mui, innocent, guilty):
    code = 'import { Box } from "@mui/material"; export const A = () => <Box sx={{ %s }} />;'
    assert mui("false").write({"a.tsx": code % innocent}).found() == []
    assert len(mui("false").write({"a.tsx": code % guilty}).found()) == 1


def test_plain_css_cannot_reach_sass(empty):
    sheet = ".a { color: #111 }"
    empty.write({"_colors.scss": "$ink: #111; $paper: #fff; $line: #ddd;", "a.css": sheet, "b.scss": sheet})
    assert [each.span.path.rpartition("/")[2] for each in empty.check().findings] == ["b.scss"]


def test_beside_another_system_a_library_counts_only_where_it_is_used(mui):
    own = ":root { %s }" % " ".join(f"--color-{name}: #123;" for name in "abcdefghijkl")  # noqa: UP031
    code = "export const A = () => <p style={{ padding: 16 }} />;"
    project = mui("false").write({"a.css": own, "a.tsx": code, "b.tsx": f'import "@mui/material"; {code}'})
    assert [each.span.path.rpartition("/")[2] for each in project.check().findings] == ["b.tsx"]


def test_a_few_variables_do_not_stand_in_for_a_theme_objects_palette(mui):
    assert mui("false").write({"a.css": ":root { --dark: #111 } .a { color: red }"}).found() == []


@pytest.mark.parametrize(
    "code",
    [
        "f('x', a < -0.5, i)\nf('y', a > 0.5, i)\n",
        "const type = 1, a = 2; export { a, type, };",
        "for (let i = 0; i < unique.length; i++) {}",
        "const a = useMemo<[type: X, label: string][]>(() => [], []);",
    ],
)
def test_valid_code_that_the_grammar_rejects(shop, code):
    assert shop.write({"src/a.tsx": code}).found() == []


@pytest.mark.parametrize(("stem", "count", "found"), [("k", 12, 0), ("k", 11, 11), ("kind", 8, 0), ("kind", 7, 7)])
def test_a_run_of_rules_that_only_give_many_classes_a_hue(shop, stem, count, found):
    sheet = "\n".join(f".{stem}{n} {{ background: hsl({n * 30} 80% 50%) }}" for n in range(count))
    assert len(shop.write({"src/a.css": ".a { top: 0 }\n" * 20 + sheet}).found()) == found


@pytest.mark.parametrize(
    ("tokens", "found"),
    [
        (":root { --ink: #111; --gray-100: #eee }", 1),
        (":root { --ink: #111; --gray-100: #eee } .dark { --gray-100: #111 }", 0),
        (":root { --gray: #555; --gray-100: #eee; --gray-200: #ddd; --gray-300: #ccc }", 0),
        (":root { --primary-4: #555; --gray-100: #eee }", 0),
    ],
)
def test_a_step_is_primitive_only_beside_a_colour_with_a_purpose(empty, tokens, found):
    assert len(empty.write({"t.css": tokens, "a.css": ".a { color: var(--gray-100) }"}).found()) == found


def test_a_key_in_carbons_sass_theme_defines_a_variable(empty):
    empty.write({"t.css": ":root { --cds-background: #fff }", "a.css": ".a { color: var(--cds-text-dark) }"})
    assert empty.found() == ["unknown-token --cds-text-dark"]
    assert empty.write({"theme.scss": "$white: map.merge($white, (text-dark: $ink));"}).found() == []


def test_a_kit_with_a_twin_is_not_the_whole_apps(empty):
    kit = {
        f"src/options/components/ui/{n}.tsx": f"export const {n} = () => <i />;" for n in ("Button", "Input", "Modal")
    }
    empty.write({"package.json": "{}", "t.css": ":root { --ink: #111 }", "src/popup/a.tsx": "<button />;", **kit})
    assert empty.found() == ["native-element button"]
    assert empty.write({"src/popup/components/ui/Icon.tsx": "export const Icon = () => <i />;"}).found() == []


def test_the_styles_of_a_design_package_that_is_not_installed_may_define_anything(empty):
    own = " ".join(f"--acme-{name}: #05c;" for name in "abcdefgh")
    empty.write({"package.json": manifest("@kit/ui"), "a.css": f":root {{ {own} }} .a {{ color: var(--acme-glow) }}"})
    assert empty.found() == ["unknown-token --acme-glow"]
    assert empty.write({"src/start/boot.tsx": 'import "@kit/ui/styles.css";'}).found() == []


@pytest.mark.parametrize(("classes", "found"), [("btn btn-sm", 0), ("p-2", 1)])
def test_daisyuis_classes_are_its_components(empty, classes, found):
    empty.write({"package.json": "{}", "a.css": '@import "tailwindcss"; @theme { --color-base-content: #111 }'})
    empty.write({"components/ui/button.tsx": "export const Button = () => <i />;"})
    assert len(empty.write({"a.tsx": f'<button className={{cn("{classes}")}} />;'}).found()) == found


def test_a_sass_variable_is_no_near_miss_of_a_css_one(empty):
    empty.write({"_colors.scss": "$alert-error-dark: #d33; $sea: #05c; $moss: #373;"})
    assert empty.write({"a.scss": ".a { color: var(--alert-error-dark) }"}).found() == []


@pytest.mark.parametrize(("source", "found"), [("styled-components", 0), ("@mui/material/styles", 1)])
def test_a_template_of_styled_components_does_not_get_muis_theme(mui, source, found):
    code = f'import styled from "{source}"; export const A = styled.p`padding: 8px`;'
    assert len(mui("false").write({"a.tsx": code}).found()) == found


def test_a_file_of_colours_in_many_hues_is_a_palette(empty):
    inks = "".join(f'export const C{n} = "{ink}";' for n, ink in enumerate(("#e11", "#ea0", "#2b4", "#09d")))
    use = 'import { C0 } from "./inks"; export const A = <i style={{ color: C0 }} />;'
    empty.write({"t.css": ":root { --ink: #e11 }", "inks.ts": inks, "a.tsx": use})
    assert empty.messages()[0].endswith("Code that computes or draws with the constant needs the plain value.")
    assert empty.write({"inks.ts": inks + 'export const C4 = "#83e";'}).found() == []


@pytest.mark.parametrize(
    ("shadow", "found"), [("-100vmin 0 300px #000", 0), ("0 9px 9px #0000", 0), ("0 0 30px #000", 1)]
)
def test_a_shadow_that_draws_a_picture_or_nothing_is_none(empty, shadow, found):
    empty.write({"t.css": ":root { --shadow-1: 0 1px 2px #000 }", "a.css": f".a {{ box-shadow: {shadow} }}"})
    assert len(empty.found()) == found


def test_a_link_in_a_comment_loads_nothing(empty):
    page = SHELL.replace("<head>", '<head><!-- <link rel="stylesheet" href="a.css"> -->') % "root"
    assert empty.write({"t.css": ":root { --ink: #333 }", "index.html": page}).found() == []


def test_a_component_that_is_loaded_lazily_is_no_unread_stylesheet(empty):
    app = """<template><Lazy :load="() => import('./Page.vue')" /></template>"""
    empty.write({"t.css": ":root { --ink: #333 }", "App.vue": app, "Page.vue": "<template><p /></template>"})
    assert not any("cannot be read" in note for note in empty.check().notes)


@pytest.mark.parametrize(("name", "found"), [("colors", 0), ("cart", 1)])
def test_a_file_that_is_a_list_of_tokens_defines_them(empty, name, found):
    greys = ", ".join(f'g{n}: "#{n}{n}{n}"' for n in range(6))
    use = f'import {{ inks }} from "./{name}"; export const A = <i style={{{{ color: inks.g1 }}}} />;'
    empty.write({"t.css": ":root { --ink: #111 }", f"{name}.ts": f"export const inks = {{ {greys} }};", "a.tsx": use})
    assert len(empty.found()) == found


@pytest.mark.parametrize(("count", "found"), [(5, 5), (6, 0)])
def test_a_block_of_many_colour_variables_is_a_features_theme(empty, count, found):
    greys = "".join(f"--board-{n}: #{n}{n}{n}; color: var(--board-{n});" for n in range(count))
    assert len(empty.write({"t.css": ":root { --ink: #111 }", "a.css": f".board {{ {greys} }}"}).found()) == found


@pytest.mark.parametrize(("selector", "found"), [(":lang(ja)", 0), (".note", 1)])
def test_a_language_has_fonts_of_its_own(empty, selector, found):
    empty.write({"t.css": ":root { --font-body: Inter }", "a.css": f'{selector} {{ font-family: "Noto Sans JP" }}'})
    assert len(empty.found()) == found


@pytest.mark.parametrize(("between", "found"), [("", 0), ("Down", 3)])
def test_three_dots_are_a_windows_buttons(empty, between, found):
    dots = between.join(f'<i className="rounded-full bg-{hue}-500" />' for hue in ("red", "yellow", "green"))
    empty.write({"package.json": "{}", "a.css": '@import "tailwindcss"; @theme { --color-brand: #05c }'})
    assert len(empty.write({"a.tsx": f"export const A = () => <p>{dots}</p>;"}).found()) == found


@pytest.mark.parametrize(("folder", "found"), [("docs/assets", 0), ("src/assets", 1)])
def test_a_docs_site_has_a_look_of_its_own(empty, folder, found):
    empty.write({"src/t.css": ":root { --ink: #111 }", f"{folder}/a.css": ".a { color: #111 }"})
    assert len(empty.found()) == found


@pytest.mark.parametrize(("variant", "found"), [("print:", 0), ("md:", 2)])
def test_classes_for_paper_overrule_the_theme(empty, variant, found):
    empty.write({"package.json": "{}", "a.css": '@import "tailwindcss"; @theme { --color-brand: #05c }'})
    assert len(empty.write({"a.tsx": f'<p className="{variant}text-[9px] {variant}bg-blue-500" />;'}).found()) == found


def test_what_an_imported_stylesheet_imports_is_defined(empty):
    own = " ".join(f"--acme-{name}: #05c;" for name in "abcdefgh")
    empty.write({"package.json": manifest("parts"), "a.css": f":root {{ {own} }} .a {{ color: var(--acme-glow) }}"})
    empty.write({"main.tsx": 'import "parts/all.css";', "node_modules/parts/package.json": "{}"})
    empty.write({"node_modules/parts/all.css": "", "node_modules/parts/more.css": ":root { --acme-glow: #fff }"})
    assert empty.found() == ["unknown-token --acme-glow"]
    assert empty.write({"node_modules/parts/all.css": '@import "./more.css";'}).found() == []


@pytest.mark.parametrize(("opacity", "found"), [("0", 0), ("10", 2)])
def test_a_colour_with_no_opacity_is_not_seen(empty, opacity, found):
    empty.write({"package.json": "{}", "a.css": '@import "tailwindcss"; @theme { --color-brand: #05c }'})
    assert (
        len(empty.write({"a.tsx": f'<p className="from-[#05c]/{opacity} to-blue-500/{opacity}" />;'}).found()) == found
    )


@pytest.mark.parametrize(("dark", "found"), [(".dark .a { --a-ink: var(--gray-100) }", 0), ("", 1)])
def test_a_components_own_token_may_be_made_from_steps(empty, dark, found):
    empty.write({"t.css": ":root { --ink: var(--gray-900); --gray-900: #111; --gray-100: #eee }"})
    assert (
        len(empty.write({"a.css": f".a {{ --a-ink: var(--gray-900); color: var(--a-ink) }} {dark}"}).found()) == found
    )


@pytest.mark.parametrize(("parent", "found"), [("MenuItem", 0), ("MenuTrigger", 1)])
def test_a_menus_item_styles_the_button_that_it_is_handed(shop, parent, found):
    assert len(shop.write({"src/a.tsx": f"<{parent} asChild><button>Salir</button></{parent}>;"}).found()) == found


@pytest.mark.parametrize(("count", "found"), [(5, 0), (4, 4)])
def test_a_list_that_is_indexed_where_it_stands_is_a_palette(shop, count, found):
    inks = ", ".join(f'"#{n}0{n}0ff"' for n in range(count))
    assert (
        len(shop.write({"src/a.tsx": f"const A = (p) => <i style={{{{ color: [{inks}][p.n] }}}} />;"}).found()) == found
    )


@pytest.mark.parametrize(("name", "found"), [("Overlay", 0), ("layout", 1)])
def test_a_page_that_is_written_out_with_its_own_styles(shop, name, found):
    page = 'export const A = () => <html><style>{css}</style><p style={{ color: "#333" }} /></html>;'
    assert len(shop.write({f"src/{name}.tsx": page}).found()) == found


@pytest.mark.parametrize(("name", "found"), [("BillPrintView", 0), ("SprintView", 1)])
def test_a_view_for_paper(shop, name, found):
    assert len(shop.write({f"src/{name}.tsx": LETTER % ""}).found()) == found


@pytest.mark.parametrize(("number", "found"), [(10, 0), (100, 1)])
def test_a_z_index_far_below_the_layers_orders_siblings(empty, number, found):
    assert (
        len(empty.write({"t.css": ":root { --z-menu: 800 }", "a.css": f".a {{ z-index: {number} }}"}).found()) == found
    )


def test_a_prop_that_the_source_takes_exists_whatever_its_type_says(empty):
    source = "export const Bar = ({ value, tone }: { value: number }) => <i />;"
    use = 'import { Bar } from "./components/ui/bar"; <Bar value={1} tone="a" glow />;'
    empty.write({"package.json": "{}", "components/ui/bar.tsx": source, "a.tsx": use})
    assert empty.found() == ["unknown-prop glow"]


@pytest.mark.parametrize(
    ("content", "found"),
    [
        ("<div><h3>Plan</h3></div>", 0),
        ('<img src="a" />', 0),
        ('<img src="a" />Plan', 1),
        ("{user ? <Avatar /> : <Guest />}", 0),
        ("<div>{name}</div><div>Ayer</div>", 0),
        ("<div><Spinner /></div><div>Guardar</div>", 1),
    ],
)
def test_a_card_or_a_thumbnail_is_no_button(shop, content, found):
    assert len(shop.write({"src/a.tsx": f"export const A = () => <button>{content}</button>;"}).found()) == found


def test_the_middle_of_a_reversed_ramp_is_no_primitive(empty):
    ramp = "--gray-1: %s; --gray-2: #888; --gray-3: %s"
    tokens = f":root {{ --ink: #888; {ramp % ('#eee', '#111')} }} .dark {{ {ramp % ('#111', '#eee')} }}"
    assert (
        empty.write({"t.css": tokens.replace("gray-2", "gray-20"), "a.css": ".a { color: var(--gray-20) }"}).found()
        == []
    )


def test_a_leftover_entry_for_tailwind_four_does_not_hide_the_config_of_three(empty):
    config = 'export default { theme: { extend: { colors: { sea: "#05c" } } } };'
    empty.write({"package.json": "{}", "tailwind.config.js": config, "old.css": '@import "tailwindcss";'})
    empty.write({"app/layout.tsx": 'import "./a.css"; <p className="bg-sea" />;', "app/a.css": "@tailwind base;"})
    assert empty.found() == []


def test_type_may_name_the_key_of_a_mapped_type(shop):
    assert shop.write({"src/a.tsx": "type A = { [type in keyof B]: C }; <p />;"}).found() == []


@pytest.mark.parametrize(
    ("tag", "is_found"),
    [
        ('<button className={cn(buttonVariants({ size: "sm" }), "w-full")}>Go</button>', False),
        ("<button className={badgeVariants()}>Go</button>", True),
        ('<button className={`h-2 w-2 rounded-full ${tone}`} aria-label="Next" />', False),
        ("<button style={{ backgroundColor: each.ink }} />", False),
        ('<button className="rounded-full">Go</button>', True),
        ('<button className="rounded-full" {...props} />', True),
    ],
)
def test_a_dot_and_a_button_with_the_systems_classes_need_no_component(shop, tag, is_found):
    shop.write({"src/a.tsx": f'import {{ cn, buttonVariants, badgeVariants }} from "./styles"; {tag}'})
    assert shop.found() == ["native-element button"] * is_found


@pytest.mark.parametrize(
    ("comment", "is_checked"),
    [
        ("// Copied from 'node_modules/editor/all.scss'", False),
        ("\ufeff/*\r\n * A copy of node_modules/editor/all.css\r\n */", False),
        ("// Overrides node_modules/editor/all.scss", True),
    ],
)
def test_a_sheet_that_says_it_is_copied_from_a_package_is_not_the_teams(shop, comment, is_checked):
    assert len(shop.write({"src/a.scss": comment + "\n.a { color: #6b7280 }"}).found()) == is_checked


@pytest.mark.parametrize(
    "code",
    [
        'const inks = ["#e11", "#f55", "#2b4", "#6e8", "#09d", "#5cf", "#fff", "#555"];'
        "<i style={{ color: inks[n] }} />",
        '<i style={{ color: n === "red" ? "#e11" : n === "green" ? "#2b4" : n === "blue" ? "#09d"\n'
        ': n === "pink" ? "#e19" : n === "teal" ? "#0aa" : none }} />',
        "const all = {"
        + "".join(f'"wall-{hue}": {{ color: "#e11" }},\n' for hue in "red blue pink teal lime".split())
        + "}; <i style={all[n]} />",
    ],
)
def test_a_terminals_colours_and_a_choice_of_hues_are_palettes(shop, code):
    assert shop.write({"src/a.tsx": code}).found() == []


@pytest.mark.parametrize(("parent", "found"), [("Box", 0), ("SidebarMenuButton", 0), ("Dialog.Trigger", 1)])
def test_a_component_styles_the_child_that_it_is_handed(shop, parent, found):
    assert len(shop.write({"src/a.tsx": f"<{parent} asChild><button>Go</button></{parent}>"}).found()) == found


@pytest.mark.parametrize(("ending", "props", "found"), [("jsx", "asChild", 0), ("jsx", "", 1), ("tsx", "asChild", 1)])
def test_untyped_code_may_pass_a_prop_on_to_the_child(empty, ending, props, found):
    types = "export declare const Box: (props: { asChild?: boolean }) => null;"
    empty.write({"package.json": manifest("@kit/ui"), "node_modules/@kit/ui/package.json": '{ "name": "@kit/ui" }'})
    page = f'import {{ Box }} from "@kit/ui"; <Box viewBox="0 0 4 4" {props}><svg /></Box>'
    assert len(empty.write({"node_modules/@kit/ui/index.d.ts": types, f"a.{ending}": page}).found()) == found
