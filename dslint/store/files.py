"""The disk as one run sees it."""

import os
import re
import stat
from bisect import bisect_left
from collections.abc import Callable, Mapping
from hashlib import blake2b
from itertools import pairwise
from typing import Protocol

from dslint.model.errors import DslintError
from dslint.model.languages import MAX_FILE_BYTES
from dslint.model.paths import absolute, basename, parent, upwards, within
from dslint.model.spans import line_at
from dslint.store.walking import repository_root as repository_root
from dslint.store.walking import walk

# Text that stands in for what is on disk: unsaved edits, or an older commit. None is a file that is absent.
type Overlay = Mapping[str, bytes | None]

_READ_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
MAX_TEXT_BYTES = 20_000_000


def digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).digest()


def _names_on_disk(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


class Shortcuts(Protocol):
    """The quicker answers that a root's cache offers."""

    def walk(self) -> list[str]: ...

    def select(self, listing: list[str], pattern: str, matching: Callable[[], list[int]]) -> list[int]: ...


class Files:
    """Each method is a question whose answer the cache can check again later."""

    def __init__(self, overlay: Overlay | None = None, hidden: str | None = None) -> None:
        self.overlay: Overlay = overlay or {}
        self.hidden = hidden
        # The names that the overlay puts in each folder, and the folders that it takes something out of.
        self._overlaid: dict[str, set[str]] = {}
        self._thinned: set[str] = set()
        for path, data in self.overlay.items():
            for below, folder in pairwise(upwards(path)):
                if data is None:
                    self._thinned.add(folder)
                else:
                    self._overlaid.setdefault(folder, set()).add(basename(below))
        self._real_folders: dict[str, str] = {}
        self._listings: dict[str, list[str]] = {}
        self.shortcuts: dict[str, Shortcuts] = {}

    def _is_hidden(self, path: str) -> bool:
        return self.hidden is not None and within(path, self.hidden)

    def read(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes | None:
        """The bytes, cut one past the limit. None if the file is missing or cannot be read."""
        try:
            return self.read_or_raise(path, limit)
        except OSError, ValueError:
            return None

    def read_or_raise(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes:
        if path in self.overlay or self._is_hidden(path):
            data = None if self._is_hidden(path) else self.overlay[path]
            if data is None:
                raise FileNotFoundError(2, "No such file or directory")
            return data
        # This takes half the system calls of open(), and does not wait at a named pipe.
        descriptor = os.open(path, _READ_FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise OSError(22, "Not a regular file")
            return os.read(descriptor, min(status.st_size, limit) + 1)
        finally:
            os.close(descriptor)

    def text(self, path: str) -> str:
        """A file that a person wrote, such as settings or a doc. One that cannot be read stops the run."""
        data = self.read(path, MAX_TEXT_BYTES)
        if data is None:
            raise DslintError.at(path, None, "The file cannot be read.")
        if len(data) > MAX_TEXT_BYTES:
            raise DslintError.at(path, None, f"The file is over {MAX_TEXT_BYTES // 10**6} MB, the most that is read.")
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise DslintError.at(path, line_at(data, error.start), "The file is not UTF-8. Save it as UTF-8.") from None

    def is_file(self, path: str) -> bool:
        if self._is_hidden(path):
            return False
        return self.overlay[path] is not None if path in self.overlay else os.path.isfile(path)

    def is_folder(self, path: str) -> bool:
        return path in self._overlaid or (os.path.isdir(path) and not self._is_absent(path))

    def _is_absent(self, path: str) -> bool:
        """True for a file that the overlay removes, and for a folder in which it leaves nothing."""
        if path in self._thinned and path not in self._overlaid:
            return all(self._is_absent(f"{path}/{name}") for name in _names_on_disk(path))
        return self.overlay.get(path, b"") is None

    def real(self, path: str) -> str:
        folder, name = parent(path), basename(path)
        if not folder or name in ("", ".", "..") or os.path.islink(path):
            return absolute(path)
        if folder not in self._real_folders:
            self._real_folders[folder] = absolute(folder).rstrip("/")
        return f"{self._real_folders[folder]}/{name}"

    def names(self, folder: str) -> list[str]:
        names = {*_names_on_disk(folder), *self._overlaid.get(folder, ())}
        return sorted(name for name in names if folder not in self._thinned or not self._is_absent(f"{folder}/{name}"))

    def listing(self, root: str) -> list[str]:
        """All that is under the root, folders too, less hidden and git-ignored files."""
        if root not in self._listings:
            above = next((each for each in self._listings if within(root, each) and self.is_listed(root, each)), None)
            if above:
                found = [path for path in self._listings[above] if within(path, root)]
            else:
                found = self.shortcuts[root].walk() if root in self.shortcuts else walk(root, honor_ignores=True)
            if self.overlay or self.hidden:
                paths = {*found, *(path for path in self.overlay if within(path, root))}
                found = sorted(p for p in paths if not self._is_absent(p) and not self._is_hidden(p))
            self._listings[root] = found
        return self._listings[root]

    def select(self, root: str, pattern: str) -> list[str]:
        """The listed files whose path from the root, with a slash before it, matches."""
        listing, start = self.listing(root), len(root.rstrip("/"))

        def matching() -> list[int]:
            search = re.compile(pattern, re.IGNORECASE).search
            return [index for index, path in enumerate(listing) if search(path[start:])]

        shortcuts = self.shortcuts.get(root)
        return [listing[index] for index in (shortcuts.select(listing, pattern, matching) if shortcuts else matching())]

    def everything(self, folder: str) -> list[str]:
        """All that is under a folder, whatever ignore files say."""
        found = {*walk(folder, honor_ignores=False), *(path for path in self.overlay if within(path, folder))}
        return sorted(path for path in found if self.is_file(path) or os.path.islink(path))

    def search(self, root: str, pattern: str, content: str) -> list[str]:
        """The selected files that hold a match of `content`."""
        search = re.compile(content.encode()).search
        return [path for path in Files.select(self, root, pattern) if search(Files.read(self, path) or b"")]

    def is_listed(self, path: str, root: str) -> bool:
        listing = self.listing(root)
        index = bisect_left(listing, path)
        return listing[index : index + 1] == [path]
