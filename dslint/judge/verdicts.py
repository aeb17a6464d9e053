"""The stored answers: JSON lines, only ever added to, so that an interrupted run keeps what it paid for."""

import os
import sys
from contextlib import suppress
lazy import fcntl

import msgspec

from dslint.judge.answers import Answer, Fault, Shape, decoded
from dslint.judge.prompts import PROMPT_VERSION, Request
from dslint.model.errors import DslintError
from dslint.model.paths import join, parent
from dslint.store.files import Files
from dslint.store.versions import Versioned, check_version

VERDICTS_FILE = "dslint-verdicts.jsonl"
_VERSION = 1
_MOST_BYTES = 500_000_000


class _Line(Versioned):
    model: str
    prompt: str
    rule: str
    view: str
    # A digest of the whole question: the prompt, the rule with its guide and examples, and the content.
    key: str
    answer: msgspec.Raw


class Verdicts:
    def __init__(self, root: str, files: Files) -> None:
        """What is stored is read through `files`, in which graded code is not seen."""
        self.path = join(root, VERDICTS_FILE)
        self._by_key: dict[tuple[str, str], _Line] = {}
        self._by_view: dict[tuple[str, str, str], list[_Line]] = {}
        if os.path.islink(self.path):
            raise DslintError.at(self.path, None, "The stored verdicts must not be a symbolic link.")
        content = (files.read(self.path, _MOST_BYTES) or b"").removeprefix(b"\xef\xbb\xbf")
        for number, text in enumerate(content.splitlines(), 1):
            try:
                check_version(text, _VERSION, self.path, number)
                self._keep(msgspec.json.decode(text, type=_Line))
            except (msgspec.DecodeError, UnicodeError) as error:
                # A line that a crash cut short is only an answer lost.
                is_torn = text.startswith(b"{") and not isinstance(error, msgspec.ValidationError)
                if text.strip() and not is_torn:
                    raise DslintError.at(self.path, number, "This line is not a stored verdict. Delete it.") from None

    def _keep(self, line: _Line) -> None:
        self._by_key[line.model, line.key] = line
        self._by_view.setdefault((line.model, line.rule, line.view), []).append(line)

    def models(self) -> set[str]:
        return {model for model, _ in self._by_key}

    def get(self, model: str, request: Request) -> Shape | None:
        line = self._by_key.get((model, request.key))
        answer = decoded(bytes(line.answer), request.shape) if line else None
        return None if isinstance(answer, Fault) else answer

    def earlier(self, model: str, request: Request) -> Answer | None:
        """The last answer about this rule and view, whatever its content was."""
        lines = reversed(self._by_view.get((model, request.rule, request.view), []))
        answers = (decoded(bytes(line.answer), Answer) for line in lines)
        return next((answer for answer in answers if isinstance(answer, Answer)), None)

    def add(self, model: str, request: Request, answer: Shape) -> None:
        raw = msgspec.Raw(msgspec.json.encode(answer))
        line = _Line(_VERSION, model, PROMPT_VERSION, request.rule, request.view, request.key, raw)
        self._keep(line)
        self._append(msgspec.json.encode(line) + b"\n")

    def require_writable(self) -> None:
        """For before anything is paid for."""
        if not os.access(self.path if os.path.exists(self.path) else parent(self.path), os.W_OK):
            raise DslintError.at(self.path, None, "The file cannot be written, so the answers would be lost.")

    def _append(self, data: bytes) -> None:
        """Under a lock, so that a line is never joined to one that a parallel run was killed in."""
        try:
            with open(self.path, "a+b") as file:
                if sys.platform != "win32":
                    # Some network file systems have no locks.
                    with suppress(OSError):
                        fcntl.flock(file, fcntl.LOCK_EX)
                size = file.seek(0, os.SEEK_END)
                file.seek(max(size - 1, 0))
                file.write(data if file.read(1) in (b"", b"\n") else b"\n" + data)
        except OSError as error:
            raise DslintError.at(self.path, None, f"The file cannot be written: {error.strerror}.") from None
