"""A cache for each project, in the user's cache folder, where the checked repository cannot write to it.

A cache that is damaged, locked or read-only behaves as an empty one.
"""

import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache

import msgspec
lazy from platformdirs import user_cache_dir

from dslint.model.paths import absolute, parent, within
from dslint.store.files import Files, digest
from dslint.store.recording import Observations, RecordingFiles, still_hold
from dslint.store.walking import repository_root, walk, walk_inputs

_IDLE_SECONDS = 30 * 24 * 3600
_PENDING_BYTES = 8_000_000
_DIGEST_BYTES = len(digest(b""))
# The coarsest file times in use.
_CLOCK_STEP_SECONDS = 2


@cache
def _build() -> bytes:
    """Changes whenever dslint's own code or tables do, and so stands for the version of the cache's format."""
    stamps = []
    for folder, below, names in os.walk(parent(parent(__file__.replace(os.sep, "/")))):
        below[:] = sorted(set(below) - {"__pycache__"})
        for name in sorted(names):
            status = os.stat(f"{folder}/{name}")
            stamps.append((name, status.st_size, status.st_mtime_ns))
    return digest(repr(stamps).encode())


def _database_path(root: str) -> str | None:
    """None if it would be in the checked repository, where a commit could plant one that hides findings."""
    if not (chosen := os.environ.get("DSLINT_CACHE_DIR")):
        chosen = user_cache_dir("dslint", appauthor=False)
    folder = absolute(chosen)
    return (
        None if within(folder, repository_root(root) or root) else f"{folder}/{digest(os.fsencode(root)).hex()}.sqlite"
    )


def _checksum(key: str, value: bytes) -> int:
    """It covers the key too, since a damaged index may lead to another entry's row."""
    return zlib.crc32(value, zlib.crc32(os.fsencode(key)))


class Cache:
    def __init__(self, root: str | None) -> None:
        """With no root, nothing is stored."""
        self._root = root
        self._path = root and _database_path(root)
        self._connection: sqlite3.Connection | None = None
        self._pending: dict[str, tuple[bytes, int, bytes]] = {}
        self._pending_bytes = 0
        self._listed: tuple[list[str], bytes] = [], b""

    @property
    def is_on(self) -> bool:
        return bool(self._path)

    def _database(self) -> sqlite3.Connection:
        if self._connection is None:
            assert self._path
            if not os.path.exists(self._path):
                os.makedirs(parent(self._path), mode=0o700, exist_ok=True)
                _remove_idle(parent(self._path))
            self._connection = sqlite3.connect(self._path, timeout=3, check_same_thread=False)
            self._connection.executescript(
                "PRAGMA page_size=16384; PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF;"
                "CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, stamp BLOB, sum INTEGER, value BLOB);"
            )
        return self._connection

    def _give_up(self, error: Exception) -> None:
        """Goes on without the cache, and clears the way for the next run if the file is damaged."""
        path, self._path = self._path, None
        self.close()
        if not getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            for ending in ("", "-wal", "-shm"):
                with suppress(OSError):
                    os.remove(f"{path}{ending}")

    def get(self, key: str, stamp: bytes = b"") -> bytes | None:
        if not self._path:
            return None
        try:
            query = "SELECT stamp, sum, value FROM entries WHERE key = ?"
            row = self._pending.get(key) or self._database().execute(query, (os.fsencode(key),)).fetchone()
        except (sqlite3.Error, OSError, UnicodeError) as error:
            self._give_up(error)
            return None
        if row is None or row[0] != _build() + stamp or not isinstance(row[2], bytes):
            return None
        return row[2] if _checksum(key, row[2]) == row[1] else None

    def computed(self, key: str, stamp: bytes, work: Callable[[], bytes]) -> bytes:
        """The stored value, or else the work's, which is then stored."""
        if (value := self.get(key, stamp)) is None:
            self.put(key, value := work(), stamp)
        return value

    def put(self, key: str, value: bytes, stamp: bytes = b"") -> None:
        if self._path:
            self._pending[key] = (_build() + stamp, _checksum(key, value), value)
            self._pending_bytes += len(value)
            if self._pending_bytes > _PENDING_BYTES:
                self.flush()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Takes the database's lock once for many reads, which see it as it was at the first."""
        with suppress(sqlite3.Error, OSError, UnicodeError):
            if self._path:
                self._database().execute("BEGIN")
        try:
            yield
        finally:
            self._end_reading()

    def _end_reading(self) -> None:
        with suppress(sqlite3.Error):
            if self._connection is not None:
                self._connection.commit()

    def flush(self) -> None:
        rows = [(os.fsencode(key), *row) for key, row in self._pending.items()]
        self._pending, self._pending_bytes = {}, 0
        if rows and self._path:
            self._end_reading()
            try:
                with self._database() as database:
                    database.executemany("REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)
            except (sqlite3.Error, OSError, UnicodeError) as error:
                self._give_up(error)

    def close(self) -> None:
        """Saves and disconnects, as must be done before a fork. The next use connects again."""
        self.flush()
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def recall[T](self, key: str, shape: type[T], files: Files) -> tuple[T, Observations] | None:
        """What was kept under the key, if all that it was computed from is unchanged."""
        if self._root:
            files.shortcuts[self._root] = self
        for stored in filter(None, map(self.get, dict.fromkeys((_slot(key, files), key)))):
            observations, value = msgspec.msgpack.decode(stored, type=tuple[Observations, msgspec.Raw])
            if still_hold(observations, files):
                return msgspec.msgpack.decode(value, type=shape), observations
        return None

    def walk(self) -> list[str]:
        """The root's listing, reused while its folders hold the same names and its ignore rules are the same."""
        assert self._root
        with suppress(OSError):
            if stored := self.get("listing"):
                listed = os.fsdecode(stored[_DIGEST_BYTES:]).split("\0")
                if digest(walk_inputs(self._root, listed)[0]) == stored[:_DIGEST_BYTES]:
                    return listed
        settled = time.time() - _CLOCK_STEP_SECONDS
        listed = walk(self._root, honor_ignores=True)
        with suppress(OSError):
            inputs, sources = walk_inputs(self._root, listed)
            # What changed during the walk may be in the inputs and not in the listing.
            if listed and all(os.stat(source).st_mtime < settled for source in sources):
                self.put("listing", digest(inputs) + os.fsencode("\0".join(listed)))
        return listed

    def select(self, listing: list[str], pattern: str, matching: Callable[[], list[int]]) -> list[int]:
        """Which paths match a pattern, reused while the listing is the same."""
        if self._listed[0] is not listing:
            self._listed = listing, digest(os.fsencode("\0".join(listing)))
        stored = self.computed(f"select {pattern}", self._listed[1], lambda: msgspec.msgpack.encode(matching()))
        return msgspec.msgpack.decode(stored, type=list[int])

    def keep(self, key: str, value: object, observations: Observations, files: Files) -> None:
        # A file name that is not UTF-8, or a number over 64 bits, cannot be encoded. Its value is computed each time.
        with suppress(UnicodeError, OverflowError):
            self.put(_slot(key, files), msgspec.msgpack.encode((observations, value)))

    def remember[T](self, key: str, shape: type[T], files: Files, compute: Callable[[Files], T]) -> T:
        if recalled := self.recall(key, shape, files):
            return recalled[0]
        recording = RecordingFiles(files)
        value = compute(recording)
        self.keep(key, value, recording.observations, files)
        return value


def _slot(key: str, files: Files) -> str:
    """An older commit or an unsaved edit has a place of its own, or it and the disk would evict each other."""
    return f"{key} overlaid" if files.overlay else key


def _remove_idle(folder: str) -> None:
    with suppress(OSError):
        for entry in os.scandir(folder):
            is_ours = entry.name.partition(".")[2].startswith("sqlite") and entry.name.find(".") == 32
            if is_ours and entry.stat().st_mtime < time.time() - _IDLE_SECONDS:
                os.remove(entry.path)
