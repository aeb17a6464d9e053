"""Tailwind's classes, under a theme in CSS and under a config."""

import pytest
from token_helpers import fixes, manifest, system_of, values_of

THEME = """@import "tailwindcss";
@theme {
  --color-ui-fg-base: #111; --color-ui-fg-muted: #777; --color-ui-bg-base: #fff; --color-ui-bg-base-hover: #eee;
  --color-primary: #2f5fe0;
  /* @deprecated Use --color-primary. */
  --color-brand: #2f5fe0;
}"""


def page(classes):
    return {"src/a.tsx": f'export const A = () => <p className="{classes}" />;'}


@pytest.fixture
def four(empty):
    return empty.write({"package.json": manifest("tailwindcss", version="^4.1.0"), "src/index.css": THEME})


@pytest.fixture
def three(empty):
    return empty.write({"package.json": manifest("tailwindcss", version="^3.4.0"), "src/index.css": "@tailwind base;"})


@pytest.mark.parametrize(
    ("classes", "expected"),
    [
        ("md:hover:!bg-red-500/50 from-red-500! ring-red-500", ["primitive-token"] * 3),
        ("bg-[rgb(1_2_3)]/50 border-t-[color:#f00] bg-[linear-gradient(red,var(--x))]", ["literal-color"] * 3),
        ("-mt-[3px] rounded-t-[3px] [padding:3px] space-x-[3px]", ["literal-dimension"] * 4),
        ("shadow-[0_1px_2px_#000] font-[550]", ["literal-value"] * 2),
        (
            "bg-[var(--color-red-500)] bg-(--color-nope) bg-brand",
            ["primitive-token", "unknown-token", "deprecated-token"],
        ),
        ("w-[300px] top-[3px] bg-[url(/red.png)] p-[5%] mask-[linear-gradient(#000,#0000)] leading-[20px]", []),
        ("bg-white text-black bg-current text-sm/6 w-1/2 to-do top-bar data-[c=red]:flex *:p-2", []),
    ],
)
def test_classes(four, classes, expected):
    assert [finding.rule for finding in four.write(page(classes)).check().findings] == expected


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("text-ui-base-fg", "text-ui-fg-base"),
        ("hover:text-fg-base", "hover:text-ui-fg-base"),
        ("text-semibold", "font-semibold"),
        ("font-sm", "text-sm"),
        ("bg-primry/50", "bg-primary/50"),
        ("text-centre", "text-center"),
    ],
)
def test_an_unknown_class_names_the_one_that_was_meant(four, written, meant):
    assert fixes(four.write(page(written))) == [(written, meant, False)]


def test_an_unknown_class_with_no_likeness_lists_tokens_of_its_role(four):
    [message] = four.write(page("text-danger")).messages()
    assert "text-ui-fg-muted" in message
    assert "ui-bg" not in message


@pytest.mark.parametrize(
    ("written", "fix", "safe"),
    [
        ("md:-mt-[8px]!", "md:-mt-2!", True),
        ("p-[1px]", "p-px", True),
        ("bg-[#2f5fe0]", "bg-primary", True),
        ("bg-[#2f5fe080]", "bg-primary/50", False),
        ("text-[14px]", "text-sm", False),
        ("rounded-[9999px]", "rounded-full", False),
    ],
)
def test_a_fix_is_a_class(four, written, fix, safe):
    assert fixes(four.write(page(written))) == [(written, fix, safe)]


def test_a_prefix_marks_which_classes_are_tailwinds(four):
    four.write(
        {"src/index.css": THEME.replace('css";', 'css" prefix(tw);'), **page("bg-nope tw:bg-nope tw:bg-primary")}
    )
    assert four.found() == ["unknown-token tw:bg-nope"]


def test_version_four_reads_the_config_and_plugins_that_its_css_names(four):
    four.write(
        {
            "src/index.css": THEME + '@config "../old.js"; @plugin "./glow.js"; @plugin "@tailwindcss/forms";',
            "old.js": 'export default { theme: { extend: { colors: { sea: "#0aa" } } } };',
            "src/glow.js": 'export default ({ addUtilities }) => addUtilities({ ".text-glow": { top: 0 } });',
            "tailwind.config.js": 'export default { theme: { extend: { colors: { ignored: "#0aa" } } } };',
        }
    )
    assert four.write(page("bg-sea text-glow bg-ignored")).found() == ["unknown-token bg-ignored"]


def test_a_config_is_evaluated_across_files_presets_and_plugins(three):
    three.write(
        {
            "brand.js": 'module.exports = { ink: "#111", accent: { DEFAULT: "#f50", soft: "#fed" } };',
            "preset.js": 'module.exports = { theme: { borderRadius: { card: "10px" } } };',
            "tailwind.config.js": """
              const colors = require("tailwindcss/colors"), plugin = require("tailwindcss/plugin");
              const { fontFamily } = require("tailwindcss/defaultTheme");
              module.exports = {
                presets: [require("./preset")],
                theme: {
                  colors: { ...require("./brand"), danger: colors.red[600], gray: colors.slate },
                  extend: {
                    fontFamily: { sans: ["Inter", ...fontFamily.sans] },
                    fontSize: { lede: ["21px", { lineHeight: "28px" }] },
                    borderColor: ({ theme }) => ({ rule: theme("colors.gray.200") }),
                  },
                },
                plugins: [require("@tailwindcss/forms")({}), plugin(({ matchUtilities, addBase }) => {
                  matchUtilities({ "text-shadow": (value) => ({ textShadow: value }) });
                  addBase({ ":root": { "--gutter": "20px" } });
                })],
              };""",
            **page("bg-accent bg-accent-soft text-lede rounded-card border-rule text-shadow-lg bg-blue-500 rounded-lg"),
        }
    )
    assert three.found() == ["unknown-token bg-blue-500", "unknown-token rounded-lg"]
    tokens = system_of(three).tokens
    assert tokens["theme('colors.danger')"].value == "#dc2626"
    assert tokens["theme('borderColor.rule')"].value == "#e2e8f0"
    assert tokens["theme('fontFamily.sans')"].value.startswith("Inter, ui-sans-serif")
    assert tokens["--gutter"].value == "20px"


@pytest.mark.parametrize(
    ("config", "named"),
    [
        ('{ presets: [require("@acme/preset")] }', "@acme/preset"),
        ('{ plugins: [require("daisyui")] }', "daisyui"),
        ("{ theme: { extend: { colors: { ...makeColors() } } } }", "tailwind.config.js:1"),
        ("{ theme: { extend: { colors: { brand: ramp('#f00') } } } }", "tailwind.config.js:1"),
        ("{ plugins: [(api) => api.addUtilities(rules)] }", "A plugin"),
        ("withKit({})", "tailwind.config.js:1"),
        ("{ theme: {", "tailwind.config.js"),
    ],
)
def test_what_cannot_be_evaluated_is_named_and_left_open(three, config, named):
    three.write({"tailwind.config.js": f"module.exports = {config}", **page("bg-nope")})
    assert three.found("src") == []
    assert named in " ".join(system_of(three).gaps)


def test_version_three_spells_a_token_for_each_place(three):
    config = 'export default { prefix: "tw-", theme: { extend: { colors: { ink: "#123456" } } } };'
    three.write({"tailwind.config.mjs": config, "src/a.css": ".a { color: #123456 }"})
    three.write({"src/b.tsx": '<p className="tw-p-[10px] p-[10px]" style={{ color: "#123456" }} />'})
    assert fixes(three) == [
        ("#123456", "theme('colors.ink')", False),
        ("tw-p-[10px]", "tw-p-2.5", True),
        ("#123456", None, False),
    ]
    assert "the class tw-text-ink" in three.messages()[-1]


def test_a_term_of_a_sum_is_not_replaced_by_a_class(three):
    config = {"tailwind.config.js": "module.exports = {}"}
    [message] = three.write({**config, **page("ml-[calc(50%-1rem)] mr-[calc(50%_-_1rem)]")}).messages()
    assert message.startswith("1rem is a literal spacing. Use theme('spacing.4')")


def test_a_config_may_take_its_values_from_json(three):
    config = 'const { brand } = require("./brand.json"); module.exports = { theme: { extend: { colors: brand } } };'
    three.write({"tailwind.config.js": config, "brand.json": '{ "brand": { "sea": "#0aa" } }'})
    assert fixes(three.write(page("bg-[#0aa] bg-land"))) == [("bg-[#0aa]", "bg-sea", True), ("bg-land", None, False)]


@pytest.mark.parametrize(
    ("helper", "expected"),
    [
        ("const join = (...all) => twMerge(clsx(all));", ["unknown-token text-huge"]),
        ('const join = (size) => clsx("p-2", size === "text-huge" && "p-4");', []),
    ],
)
def test_the_apps_own_helper_is_known_by_what_it_does(four, helper, expected):
    assert four.write({"src/a.tsx": f'{helper} <p className={{join("text-huge")}} />;'}).found() == expected


def test_a_stale_copy_of_the_stylesheet_does_not_replace_the_values_that_the_app_loads(empty):
    sheet = '@import "tailwindcss"; @theme { --color-brand: %s }'
    files = {"app/globals.css": sheet % "#0fbcb0", "styles/globals.css": sheet % "#171717"}
    empty.write({"package.json": "{}", "app/layout.tsx": 'import "./globals.css";', **files})
    assert values_of(empty) == {"--color-brand": "#0fbcb0"}


def test_daisyui_five(empty):
    stock = (
        ":root { --color-base-100: #fff; --color-base-200: #eee; --color-base-300: #ddd; --color-base-content: #111 }"
    )
    own = '@import "tailwindcss"; @plugin "daisyui"; @plugin "daisyui/theme" { name: "x"; --color-base-200: #e3e3ed }'
    empty.write({"node_modules/daisyui/package.json": "{}", "node_modules/daisyui/theme/light.css": stock})
    empty.write({"package.json": "{}", "a.css": own, **page("bg-base-100 bg-[#e3e3ed] text-gray-900")})
    assert [fix for _, fix, _ in fixes(empty)] == ["bg-base-200", "text-base-content"]


@pytest.mark.parametrize(("version", "is_offered"), [("4.1.11", False), ("4.2.0", True)])
def test_a_ramp_that_the_installed_version_lacks_is_not_offered(empty, version, is_offered):
    empty.write({"node_modules/tailwindcss/package.json": f'{{"version": "{version}"}}', "package.json": "{}"})
    empty.write({"a.css": '@import "tailwindcss";'})
    assert system_of(empty).tokens["--color-taupe-100"].is_offered is is_offered


def test_a_file_that_is_served_as_it_is_adds_nothing_to_the_tokens_that_the_app_loads(empty):
    empty.write({"package.json": "{}", "main.ts": 'import "./a.css";', "a.css": ":root { --ink: #111 }"})
    empty.write({"public/fallback.css": ":root { --ink: #222; --page: #eee }"})
    assert (values_of(empty), empty.found()) == ({"--ink": "#111"}, [])


@pytest.mark.parametrize(
    ("value", "fix"),
    [("var(--info)", "bg-[color:color-mix(in_srgb,var(--info)_50%,transparent)]"), ("rgb(var(--bare))", "bg-info/50")],
)
def test_version_three_cannot_fade_a_bare_variable(empty, value, fix):
    config = f'export default {{ theme: {{ extend: {{ colors: {{ info: "{value}" }} }} }} }};'
    sheet = "@tailwind base; :root { --info: #05c; --bare: 0 85 204 }"
    empty.write({"package.json": "{}", "tailwind.config.js": config, "a.css": sheet, **page("bg-[#05c]/50")})
    assert [each for _, each, _ in fixes(empty)] == [fix]


@pytest.mark.parametrize(
    ("markup", "hints"),
    [
        ('<Tip color="#05c" />', []),
        ('<p style={{ background: "linear-gradient(#05c, #fff)" }} />', []),
        ('<p style={{ margin: "24px 0 0" }} />', ["Use the class mt-6"]),
        ('<p style={{ padding: "8px 16px" }} />', ["Use the class py-2", "Use the class px-4"]),
        ('<p style={{ color: "#05c" }} />', ["Use the class text-info"]),
    ],
)
def test_version_three_has_only_classes_in_a_script(empty, markup, hints):
    config = 'export default { theme: { extend: { colors: { info: "#05c" } } } };'
    empty.write({"package.json": "{}", "tailwind.config.js": config, "a.css": "@tailwind base;", "a.tsx": f"{markup};"})
    assert [each.partition(". ")[2].partition(",")[0] for each in empty.messages()] == hints


def test_a_slip_is_found_though_a_chart_builds_such_names(four):
    chart = "export const css = (key) => `--color-${key}: red`; export const config = { ruleColor: 1 };"
    sheet = "@theme { --color-foreground: #111 } .a { color: var(--color-forreground); fill: var(--color-desktop) }"
    assert four.write({"chart.ts": chart, "b.css": sheet}).found() == ["unknown-token --color-forreground"]


def test_a_variable_that_the_theme_leaves_out_is_offered_for_its_own_value(four):
    four.write({"b.css": ":root { --brand-solid: #20ff6d }", **page("text-[#20ff6d]")})
    assert fixes(four) == [("text-[#20ff6d]", "text-(--brand-solid)", False)]


def test_a_theme_colour_whose_variable_is_missing_is_not_offered(empty):
    keys = " ".join(f"--color-{name}: var(--{name});" for name in ("ink", "page", "line", "soil"))
    sheet = f'@import "tailwindcss"; :root {{ --ink: #111; --page: #fff; --line: #ddd }} @theme inline {{ {keys} }}'
    tokens = system_of(empty.write({"package.json": "{}", "a.css": sheet})).tokens
    assert (tokens["--color-ink"].is_offered, tokens["--color-soil"].is_offered) == (True, False)


def test_the_usual_folder_counts_beside_the_one_that_shadcn_names(empty):
    empty.write({"package.json": "{}", "components.json": '{"aliases": {"ui": "components/library"}}'})
    empty.write(
        {f"components/{folder}/button.tsx": "export const Button = () => <i />;" for folder in ("ui", "library")}
    )
    assert len(system_of(empty).component_sources) == 2


@pytest.mark.parametrize(("tag", "found"), [("path", 0), ("p", 1)])
def test_a_class_may_paint_artwork(four, tag, found):
    assert len(four.write({"a.tsx": f'<{tag} className="fill-[#26251e]" />;'}).found()) == found
