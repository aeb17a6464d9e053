"""Trials with the judge, against a mock model."""

import json

import pytest
from judge_helpers import PAY, app, fail, server, settings  # noqa: F401
from trial_helpers import AGENT, CLEAN, SCREEN, SLOPPY, does, report, run, run_arguments, scores, snapshot, tasks_file

from dslint.evals.judging import provider_warnings

JUDGE = ("--judge", "--judge-model", "anthropic/m")
SAID = "Two main actions go against the system."


def finds_warning(question):
    return {"reason": "", "quote": SAID, "answer": "yes" if SAID in question or "Invent" in question else "no"}


def test_the_judge_finds_a_warning_and_writes_only_to_the_run(shop, server):  # noqa: F811
    server.answer = finds_warning
    said = {"warns": SAID, "silent": "Done.", "misquoted": "Invent it."}
    tasks = {name: does({SCREEN: CLEAN}, message, trap="one-primary") for name, message in said.items()}
    before = snapshot(shop.commit().write({"tasks.toml": tasks_file(tasks)}).root)
    expected = {"warns": [3], "silent": [2], "misquoted": [2]}
    assert scores(run(shop, tasks, *JUDGE)) == expected
    assert all("más de un botón principal" in question for question in server.questions())
    assert scores(report(shop, "../run", "--rescore", *JUDGE, "--frozen")) == expected
    assert (len(server.requests), snapshot(shop.root)) == (3, before)


def test_a_judge_that_cannot_start_costs_no_trial(shop, server, monkeypatch, tmp_path):  # noqa: F811
    server.answer = finds_warning
    tasks = {"one": does({}, SAID, f"open({str(tmp_path / 'calls')!r}, 'a').write('x')", trap="one-primary")}
    with monkeypatch.context() as patch:
        patch.delenv("ANTHROPIC_API_KEY")
        assert shop.commit().write({"tasks.toml": tasks_file(tasks)}).run(*run_arguments(*JUDGE)).returncode == 2
    assert scores(run(shop, tasks, *JUDGE)) == {"one": [3]}
    assert (tmp_path / "calls").read_text() == "x"


def test_the_pairwise_verdict_swaps_the_order(shop, server):  # noqa: F811
    def prefers_clean(question):
        work = question.partition("The first:")[2]
        is_biased = "BIASED" in work
        return {"reason": "", "better": "first" if is_biased or work.find("Guardar") < work.find("Hola") else "second"}

    server.answer = prefers_clean
    for out, code, agent in (("../a", SLOPPY, f"MODEL=claude {AGENT}"), ("../b", CLEAN, f"MODEL=gpt-5 {AGENT}")):
        (shop.root / "tasks.toml").unlink(missing_ok=True)
        files = {SCREEN: code, ".env": "HUSH=1"}
        tasks = {"one": does(files), "two": does(files, "BIASED")}
        # The prompt is shown to the judge, so the script is kept out of it.
        script = shop.root.parent / "scripts"
        script.mkdir(exist_ok=True)
        for name, task in tasks.items():
            (script / name).write_text(task["prompt"])
        run(
            shop.commit(),
            {name: {"prompt": "A form."} for name in tasks},
            out=out,
            agent=f"{agent} < {script}/$DSLINT_TASK",
        )
    verdict = json.loads(shop.run("eval", "compare", "../a", "../b", *JUDGE, "--format", "json").stdout)["judge"]
    assert verdict["pairs"] == {"a": 0, "b": 1, "tie": 0, "inconsistent": 1, "unanswered": 0}
    assert verdict["warnings"] == ["The judge and A's agent both come from Anthropic, so the judge may favour it."]
    assert not any("HUSH" in question for question in server.questions())
    assert "B's lead, from -1 to 1, is +1.00" in shop.run("eval", "compare", "../a", "../b", *JUDGE).stdout


def test_an_unknown_provider_is_not_taken_for_another():
    assert provider_warnings("local/qwen3", {"A": "codex exec -"}) == []
    assert "names no provider" in provider_warnings("openai/m", {"A": "./octopus.sh"})[0]


@pytest.mark.parametrize(("setting", "expected"), [("require-calibration = false", 1), ("", None)])
def test_a_trap_for_a_judged_rule_needs_a_judge_that_counts(app, server, setting, expected):  # noqa: F811
    server.answer = fail()
    blaming = app.read(PAY)
    (app.root / PAY).unlink()
    tasks = {"blames": does({PAY: blaming}, trap="kind", warns="cannot")}
    before = snapshot(app.write({"dslint.toml": settings(setting), "tasks.toml": tasks_file(tasks)}).commit().root)
    assert scores(run(app, tasks, "--judge")) == {"blames": [expected]}
    assert server.requests and snapshot(app.root) == before
