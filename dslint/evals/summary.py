"""A run's figures."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from dslint.evals.folder import RunFolder
from dslint.evals.records import PASS, Fault, Trial
from dslint.evals.statistics import pass_all, pass_at
from dslint.evals.tasks import Task
from dslint.model.errors import DslintError

KINDS = {
    "literal_values": ("literal-color", "literal-dimension", "literal-value"),
    "invented_props": ("unknown-prop", "unknown-prop-value"),
    "deprecated_uses": ("deprecated-component", "deprecated-prop", "deprecated-token"),
}


class TaskResult(NamedTuple):
    task: Task
    trials: list[Trial]

    @property
    def scores(self) -> list[int | None]:
        return [trial.score for trial in self.trials]

    @property
    def passed(self) -> int:
        return self.scores.count(PASS)

    @property
    def mean(self) -> float:
        """No score counts as 0, or else an agent would gain by crashing on what it finds hard."""
        return fmean(score or 0 for score in self.scores)

    @property
    def is_measured(self) -> bool:
        """False with no trials, and for a trap that nothing checked, whose missing scores say nothing of the agent."""
        return bool(self.trials) and not any(each.grade.trap_unchecked and not each.override for each in self.trials)

    @property
    def unchecked(self) -> list[str]:
        return list(dict.fromkeys(rule for trial in self.trials for rule in trial.grade.unchecked))

    def count(self, *rules: str) -> int:
        return sum(fault.rule in rules for trial in self.trials for fault in trial.grade.findings)


class CommonFault(NamedTuple):
    rule: str
    text: str
    trials: int
    findings: int
    message: str


class Summary:
    def __init__(self, run: RunFolder) -> None:
        self.run = run
        self.results = [TaskResult(task, run.finished(task.id)) for task in run.plan.tasks]
        self.trials = [trial for result in self.results for trial in result.trials]
        if not self.trials:
            raise DslintError.at(run.path, None, "No trial has finished. Run dslint eval run again to resume.")

    @property
    def missing(self) -> int:
        return sum(max(0, self.run.plan.trials - len(result.trials)) for result in self.results)

    @property
    def unchecked(self) -> list[str]:
        return list(dict.fromkeys(rule for result in self.results for rule in result.unchecked))

    @property
    def notes(self) -> list[str]:
        """Notes that differ only in their numbers are given once, as the first trial that has one words it."""
        alike: dict[str, list[tuple[Trial, str]]] = defaultdict(list)
        for trial in self.trials:
            for note in trial.grade.notes:
                alike[re.sub(r"[\d,]+|s\b", "", note)].append((trial, note))
        return [
            note
            if len(others) + 1 >= len(self.trials) and all(note == each for _, each in others)
            else f"{trial.task} {trial.name}{f', and {len(others):,} more like it' if others else ''}: {note}"
            for (trial, note), *others in alike.values()
        ]

    @property
    def versions(self) -> dict[str, str | None]:
        """A version that differs between trials lists each of its values."""
        found: dict[str, set[str]] = defaultdict(set)
        for trial in self.trials:
            for key, value in trial.grade.versions.items():
                found[key].add(value or "none")
        return {key: None if values == {"none"} else "+".join(sorted(values)) for key, values in found.items()}

    def chances(self) -> dict[int, tuple[float, float]]:
        """pass@k and pass^k, as means over the tasks, for each k that all of them have the trials for."""
        sizes = [(result.passed, len(result.trials)) for result in self.results if result.trials]
        return {
            k: (fmean(pass_at(k, *size) for size in sizes), fmean(pass_all(k, *size) for size in sizes))
            for k in range(1, min(trials for _, trials in sizes) + 1)
        }

    def faults(self) -> list[CommonFault]:
        """By the number of trials that made each, in any round: a fault that feedback mended was still made."""
        made: dict[tuple[str, str], list[list[Fault]]] = defaultdict(list)
        for trial in self.trials:
            worst: dict[tuple[str, str], list[Fault]] = {}
            for grade in filter(None, (attempt.grade for attempt in trial.rounds)):
                for key, faults in _grouped(grade.findings).items():
                    worst[key] = max(worst.get(key, []), faults, key=len)
            for key, faults in worst.items():
                made[key].append(faults)
        common = (
            CommonFault(*key, len(groups), sum(map(len, groups)), _commonest_message(groups))
            for key, groups in made.items()
        )
        return sorted(common, key=lambda each: (-each.trials, -each.findings, each.rule, each.text))


def _grouped(faults: Iterable[Fault]) -> dict[tuple[str, str], list[Fault]]:
    groups: dict[tuple[str, str], list[Fault]] = defaultdict(list)
    for fault in faults:
        groups[fault.rule, fault.text].append(fault)
    return groups


def _commonest_message(groups: list[list[Fault]]) -> str:
    return Counter(fault.message for faults in groups for fault in faults).most_common(1)[0][0]
