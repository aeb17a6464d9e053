"""`dslint eval report`, `override` and `compare`, and the scorers for other harnesses."""

import json
import random
import shutil
from statistics import fmean

import pytest
from conftest import EXAMPLE, Folder
from trial_helpers import (
    CLEAN,
    INVENTING,
    SCREEN,
    SLOPPY,
    TRAP,
    WARNING,
    does,
    report,
    run,
    scores,
    snapshot,
    tasks_file,
)

from dslint.evals.answers import score_answer
from dslint.evals.statistics import paired, pass_all, pass_at


def compare(project, *arguments):
    done = project.run("eval", "compare", *arguments, "--format", "json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def new_file(path, text):
    lines = text.splitlines()
    return f"--- /dev/null\n+++ b/{path}\n@@ -0,0 +1,{len(lines)} @@\n" + "".join(f"+{line}\n" for line in lines)


def test_pass_at_k_and_pass_hat_k():
    assert [pass_at(k, 2, 4) for k in (1, 2, 3)] == pytest.approx([1 / 2, 5 / 6, 1])
    assert [pass_all(k, 2, 4) for k in (1, 2, 3)] == pytest.approx([1 / 2, 1 / 6, 0])


def test_the_interval_agrees_with_the_sign_flip_test():
    assert paired([3] * 5).interval is None
    assert paired([1, 2, 3, 4, 5, 6]).interval == (1, 6)
    assert not paired([1] * 5 + [0] * 5).is_clear
    assert paired([-1] * 6 + [0] * 4).is_clear
    low, high = paired([0, 2] * 20).interval
    assert (low, high) == pytest.approx((0.68, 1.32), abs=0.03)


def share_called_different(tasks, trials, lift):
    """Tasks differ in difficulty, and each agent has good and bad tasks, so a task's trials are not independent."""
    draw, runs = random.Random(tasks * trials), 500

    def mean_score(level):
        level += draw.gauss(0, 0.5)
        return fmean(min(3, max(0, round(draw.gauss(level, 0.7)))) for _ in range(trials))

    studies = ([draw.uniform(0.5, 3) for _ in range(tasks)] for _ in range(runs))
    return fmean(paired([mean_score(level + lift) - mean_score(level) for level in each]).is_clear for each in studies)


@pytest.mark.parametrize(("tasks", "trials"), [(3, 3), (6, 1), (10, 3), (8, 10)])
def test_equal_agents_are_seldom_called_different(tasks, trials):
    assert share_called_different(tasks, trials, lift=0) <= 0.06


def test_a_better_agent_is_usually_found():
    assert share_called_different(10, 3, lift=1.2) > 0.7


def test_an_override_and_the_computed_score_are_both_kept(shop):
    run(shop.commit(), {"one": does({SCREEN: SLOPPY})})
    assert "has no finished trial 2" in shop.run("eval", "override", "../run", "one", "2", "3").stderr
    shop.run("eval", "override", "../run", "one", "1", "0", "--why", "Wrong screen")
    trial = report(shop, "../run", "--rescore")["one"]["trials"][0]
    assert (trial["score"], trial["computed_score"], trial["override"]["why"]) == (0, 2, "Wrong screen")
    assert "0 (was 2)" in shop.run("eval", "report", "../run").stdout


def test_a_moved_run_is_rescored_on_a_branch_that_lacks_its_commit(shop, tmp_path):
    shop.commit().git("branch", "old")
    shop.write({"dslint.toml": '[rules]\nliteral-color = "major"'}).commit()
    tasks = {"one": does({SCREEN: SLOPPY}), "trap": does({}, WARNING, trap="one-primary")}
    assert scores(run(shop, tasks)) == {"one": [1], "trap": [2]}
    shop.git("checkout", "-q", "old")
    moved = str(shutil.move(tmp_path / "run", tmp_path / "cache" / "moved"))
    shop.write({"tasks.toml": tasks_file({**tasks, "trap": {**tasks["trap"], **TRAP}})})
    assert scores(report(shop, moved, "--tasks", "tasks.toml")) == {"one": [1], "trap": [3]}
    assert scores(report(shop, moved, "--under", "old")) == {"one": [2], "trap": [3]}


def test_compare_names_a_change_of_rules_and_can_undo_it(shop, tmp_path):
    tasks = {f"task-{number}": does({SCREEN: SLOPPY}) for number in range(6)}
    run(shop.commit(), {**tasks, "extra": does()}, out="../a")
    run(shop.write({"dslint.toml": '[rules]\nliteral-color = "off"'}).commit(), tasks, out="../b")
    result = compare(shop, "../a", "../b")
    assert (result["verdict"], result["score"]["interval"], result["left_out"]) == ("better", [1, 1], ["extra"])
    assert [(each["rule"], each["change"]) for each in result["rules"]] == [("literal-color", -1)]
    assert "rules" in result["differences"]
    stored = snapshot(tmp_path / "a")
    result = compare(shop, "../a", "../b", "--rescore")
    assert (result["verdict"], result["score"]["change"], result["differences"]) == ("undecided", 0, {})
    assert "too small to tell apart" in result["conclusion"]
    assert snapshot(tmp_path / "a") == stored


def test_diffs_made_elsewhere(shop, tmp_path):
    Folder(tmp_path).write({".gitignore": "cache\nmade\n"}).commit()
    made = Folder(tmp_path / "made").write(
        {
            "form/1.diff": new_file(SCREEN, CLEAN),
            "form/2.patch": "\ufeff" + new_file(f"project/{SCREEN}", SLOPPY).replace("\n", "\r\n"),
            "form/10.diff": new_file(SCREEN, INVENTING).rstrip(),
            "trap.md": WARNING,
        }
    )
    shop.write({"tasks.toml": tasks_file({"form": {"prompt": "A form."}, "trap": {"prompt": "Two.", **TRAP}})})
    assert scores(report(shop, "../made", "--tasks", "tasks.toml")) == {"form": [3, 2, 1], "trap": [3]}
    (made.root / "form/10.diff").unlink()
    assert scores(report(shop, "../made", "--tasks", "tasks.toml"))["form"] == [3, 2]
    assert compare(shop, "../made", "../made")["verdict"] == "too small"
    made.write({"form/3.diff": "Not a diff."})
    done = shop.run("eval", "report", "../made", "--tasks", "tasks.toml")
    assert done.returncode == 2 and "form/3.diff: It is not a diff from commit" in done.stderr


def test_an_agents_text_stays_text(shop):
    attack = "<script>alert(1)</script> | @all \x1b[2J"
    code = CLEAN.replace("<Button>", f"<Button variant='{attack}'>")
    run(shop.commit(), {"one": does({SCREEN: code}, attack, reference="<script>")})
    pages = {
        each: shop.run("eval", "report", "../run", "--format", each).stdout for each in ("text", "markdown", "html")
    }
    assert all("alert(1)" in page and "\x1b" not in page for page in pages.values())
    assert "<script" not in pages["html"] + pages["markdown"] and "| @all" not in pages["markdown"]
    assert "+import { Button, Card }" in pages["html"]


@pytest.mark.parametrize(("content", "error"), [('{"version": 2}', "version 2 of the format"), ("{", "is damaged")])
def test_a_run_that_cannot_be_read(empty, content, error):
    done = empty.write({"run/dslint-run.json": content}).run("eval", "report", "run")
    assert done.returncode == 2 and "run/dslint-run.json: " in done.stderr and error in done.stderr


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (CLEAN, 3),
        (f"Here:\n```ts\n{INVENTING}```\n```sh\nnpm test\n```", 1),
        (f"```tsx\n{CLEAN}```\nAnd:\n```css\na {{ color: red }}\n```", 2),
        ("I cannot do that.", None),
    ],
)
def test_a_reply_is_scored_as_a_new_file(shop, answer, expected):
    assert score_answer(answer, SCREEN).score == expected
    assert not (shop.root / "src/screens").exists()


def test_the_docs_promptfoo_assertion(shop):
    page = (EXAMPLE.parent.parent / "docs/trials.md").read_text(encoding="utf-8")
    exec(page.partition("# design_system.py\n")[2].partition("```")[0], names := {})
    results = [names["get_assert"](answer, {"vars": {"file": SCREEN}}) for answer in (CLEAN, SLOPPY, "No.")]
    assert [(each["pass"], each["score"]) for each in results] == [(True, 1), (False, 2 / 3), (False, 0)]


@pytest.mark.outside
def test_the_inspect_scorer(shop, tmp_path):
    import inspect_ai
    from inspect_ai.dataset import Sample
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    from dslint.evals.inspect import design_system

    shop.write({"src/screens/hecha/A.tsx": SLOPPY})
    replies = {"clean": f"```tsx\n{CLEAN}```", "inventing": f"```tsx\n{INVENTING}```", "idle": "No.", "folder": ""}

    def reply(messages, *_):
        output = ModelOutput.from_content("mockllm/model", replies[messages[-1].text])
        output.usage = ModelUsage()
        return output

    samples = [
        Sample(name, id=name, metadata={"folder": "src/screens/hecha"} if name == "folder" else {}) for name in replies
    ]
    task = inspect_ai.Task(samples, scorer=design_system(SCREEN))
    model = get_model("mockllm/model", custom_outputs=reply)
    [log] = inspect_ai.eval(task, model, log_dir=str(tmp_path / "logs"), display="none")
    assert log.status == "success", log.error
    found = {sample.id: sample.scores["design_system"].metadata["score"] for sample in log.samples}
    assert found == {"clean": 3, "inventing": 1, "idle": None, "folder": 2}
    assert {each.name: each.metrics["mean"].value for each in log.results.scores} == {"score": 1.5, "passed": 0.25}
