"""Scores stored trials again, and takes in diffs that were made elsewhere. No agent is run."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from dslint.engine.options import Options, Progress
from dslint.evals.base import Base, GitError, commit_of
from dslint.evals.folder import DIFF, MESSAGE, TRIALS, RunFolder, read_bytes
from dslint.evals.grading import Grader
from dslint.evals.records import Plan, Round, Trial
from dslint.evals.starting import new_base
from dslint.evals.summary import Summary
from dslint.evals.tasks import Task, TasksFile
from dslint.model.errors import DslintError
from dslint.model.paths import absolute, join, relative
from dslint.model.words import did_you_mean
from dslint.store.files import Files, repository_root

_DIFFS, _MESSAGES = (".diff", ".patch"), (".md", ".txt")


@contextmanager
def _scratch() -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="dslint-") as folder:
        yield absolute(folder)


def _repository_of(run: RunFolder) -> str:
    """The current repository if it has the run's commit, since a run may have been moved. Or else the run's own."""
    for folder in (absolute("."), absolute(join(run.path, run.plan.repository))):
        with suppress(DslintError):
            if (repository := repository_root(folder)) and commit_of(repository, run.plan.commit):
                return repository
    raise DslintError.at(run.path, None, f"Rescoring needs a checkout that has commit {run.plan.commit}. Run it there.")


@contextmanager
def grader_for(run: RunFolder, options: Options, under: str | None) -> Iterator[Grader]:
    repository = _repository_of(run)
    with _scratch() as scratch:
        base = Base(repository, run.plan.project, run.plan.commit, scratch)
        yield Grader(base, options, run.path, under and commit_of(repository, under))


def rescore_stored(
    run: RunFolder, tasks_path: str | None, ref: str | None, under: str | None, options: Options, progress: Progress
) -> None:
    """`ref` is where diffs from elsewhere start, and `under` the commit whose system and settings apply."""
    with run.locked():
        if tasks_path and not (run.has_plan and run.plan.agent):
            trials = _take_in(run, TasksFile(tasks_path), ref, options)
        else:
            trials = run.all_finished()
            if tasks_path:
                _retask(run, TasksFile(tasks_path), options)
        for done, trial in enumerate(_rescored(run, trials, run.plan.tasks, options, under), 1):
            run.save(trial)
            progress(done, len(trials))


def rescore_both(a: Summary, b: Summary, under: str | None, options: Options, progress: Progress) -> None:
    """In memory, by B's commit unless another is named. Where a task has the same prompt, B's trap applies too."""
    under, newer = under or b.run.plan.commit, {(task.id, task.prompt): task for task in b.run.plan.tasks}
    a.results = [
        result._replace(task=newer.get((result.task.id, result.task.prompt), result.task)) for result in a.results
    ]
    runs = (_rescored(each.run, each.trials, [r.task for r in each.results], options, under) for each in (a, b))
    for done, _ in enumerate(chain.from_iterable(runs), 1):
        progress(done, len(a.trials) + len(b.trials))


def _rescored(
    run: RunFolder, trials: list[Trial], tasks: Iterable[Task], options: Options, under: str | None
) -> Iterator[Trial]:
    by_id = {task.id: task for task in tasks}
    with grader_for(run, options, under) as grader:
        for trial in trials:
            for number, attempt in enumerate(trial.rounds, 1):
                diff, message = run.kept(trial, DIFF, number), run.text(trial, MESSAGE, number)
                try:
                    attempt.grade = grader.grade(by_id[trial.task], attempt, diff, message)
                except GitError as error:
                    raise DslintError.at(f"{run.path}/{TRIALS}/{trial.task}/{trial.name}", None, str(error)) from None
            yield trial


def _retask(run: RunFolder, tasks: TasksFile, options: Options) -> None:
    """Takes new traps, patterns and references for a run's tasks. The prompts are history."""
    new = {task.id: task for task in tasks.tasks}
    for old in run.plan.tasks:
        if old.id not in new or new[old.id].prompt != old.prompt:
            raise DslintError.at(tasks.path, None, f"The run's task {old.id} is missing here, or has another prompt.")
    with _scratch() as scratch:
        new_base(tasks, run.plan.commit, scratch, options)
    run.save_plan(replace(run.plan, tasks=tuple(new[old.id] for old in run.plan.tasks)))


def _take_in(run: RunFolder, tasks: TasksFile, ref: str | None, options: Options) -> list[Trial]:
    """Makes a run of `TASK/NAME.diff` or `TASK.diff` files, each with its message beside it. They stay as they are."""
    prompts = {task.id: task.prompt for task in tasks.tasks}
    found = _foreign_files(Path(run.path), prompts)
    with _scratch() as scratch:
        base = new_base(tasks, ref or (run.plan.commit if run.has_plan else "HEAD"), scratch, options)
        diffs = {key: _normalized(files.get(DIFF), base) for key, files in found.items()}
    messages = {key: Files().text(files[MESSAGE]) if MESSAGE in files else "" for key, files in found.items()}
    where = relative(base.repository, run.path)
    run.save_plan(Plan(agent=None, commit=base.commit, repository=where, project=base.project, tasks=(*tasks.tasks,)))
    for gone in run.all_finished():
        if (gone.task, gone.name) not in found:
            run.save(replace(gone, done=False))
    trials = []
    for task, name in found:
        trials.append(trial := Trial(task, name, [Round(prompt=prompts[task])], done=True))
        run.keep(trial, 1, DIFF, diffs[task, name])
        run.keep(trial, 1, MESSAGE, messages[task, name].encode())
    return trials


def _foreign_files(folder: Path, ids: dict[str, str]) -> dict[tuple[str, str], dict[str, str]]:
    found: dict[tuple[str, str], dict[str, str]] = {}
    for path in sorted((*folder.glob("*.*"), *folder.glob("*/*.*"))):
        kind = DIFF if path.suffix.lower() in _DIFFS else MESSAGE if path.suffix.lower() in _MESSAGES else None
        if kind is None or path.name.startswith(".") or not path.is_file():
            continue
        task, name = (path.stem, "1") if path.parent == folder else (path.parent.name, path.stem)
        if task in ids:
            if found.setdefault((task, name), {}).setdefault(kind, str(path)) != str(path):
                raise DslintError.at(str(path), None, f"Trial {name} of {task} has another such file. Remove one.")
        elif kind == DIFF:
            raise DslintError.at(str(path), None, f"There is no task {task}.{did_you_mean(task, ids)}")
    if not found:
        raise DslintError.at(str(folder), None, "There is no diff here. Save each as TASK/1.diff, TASK/2.diff...")
    return found


def _normalized(path: str | None, base: Base) -> bytes:
    """The diff as a run stores it, with paths from the repository's root."""
    diff = read_bytes(path) if path else b""
    if diff.count(b"\n") == diff.count(b"\r\n"):
        diff = diff.replace(b"\r\n", b"\n")
    from_root = base.project == "." or re.search(
        rb'(?m)^(?:---|\+\+\+) "?\w/' + re.escape(f"{base.project}/".encode()), diff
    )
    try:
        options = ("--ignore-whitespace", *(() if from_root else (f"--directory={base.project}",)))
        return base.diff(
            base.commit, base.applied(diff.removeprefix(b"\xef\xbb\xbf").removesuffix(b"\n") + b"\n", *options)
        )
    except GitError as error:
        raise DslintError.at(path or "", None, f"It is not a diff from commit {base.commit[:10]}. {error}") from None
