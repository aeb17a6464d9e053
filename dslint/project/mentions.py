"""What the whole project defines, found by one pass over its bytes when a verdict first depends on it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from dslint.model.frameworks import is_python_ui
from dslint.model.languages import COMPONENTS, NOT_READ, PYTHON, READ, SCRIPTS, STYLESHEETS
from dslint.model.paths import parent, relative, suffix, within
from dslint.model.skipping import is_skipped
from dslint.resolve.modules import Modules
from dslint.resolve.specifiers import STYLE

SCRIPTS_AND_DATA = r"\.([mc]?[jt]sx?|json)$"
_VARIABLE = re.compile(rb"""--[a-zA-Z_][\w-]*(\s*:|=|\\?["'`]|\$\{|#\{|\s*\{)?""")
_SASS_VARIABLE = re.compile(rb"\$[a-zA-Z_][\w-]*(?!\s*:|[\w-])")
_SELECTOR = re.compile(rb"[.&]([a-zA-Z]*+-(?:[\w-]|\\.)*+)(\$\{|#\{)?")
# One first character lets the search skip ahead, which makes it several times quicker.
_SELECTOR_IN_SCRIPT = re.compile(rb"\.([a-zA-Z]++-(?:[\w-]|\\.)*+)()")
_STYLE_IMPORT = re.compile(rb"""import\s*["']([^."'\n][^"'\n]*)["']""")
# Installed stylesheets can be huge, and are not parsed only for their imports.
_AT_IMPORT = re.compile(rb"""@import\s*(?:url\()?["']([^"'\n]+\.css|[^."'\n][^"'\n]*)["']""")
_MOST_CLUES = 4


class Mentions:
    def __init__(self, modules: Modules, root: str, imported_sheets: tuple[str, ...]) -> None:
        self._modules, self._root, self._imported_sheets = modules, root, imported_sheets
        self._keys: dict[tuple[str, str], bool] = {}
        self._classes: set[str] = set()
        self._built_classes: set[str] = set()
        self._clues: set[bytes] = set()

    @cached_property
    def paths(self) -> list[str]:
        """The project's own code."""
        endings = READ | NOT_READ
        listed = self._modules.files.listing(self._root)
        return [path for path in listed if suffix(path) in endings and not is_skipped(relative(path, self._root))]

    def _contents(self, paths: list[str]) -> Iterator[tuple[str, bytes]]:
        for path in paths:
            data = self._modules.data(path) or b""
            if not path.endswith(PYTHON) or is_python_ui(data):
                yield path, data

    @cached_property
    def _sheets(self) -> list[str]:
        """The installed stylesheets that the code's imports lead to, and those of the apps that it is a library for."""
        modules, sheets = self._modules, set(self._imported_sheets)
        for path in self.paths:
            for specifier in _STYLE_IMPORT.findall(modules.data(path) or b""):
                sheet = modules.resolver.resolve(parent(path), specifier.decode(errors="replace"), STYLE)
                sheets.update([sheet] if sheet and not modules.files.is_listed(sheet, self._root) else [])
        pending = list(sheets)
        while pending:
            sheet = pending.pop()
            named = (each.decode(errors="replace") for each in _AT_IMPORT.findall(modules.data(sheet) or b""))
            found = set(filter(None, (modules.resolver.resolve(parent(sheet), each, STYLE) for each in named))) - sheets
            sheets |= found
            pending += found
        for folder in modules.resolver.packages.dependents(self._root):
            sheets.update(path for path in modules.files.listing(folder) if path.endswith(STYLESHEETS))
        return sorted(sheets)

    @cached_property
    def _variables(self) -> tuple[set[str], tuple[str, ...], dict[str, list[str]]]:
        defined, built = set(), set()
        users: dict[str, list[str]] = defaultdict(list)
        for path, data in self._contents([*self.paths, *self._sheets]):
            if b"--" not in data and not path.endswith((".scss", *COMPONENTS)):
                continue
            used = set(_SASS_VARIABLE.findall(data)) if path.endswith((".scss", *COMPONENTS)) else set()
            for match in _VARIABLE.finditer(data):
                name, after = match[0].removesuffix(match[1] or b""), match[1]
                if not after or data.endswith(b"var(", 0, match.start()):
                    used.add(name)
                elif after in (b"${", b"#{") or name.endswith(b"-"):
                    built.add(name.decode())
                else:
                    defined.add(name.decode())
            for name in used if within(path, self._root) and not self._modules.resolver.is_installed(path) else ():
                users[name.decode()].append(path)
        return defined, tuple(built), users

    def defines_variable(self, name: str) -> bool:
        """True if it is declared or named in a string anywhere, or if code builds names that start as it does."""
        return self.names_variable(name) or name.startswith(self._variables[1])

    def names_variable(self, name: str) -> bool:
        return name in self._variables[0]

    def users_of_variable(self, name: str) -> list[str]:
        return self._variables[2].get(name, [])

    @cached_property
    def _unscanned(self) -> list[str]:
        return [*self.paths, *self._sheets]

    def _scan_classes(self, clue: bytes) -> None:
        """Reads the selectors of the stylesheets, and of the other files that hold the clue."""
        later = []
        for path, data in self._contents(self._unscanned):
            is_sheet = path.endswith(STYLESHEETS)
            if not is_sheet and clue not in data:
                later.append(path)
                continue
            is_plain = path.endswith(SCRIPTS) and b"&-" not in data
            for name, hole in (_SELECTOR_IN_SCRIPT if is_plain else _SELECTOR).findall(data):
                text = name.decode(errors="replace").replace("\\", "")
                if hole and is_sheet:
                    self._built_classes.add(text)
                elif not path.endswith((".module.css", ".module.scss")) or b":global" in data:
                    self._classes.add(text)
        self._unscanned = later

    def defines_class(self, name: str) -> bool:
        """True if a selector names it, in a stylesheet or in code. Sass's `&-suffix` counts for any block."""
        ending = name[name.find("-") :]
        # A search for one name is quicker than reading every selector, but many searches are not.
        clue = re.split(r"[^\w-]", ending)[0].encode() if len(self._clues) < _MOST_CLUES else b""
        if clue not in self._clues:
            self._clues.add(clue)
            self._scan_classes(clue)
        return name in self._classes or ending in self._classes or name.startswith(tuple(self._built_classes))

    def defines_key(self, name: str, paths: str = SCRIPTS_AND_DATA) -> bool:
        """True if one of these files has an object with such a key, or a variable of that name."""
        if (name, paths) not in self._keys:
            pattern = rf"""{re.escape(name)}["']?\??\s*[:=]"""
            self._keys[name, paths] = bool(self._modules.files.search(self._root, paths, pattern))
        return self._keys[name, paths]
