"""Finds the files that a design system is read from."""

import re
from collections.abc import Sequence
from functools import cached_property

from dslint.model.errors import DslintError
from dslint.model.globs import matcher
from dslint.model.paths import join, parent, relative, upwards, within
from dslint.model.settings import SETTINGS_FILE, Settings
from dslint.model.skipping import is_skipped
from dslint.model.words import nearest
from dslint.resolve.modules import Modules
from dslint.resolve.packages import split_specifier
from dslint.system.apart import folders_apart
from dslint.system.settings import TomlFile

_GLOB = re.compile(r"[*?\[{]")


class Sources:
    """What every reader of the system needs, and where it notes what it could not read."""

    def __init__(self, root: str, settings: Settings, settings_file: TomlFile, modules: Modules) -> None:
        self.root, self.settings, self.settings_file, self.modules = root, settings, settings_file, modules
        self.files, self.resolver = modules.files, modules.resolver
        self.gaps: dict[str, None] = {}
        self.manifests: list[str] = []
        self._is_excluded = matcher(root, settings.exclude)

    def note_gap(self, sentence: str) -> None:
        self.gaps[sentence] = None

    def name(self, path: str) -> str:
        return relative(path, self.root)

    @cached_property
    def dependencies(self) -> dict[str, str]:
        return self.resolver.packages.dependencies(self.root)

    @cached_property
    def _other_projects(self) -> set[str]:
        """A package below the root has a system of its own, unless the root's settings speak for it."""
        markers = "dslint.toml" if self.files.is_file(join(self.root, SETTINGS_FILE)) else "dslint.toml|package.json"
        return {parent(path) for path in self.files.select(self.root, f"/({markers})$")} - {self.root}

    @cached_property
    def apart(self) -> tuple[str, ...]:
        return folders_apart(self.files, self.root)

    def detect(self, pattern: str, content: str | None = None, under: str | None = None) -> list[str]:
        """The project's own files whose path matches, and whose content does if that is given."""
        folder = under or self.root
        found = self.files.select(folder, pattern) if content is None else self.files.search(folder, pattern, content)
        others = self._other_projects if under is None else set()
        return [
            path
            for path in found
            if not is_skipped(relative(path, folder))
            and not (self._is_excluded(path) or path.startswith(self.apart))
            and others.isdisjoint(upwards(parent(path)))
            and self.files.is_file(path)
        ]

    def expand(self, key: str, entry: str, endings: Sequence[str]) -> list[str]:
        """The files that one entry of `[system]` names: a file, a folder, a glob, or a path in a package."""
        written = entry.replace("\\", "/")
        path = join(self.root, written)
        fixed = _GLOB.split(written)[0]
        if fixed != written and not self.files.is_file(path):
            base = join(self.root, parent(fixed))
            candidates = self.files.everything(base) if self.files.is_folder(base) else []
            found = list(filter(matcher(base, [written[fixed.rfind("/") + 1 :]]), candidates))
        else:
            name, subpath = split_specifier(written)
            if not self.exists(path) and (package := self.resolver.packages.find(self.root, name)):
                path = join(package, subpath)
            if self.files.is_file(path):
                return [self.files.real(path)]
            found = self.files.everything(path) if self.files.is_folder(path) else []
        found = [self.files.real(each) for each in found if each.lower().endswith(tuple(endings))]
        if not found and not (self.files.hidden and within(path, self.files.hidden)):
            raise self.no_match(key, entry)
        return found

    def exists(self, path: str) -> bool:
        return self.files.is_file(path) or self.files.is_folder(path)

    def no_match(self, key: str, entry: str) -> DslintError:
        known = [*(self.name(path) for path in self.files.listing(self.root)), *self.dependencies]
        same_name = [path for path in known if path.lower().endswith("/" + entry.rpartition("/")[2].lower())]
        meant = nearest(entry, known, max(2, len(entry) // 5)) or next(iter(same_name), None)
        hint = f" Did you mean {meant}?" if meant and meant != entry else ""
        return self.settings_file.error(f'"{entry}" in {key} matches nothing that dslint can read.{hint}', key, entry)
