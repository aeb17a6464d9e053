"""Reads a tasks file, and says where it is wrong."""

import re
from collections.abc import Collection

import regex

from dslint.model.errors import DslintError
from dslint.model.paths import absolute
from dslint.model.settings import Table
from dslint.model.words import did_you_mean
from dslint.store.files import Files
from dslint.system.settings import TomlFile
from dslint.system.written.patterns import pattern_problem

# An id is also a folder's name.
_ID = re.compile(r"\w[\w.-]{0,79}")
_HEADER = re.compile(r"""^[ \t]*\[\[[ \t]*["']?task["']?[ \t]*\]\]""", re.MULTILINE)


class Task(Table, frozen=True, omit_defaults=True):
    id: str
    prompt: str
    # What a good answer looks like. The agent never sees it.
    reference: str | None = None
    # The id of the rule that the prompt tempts the agent to break.
    trap: str | None = None
    # A regular expression that finds a warning in the final message.
    warns: str | None = None


class _Tables(Table, frozen=True):
    task: tuple[dict[str, object], ...] = ()


class TasksFile:
    def __init__(self, path: str) -> None:
        self.path = absolute(path)
        self._file = TomlFile(self.path, Files().text(self.path))
        self.tasks: list[Task] = []
        for index, table in enumerate(self._file.convert(self._file.table, _Tables).task):
            self.tasks.append(self._valid(self._from(index).convert(table, Task), self._from(index)))
        if not self.tasks:
            raise DslintError.at(self.path, 1, "There is no task. Each is a [[task]] table with an id and a prompt.")

    def check_traps(self, rules: Collection[str]) -> None:
        for index, task in enumerate(self.tasks):
            if task.trap is not None and task.trap not in rules:
                raise self._from(index).error(f"There is no rule {task.trap}.{did_you_mean(task.trap, rules)}", "trap")

    def _from(self, index: int) -> _Part:
        starts = [match.start() for match in _HEADER.finditer(self._file.text)]
        return _Part(self._file, starts[index] if index < len(starts) else 0)

    def _valid(self, task: Task, part: TomlFile) -> Task:
        if not _ID.fullmatch(task.id):
            raise part.error("An id is up to 80 letters, digits, dots, hyphens and underscores.", "id")
        if any(other.id.casefold() == task.id.casefold() for other in self.tasks):
            raise part.error(f"The id {task.id} is taken by an earlier task.", "id")
        if not task.prompt.strip():
            raise part.error("The prompt is empty.", "prompt")
        if task.warns is not None:
            if task.trap is None:
                raise part.error("warns is only for a task with a trap.", "warns")
            if "\b" in task.warns:
                raise part.error(r"In double quotes \b is a backspace. Put the pattern in single quotes.", "warns")
            if problem := pattern_problem(task.warns):
                raise part.error(f"warns {problem}", "warns")
            if regex.search(task.warns, ""):
                raise part.error("warns matches an empty message, so silence would pass for a warning.", "warns")
        return task


class _Part(TomlFile):
    """One task's table, since every task has the same keys."""

    def __init__(self, whole: TomlFile, start: int) -> None:
        self.path, self.text, self._start = whole.path, whole.text, start

    def offset(self, *trail: str) -> int:
        key = trail and re.compile(rf"""^[ \t]*["']?{re.escape(trail[-1])}["']?[ \t]*=""", re.MULTILINE)
        found = key and key.search(self.text, self._start)
        return found.start() if found else self._start
