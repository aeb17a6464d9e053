"""Files with their facts, read on demand and cached by content."""

from collections import OrderedDict
from typing import Any

import msgspec

from dslint.extract import extract
from dslint.model.facts import FileFacts, Links, Problem
from dslint.model.frameworks import is_python_ui
from dslint.model.languages import PYTHON, READ
from dslint.model.paths import parent, suffix
from dslint.resolve.specifiers import Resolver
from dslint.store.cache import Cache
from dslint.store.files import Files, digest

_DECODER = msgspec.msgpack.Decoder(FileFacts)
# Decoded facts take about ten times the memory of their source.
_KEPT_SOURCE_BYTES = 12_000_000


class Module:
    __slots__ = ("data", "facts", "folder", "memo", "path")

    def __init__(self, path: str, data: bytes, facts: FileFacts) -> None:
        self.path, self.data, self.facts = path, data, facts
        self.folder = parent(path)
        # What linking worked out about this file. It goes when the module does.
        self.memo: dict[object, Any] = {}


class Modules:
    def __init__(self, files: Files, cache: Cache, home: str) -> None:
        self.files = files
        self.resolver = Resolver(files, home)
        self._cache = cache
        self._kept: OrderedDict[str, Module] = OrderedDict()
        self._kept_bytes = 0

    def get(self, path: str) -> Module:
        if path in self._kept:
            self._kept.move_to_end(path)
            return self._kept[path]
        module = self._kept[path] = self._load(path)
        self._kept_bytes += len(module.data)
        while self._kept_bytes > _KEPT_SOURCE_BYTES:
            oldest = self._kept.popitem(last=False)[1]
            oldest.memo.clear()
            self._kept_bytes -= len(oldest.data)
        return module

    def is_kept(self, module: Module) -> bool:
        return self._kept.get(module.path) is module

    def links(self, path: str) -> Links:
        return self.get(path).facts.links

    def _load(self, path: str) -> Module:
        data = self.files.read(path)
        if data is None:
            return Module(path, b"", FileFacts.unread(Problem(f"The file cannot be read: {self._obstacle(path)}.")))
        if suffix(path) not in READ or (suffix(path) == PYTHON and not is_python_ui(data)):
            return Module(path, data, FileFacts(Links(complete=False)))
        stamp = digest(data)
        if (stored := self._cache.get(path, stamp)) is not None:
            return Module(path, data, _DECODER.decode(stored))
        facts = extract(data, suffix(path))
        self._cache.put(path, msgspec.msgpack.encode(facts), stamp)
        return Module(path, data, facts)

    def _obstacle(self, path: str) -> str:
        try:
            self.files.read_or_raise(path)
        except OSError as error:
            return (error.strerror or str(error)).lower()
        return "it changed during the run"
