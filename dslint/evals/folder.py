"""A run on disk. A trial's record is written after the files that it stands for, so a kill leaves no half of one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
lazy import fcntl

import msgspec

from dslint.evals.records import FORMAT_VERSION, Override, Plan, Trial
from dslint.model.errors import DslintError
from dslint.model.paths import absolute
from dslint.store.versions import check_version
from dslint.store.writing import write_atomically
lazy from dslint.report.json import encoded

PLAN_FILE = "dslint-run.json"
TRIALS = "trials"
DIFF, MESSAGE, LOG = "diff", "message.txt", "stderr.txt"


class RunFolder:
    def __init__(self, path: str) -> None:
        self.name, self.path = os.path.normpath(path), absolute(path)
        self._plan_path = f"{self.path}/{PLAN_FILE}"

    @property
    def has_plan(self) -> bool:
        return os.path.isfile(self._plan_path)

    @cached_property
    def plan(self) -> Plan:
        if not self.has_plan:
            advice = "For diffs that were made elsewhere, run dslint eval report with --tasks."
            raise DslintError.at(self.path, None, f"This is not a run: it has no {PLAN_FILE}. {advice}")
        return _decode(self._plan_path, Plan, FORMAT_VERSION)

    def save_plan(self, plan: Plan) -> None:
        _encode(self._plan_path, plan)
        self.plan = plan

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps a second writer out. The system frees the lock when its process ends."""
        if sys.platform == "win32":
            yield
            return
        try:
            os.makedirs(self.path, exist_ok=True)
            handle = os.open(self.path, os.O_RDONLY)
        except OSError as error:
            raise DslintError.at(self.path, None, f"The folder cannot be made: {error.strerror}.") from None
        try:
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise DslintError.at(self.path, None, "Another dslint is writing to this run.") from None
            yield
        finally:
            os.close(handle)

    def trial(self, task: str, name: str) -> Trial:
        """The stored trial, or a new one."""
        trial = Trial(task, name)
        record, override = self._file(trial, "trial.json"), self._file(trial, "override.json")
        if os.path.isfile(record):
            trial = msgspec.structs.replace(_decode(record, Trial), task=task, name=name)
        trial.override = _decode(override, Override) if os.path.isfile(override) else None
        return trial

    def finished(self, task: str) -> list[Trial]:
        names = (path.parent.name for path in Path(self.path, TRIALS, task).glob("*/trial.json"))
        trials = (self.trial(task, name) for name in sorted(names, key=lambda name: (len(name), name)))
        return [trial for trial in trials if trial.done and trial.rounds]

    def all_finished(self) -> list[Trial]:
        return [trial for task in self.plan.tasks for trial in self.finished(task.id)]

    def save(self, trial: Trial) -> None:
        record = {"task": trial.task, "name": trial.name, "rounds": trial.rounds, "done": trial.done}
        _encode(self._file(trial, "trial.json"), record)

    def save_override(self, trial: Trial, override: Override) -> None:
        """It has a file of its own, which no scoring writes to."""
        _encode(self._file(trial, "override.json"), override)

    def keep(self, trial: Trial, number: int, kind: str, data: bytes) -> None:
        write_atomically(self._file(trial, f"round-{number}.{kind}"), data)

    def kept(self, trial: Trial, kind: str, number: int | None = None) -> bytes:
        """A file of this round, or of the last."""
        return read_bytes(self._file(trial, f"round-{number or len(trial.rounds)}.{kind}"))

    def text(self, trial: Trial, kind: str, number: int | None = None) -> str:
        return self.kept(trial, kind, number).decode(errors="replace")

    def _file(self, trial: Trial, name: str) -> str:
        return f"{self.path}/{TRIALS}/{trial.task}/{trial.name}/{name}"


def read_bytes(path: str) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise DslintError.at(path, None, f"The file cannot be read: {error.strerror}.") from None


def _decode[T](path: str, shape: type[T], version: int | None = None) -> T:
    data = read_bytes(path)
    try:
        if version is not None:
            check_version(data, version, path, None)
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise DslintError.at(path, None, f"The file is damaged: {error}.") from None


def _encode(path: str, value: object) -> None:
    write_atomically(path, encoded(msgspec.to_builtins(value)).encode())
