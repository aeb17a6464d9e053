"""From an imported name to its definition, through barrels, renames and namespaces."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from dslint.model.expressions import Import
from dslint.model.facts import Links
from dslint.model.languages import PYTHON_MODULE
from dslint.model.paths import parent
from dslint.resolve.specifiers import Mode, Resolver

MODULE = "*"
_LONGEST_CHAIN = 200


class Definition(NamedTuple):
    """A file's top-level name, or MODULE. `deprecated` is the note on a re-export on the way to it."""

    path: str
    name: str
    deprecated: str | None = None


class Outside(NamedTuple):
    """An import that is not followed: it does not resolve, or it is of an installed package."""

    folder: str
    specifier: str
    name: str
    deprecated: str | None = None


class Missing(NamedTuple):
    """The module is known in full, and has no such export."""

    path: str
    name: str


# None is a name that may or may not exist.
type Target = Definition | Outside | Missing | None


class Exports:
    def __init__(self, resolver: Resolver, links: Callable[[str], Links], mode: Mode, enter_packages: bool) -> None:
        self._resolver = resolver
        self._links = links
        self._mode = mode
        self._enter_packages = enter_packages
        self._found: dict[tuple[str, str], Target] = {}

    def file(self, folder: str, specifier: str) -> str | None:
        path = self._resolver.resolve(folder, specifier, self._mode)
        return None if path is None or (not self._enter_packages and self._resolver.is_installed(path)) else path

    def follow(self, folder: str, imported: Import) -> Target:
        if imported.specifier.startswith(PYTHON_MODULE) and imported.name != MODULE:
            # In `from . import styles` the name is a module's.
            dot = "" if imported.specifier.endswith(".") else "."
            if module := self.file(folder, imported.specifier + dot + imported.name):
                return Definition(module, MODULE)
        path = self.file(folder, imported.specifier)
        return Outside(folder, imported.specifier, imported.name) if path is None else self.find(path, imported.name)

    def find(self, path: str, name: str) -> Target:
        key = (path, name)
        if key not in self._found:
            self._found[key] = self._search(path, name, set(), 0)
        return self._found[key]

    def _search(self, path: str, name: str, seen: set[tuple[str, str]], depth: int) -> Target:
        if name == MODULE:
            return Definition(path, MODULE)
        if depth > _LONGEST_CHAIN:
            return None
        if (path, name) in seen:
            return Missing(path, name)
        seen.add((path, name))
        links = self._links(path)
        if export := links.exports.get(name):
            source = (
                links.imports.get(export.source, export.source) if isinstance(export.source, str) else export.source
            )
            if isinstance(source, str):
                return Definition(path, source, export.deprecated)
            target = self._step(path, source.specifier, source.name, seen, depth)
            # A re-export of nothing is the barrel's fault, not its user's.
            return None if isinstance(target, Missing) else _noted(target, export.deprecated)
        uncertain: list[Target] = [] if links.complete else [None]
        stars = [(s.source.specifier, s.deprecated) for s in links.stars if isinstance(s.source, Import)]
        # A file is usually named after what it exports, so trying those first saves reading the rest.
        stars.sort(key=lambda star: not name.lower().startswith(_stems(star[0])))
        for specifier, note in stars if name != "default" else ():
            target = _noted(self._step(path, specifier, name, seen, depth), note)
            if isinstance(target, Definition):
                return target
            if not isinstance(target, Missing):
                uncertain.append(target)
        return Missing(path, name) if not uncertain else uncertain[0] if len(uncertain) == 1 else None

    def _step(self, importer: str, specifier: str, name: str, seen: set[tuple[str, str]], depth: int) -> Target:
        path = self.file(parent(importer), specifier)
        return Outside(parent(importer), specifier, name) if path is None else self._search(path, name, seen, depth + 1)

    def names(self, path: str) -> tuple[list[str], bool]:
        """All that a module exports, and whether that list is complete."""
        names: dict[str, None] = {}
        complete, pending, seen = True, [path], {path}
        while pending:
            current = pending.pop()
            links = self._links(current)
            complete &= links.complete
            names.update((name, None) for name in links.exports if name != "default" or current == path)
            for star in links.stars:
                target = self.file(parent(current), star.source.specifier) if isinstance(star.source, Import) else None
                complete &= target is not None
                if target is not None and target not in seen:
                    seen.add(target)
                    pending.append(target)
        return list(names), complete


@lru_cache(maxsize=4096)
def _stems(specifier: str) -> tuple[str, ...]:
    return tuple(filter(None, (part.partition(".")[0].replace("-", "").lower() for part in specifier.split("/"))))


def _noted(target: Target, note: str | None) -> Target:
    return target._replace(deprecated=note) if note is not None and isinstance(target, Definition | Outside) else target
