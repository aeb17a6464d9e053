"""The disk as one run sees it."""

import os
import re
import stat
from bisect import bisect_left
from collections.abc import Mapping
from hashlib import blake2b

import rignore

from dslint.model.errors import DslintError
from dslint.model.languages import MAX_FILE_BYTES
from dslint.model.paths import absolute, parent, shown, upwards, within
from dslint.model.spans import line_at

# Text that stands in for what is on disk: unsaved edits, or an older commit. None is a file that is absent.
Overlay = Mapping[str, bytes | None]

_NEVER_LISTED = ["!node_modules", "!__pycache__", "!.git"]
_MAX_TEXT_BYTES = 20_000_000


def digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).digest()


class Files:
    """Each method is a question whose answer the cache can check again later."""

    def __init__(self, overlay: Overlay | None = None, hidden: str | None = None) -> None:
        self.overlay: Overlay = overlay or {}
        self.hidden = hidden
        self._overlay_folders = {parent(path) for path, data in self.overlay.items() if data is not None}
        self._listings: dict[str, list[str]] = {}

    def _is_hidden(self, path: str) -> bool:
        return self.hidden is not None and within(path, self.hidden)

    def read(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes | None:
        """The bytes, cut one past the limit. None if the file is missing or cannot be read."""
        try:
            return self.read_or_raise(path, limit)
        except (OSError, ValueError):
            return None

    def read_or_raise(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes:
        if path in self.overlay or self._is_hidden(path):
            data = None if self._is_hidden(path) else self.overlay[path]
            if data is None:
                raise FileNotFoundError(2, "No such file or directory")
            return data
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise OSError(22, "Not a regular file")
        with open(path, "rb", buffering=0) as file:
            return file.read() if status.st_size <= limit else file.read(limit + 1)

    def text(self, path: str) -> str:
        """A file that a person wrote, such as settings or a doc. One that cannot be read stops the run."""
        data = self.read(path, _MAX_TEXT_BYTES)
        if data is None:
            raise DslintError.at(path, None, "The file cannot be read.")
        if len(data) > _MAX_TEXT_BYTES:
            raise DslintError.at(path, None, f"The file is over {_MAX_TEXT_BYTES // 10**6} MB, the most that is read.")
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise DslintError.at(path, line_at(data, error.start), "The file is not UTF-8. Save it as UTF-8.") from None

    def is_file(self, path: str) -> bool:
        if self._is_hidden(path):
            return False
        return self.overlay[path] is not None if path in self.overlay else os.path.isfile(path)

    def is_folder(self, path: str) -> bool:
        return os.path.isdir(path) or any(within(folder, path) for folder in self._overlay_folders)

    def real(self, path: str) -> str:
        return absolute(path)

    def names(self, folder: str) -> list[str]:
        try:
            return sorted(os.listdir(folder))
        except OSError:
            return []

    def listing(self, root: str) -> list[str]:
        """All that is under the root, folders too, less hidden and git-ignored files."""
        if root not in self._listings:
            above = next((each for each in self._listings if within(root, each) and self.is_listed(root, each)), None)
            found = (
                {p for p in self._listings[above] if within(p, root)} if above else set(walk(root, honor_ignores=True))
            )
            found.update(path for path in self.overlay if within(path, root))
            kept = (path for path in found if self.overlay.get(path, b"") is not None and not self._is_hidden(path))
            self._listings[root] = sorted(kept)
        return self._listings[root]

    def select(self, root: str, pattern: str) -> list[str]:
        """The listed files whose path from the root, with a slash before it, matches."""
        search = re.compile(pattern, re.IGNORECASE).search
        start = len(root.rstrip("/"))
        return [path for path in self.listing(root) if search(path[start:])]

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


def walk(root: str, honor_ignores: bool) -> list[str]:
    """Symbolic links are listed, and never followed."""
    in_repository = repository_root(root) is not None
    walker = rignore.walk(
        root,  # type: ignore[arg-type]
        ignore_hidden=honor_ignores,
        read_ignore_files=False,
        read_parents_ignores=honor_ignores and in_repository,
        read_git_ignore=honor_ignores,
        read_global_git_ignore=False,
        read_git_exclude=honor_ignores,
        require_git=in_repository,
        overrides=_NEVER_LISTED,
    )
    found = []
    while True:
        try:
            found.append(next(walker).as_posix())  # type: ignore[union-attr]
        except StopIteration:
            return found
        except OSError as error:
            raise DslintError(f"{shown(root)} cannot be listed: {error}") from None


def repository_root(folder: str) -> str | None:
    return next((above for above in upwards(folder) if os.path.lexists(f"{above}/.git")), None)
