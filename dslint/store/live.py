"""The disk as a long-lived process sees it: answers are remembered, and can be asked again to find a change."""

import os
import re
import time
from collections.abc import Callable
from copy import copy
from typing import Any, Self

from dslint.model.languages import MAX_FILE_BYTES
from dslint.model.paths import within
from dslint.store.files import Files, digest
from dslint.store.walking import walk, walk_inputs

# A file written this recently may be written again with no change in its times.
_CLOCK_STEP_SECONDS = 2

_Stamp = tuple[int, ...] | None


def _stamp(path: str) -> _Stamp:
    """None if the file's status proves nothing about its content."""
    try:
        status = os.stat(path)
    except OSError, ValueError:
        return None
    if status.st_ctime > time.time() - _CLOCK_STEP_SECONDS:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _walk(root: str) -> list[str]:
    """A draft's folder may not have been made yet."""
    return walk(root, honor_ignores=True) if os.path.isdir(root) else []


class LiveFiles(Files):
    """The texts in `drafts` may change while this view lives, but not which files they are."""

    def __init__(self, drafts: dict[str, bytes]) -> None:
        super().__init__(drafts)
        self._reads: dict[tuple[str, int], tuple[_Stamp, bytes | None]] = {}
        self._answers: dict[tuple[Callable[[Files, str], Any], str], Any] = {}
        self._walks: dict[str, tuple[bytes | None, list[str]]] = {}
        self._searches: dict[tuple[str, str, str], tuple[list[str], list[str]]] = {}
        # What was asked of this view that an edit can change, with the answers.
        self._about_drafts: dict[tuple[str, ...], object] = {}

    def apart(self) -> Self:
        """The same view, for work that is done again after each edit, so that `drafts_changed` overlooks it."""
        view = copy(self)
        view._about_drafts = {}
        return view

    def drafts_changed(self) -> bool:
        """Whether an edit has changed any answer that this view gave."""
        asked = list(self._about_drafts.items())
        return any(getattr(self, method)(*arguments) != answer for (method, *arguments), answer in asked)

    def disk_changed(self) -> bool:
        """Whether the disk would now give another answer to anything that was asked of it."""
        now = Files(self.overlay)
        return (
            any(question(now, path) != answer for (question, path), answer in self._answers.items())
            or any(self._file_changed(now, *key) for key in self._reads)
            or any(map(self._listing_changed, self._walks))
        )

    def _file_changed(self, now: Files, path: str, limit: int) -> bool:
        (then, content), stamp = self._reads[path, limit], _stamp(path)
        if stamp is not None and stamp == then:
            return False
        data = now.read(path, limit)
        if content != (None if data is None else digest(data)):
            return True
        self._reads[path, limit] = stamp, content
        return False

    def _listing_changed(self, root: str) -> bool:
        then, listed = self._walks[root]
        try:
            inputs = digest(walk_inputs(root, listed)[0])
        except OSError:
            return bool(listed) or os.path.isdir(root)
        if inputs != then and _walk(root) != listed:
            return True
        self._walks[root] = inputs, listed
        return False

    def read_or_raise(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes:
        if path in self.overlay:
            self._about_drafts.setdefault(("read", path), self.overlay[path])
        if path in self.overlay or (path, limit) in self._reads:
            return super().read_or_raise(path, limit)
        stamp = _stamp(path)
        self._reads[path, limit] = stamp, None
        data = super().read_or_raise(path, limit)
        self._reads[path, limit] = stamp, digest(data)
        return data

    def _answer(self, question: Callable[[Files, str], Any], path: str) -> Any:
        if (question, path) not in self._answers:
            self._answers[question, path] = question(self, path)
        return self._answers[question, path]

    def is_file(self, path: str) -> bool:
        return bool(self._answer(Files.is_file, path))

    def is_folder(self, path: str) -> bool:
        return bool(self._answer(Files.is_folder, path))

    def real(self, path: str) -> str:
        return str(self._answer(Files.real, path))

    def names(self, folder: str) -> list[str]:
        return list(self._answer(Files.names, folder))

    def listing(self, root: str) -> list[str]:
        """A git-ignored file stays out of it when it is opened."""
        if root not in self._listings:
            listed = _walk(root)
            self._walks[root] = None, listed
            unwritten = (path for path in self.overlay if within(path, root) and not os.path.lexists(path))
            self._listings[root] = sorted({*listed, *unwritten})
        return self._listings[root]

    def search(self, root: str, pattern: str, content: str) -> list[str]:
        key, search = (root, pattern, content), re.compile(content.encode()).search
        if key not in self._searches:
            selected = self.select(root, pattern)
            on_disk = [path for path in selected if path not in self.overlay and search(self.read(path) or b"")]
            self._searches[key] = on_disk, [path for path in selected if path in self.overlay]
        on_disk, drafts = self._searches[key]
        found = sorted([*on_disk, *(path for path in drafts if search(self.overlay[path] or b""))])
        self._about_drafts.setdefault(("search", *key), found)
        return list(found)
