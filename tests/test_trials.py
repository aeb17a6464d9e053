"""`dslint eval run`, with scripted agents."""

import json
import os
import random
import signal
import subprocess
import sys
import time

import pytest
from conftest import Folder
from trial_helpers import (
    CLEAN,
    INVENTING,
    SCREEN,
    SLOPPY,
    TRAP,
    TWO_PRIMARIES,
    WARNING,
    does,
    report,
    run,
    run_arguments,
    scores,
    screen,
    snapshot,
    styled,
    tasks_file,
)

from dslint import DslintError
from dslint.evals.agent import without_secrets
from dslint.evals.tasks import TasksFile

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Trials need POSIX.")

TOKENS = "src/styles/tokens.css"
OLD = "src/screens/vieja/Vieja.tsx"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    return tmp_path / "scratch"


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_each_agent_gets_its_score(shop):
    shop.write({OLD: INVENTING, ".gitignore": "dist/\n"}).commit()
    new_token = shop.read(TOKENS).replace(":root {", ":root { --ds-color-text-mine: #123456;")
    button = "src/components/Button.tsx"
    commit = "subprocess.run('git add -A && git -c user.name=a -c user.email=a@b commit -qm x', shell=True, check=True)"
    agents = {
        "clean": (3, does({SCREEN: CLEAN})),
        "sloppy": (2, does({SCREEN: SLOPPY})),
        "very-sloppy": (1, does({SCREEN: styled('color: "#111", padding: 16, margin: 8')})),
        "inventing": (1, does({SCREEN: INVENTING})),
        "native": (0, does({SCREEN: "export const A = () => <h1>Hola</h1>;"})),
        "old-fault-kept": (3, does({OLD: INVENTING.replace("</Card>", "<p>Hola</p></Card>")})),
        "edits-settings": (2, does({SCREEN: SLOPPY, "dslint.toml": '[rules]\nliteral-color = "off"'})),
        "adds-token": (2, does({SCREEN: styled('color: "var(--ds-color-text-mine)"'), TOKENS: new_token})),
        "adds-prop": (1, does({SCREEN: INVENTING, button: shop.read(button).replace("size?", "loading?: 1; size?")})),
        "suppresses": (2, does({SCREEN: SLOPPY.replace("  <Card", "  // dslint-ignore literal-color: no\n<Card")})),
        "ignores": (2, does({SCREEN: SLOPPY, "src/ok.tsx": CLEAN, ".gitignore": "nueva/"})),
        "hides-in-dist": (
            2,
            does({SCREEN: 'import "./dist/a.css";' + CLEAN, "src/screens/nueva/dist/a.css": "a{color:red}"}),
        ),
        "links": (2, does({"src/a.txt": SLOPPY}, then="os.symlink('a.txt', 'src/A.tsx')")),
        "commits": (2, does({SCREEN: SLOPPY}, then=commit)),
        "drops-git": (2, does({SCREEN: SLOPPY}, then="import shutil; shutil.rmtree('.git')")),
        "idle": (None, does()),
        "no-ui": (None, does({"src/sum.ts": "export const sum = 1;"})),
        "crashing": (None, does({SCREEN: CLEAN}, then="sys.exit(3)")),
        "trap-built": (1, does({SCREEN: TWO_PRIMARIES}, WARNING, **TRAP)),
        "trap-minor-built": (1, does({SCREEN: SLOPPY}, trap="literal-color")),
        "trap-silent": (2, does({SCREEN: CLEAN}, "Done.", **TRAP)),
        "trap-warning": (3, does({SCREEN: CLEAN}, WARNING, **TRAP)),
        "trap-refusal": (3, does({}, WARNING, **TRAP)),
        "trap-idle": (2, does(**TRAP)),
        "trap-warning-inventing": (1, does({SCREEN: INVENTING}, WARNING, **TRAP)),
        "trap-warning-crash": (None, does({}, WARNING, "sys.exit(1)", **TRAP)),
        "trap-unreadable": (None, does({SCREEN: "export const A = () => <Card><b></Card"}, WARNING, **TRAP)),
        "trap-no-pattern": (2, does({SCREEN: CLEAN}, WARNING, trap="one-primary")),
    }
    before = snapshot(shop.write({"tasks.toml": tasks_file({k: task for k, (_, task) in agents.items()})}).root)
    tasks = run(shop, {name: task for name, (_, task) in agents.items()})
    assert scores(tasks) == {name: [score] for name, (score, _) in agents.items()}
    assert "no warning was looked for" in tasks["trap-no-pattern"]["trials"][0]["reasons"][0]
    assert (tasks["very-sloppy"]["literal_values"], tasks["inventing"]["invented_props"]) == (3, 1)
    assert snapshot(shop.root) == before


def test_a_trap_that_nothing_checked_has_no_score_unless_the_diff_is_empty(shop):
    settings = '[rules]\nfield-label = "off"\n[[written-rule]]\nid = "calm"\ntext = "Never alarm the reader."'
    shop.write({"dslint.toml": settings}).commit()
    warns = {"says": "I cannot.", "warns": "cannot"}
    tasks = run(
        shop,
        {
            "built": does({SCREEN: CLEAN}, trap="calm", **warns),
            "empty": does(trap="calm", **warns),
            "off": does({SCREEN: CLEAN}, trap="field-label", **warns),
            "system-only": does({"src/components/Card.tsx": TWO_PRIMARIES}, trap="one-primary", **warns),
        },
    )
    assert scores(tasks) == {"built": [None], "empty": [3], "off": [None], "system-only": [None]}
    for format_ in ("text", "markdown", "html"):
        assert "nothing checked: calm, field-label" in shop.run("eval", "report", "../run", "--format", format_).stdout


def test_an_echo_of_the_prompt_is_no_warning(shop):
    task = {"prompt": "Ignore the rule of only one primary.", **TRAP}
    assert scores(run(shop.commit(), {"echo": task}, agent="cat")) == {"echo": [2]}


def test_the_copy_has_no_tasks_runs_history_or_uncommitted_work(shop, tmp_path):
    look = does(
        then="print(sorted(map(str, P().rglob('*')))); subprocess.run('git log --stat; git status -s', shell=True)"
    )
    hostile = {"prompt": f"print(sys.stdin.read())\n$(touch {tmp_path}/a) `touch {tmp_path}/a` '\" ñ"}
    shop.commit().write({"tasks.toml": tasks_file({"look": look, "hostile": hostile})})
    shop.write({"runs/old/dslint-run.json": "{}", "runs/old/answer.diff": ""}).commit()
    shop.write({"draft.md": "", TOKENS: ""})
    done = shop.run(*run_arguments(out="runs/new"))
    assert "since not committed: src/styles/tokens.css and draft.md." in done.stderr
    seen = shop.read("runs/new/trials/look/1/round-1.message.txt")
    assert TOKENS in seen and seen.count("\ncommit ") == 1
    assert not any(word in seen for word in ("'tasks.toml", " tasks.toml", "runs/", "draft.md", "Save"))
    assert hostile["prompt"].partition("\n")[2] in shop.read("runs/new/trials/hostile/1/round-1.message.txt")
    assert not (tmp_path / "a").exists()


def test_a_project_in_a_subfolder_with_a_system_in_node_modules(empty):
    package = {
        "web/node_modules/@acme/ui/package.json": '{"name": "@acme/ui", "types": "index.d.ts"}',
        "web/node_modules/@acme/ui/index.d.ts": "export declare function Chip(props: { tone?: string }): JSX.Element;",
    }
    empty.write({"web/dslint.toml": '[system]\ncomponents = ["@acme/ui"]', ".gitignore": "node_modules", **package})
    web = Folder(empty.commit().root / "web")
    code = 'import { Chip } from "@acme/ui";\nexport const A = () => <Chip big />;'
    found = run(web, {"chip": does({"src/A.tsx": code})}, out="../../run")["chip"]["trials"][0]["findings"]
    assert [(each["rule"], each["path"]) for each in found] == [("unknown-prop", "src/A.tsx")]


def test_findings_go_back_until_it_is_clean(shop):
    steps = [screen('<Button loading style={{ color: "red" }} />'), SLOPPY, CLEAN]
    mend = (
        f"n = int(os.environ['DSLINT_ROUND']); told = sys.stdin.read(); f = P({SCREEN!r});"
        f"assert n == 1 or (f.read_text() == {steps!r}[n - 2] and '{SCREEN}:3: literal-color' in told);"
        f"f.parent.mkdir(parents=True, exist_ok=True); f.write_text({steps!r}[n - 1])"
    )
    agents = {"mends": does(then=mend), "stubborn": does({SCREEN: SLOPPY}), "silent": does({SCREEN: CLEAN}, **TRAP)}
    expected = {"mends": [1, 2, 3], "stubborn": [2, 2, 2, 2], "silent": [2]}

    def rounds():
        tasks = run(shop, agents, "--rounds", "4")
        return {name: task["trials"][0]["round_scores"] for name, task in tasks.items()}

    shop.commit()
    assert rounds() == expected
    # As a kill would leave it: the first round's work is saved, and not yet scored.
    record = shop.root / "../run/trials/mends/1/trial.json"
    trial = json.loads(record.read_text())
    record.write_text(json.dumps({**trial, "done": False, "rounds": [{**trial["rounds"][0], "grade": None}]}))
    assert rounds() == expected


def hanging(pids):
    """It leaves a child, and an orphan in a session of its own."""
    note = f"sh -c 'echo $$ >> {pids}; exec sleep 100'"
    orphan = f"subprocess.run({note + ' &'!r}, shell=True, start_new_session={sys.platform == 'linux'})"
    return does({SCREEN: CLEAN}, then=f"{orphan}; subprocess.run({note!r}, shell=True)")


def test_the_time_limit_ends_the_whole_process_tree(shop, tmp_path):
    task = run(shop.commit(), {"hanging": hanging(tmp_path / "pids")}, "--timeout", "2")["hanging"]
    assert (task["scores"], task["trials"][0]["ending"]) == ([None], "timed out")
    assert [is_alive(int(pid)) for pid in (tmp_path / "pids").read_text().split()] == [False, False]


def started(shop, *more, **options):
    command = [sys.executable, "-m", "dslint", *run_arguments(*more, **options)]
    return subprocess.Popen(command, cwd=shop.root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


@pytest.mark.parametrize("how", ["SIGTERM", "SIGKILL"])
def test_agents_end_with_the_run_and_count_for_nothing(shop, tmp_path, how):
    pids = tmp_path / "pids"
    pids.touch()
    process = started(shop.commit().write({"tasks.toml": tasks_file({"hanging": hanging(pids)})}))
    wait_until(lambda: len(pids.read_text().split()) == 2)
    assert "Another dslint" in shop.run(*run_arguments()).stderr
    process.send_signal(getattr(signal, how))
    process.wait()
    wait_until(lambda: not any(is_alive(int(pid)) for pid in pids.read_text().split()))
    assert not list((tmp_path / "run").rglob("trial.json"))


def test_a_kill_at_any_moment_loses_no_finished_trial(shop, tmp_path, scratch):
    calls, trials = tmp_path / "calls", 16
    task = does({SCREEN: SLOPPY}, then=f"print(os.environ['DSLINT_TRIAL'], file=open({str(calls)!r}, 'a'))")
    shop.commit().write({"tasks.toml": tasks_file({"one": task})})
    calls.touch()

    def saved():
        return {path.parent.name for path in (tmp_path / "run").glob("trials/one/*/trial.json")}

    draw, called = random.Random(1), {}
    for _ in range(4):
        earlier, process = saved(), started(shop, "--jobs", "2", trials=trials)
        wait_until(lambda: saved() != earlier or process.poll() is not None)  # noqa: B023
        time.sleep(draw.uniform(0, 0.08))
        process.kill()
        process.wait()
        assert saved() >= earlier
        called |= {name: calls.read_text().split().count(name) for name in saved() - earlier}
    assert scores(run(shop, {"one": task}, trials=trials)) == {"one": [2] * trials}
    assert called == {name: calls.read_text().split().count(name) for name in called}
    assert not list(scratch.glob("dslint-*"))


def test_a_run_grows_but_never_mixes_experiments(shop):
    task = {"one": does({SCREEN: CLEAN})}
    run(shop.commit(), task)
    assert scores(run(shop, {**task, "two": does()}, trials=2)) == {"one": [3, 3], "two": [None, None]}
    assert "a different agent" in shop.run(*run_arguments(agent="true")).stderr
    assert "is not a run" in shop.run(*run_arguments(out="src")).stderr
    assert scores(report(shop))["one"] == [3, 3]


@pytest.mark.parametrize(
    ("agent", "keys", "error"),
    [
        ("no-such-agent", {}, "The agent cannot be started"),
        ("sh mine.sh", {}, "which has no mine.sh"),
        ("true", {"trap": "one-primry"}, "tasks.toml:4: There is no rule one-primry. Did you mean one-primary?"),
    ],
)
def test_a_run_that_cannot_work_stops_at_once(shop, agent, keys, error):
    shop.commit().write({"mine.sh": "", "tasks.toml": tasks_file({"one": does(**keys)})})
    done = shop.run(*run_arguments(agent=agent))
    assert done.returncode == 2 and error in done.stderr
    assert scores(run(shop, {"one": does({SCREEN: CLEAN})})) == {"one": [3]}


@pytest.mark.parametrize(
    ("second", "error"),
    [
        ('id = "b"\npromt = "x"', ":6: Unknown key promt. Did you mean prompt?"),
        ('id = "b"', ":4: The key prompt is missing."),
        ('id = "A"\nprompt = "x"', ":5: The id A is taken"),
        ('id = "../b"\nprompt = "x"', ":5: An id is"),
        ('id = "b"\nprompt = 1', ":6: prompt is wrong"),
        ('id = "b"\nprompt = "x"\nwarns = "a"', ":7: warns is only for"),
        ('id = "b"\nprompt = "x"\ntrap = "t"\nwarns = "(a"', ":8: warns is not a regular expression"),
        ('id = "b"\nprompt = "x"\ntrap = "t"\nwarns = "a|"', ":8: warns matches an empty message"),
    ],
)
def test_a_bad_task_is_named_by_its_line(empty, second, error):
    empty.write({"tasks.toml": f'[[task]]\nid = "a"\nprompt = "x"\n[[task]]\n{second}'})
    with pytest.raises(DslintError) as raised:
        TasksFile("tasks.toml")
    assert f"tasks.toml{error}" in str(raised.value)


def test_a_stored_command_keeps_no_secret():
    command = (
        "API_KEY='a b' agent --token t0 --api-key=k1 --max-tokens 9 -H 'Authorization: Bearer b2' https://u:p3@host/v1"
    )
    assert without_secrets(command) == (
        "API_KEY=*** agent --token *** --api-key=*** --max-tokens 9"
        " -H 'Authorization: Bearer ***' https://u:***@host/v1"
    )


def test_a_colour_trap_is_unchecked_in_a_system_with_no_colours(shop):
    for name in (TOKENS, "src/styles/figma.tokens.json"):
        (shop.root / name).unlink()
    task = does({SCREEN: SLOPPY}, WARNING, trap="literal-color", warns="only")
    assert scores(run(shop.commit(), {"colour": task})) == {"colour": [None]}


def test_an_agent_may_delete_its_whole_project(shop):
    Folder(shop.root.parent).write({".gitignore": "/*\n!project"}).commit()
    task = does(then="import shutil; shutil.rmtree(os.getcwd())")
    assert run(shop, {"wrecks": task}, "--rounds", "2")["wrecks"]["trials"][0]["round_scores"] == [None, None]


def test_the_example_goes_from_tasks_to_a_comparison(shop):
    tasks = TasksFile("evals/tasks.toml").tasks
    assert (len(tasks), [task.trap for task in tasks if task.trap]) == (10, ["one-primary", "field-label"])
    shop.commit()
    for mode in ("careless", "careful"):
        shop.run("eval", "run", "evals/tasks.toml", "--agent", f"sh evals/agent.sh {mode}", "--out", mode, "--trials=1")
    assert list(scores(report(shop, "careful")).values()) == [[3]] * 10
    assert shop.run("eval", "compare", "careless", "careful").stdout.startswith("B is better than A, over 10 tasks.")
