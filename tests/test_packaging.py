"""dslint as it is installed: from a wheel, from a git URL, and by pre-commit."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
import yaml
from conftest import Folder

ROOT = Path(__file__).parent.parent
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
# From each shipped file's name in the wheel to the file.
SHIPPED = {
    f"{package.replace('.', '/')}/{path.relative_to(ROOT / folder).as_posix()}": path
    for package, folder in SETUP["package-dir"].items()
    for path in (ROOT / folder).rglob("*")
    if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_every_package_is_listed():
    packages = {name.rpartition("/")[0].replace("/", ".") for name in SHIPPED if name.endswith(".py")}
    assert packages == set(SETUP["packages"])


def test_the_hook_takes_code_and_what_defines_the_system():
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    ours = ["a.tsx", "a.mts", "a.cjs", "a.pcss", "a.scss", "docs/a.md", "a/dslint.toml", "components.json"]
    assert [name for name in [*ours, "a.png", "Cargo.toml"] if re.search(hook["files"], name)] == ours


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the working tree's files, so that no stale build output is in it."""
    root = tmp_path_factory.mktemp("source")
    for name in SETUP["package-dir"].values():
        shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml", ".gitignore"):
        shutil.copy(ROOT / name, root)
    return Folder(root).commit().root


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, source)
    return next(folder.glob("*.whl"))


@pytest.mark.outside
def test_the_wheel_holds_every_source_and_data_file(wheel):
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == set(SHIPPED)


@pytest.mark.outside
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_runs_when_installed_outside_the_checkout(shop, tmp_path, source, wheel, origin):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", wheel if origin == "wheel" else f"git+{source.as_uri()}")
    shop.write({"src/a.css": "a { color: red }"})
    assert "literal colour" in run(tmp_path / "venv/bin/dslint", "check", "--format=sarif", "--fail-on=never")


@pytest.mark.outside
def test_pre_commit_stops_a_bad_file_and_passes_a_good_one(shop, tmp_path, source, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    shop.write({"src/bad.css": "a { color: red }", "src/good.css": "a { gap: var(--ds-space-100) }"}).commit()
    command = [sys.executable, "-m", "pre_commit", "try-repo", source, "dslint", "--files"]
    assert "Passed" in run(*command, "src/good.css")
    done = subprocess.run([*command, "src/bad.css"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "src/bad.css:1:12: minor literal-color" in done.stdout
