"""What `dslint eval compare` says."""

from typing import Any

from dslint.evals.comparison import Comparison, Measure, Pair
from dslint.evals.documents import Section, filled
from dslint.evals.records import FORMAT_VERSION
from dslint.evals.run_report import gaps, history, origin, unchecked_text

_CHANGE = ("A", "B", "Change", "95% interval")


def sections(comparison: Comparison) -> list[Section]:
    runs = {"A": comparison.a, "B": comparison.b}
    return filled(
        Section(
            comparison.conclusion,
            [f"{name} is {summary.run.name}: {origin(summary)}." for name, summary in runs.items()],
            ("", *_CHANGE),
            [measure_row("Mean score", comparison.score), measure_row("Share passed", comparison.passes)],
            (1, 2, 3),
        ),
        Section("Bear in mind", list(comparison.caveats())),
        Section(
            "Tasks",
            head=("Task", "Scores in A", "Scores in B", "Change", "Unchecked rules"),
            rows=list(map(_task_row, comparison.pairs)),
            numbers=(3,),
        ),
        Section(
            "Findings a trial, by rule",
            head=("Rule", *_CHANGE),
            rows=[measure_row(rule, measure) for rule, measure in comparison.by_rule().items()],
            numbers=(1, 2, 3),
        ),
        Section("Not checked", list(dict.fromkeys(gap for summary in runs.values() for gap in gaps(summary)))),
    )


def measure_row(name: str, measure: Measure) -> tuple[str, ...]:
    change, interval = measure.estimate
    spread = "{:+.2f} to {:+.2f}".format(*interval) if interval else "too few tasks"
    return name, f"{measure.a:.2f}", f"{measure.b:.2f}", f"{change:+.2f}", spread


def _task_row(pair: Pair) -> tuple[str, ...]:
    a, b = pair
    scores = (", ".join(map(history, result.trials)) for result in pair)
    return a.task.id, *scores, f"{b.mean - a.mean:+.2f}", unchecked_text(list(dict.fromkeys(a.unchecked + b.unchecked)))


def measure_data(measure: Measure) -> dict[str, Any]:
    return {"a": measure.a, "b": measure.b, **measure.estimate._asdict()}


def data(comparison: Comparison) -> dict[str, Any]:
    return {
        "version": FORMAT_VERSION,
        "verdict": comparison.verdict,
        "conclusion": comparison.conclusion,
        "score": measure_data(comparison.score),
        "passed": measure_data(comparison.passes),
        "tasks": [
            {"id": a.task.id, "a": a.scores, "b": b.scores, "change": b.mean - a.mean} for a, b in comparison.pairs
        ],
        "rules": [{"rule": rule, **measure_data(measure)} for rule, measure in comparison.by_rule().items()],
        "left_out": comparison.left_out,
        "differences": {key: {"a": a, "b": b} for key, (a, b) in comparison.differences.items()},
        "caveats": list(comparison.caveats()),
        "unchecked": {"a": comparison.a.unchecked, "b": comparison.b.unchecked},
    }
