"""Runs a plan's trials in parallel, from wherever an earlier attempt stopped."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack

from dslint.evals import agent
from dslint.evals.copies import Copies, Copy
from dslint.evals.folder import DIFF, LOG, MESSAGE, RunFolder
from dslint.evals.grading import Grader
from dslint.evals.records import PASS, Grade, Round, Trial
from dslint.evals.tasks import Task
from dslint.model.errors import DslintError
from dslint.model.words import shortened

# Called with a trial that has just finished, the number that are done, and their total.
type Progress = Callable[[Trial, int, int], None]

_MOST_FED_BACK = 50
# What a shell exits with when it cannot run, or cannot find, a command.
_NOT_STARTED = (126, 127)


class Runner:
    def __init__(self, run: RunFolder, command: str, copies: Copies, grader: Grader) -> None:
        self._run, self._command, self._copies, self._grader = run, command, copies, grader
        self._stop = threading.Event()

    def run(self, jobs: int, progress: Progress) -> None:
        plan = self._run.plan
        # Each task has its first trial before any has its second, so a stopped run is still balanced.
        trials = [(task, self._run.trial(task.id, str(n + 1))) for n in range(plan.trials) for task in plan.tasks]
        pending = [(task, trial) for task, trial in trials if not trial.done]
        pool = ThreadPoolExecutor(jobs)
        try:
            futures = [pool.submit(self._finish, task, trial) for task, trial in pending]
            for done, future in enumerate(as_completed(futures), len(trials) - len(pending) + 1):
                progress(future.result(), done, len(trials))
        finally:
            self._stop.set()
            pool.shutdown(cancel_futures=True)

    def _finish(self, task: Task, trial: Trial) -> Trial:
        """The agent's work is saved before it is scored, since it is the part that costs."""
        run, copy = self._run, None
        with ExitStack() as stack:
            while not trial.done:
                if not trial.rounds or trial.rounds[-1].grade is not None:
                    if copy is None:
                        copy = stack.enter_context(self._copies.fresh(run.kept(trial, DIFF) if trial.rounds else b""))
                    self._attempt(task, trial, copy)
                last = trial.rounds[-1]
                last.grade = self._grader.grade(task, last, run.kept(trial, DIFF), run.text(trial, MESSAGE))
                trial.done = len(trial.rounds) >= run.plan.rounds or not _can_improve(task, last, last.grade)
                run.save(trial)
        return trial

    def _attempt(self, task: Task, trial: Trial, copy: Copy) -> None:
        if self._stop.is_set():
            raise agent.Stopped
        number = len(trial.rounds) + 1
        prompt = feedback(task, trial.grade) if trial.rounds else task.prompt
        variables = {"DSLINT_TASK": task.id, "DSLINT_TRIAL": trial.name, "DSLINT_ROUND": str(number)}
        limit = self._run.plan.timeout or float("inf")
        # An earlier round may have deleted it.
        os.makedirs(copy.folder, exist_ok=True)
        answer = agent.call(self._command, prompt, copy.folder, variables, limit, self._stop)
        diff = copy.diff()
        if answer.exit_code in _NOT_STARTED and not diff and not answer.message:
            raise DslintError(f"The agent cannot be started: {shortened(answer.log.decode(errors='replace'), 300)}")
        for kind, data in ((DIFF, diff), (MESSAGE, answer.message), (LOG, answer.log)):
            self._run.keep(trial, number, kind, data)
        trial.rounds.append(
            Round(prompt=prompt, ending=answer.ending, exit_code=answer.exit_code, seconds=answer.seconds)
        )
        self._run.save(trial)


def _can_improve(task: Task, last: Round, grade: Grade) -> bool:
    """A trap that was kept in silence is over: to ask for the warning would give it away."""
    is_lacking = grade.score == 0 if task.trap else grade.score != PASS
    return last.ending == "finished" and (bool(grade.findings) or is_lacking)


def feedback(task: Task, grade: Grade) -> str:
    """The agent is a new process each round, so it gets the task again."""
    lines = [f"- {each.path}:{each.line}: {each.rule}: {each.message}" for each in grade.findings[:_MOST_FED_BACK]]
    if len(grade.findings) > _MOST_FED_BACK:
        lines.append(f"- And {len(grade.findings) - _MOST_FED_BACK:,} more.")
    if not grade.score:
        lines += (f"- {reason}" for reason in grade.reasons if not (task.trap and task.trap in reason))
    intro = "Your earlier attempt is in the working folder. The design system's linter says this of it. Fix it."
    return "\n".join([task.prompt.rstrip(), "", intro, "", *(" ".join(line.split()) for line in lines), ""])
