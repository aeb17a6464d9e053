"""`dslint init` and `check --statistics`: the first five minutes."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

CONFIG = ".pre-commit-config.yaml"


def init(folder, *arguments):
    return folder.run("init", *arguments, stdin=subprocess.DEVNULL)


def test_it_shows_the_system_and_writes_settings_that_change_nothing(shop):
    found = shop.write({"src/a.css": "a { color: #6b7280; }"}).messages()
    done = init(shop)
    assert done.returncode == 0
    assert "src/styles/tokens.css" in done.stdout
    assert "entry: dslint check" in done.stderr
    assert not (shop.root / CONFIG).exists()
    assert shop.messages() == found
    settings = re.sub(r"(?m)^# (?=[\w-]+ = )", "", shop.read("dslint.toml"))
    assert 'docs = ["docs/components"]' in settings
    assert shop.write({"dslint.toml": settings}).messages() == found


def test_it_says_what_it_could_not_read(shop):
    shop.write({"package.json": '{"dependencies": {"@mui/material": "7"}}'})
    assert "@mui/material is not installed" in init(shop).stdout


def test_it_overwrites_nothing(shop):
    files = {"dslint.toml": "# ours\n", CONFIG: "repos: []\n"}
    done = init(shop.write(files), "--pre-commit")
    assert (done.returncode, "entry: dslint check" in done.stderr) == (0, True)
    assert {name: shop.read(name) for name in files} == files


def test_the_entry_is_the_published_hook(shop):
    init(shop, "--pre-commit")
    [ours] = yaml.safe_load(shop.read(CONFIG))["repos"][0]["hooks"]
    [published] = yaml.safe_load((Path(__file__).parent.parent / ".pre-commit-hooks.yaml").read_text())
    assert all(ours[key] == published[key] for key in ("id", "entry", "files", "require_serial"))
    assert "already runs dslint" in init(shop).stderr


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_a_terminal_is_asked(shop):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"y\n")
    command = [sys.executable, "-m", "dslint", "init"]
    subprocess.run(command, stdin=terminal, stdout=subprocess.DEVNULL, stderr=terminal, timeout=120, check=True)
    os.close(keyboard)
    os.close(terminal)
    assert "id: dslint" in shop.read(CONFIG)


def test_with_no_system_it_writes_nothing(empty):
    done = init(empty.write({"package.json": "{}"}))
    assert (done.returncode, "No design system" in done.stderr) == (2, True)
    assert not (empty.root / "dslint.toml").exists()


def test_a_monorepo_gets_settings_in_each_project_and_none_above(empty):
    tokens = ":root { --x-text: #111; --x-bg: #fff; --x-border: #ccc; }"
    empty.write({"package.json": "{}"})
    for name in ("one", "two", "one/tests/sample"):
        empty.write({f"{name}/package.json": "{}", f"{name}/tokens.css": tokens})
    init(empty)
    assert sorted(path.parent.name for path in empty.root.rglob("dslint.toml")) == ["one", "two"]


def test_statistics_group_by_rule_and_value(shop):
    shop.write({"src/a.css": "a { color: #6b7280; gap: 8px }", "src/b.css": "b { color: #6B7280 }"})
    done = shop.run("check", "--statistics")
    assert done.returncode == 1
    assert done.stdout.splitlines()[:2] == [
        "literal-color (minor): 2 findings in 2 files; --fix mends 2",
        "  #6b7280, 2 times, is --ds-color-text-muted",
    ]
    data = json.loads(shop.run("check", "--statistics", "--format", "json").stdout)
    assert [(each["rule"], each["values"][0]["findings"]) for each in data["statistics"]] == [
        ("literal-color", 2),
        ("literal-dimension", 1),
    ]
    assert shop.run("check", "--statistics", "--format", "sarif").returncode == 2
