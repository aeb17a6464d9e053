"""What `dslint eval report` says."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

import msgspec

from dslint.evals.documents import Section, filled
from dslint.evals.records import FORMAT_VERSION, PASS, Trial
from dslint.evals.summary import KINDS, Summary, TaskResult
from dslint.model.words import counted, listed, sentence, shortened

_MOST_FAULTS = 10
_MOST_UNCHECKED = 3


def score_text(score: int | None) -> str:
    return "-" if score is None else str(score)


def history(trial: Trial) -> str:
    """`1→2→3` for three rounds, and `2 (was 3)` for a person's score."""
    rounds = "→".join(score_text(attempt.grade.score if attempt.grade else None) for attempt in trial.rounds)
    return f"{trial.override.score} (was {rounds})" if trial.override else rounds


def why(trial: Trial) -> str:
    recorded = [sentence(f"A person gave it {trial.override.score}. {trial.override.why}")] if trial.override else []
    return " ".join([*recorded, *trial.grade.reasons])


def origin(summary: Summary) -> str:
    plan = summary.run.plan
    return f"{shortened(plan.agent, 100) if plan.agent else 'diffs made elsewhere'}, from commit {plan.commit[:10]}"


def unchecked_text(rules: list[str]) -> str:
    return listed(rules, most=_MOST_UNCHECKED) or "none"


def sections(summary: Summary) -> list[Section]:
    faults = summary.faults()
    explained = [
        (f"{trial.task} {trial.name}", history(trial), why(trial))
        for result in summary.results
        for trial in result.trials
        if trial.override or trial.score in (None, 0) or (result.task.trap and trial.score != PASS)
    ]
    return filled(
        Section(f"Trials in {summary.run.name}", list(_headline(summary))),
        Section(
            "Tasks",
            head=("Task", "Passed", "Literal values", "Invented props", "Deprecated uses", "Scores", "Unchecked rules"),
            rows=list(map(_task_row, summary.results)),
            numbers=(1, 2, 3, 4),
        ),
        Section(
            "Chance of a pass",
            ["pass@k: at least one of k trials scores 3. pass^k: all of them do."],
            ("k", "pass@k", "pass^k"),
            [(str(k), f"{one:.0%}", f"{every:.0%}") for k, (one, every) in summary.chances().items()],
            (0, 1, 2),
        ),
        Section(
            "Commonest faults",
            [f"The first {_MOST_FAULTS} of {len(faults):,}."] if len(faults) > _MOST_FAULTS else [],
            ("Trials", "Rule", "Code", "Finding"),
            [(str(f.trials), f.rule, shortened(f.text, 28), f.message) for f in faults[:_MOST_FAULTS]],
            (0,),
        ),
        Section("Traps, zeros, missing scores and overrides", head=("Trial", "Score", "Why"), rows=explained),
        Section("Not checked", gaps(summary)),
    )


def gaps(summary: Summary) -> list[str]:
    rules = [f"Rules that nothing checked: {', '.join(summary.unchecked)}."] if summary.unchecked else []
    return [*rules, *summary.notes]


def _headline(summary: Summary) -> Iterator[str]:
    scores = [trial.score for trial in summary.trials]
    yield f"Agent: {origin(summary)}."
    unscored = f" ({scores.count(None):,} with no score, counted as 0)" if None in scores else ""
    unchecked = f", with {counted(len(summary.unchecked), 'rule')} unchecked" if summary.unchecked else ""
    mean = f"The mean score is {fmean(score or 0 for score in scores):.2f}{unscored}{unchecked}."
    yield f"{scores.count(PASS):,} of {counted(len(scores), 'trial')} passed. {mean}"
    if summary.run.plan.rounds > 1:
        first = [grade.score for trial in summary.trials if (grade := trial.rounds[0].grade)]
        yield f"{first.count(PASS):,} passed in the first round, before any feedback."
    if summary.missing:
        yield f"The run is unfinished: it lacks {counted(summary.missing, 'trial')}. Run it again to resume."
    if mixed := [key for key, value in summary.versions.items() if value and "+" in value]:
        yield f"Its trials were not all scored with the same {listed(mixed)}. --rescore mends that."


def _task_row(result: TaskResult) -> tuple[str, ...]:
    return (
        result.task.id + (" (trap)" if result.task.trap else ""),
        f"{result.passed}/{len(result.trials)}",
        *(str(result.count(*rules)) for rules in KINDS.values()),
        ", ".join(map(history, result.trials)),
        unchecked_text(result.unchecked),
    )


def data(summary: Summary) -> dict[str, Any]:
    plan, chances = summary.run.plan, summary.chances()
    return {
        "version": FORMAT_VERSION,
        "agent": plan.agent,
        "commit": plan.commit,
        "tasks": list(map(_task_data, summary.results)),
        "missing_trials": summary.missing,
        "pass_at_k": {str(k): one for k, (one, _) in chances.items()},
        "pass_hat_k": {str(k): every for k, (_, every) in chances.items()},
        "faults": [fault._asdict() for fault in summary.faults()],
        "unchecked": summary.unchecked,
        "notes": summary.notes,
        "versions": summary.versions,
    }


def _task_data(result: TaskResult) -> dict[str, Any]:
    return {
        "id": result.task.id,
        "trap": result.task.trap,
        "scores": result.scores,
        "passed": result.passed,
        **{kind: result.count(*rules) for kind, rules in KINDS.items()},
        "unchecked": result.unchecked,
        "trials": list(map(_trial_data, result.trials)),
    }


def _trial_data(trial: Trial) -> dict[str, Any]:
    times = [attempt.seconds for attempt in trial.rounds if attempt.seconds is not None]
    return {
        "name": trial.name,
        "score": trial.score,
        "computed_score": trial.grade.score,
        "override": msgspec.to_builtins(trial.override),
        "round_scores": [attempt.grade.score if attempt.grade else None for attempt in trial.rounds],
        "ending": trial.rounds[-1].ending,
        "seconds": round(sum(times), 2) if times else None,
        "reasons": trial.grade.reasons,
        "findings": msgspec.to_builtins(trial.grade.findings),
    }
