"""Answers that are worked out from files on demand, and kept for as long as those files are unchanged."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import msgspec

from dslint.store.cache import Cache
from dslint.store.files import Files
from dslint.store.recording import Observations, RecordingFiles, record

# New answers, and what was read to find them.
type News = tuple[dict[str, bytes], Observations]


class Answers:
    def __init__(self, key: str, cache: Cache, files: Files) -> None:
        """The work must read through `self.files`."""
        self.files = RecordingFiles(files)
        self._key, self._cache, self._disk = key, cache, files
        self._decoded: dict[object, Any] = {}
        self._new: dict[str, bytes] = {}
        self._is_changed = False

    @cached_property
    def _stored(self) -> News:
        return self._cache.recall(self._key, dict[str, bytes], self._disk) or ({}, {})

    def ask[T](self, question: tuple[object, ...], shape: type[T], work: Callable[[], T]) -> T:
        if question not in self._decoded:
            key = msgspec.json.encode(question).decode()
            if (stored := self._stored[0].get(key)) is not None:
                self._decoded[question] = msgspec.msgpack.decode(stored, type=shape)
            else:
                self._decoded[question] = work()
                self._new[key] = msgspec.msgpack.encode(self._decoded[question])
        answer: T = self._decoded[question]
        return answer

    def take_news(self) -> News:
        """What was worked out since the last call, for the process that saves it."""
        news = self._new, self.files.observations
        if self._new:
            self._new, self.files.observations = {}, {}
        return news if news[0] else ({}, {})

    def add(self, news: News) -> None:
        if news[0]:
            self._stored[0].update(news[0])
            for question, answer in news[1].items():
                record(self._stored[1], question, answer)
            self._is_changed = True

    def save(self) -> None:
        self.add(self.take_news())
        if self._is_changed:
            self._cache.keep(self._key, *self._stored, self._disk)
            self._is_changed = False
