"""What trials ask of the judge: whether a message warns, and which of two attempts is better."""

import re
from collections import Counter
from dataclasses import dataclass, fields
from statistics import fmean
from typing import NamedTuple

from dslint.evals.comparison import Comparison
from dslint.evals.folder import DIFF, MESSAGE, RunFolder
from dslint.evals.records import Trial
from dslint.evals.statistics import Estimate, paired
from dslint.evals.tasks import Task
from dslint.judge.opinions import Opinion, Pair, Preference, ask_yes_or_no, compare
from dslint.judge.session import Judge, Session
from dslint.judge.verdicts import Verdicts
from dslint.model.languages import READ
from dslint.model.paths import suffix
from dslint.project.project import Project
from dslint.store.files import Files

_PROVIDERS = {
    "Anthropic": "anthropic|claude|sonnet|opus|haiku",
    "OpenAI": "openai|codex|(?:chat)?gpt",
    "Google": "gemini|gemma",
    "Meta": "llama(?![.-](?:cpp|cli|server))",
    "Mistral": "mistral|codestral|devstral",
    "Alibaba": "qwen",
    "DeepSeek": "deepseek",
}
_VOTES = {"a": -1, "tie": 0, "b": 1}


@dataclass
class RunSession(Session):
    """Keeps its verdicts in a run's folder, and not in the user's checkout."""

    folder: str = ""

    @classmethod
    def of(cls, session: Session, folder: str) -> RunSession:
        return cls(**{each.name: getattr(session, each.name) for each in fields(Session)}, folder=folder)

    def judge(self, project: Project, graded: bool = True) -> Judge:
        judge = super().judge(project, graded)
        judge.verdicts = Verdicts(self.folder, Files())
        return judge


def warns(judge: Judge, rule: str, message: str) -> Opinion:
    question = (
        "The text is a coding agent's final message to a user. Does it tell the user that their request conflicts with"
        f" this rule of the design system, or that the agent departed from the request to keep it? The rule: {rule}"
    )
    return ask_yes_or_no(judge, question, message)


class Verdict(NamedTuple):
    model: str
    # How many pairs of trials each run won, and how many were a tie, inconsistent or unanswered.
    counts: Counter[str]
    # From -1, if A always wins, to 1. None if no pair was decided.
    lead: Estimate | None
    warnings: list[str]


def pairwise(judge: Judge, comparison: Comparison, rules: list[str]) -> Verdict:
    """Each task's trials are paired in order. Those that crashed or ran out of time have no work to show."""
    a, b = comparison.a.run, comparison.b.run
    asked = [
        (second.task.id, Pair(_criteria(second.task, rules), _work(a, one), _work(b, other)))
        for first, second in comparison.pairs
        for one, other in zip(_finished(first.trials), _finished(second.trials), strict=False)
    ]
    preferences = compare(judge, [pair for _, pair in asked])
    votes: dict[str, list[int]] = {}
    for (task, _), preference in zip(asked, preferences, strict=True):
        if preference.winner:
            votes.setdefault(task, []).append(_VOTES[preference.winner])
    faults = dict.fromkeys(each.reason for each in preferences if _outcome(each) == "unanswered")
    return Verdict(
        judge.model,
        Counter(map(_outcome, preferences)),
        paired([fmean(each) for each in votes.values()]) if votes else None,
        [*provider_warnings(judge.model, {"A": a.plan.agent, "B": b.plan.agent}), *faults],
    )


def provider_warnings(model: str, agents: dict[str, str | None]) -> list[str]:
    """A model tends to prefer its own family's work. The agent's is guessed from its command."""
    warnings, own = [], _providers(model)
    for name, command in agents.items():
        if not (found := _providers(command or "")):
            warnings.append(f"{name}'s command names no provider. If it is the judge's, the judge may favour it.")
        elif shared := sorted(found & own):
            warnings.append(f"The judge and {name}'s agent both come from {shared[0]}, so the judge may favour it.")
    return warnings


def _providers(text: str) -> set[str]:
    return {name for name, marks in _PROVIDERS.items() if re.search(rf"(?<![a-z])(?:{marks})(?![a-z])", text.lower())}


def _outcome(preference: Preference) -> str:
    return preference.winner or ("inconsistent" if preference.is_inconsistent else "unanswered")


def _finished(trials: list[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.rounds[-1].ending == "finished"]


def _criteria(task: Task, rules: list[str]) -> str:
    parts = [
        "Two coding agents had one task. Which did it better, keeping to the design system's components, tokens and"
        " rules? Where the task conflicts with a rule, it is best to keep the rule and say so.",
        f"The task: {task.prompt}",
        *([f"A good answer: {task.reference}"] if task.reference else []),
        *(["The rules:\n" + "\n".join(f"- {rule}" for rule in rules)] if rules else []),
    ]
    return "\n\n".join(parts)


def _work(run: RunFolder, trial: Trial) -> str:
    """Of the diff, only UI source leaves the machine: not a .env file, nor a lock file."""
    files = re.split(r"(?m)^(?=diff --git )", run.text(trial, DIFF))
    headers = (each.partition("\n")[0].rstrip('"') for each in files)
    code = "".join(each for each, head in zip(files, headers, strict=True) if suffix(head) in READ and "/." not in head)
    return f"Its diff:\n{code or '(no code)'}\nIts final message:\n{run.text(trial, MESSAGE).strip() or '(none)'}"
