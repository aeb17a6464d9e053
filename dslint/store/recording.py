"""Notes what a computation asked of the disk, so that its result can be reused for as long as the answers hold."""

import json
from operator import eq
from typing import Any

from dslint.model.languages import MAX_FILE_BYTES
from dslint.store.files import Files, digest

# From a question (a method of Files and its arguments, as JSON) to a digest of its answer.
type Observations = dict[str, bytes]


def _digest_of(answer: Any) -> bytes:
    if isinstance(answer, bool):
        return b"yes" if answer else b"no"
    return digest(answer if isinstance(answer, bytes) else json.dumps(answer).encode() + b"\0")


def still_hold(observations: Observations, files: Files) -> bool:
    questions = json.loads(f"[{','.join(observations)}]")
    answers = (_digest_of(getattr(files, method)(*arguments)) for method, *arguments in questions)
    return all(map(eq, answers, observations.values(), strict=True))


def record(observations: Observations, question: str, answer: bytes) -> None:
    """A file that changed during the run gave two answers, and what was made from both must never hold."""
    if observations.setdefault(question, answer) != answer:
        observations[question] = b""


class RecordingFiles(Files):
    """What was looked for and missing is recorded too."""

    def __init__(self, files: Files) -> None:
        super().__init__(files.overlay, files.hidden)
        self.observations: Observations = {}
        self._files = files

    def _note[T](self, answer: T, *question: object) -> T:
        record(self.observations, json.dumps(question), _digest_of(answer))
        return answer

    def read(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes | None:
        return self._note(self._files.read(path, limit), "read", path, limit)

    def is_file(self, path: str) -> bool:
        return self._note(self._files.is_file(path), "is_file", path)

    def is_folder(self, path: str) -> bool:
        return self._note(self._files.is_folder(path), "is_folder", path)

    def real(self, path: str) -> str:
        return self._note(self._files.real(path), "real", path)

    def names(self, folder: str) -> list[str]:
        return self._note(self._files.names(folder), "names", folder)

    def listing(self, root: str) -> list[str]:
        return self._note(self._files.listing(root), "listing", root)

    def select(self, root: str, pattern: str) -> list[str]:
        return self._note(self._files.select(root, pattern), "select", root, pattern)

    def everything(self, folder: str) -> list[str]:
        return self._note(self._files.everything(folder), "everything", folder)

    def search(self, root: str, pattern: str, content: str) -> list[str]:
        return self._note(self._files.search(root, pattern, content), "search", root, pattern, content)
