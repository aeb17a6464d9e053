"""TypeScript's own checker says what each component of a real library accepts."""

import runpy
import subprocess
from pathlib import Path

import pytest
from token_helpers import manifest

pytestmark = pytest.mark.outside

CORPUS = Path(__file__).parent / "props"
compare = runpy.run_path(str(Path(__file__).parent.parent / "benchmarks" / "props.py"))["compare"]
LIBRARIES = "@carbon/react @chakra-ui/react @mantine/core @mui/material @primer/react @radix-ui/themes @shopify/polaris"


@pytest.fixture(scope="module", autouse=True)
def installed():
    subprocess.run(["npm", "install"], cwd=CORPUS, check=True)


def assert_agrees(result):
    assert result.components > 100
    assert result.false_alarms == []
    assert result.caught("prop") >= 0.95
    assert result.caught("value") >= 0.90


@pytest.mark.parametrize("library", LIBRARIES.split())
def test_declaration_files(library):
    assert_agrees(compare(CORPUS, library))


def test_source_files():
    assert_agrees(compare(CORPUS / "node_modules/@patternfly/react-core", "src", ["./src/index"]))


@pytest.mark.parametrize(
    ("library", "meant"),
    [
        ("@chakra-ui/react", {"Modal": "Dialog.Root", "FormLabel": "Field.Label", "Th": "Table.ColumnHeader"}),
        ("@mantine/core", {"MenuList": "Menu.Dropdown", "Spinner": "Loader", "TextField": "TextInput"}),
        ("@mui/material", {"Separator": "Divider", "CardBody": "CardContent", "Heading": "Typography"}),
    ],
)
def test_another_librarys_names_lead_to_the_real_ones(empty, library, meant):
    (empty.root / "node_modules").symlink_to(CORPUS / "node_modules")
    page = f'import {{ {", ".join(meant)} }} from "{library}"; <>{"".join(f"<{name} />" for name in meant)}</>'
    empty.write({"package.json": manifest(library), "a.tsx": page})
    assert {finding.text: finding.instead for finding in empty.check().findings} == meant
