import json
import subprocess
import sys

import pytest

import dslint

OLD = 'import { Button } from "@/components";\nexport const A = () => <p style={{ color: "#6b7280" }} />;\n'
MINOR = OLD + 'export const B = () => <p style={{ gap: "12px" }} />;\n'
MAJOR = MINOR + "export const C = () => <Button loading />;\n"


@pytest.fixture
def repo(shop):
    return shop.write({"src/A.tsx": OLD}).commit()


def hook(folder, payload, *arguments):
    """The reply. A host may start the hook anywhere, and any exit code but 0 is a fault."""
    data = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    command = [sys.executable, "-m", "dslint", "hook", *arguments]
    done = subprocess.run(command, input=data, cwd=folder.root.parent, capture_output=True, timeout=120)
    assert done.returncode == 0 and b"Traceback" not in done.stderr
    return json.loads(done.stdout)


def edited(folder, name, host="claude"):
    """What the agent is told after it has edited a file."""
    root, path = str(folder.root), str(folder.root / name)
    if host == "cursor":
        payload = {"hook_event_name": "postToolUse", "workspace_roots": [root], "tool_name": "Write"}
        return hook(folder, payload | {"tool_input": {"file_path": path}}).get("additional_context", "")
    patch = f"*** Begin Patch\n*** Update File: gone.tsx\n*** Move to: {name}\n@@\n+x\n*** End Patch"
    tool_input = {"command": patch} if host == "codex" else {"file_path": path}
    reply = hook(folder, {"hook_event_name": "PostToolUse", "cwd": root, "tool_input": tool_input})
    assert not reply or reply["hookSpecificOutput"]["hookEventName"] == "PostToolUse"
    return reply["hookSpecificOutput"]["additionalContext"] if reply else ""


def stopped(folder, **fields):
    return hook(folder, {"hook_event_name": "Stop", "cwd": str(folder.root), **fields})


@pytest.mark.parametrize("host", ["claude", "codex", "cursor"])
def test_an_edit_gives_only_what_is_new(repo, host):
    assert edited(repo, "src/A.tsx", host) == ""
    repo.write({"src/A.tsx": MINOR})
    heading, finding = edited(repo, "src/A.tsx", host).splitlines()
    assert heading == "dslint: 1 finding new since HEAD:"
    assert finding.startswith("- src/A.tsx:3:") and "var(--ds-space-300)" in finding


def test_the_stop_sends_the_agent_back_once_and_only_for_major_findings(repo):
    assert stopped(repo) == {}
    repo.write({"src/A.tsx": MINOR})
    assert list(stopped(repo)) == ["systemMessage"]
    repo.write({"src/by shell.tsx": MAJOR})
    assert "decision" not in stopped(repo, session_id="a", stop_hook_active=True)
    reply = stopped(repo, session_id="a", stop_hook_active=False)
    assert reply["decision"] == "block" and "src/by shell.tsx:4" in reply["reason"] and "12px" not in reply["reason"]
    assert "decision" not in stopped(repo, session_id="a")
    assert "decision" in stopped(repo, session_id="b")


def test_cursor_gets_one_follow_up(repo):
    repo.write({"src/A.tsx": MAJOR})
    payload = {"hook_event_name": "stop", "workspace_roots": [str(repo.root)], "status": "completed", "loop_count": 0}
    assert "unknown-prop" in hook(repo, payload)["followup_message"]
    assert hook(repo, payload | {"loop_count": 1}) == hook(repo, payload | {"status": "aborted"}) == {}


def test_it_points_out_the_ways_around_a_finding(repo):
    tokens = repo.read("src/styles/tokens.css")
    repo.write({"src/styles/tokens.css": tokens + "body { margin: 0 }"})
    assert edited(repo, "src/styles/tokens.css") == ""
    repo.write(
        {
            "src/A.tsx": MINOR.replace("export const B", "// dslint-ignore literal-dimension: fine\nexport const B"),
            "src/styles/tokens.css": tokens + ":root { --ds-color-text-mine: red }",
            "dslint.toml": '[rules]\nunknown-prop = "off"\n',
        }
    )
    assert repo.run("baseline").returncode == 0
    expected = {
        "src/A.tsx": 'src/A.tsx:3 has a new dslint-ignore for literal-dimension, with the reason "fine".',
        "src/styles/tokens.css": "It holds design tokens.",
        "dslint.toml": "It holds dslint's settings.",
        "dslint-baseline.json": "baseline of accepted findings.",
    }
    for_user = stopped(repo)["systemMessage"]
    for name, notice in expected.items():
        assert notice in edited(repo, name) and notice in for_user
    repo.commit().write({"src/A.tsx": "\n" + repo.read("src/A.tsx")})
    (repo.root / "src/styles/tokens.css").unlink()
    for_user = stopped(repo)["systemMessage"]
    assert "tokens.css was removed" in for_user and "new dslint-ignore" not in for_user


def test_the_system_at_head_and_on_disk_are_both_kept_in_the_cache(repo, monkeypatch):
    repo.write({"src/A.tsx": MINOR, "src/styles/tokens.css": repo.read("src/styles/tokens.css") + ":root { --a: 1 }"})
    assert "12px" in edited(repo, "src/A.tsx")
    monkeypatch.delattr("dslint.system.load.load_system")
    assert [finding.text for finding in dslint.check("src/A.tsx", since="HEAD").findings] == ["12px"]


def test_a_flood_stays_within_the_hosts_limit(repo):
    repo.write({"src/a.css": "".join(f".a{n} {{ color: var(--ds-color-{'x' * 900}{n}) }}\n" for n in range(200))})
    text = edited(repo, "src/a.css")
    assert len(text) < 10_000 and text.endswith("And 185 more.")


def test_broken_settings_are_told_and_block_nothing(repo):
    repo.write({"dslint.toml": "[rules", "src/A.tsx": MAJOR})
    assert "The check is incomplete: dslint.toml:1" in edited(repo, "src/A.tsx")
    assert list(stopped(repo)) == ["systemMessage"]


def test_without_git_it_says_so(shop):
    shop.write({"src/A.tsx": MAJOR})
    assert "3 findings in the edited files (there is no commit" in edited(shop, "src/A.tsx")
    assert stopped(shop) == {}
    shop.write({"../scratch/a.css": ":root { --brand: red } .a { color: red }"})
    assert edited(shop, "../scratch/a.css") == ""


def test_without_a_design_system_it_is_silent(empty):
    empty.commit().write({"a.css": ".a { color: red }"})
    assert edited(empty, "a.css") == "" and stopped(empty) == {}


@pytest.mark.parametrize(
    "payload",
    [
        b"",
        b"\xff\xfe{",
        b"[]",
        pytest.param(b"[" * 100_000, id="deep"),
        {"hook_event_name": ["Stop"], "cwd": 3},
        {"hook_event_name": "PreToolUse"},
        {"hook_event_name": "Stop", "cwd": "/no/such/folder"},
        {"hook_event_name": "PostToolUse", "tool_input": None},
        {"hook_event_name": "PostToolUse", "tool_input": {"file_path": "a\0.tsx", "command": [1]}},
        {"hook_event_name": "postToolUse", "tool_input": '{"file_path": "missing.tsx"}', "workspace_roots": []},
    ],
)
def test_a_malformed_payload_gets_an_empty_reply(empty, payload):
    assert hook(empty, payload, "--no-such-option", "word") == {}
