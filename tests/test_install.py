import json
import tomllib

import pyjson5
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from dslint.shells.agents.jsonc import inserted

EVERYTHING = ("init", "--agent", "claude", "--agent", "codex", "--agent", "cursor", "--github")


def snapshot(folder):
    paths = (path for path in folder.root.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}


def is_kept(old, new):
    """Every character of the old text is still there, in order."""
    rest = iter(new)
    return all(character in rest for character in old)


def test_each_host_gets_its_files_and_a_second_run_changes_nothing(shop):
    done = shop.run(*EVERYTHING)
    assert done.returncode == 0 and "The workflow cannot run yet" in done.stderr
    for name in (".claude/settings.json", ".codex/hooks.json"):
        hooks = json.loads(shop.read(name))["hooks"]
        assert [hooks[event][0]["hooks"][0]["command"] for event in ("PostToolUse", "Stop")] == ["dslint hook"] * 2
    cursor = json.loads(shop.read(".cursor/hooks.json"))
    assert cursor["version"] == 1 and list(cursor["hooks"]) == ["postToolUse", "stop"]
    server = {"command": "dslint", "args": ["mcp"]}
    assert json.loads(shop.read(".mcp.json")) == {"mcpServers": {"dslint": server}}
    assert tomllib.loads(shop.read(".codex/config.toml")) == {"mcp_servers": {"dslint": server}}
    assert len(list(shop.root.glob(".*/skills/*/SKILL.md"))) == 9
    before = snapshot(shop)
    assert "installed already" in shop.run(*EVERYTHING).stderr
    assert snapshot(shop) == before


def test_merging_loses_nothing(shop):
    old = {
        ".claude/settings.json": '\ufeff{\r\n\t// ours: { "hooks": ]\r\n\t"env": {"A": "ñ // \\" }", "n": 1.0},\r\n'
        '\t"hooks": {\r\n\t\t"Stop": [\r\n\t\t\t{"hooks": [{"command": "make"}]} // last\r\n\t\t], /* , */\r\n\t}\r\n}',
        ".codex/config.toml": '\ufeff# ours\r\nmodel = "x"',
        ".cursor/hooks.json": '{"version": 1, "hooks": {"stop": [{"command": "uv run dslint hook"}]}}',
        ".claude/skills/evaluate/SKILL.md": "Our own.",
        ".github/workflows/dslint.yml": "name: ours",
    }
    assert shop.write(old).run(*EVERYTHING).returncode == 0
    assert all(is_kept(text, shop.read(name)) for name, text in old.items())
    settings = shop.read(".claude/settings.json")
    assert settings[0] == "\ufeff" and "\n" not in settings.replace("\r\n", "")
    assert [each["hooks"][0]["command"] for each in pyjson5.decode(settings[1:])["hooks"]["Stop"]] == [
        "make",
        "dslint hook",
    ]
    assert len(json.loads(shop.read(".cursor/hooks.json"))["hooks"]["stop"]) == 1
    assert tomllib.loads(shop.read(".codex/config.toml")[1:])["mcp_servers"]["dslint"]["args"] == ["mcp"]
    assert all(shop.read(name) == old[name] for name in list(old)[3:])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".mcp.json", '{"a": '),
        (".claude/settings.json", "[]"),
        (".claude/settings.json", b"\xff\xfe{\0}\0"),
        (".cursor/hooks.json", '{"hooks": {"stop": "make"}}'),
        (".codex/config.toml", "mcp_servers = {}"),
    ],
)
def test_a_file_that_cannot_be_merged_stops_it_all(shop, name, content):
    before = snapshot(shop.write({name: content}))
    done = shop.run(*EVERYTHING)
    assert done.returncode == 2 and done.stderr.startswith(f"error: {name}")
    assert snapshot(shop) == before


def test_nothing_is_written_through_a_link_to_elsewhere(shop, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (shop.root / ".claude").symlink_to(tmp_path / "elsewhere")
    assert shop.run("init", "--agent", "claude").returncode == 2
    assert list((tmp_path / "elsewhere").iterdir()) == []


def test_the_workflow_goes_to_the_repository_root_and_names_the_project(shop):
    shop.git("init", "-q", "..")
    assert shop.run("init", "--action", "a/b@v1\nrun: x").returncode == 2
    assert shop.run("init", "--github", "--action", "./tools/dslint").returncode == 0
    step = yaml.safe_load(shop.read("../.github/workflows/dslint.yml"))["jobs"]["dslint"]["steps"][-1]
    assert step == {"uses": "./tools/dslint", "with": {"working-directory": "project"}}


VALUES = st.recursive(
    st.none() | st.integers() | st.text('a"\\/*{]:, ñ'),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text('ab"}:'), inner, max_size=3),
    max_leaves=8,
)


@given(other=VALUES, items=st.lists(VALUES, max_size=2), indent=st.sampled_from([None, 2, "\t"]))
def test_an_insertion_changes_only_its_container(other, items, indent):
    text = json.dumps({"x": other, "a": {"b": items}, "y": other}, indent=indent)
    merged = inserted(inserted(text, ["a", "b"], None, {"n": [1]}), ["a"], "c", 2)
    assert json.loads(merged) == {"x": other, "a": {"b": [*items, {"n": [1]}], "c": 2}, "y": other}
