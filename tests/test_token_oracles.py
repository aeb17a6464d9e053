"""Real compilers and real packages as the judges of what dslint reads."""

import json
import subprocess
from math import dist
from pathlib import Path

import pytest
from token_helpers import manifest, naming, system_of

from dslint.project.tailwind import ClassReader

pytestmark = pytest.mark.outside

TOOLS = Path(__file__).parent.parent / "tools"
VOORBEELD = "@nl-design-system-unstable/voorbeeld-design-tokens"
PRIMER_CSS = ("@primer/primitives/dist/css/primitives.css", "@primer/primitives/dist/css/functional/themes/light.css")
RESOLVERS = "adobe-spectrum apple-hig figma-sds github-primer ibm-carbon microsoft-fluent shopify-polaris".split()
INVENTED = ["bg-invented", "text-invented", "rounded-invented", "shadow-invented"]


@pytest.fixture(scope="session")
def packages():
    subprocess.run(["npm", "install"], cwd=TOOLS / "tokens", check=True)
    return TOOLS / "tokens" / "node_modules"


@pytest.fixture
def installed(empty, packages):
    (empty.root / "node_modules").symlink_to(packages)
    return empty


def assert_tailwind_agrees(project, entry):
    command = ["node", TOOLS / "tailwind-oracle.mjs", project.root / entry]
    compiled = json.loads(subprocess.run(command, input="[]", capture_output=True, text=True, check=True).stdout)
    system = system_of(project)
    reader = ClassReader(system.tailwind, system.tokens)
    assert len(compiled) > 1000
    assert [name for name in compiled + INVENTED if (each := reader.read(name)) and each.unknown] == INVENTED


@pytest.mark.parametrize(
    "theme",
    [
        "",
        "@theme { --*: initial; --spacing-200: 8px; --background-color-brand: red; --text-lede: 2rem }",
        "@theme { --color-*: initial; --font-*: initial; --text-*: initial; --color-a-b: red; --font-display: x }",
        "@theme inline { --radius-card: 3px; --shadow-lift: 0 0 red; --container-page: 9px; --spacing-1_5x: 3px }",
        "@theme { --text-shadow-glow: 0 0 red; --text-color-ink: red; --z-index-top: 9; --ease-soft: ease }"
        "@utility text-big { font-size: 9rem } @utility bg-tile-* { top: --value(--spacing-*, integer) }",
    ],
)
def test_no_class_that_tailwind_four_compiles_is_unknown(empty, theme):
    (empty.root / "node_modules").symlink_to(TOOLS / "node_modules")
    assert_tailwind_agrees(empty.write({"index.css": f'@import "tailwindcss"; {theme}'}), "index.css")


@pytest.mark.parametrize(
    "config",
    [
        "{}",
        '{ presets: [require("@medusajs/ui-preset")] }',
        '{ theme: { colors: { a: { DEFAULT: "red", b: { c: "blue" } } }, spacing: { x: "1px", 1.5: "2px" } } }',
        '{ theme: { extend: { textColor: { ink: "red" }, fontSize: { xxs: ["9px", "1"] }, zIndex: { 60: 60 } } } }',
    ],
)
def test_no_class_that_tailwind_three_compiles_is_unknown(installed, config):
    assert_tailwind_agrees(
        installed.write({"tailwind.config.cjs": f"module.exports = {config}"}), "tailwind.config.cjs"
    )


def tokens_in(project, *sources):
    return system_of(project.write({"dslint.toml": naming(*sources)})).tokens


@pytest.mark.parametrize(
    ("source", "at_least"),
    [
        *((f"dtcg-examples/{name}.resolver.json", 60) for name in RESOLVERS),
        (f"{VOORBEELD}/figma/voorbeeld.tokens-old.json", 1700),
        ("@shopify/polaris-tokens/dist/css/styles.css", 450),
        ("@mantine/core/styles.css", 350),
        ("@carbon/styles/scss/_spacing.scss", 20),
        ("style-dictionary/examples/basic/tokens", 60),
        ("style-dictionary/examples/complete/tokens", 1300),
        ("style-dictionary/examples/advanced/referencing_aliasing/tokens", 5),
        ("style-dictionary/examples/advanced/transitive-transforms/tokens", 5),
    ],
)
def test_a_package_loads(installed, source, at_least):
    assert len(tokens_in(installed, source)) >= at_least


@pytest.mark.parametrize(
    ("source", "built", "prefix", "at_least"),
    [
        ("@primer/primitives/src/tokens", PRIMER_CSS, "", 490),
        ("@carbon/themes/tokens/themes.resolver.json", ["@carbon/styles/css/styles.css"], "cds-", 300),
        ("open-props/open-props.tokens.json", ["open-props/open-props.min.css"], "", 300),
        ("open-props/open-props.resolver.json", ["open-props/open-props.min.css"], "", 300),
        ("open-props/open-props.figma-tokens.json", ["open-props/open-props.min.css"], "", 300),
        ("open-props/open-props.style-dictionary-tokens.json", ["open-props/open-props.min.css"], "", 50),
        (f"{VOORBEELD}/figma/voorbeeld.tokens.json", [f"{VOORBEELD}/dist/variables.css"], "", 2500),
        (f"{VOORBEELD}/dist/_variables.scss", [f"{VOORBEELD}/dist/variables.css"], "", 2500),
        ("bootstrap/scss/_variables.scss", ["bootstrap/dist/css/bootstrap.css"], "bs-", 70),
    ],
)
def test_values_agree_with_the_built_css(installed, source, built, prefix, at_least):
    ours, theirs = tokens_in(installed, source), tokens_in(installed, *built)
    pairs = [(token, theirs.get(f"--{prefix}{name.lstrip('-$')}")) for name, token in ours.items()]
    pairs = [(one, other) for one, other in pairs if other and other.measure]
    assert len(pairs) >= at_least
    differing = [(a.name, a.value, b.value) for a, b in pairs if not a.measure or dist(a.measure, b.measure) > 0.006]
    assert differing == []


@pytest.mark.parametrize(
    ("package", "name", "value"),
    [
        ("@chakra-ui/react", "--chakra-colors-fg-muted", "#52525b"),
        ("@chakra-ui/react", "--chakra-spacing-2.5", "0.625rem"),
        ("@mantine/core", "--mantine-color-blue-6", "#228be6"),
        ("@mui/material", "theme.palette.primary.main", "#1976d2"),
    ],
)
def test_a_librarys_own_tokens_are_found(installed, package, name, value):
    assert system_of(installed.write({"package.json": manifest(package)})).tokens[name].value == value


def test_chakras_variables_have_the_names_that_chakra_gives_them(installed):
    tokens = "require('@chakra-ui/react').defaultSystem.tokens.allTokens"
    script = f"JSON.stringify({tokens}.map((token) => token.extensions.cssVar.var))"
    output = subprocess.run(["node", "-p", script], capture_output=True, text=True, check=True).stdout
    ours = set(system_of(installed.write({"package.json": manifest("@chakra-ui/react")})).tokens)
    assert len(ours) > 400
    assert ours <= {name.replace("\\", "") for name in json.loads(output)}
