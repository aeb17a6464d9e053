"""Checks what can be checked before an agent is paid for, and starts or resumes a run."""

import glob
import os
import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from dslint.engine.options import Options
from dslint.evals.agent import without_secrets
from dslint.evals.base import Base, commit_of, git
from dslint.evals.copies import Copies
from dslint.evals.folder import TRIALS, RunFolder
from dslint.evals.grading import Grader, project_in, rule_ids
from dslint.evals.records import Plan
from dslint.evals.runner import Progress, Runner
from dslint.evals.tasks import TasksFile
from dslint.model.errors import DslintError
from dslint.model.paths import absolute, join, parent, relative, shown, within
from dslint.model.words import counted, listed
from dslint.store.files import digest, repository_root
from dslint.store.git import names_in

type Tell = Callable[[str], None]


class Request(NamedTuple):
    command: str
    trials: int
    rounds: int
    timeout: float
    jobs: int
    # None for HEAD, or for the commit of the run that is resumed.
    ref: str | None


def start(tasks: TasksFile, run: RunFolder, asked: Request, options: Options, tell: Tell, progress: Progress) -> None:
    if sys.platform == "win32":
        raise DslintError("dslint eval run needs Linux, macOS or WSL.")
    with run.locked(), _scratch_for(run) as scratch:
        if not run.has_plan and any(not name.startswith(".") for name in os.listdir(run.path)):
            raise DslintError.at(run.path, None, "The folder is not empty, and is not a run. Choose another.")
        base = new_base(tasks, asked.ref or (run.plan.commit if run.has_plan else "HEAD"), scratch, options)
        plan = Plan(
            agent=without_secrets(asked.command),
            commit=base.commit,
            repository=relative(base.repository, run.path),
            project=base.project,
            tasks=tuple(tasks.tasks),
            trials=max(asked.trials, run.plan.trials if run.has_plan else 0),
            rounds=asked.rounds,
            timeout=asked.timeout,
        )
        if run.has_plan and os.path.isdir(f"{run.path}/{TRIALS}"):
            _check_same(run, plan)
        copies = Copies(base, [tasks.path, run.path])
        _check_command(asked.command, copies)
        grader = Grader(base, options, run.path)
        run.save_plan(plan)
        size = f"{counted(plan.trials, 'trial')} of {counted(len(plan.tasks), 'task')}"
        done = len(run.all_finished())
        tell(f"{size}, from commit {base.commit[:10]}." + (f" {done:,} finished earlier." if done else ""))
        if asked.ref is None and base.commit != commit_of(base.repository, "HEAD"):
            tell("HEAD has moved since this run began. To try the new commit, choose another --out.")
        if changed := _uncommitted(base, tasks, run):
            tell(f"Not in the trials, since not committed: {listed(changed, most=5)}.")
        if options.judge is None and (mute := [task.id for task in plan.tasks if task.trap and task.warns is None]):
            tell(f"With no warns pattern and no --judge, these traps score 2 at best: {listed(mute)}.")
        Runner(run, asked.command, copies, grader).run(asked.jobs, progress)


def new_base(tasks: TasksFile, ref: str, scratch: str, options: Options) -> Base:
    """The project is that of the tasks file if it is below the current folder, or else that of the current folder."""
    here = absolute(".")
    with project_in({}, parent(tasks.path) if within(tasks.path, here) else here, options) as project:
        folder = project.root if project else here
    if (repository := repository_root(folder)) is None:
        raise DslintError(f"Trials start from a commit, and {shown(folder)} is not in a git repository.")
    base = Base(repository, relative(folder, repository), ref, scratch)
    if (rules := rule_ids(base.view(), folder, options)) is None:
        advice = "Commit it, or run this in the folder of the project that has it."
        raise DslintError(f"No design system was found for {shown(folder)} in commit {base.commit[:10]}. {advice}")
    # A trap may be for a rule that was written after the base commit.
    if any(task.trap and task.trap not in rules for task in tasks.tasks):
        tasks.check_traps(rules | (rule_ids({}, folder, options) or set()))
    return base


@contextmanager
def _scratch_for(run: RunFolder) -> Iterator[str]:
    """Under the run's lock, a folder with this prefix is what a killed attempt left."""
    prefix = f"dslint-trials-{digest(os.fsencode(run.path)).hex()[:12]}-"
    for left in glob.glob(f"{glob.escape(tempfile.gettempdir())}/{prefix}*"):
        shutil.rmtree(left, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True) as scratch:
        yield absolute(scratch)


def _check_same(run: RunFolder, plan: Plan) -> None:
    """More trials or tasks may be added. Anything else would mix two experiments."""
    old = run.plan
    changed = [
        key for key in ("agent", "commit", "project", "rounds", "timeout") if getattr(old, key) != getattr(plan, key)
    ]
    changed += [f"task {task.id}" for task in old.tasks if task not in plan.tasks]
    if changed:
        raise DslintError.at(run.path, None, f"This run has a different {listed(changed)}. Choose another --out.")


def _check_command(command: str, copies: Copies) -> None:
    if not command.strip():
        raise DslintError("--agent is empty.")
    base = copies.base
    with suppress(ValueError):
        words = shlex.split(command)
        # The program, or the script that it is given.
        for word in words[:2]:
            is_path = not os.path.isabs(word) and os.path.isfile(word) and ("/" in word or word != words[0])
            if is_path and relative(join(base.folder, word), base.repository) not in copies.names:
                where = f"The agent runs in a copy of commit {base.commit[:10]}, which has no {word} in its folder."
                raise DslintError(f"{where} Give the full path: {os.path.abspath(word)}")


def _uncommitted(base: Base, tasks: TasksFile, run: RunFolder) -> list[str]:
    status = names_in(git(base.folder, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "."))
    paths = [f"{base.repository}/{line[3:]}" for line in status]
    runs = [run.path, *(parent(path) for path in paths if RunFolder(parent(path)).has_plan)]
    return [shown(path) for path in paths if path != tasks.path and not any(within(path, each) for each in runs)]
