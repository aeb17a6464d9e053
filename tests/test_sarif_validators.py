"""The SARIF passes OASIS's schema, and Microsoft's validator with GitHub's rules."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import EXAMPLE

pytestmark = pytest.mark.outside

ROOT = Path(__file__).parent.parent
SCHEMA = os.environ.get("SARIF_SCHEMA", ROOT.parent / "shared" / "sarif-schema-2.1.0.json")
MULTITOOL = ROOT / "tools/node_modules/@microsoft" / f"sarif-multitool-{sys.platform}" / "Sarif.Multitool"
AWKWARD = {
    "src/[id]/a b ñ.css": "\ufeff/* 😀 */ a { color: #6b7280 }\r\n/* dslint-ignore [a](b) {0} */",
    "src/broken.tsx": "const a = <p>",
    "src/binary.css": b"\xff\xfe",
}


def validate(path):
    schema = [sys.executable, "-m", "check_jsonschema", "--schemafile", SCHEMA, "--default-filetype", "json", path]
    done = subprocess.run(schema, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    # The package's install script, which is not run, would do this.
    MULTITOOL.chmod(0o755)
    environment = os.environ | {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    command = [MULTITOOL, "validate", path, "--rule-kind", "Sarif;Gh"]
    output = subprocess.run(command, capture_output=True, text=True, env=environment, check=True).stdout
    assert "Analysis completed" in output
    # It exits with 0 on errors.
    return [line for line in output.splitlines() if ": error " in line]


@pytest.mark.parametrize(
    "arguments", [["check"], ["check", "src/screens/acceso"], ["check", "nowhere"], ["score", "src/screens/perfil"]]
)
def test_the_sarif_is_valid(empty, arguments):
    shutil.copytree(EXAMPLE, empty.root, dirs_exist_ok=True)
    empty.write(AWKWARD).run(*arguments, "--format", "sarif", "--output", "a.sarif")
    assert validate("a.sarif") == []


def test_the_validator_does_find_errors(shop):
    log = json.loads(shop.write(AWKWARD).run("check", "--format", "sarif").stdout)
    del log["runs"][0]["results"][0]["locations"]
    shop.write({"a.sarif": json.dumps(log)})
    assert "error GH" in "".join(validate("a.sarif"))
