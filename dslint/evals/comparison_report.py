"""What `dslint eval compare` says."""

from typing import Any

from dslint.evals.comparison import Comparison, Measure, Pair
from dslint.evals.documents import Section, filled
from dslint.evals.records import FORMAT_VERSION
from dslint.evals.run_report import gaps, history, origin, unchecked_text
from dslint.evals.statistics import Estimate
lazy from dslint.evals.judging import Verdict

_OUTCOMES = {"a": "A", "b": "B", "tie": "Tie", "inconsistent": "Changed with the order", "unanswered": "Unanswered"}
_CHANGE = ("A", "B", "Change", "95% interval")


def sections(comparison: Comparison, verdict: Verdict | None) -> list[Section]:
    runs = {"A": comparison.a, "B": comparison.b}
    return filled(
        Section(
            comparison.conclusion,
            [f"{name} is {summary.run.name}: {origin(summary)}." for name, summary in runs.items()],
            ("", *_CHANGE),
            [_measure_row("Mean score", comparison.score), _measure_row("Share passed", comparison.passes)],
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
            rows=[_measure_row(rule, measure) for rule, measure in comparison.by_rule().items()],
            numbers=(1, 2, 3),
        ),
        *([_verdict_section(verdict)] if verdict else []),
        Section("Not checked", list(dict.fromkeys(gap for summary in runs.values() for gap in gaps(summary)))),
    )


def _verdict_section(verdict: Verdict) -> Section:
    lead = verdict.lead
    if lead and lead.is_clear:
        said = f"{verdict.model} prefers {'B' if lead.change > 0 else 'A'}."
    else:
        said = f"{verdict.model} has no preference that these tasks can show."
    size = [f"B's lead, from -1 to 1, is {lead.change:+.2f} (95% interval: {_spread(lead)})."] if lead else []
    return Section(
        "The judge, on pairs of trials in both orders",
        [" ".join([said, *size]), *verdict.warnings],
        list(_OUTCOMES.values()),
        [[str(verdict.counts[outcome]) for outcome in _OUTCOMES]],
        range(len(_OUTCOMES)),
    )


def _spread(estimate: Estimate) -> str:
    return "{:+.2f} to {:+.2f}".format(*estimate.interval) if estimate.interval else "too few tasks"


def _measure_row(name: str, measure: Measure) -> tuple[str, ...]:
    return name, f"{measure.a:.2f}", f"{measure.b:.2f}", f"{measure.estimate.change:+.2f}", _spread(measure.estimate)


def _task_row(pair: Pair) -> tuple[str, ...]:
    a, b = pair
    scores = (", ".join(map(history, result.trials)) for result in pair)
    return a.task.id, *scores, f"{b.mean - a.mean:+.2f}", unchecked_text(list(dict.fromkeys(a.unchecked + b.unchecked)))


def _measure_data(measure: Measure) -> dict[str, Any]:
    return {"a": measure.a, "b": measure.b, **measure.estimate._asdict()}


def _verdict_data(verdict: Verdict) -> dict[str, Any]:
    return {
        "model": verdict.model,
        "pairs": {outcome: verdict.counts[outcome] for outcome in _OUTCOMES},
        "lead": verdict.lead._asdict() if verdict.lead else None,
        "warnings": verdict.warnings,
    }


def data(comparison: Comparison, verdict: Verdict | None) -> dict[str, Any]:
    return {
        "version": FORMAT_VERSION,
        "verdict": comparison.verdict,
        "conclusion": comparison.conclusion,
        "score": _measure_data(comparison.score),
        "passed": _measure_data(comparison.passes),
        "tasks": [
            {"id": a.task.id, "a": a.scores, "b": b.scores, "change": b.mean - a.mean} for a, b in comparison.pairs
        ],
        "rules": [{"rule": rule, **_measure_data(measure)} for rule, measure in comparison.by_rule().items()],
        "judge": _verdict_data(verdict) if verdict else None,
        "left_out": comparison.left_out,
        "differences": {key: {"a": a, "b": b} for key, (a, b) in comparison.differences.items()},
        "caveats": list(comparison.caveats()),
        "unchecked": {"a": comparison.a.unchecked, "b": comparison.b.unchecked},
    }
