"""Two runs, task by task."""

from collections.abc import Callable, Iterator
from statistics import fmean
from typing import NamedTuple

from dslint.evals.statistics import FEWEST_TASKS, Estimate, paired
from dslint.evals.summary import Summary, TaskResult
from dslint.model.errors import DslintError
from dslint.model.words import counted, listed

_VERSIONS = {
    "dslint": "dslint's version",
    "rubric": "the rubric",
    "rules": "the rules",
    "system": "the design system or its docs",
    "judge": "the judge",
}

type Pair = tuple[TaskResult, TaskResult]


class Measure(NamedTuple):
    """A mean over the paired tasks in each run, and the change from A to B."""

    a: float
    b: float
    estimate: Estimate


def measure(pairs: list[Pair], of: Callable[[TaskResult], float]) -> Measure:
    values = [(of(a), of(b)) for a, b in pairs]
    return Measure(fmean(a for a, _ in values), fmean(b for _, b in values), paired([b - a for a, b in values]))


class Comparison:
    def __init__(self, a: Summary, b: Summary) -> None:
        self.a, self.b = a, b
        in_b = {result.task.id: result for result in b.results if result.is_measured}
        self.pairs = [(each, in_b[each.task.id]) for each in a.results if each.is_measured and each.task.id in in_b]
        if not self.pairs:
            raise DslintError("The runs have no scored task in common. Tasks are paired by id.")
        self.score = measure(self.pairs, lambda result: result.mean)
        self.passes = measure(self.pairs, lambda result: result.passed / len(result.trials))

    @property
    def verdict(self) -> str:
        estimate = self.score.estimate
        if estimate.is_clear:
            return "better" if estimate.change > 0 else "worse"
        return "undecided" if estimate.interval else "too small"

    @property
    def conclusion(self) -> str:
        tasks = counted(len(self.pairs), "task")
        if self.score.estimate.is_clear:
            return f"B is {self.verdict} than A, over {tasks}."
        advice = (
            "More tasks help more than more trials."
            if self.verdict == "undecided"
            else f"It takes at least {FEWEST_TASKS} tasks."
        )
        return f"With {tasks}, the runs are too small to tell apart. {advice}"

    def by_rule(self) -> dict[str, Measure]:
        """Findings a trial, the largest change first."""

        def rate(rule: str) -> Measure:
            return measure(self.pairs, lambda result: result.count(rule) / len(result.trials))

        trials = (trial for pair in self.pairs for result in pair for trial in result.trials)
        rules = sorted({fault.rule for trial in trials for fault in trial.grade.findings})
        return dict(sorted(((rule, rate(rule)) for rule in rules), key=lambda row: -abs(row[1].estimate.change)))

    @property
    def differences(self) -> dict[str, tuple[str | None, str | None]]:
        """What differed in the scoring."""
        a, b = self.a.versions, self.b.versions
        return {key: (a.get(key), b.get(key)) for key in a | b if a.get(key) != b.get(key)}

    @property
    def left_out(self) -> list[str]:
        ids = dict.fromkeys(result.task.id for result in (*self.a.results, *self.b.results))
        return [each for each in ids if all(a.task.id != each for a, _ in self.pairs)]

    def caveats(self) -> Iterator[str]:
        if self.differences:
            named = [f"{_VERSIONS.get(k, k)} ({a or 'none'}, {b or 'none'})" for k, (a, b) in self.differences.items()]
            yield f"The runs were scored with a difference in {listed(named)}. --rescore scores both under one set."
        if self.left_out:
            yield f"Left out, since a run has no trial of it, or nothing checked its trap: {listed(self.left_out)}."
        for key in ("prompt", "trap", "warns"):
            if ids := [a.task.id for a, b in self.pairs if getattr(a.task, key) != getattr(b.task, key)]:
                yield f"The runs differ in the {key} of {listed(ids)}."
        for key in ("rounds", "timeout"):
            if len({getattr(summary.run.plan, key) for summary in (self.a, self.b)} - {None}) > 1:
                yield f"The runs differ in --{key}."
        for name, summary in (("A", self.a), ("B", self.b)):
            if summary.missing:
                yield f"{name} is unfinished: it lacks {counted(summary.missing, 'trial')}."
            if unscored := sum(trial.score is None and not trial.grade.trap_unchecked for trial in summary.trials):
                yield f"{name} has {counted(unscored, 'trial')} with no score, counted as 0."
            if overridden := sum(trial.override is not None for trial in summary.trials):
                yield f"{name} has {counted(overridden, 'score')} that a person recorded."
