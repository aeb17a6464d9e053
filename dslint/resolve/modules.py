"""Files with their facts, read on demand and cached by content."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from typing import Any

import msgspec

from dslint.extract import extract
from dslint.extract.plain import is_plain, may_be_plain
from dslint.model.expressions import Block, Sheet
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
_KEPT_DATA_BYTES = 24_000_000


class Module:
    __slots__ = ("data", "facts", "folder", "memo", "path")

    def __init__(self, path: str, data: bytes, facts: FileFacts) -> None:
        self.path, self.data, self.facts = path, data, facts
        self.folder = parent(path)
        # What linking worked out about this file. It goes when the module does.
        self.memo: dict[Hashable, Any] = {}

    def remember[Result](self, key: Hashable, work: Callable[[Module], Result]) -> Result:
        if key not in self.memo:
            self.memo[key] = work(self)
        found: Result = self.memo[key]
        return found


class Modules:
    def __init__(self, files: Files, cache: Cache, home: str) -> None:
        self.files, self.home = files, home
        self.resolver = Resolver(files, home, cache)
        self._cache = cache
        self._kept: OrderedDict[str, Module] = OrderedDict()
        self._data: dict[str, bytes] = {}
        self._kept_bytes = self._data_bytes = 0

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

    def get_unless_plain(self, path: str) -> Module | None:
        """None for a sound script with no markup and no styles. Its facts are not worked out until it is imported."""
        data = None if path in self._kept and not self._kept[path].facts.problem else self.data(path)
        if (
            data is not None
            and may_be_plain(data, ending := suffix(path))
            and self._cache.computed(f"plain {path}", digest(data), lambda: b"yes" * is_plain(data, ending))
        ):
            return None
        return self.get(path)

    def data(self, path: str) -> bytes | None:
        """A file's bytes. Passes over the whole project come back for them, so the first ones read are kept."""
        data = self._data.get(path)
        if data is None and (data := self.files.read(path)) and self._data_bytes < _KEPT_DATA_BYTES:
            self._data[path] = data
            self._data_bytes += len(data)
        return data

    def is_kept(self, module: Module) -> bool:
        return self._kept.get(module.path) is module

    def links(self, path: str) -> Links:
        return self.get(path).facts.links

    def _load(self, path: str) -> Module:
        data = self.data(path)
        if data is None:
            return Module(path, b"", FileFacts.unread(Problem(f"The file cannot be read: {self._obstacle(path)}.")))
        if suffix(path) not in READ or (suffix(path) == PYTHON and not is_python_ui(data)):
            return Module(path, data, FileFacts(Links(complete=False)))
        stored = self._cache.computed(path, digest(data), lambda: msgspec.msgpack.encode(extract(data, suffix(path))))
        # Fresh facts share nodes that stored ones do not, and linking must not see a difference.
        return Module(path, data, _DECODER.decode(stored))

    def _obstacle(self, path: str) -> str:
        try:
            self.files.read_or_raise(path)
        except OSError as error:
            return (error.strerror or str(error)).lower()
        return "it changed during the run"


def blocks_of(module: Module) -> Iterator[Block]:
    for site in module.facts.sites:
        if isinstance(site, Sheet):
            yield from site.blocks
