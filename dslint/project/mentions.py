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


class Mentions:
    def __init__(self, modules: Modules, root: str, imported_sheets: tuple[str, ...]) -> None:
        self._modules, self._root, self._imported_sheets = modules, root, imported_sheets
        self._keys: dict[tuple[str, str], bool] = {}

    @cached_property
    def paths(self) -> list[str]:
        """The project's own code."""
        endings = READ | NOT_READ
        listed = self._modules.files.listing(self._root)
        return [path for path in listed if suffix(path) in endings and not is_skipped(relative(path, self._root))]

    def _contents(self) -> Iterator[tuple[str, bytes]]:
        """That code, the installed stylesheets that it imports, and those of the apps that it is a library for."""
        for path in (*self.paths, *self._sheets):
            data = self._modules.data(path) or b""
            if not path.endswith(PYTHON) or is_python_ui(data):
                yield path, data

    @cached_property
    def _sheets(self) -> list[str]:
        modules, sheets = self._modules, set(self._imported_sheets)
        for path in self.paths:
            for specifier in _STYLE_IMPORT.findall(modules.data(path) or b""):
                sheet = modules.resolver.resolve(parent(path), specifier.decode(errors="replace"), STYLE)
                sheets.update([sheet] if sheet and not modules.files.is_listed(sheet, self._root) else [])
        for folder in modules.resolver.packages.dependents(self._root):
            sheets.update(path for path in modules.files.listing(folder) if path.endswith(STYLESHEETS))
        return sorted(sheets)

    @cached_property
    def _variables(self) -> tuple[set[str], tuple[str, ...], dict[str, list[str]]]:
        defined, built = set(), set()
        users: dict[str, list[str]] = defaultdict(list)
        for path, data in self._contents():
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
        defined, built, _ = self._variables
        return name in defined or name.startswith(built)

    def users_of_variable(self, name: str) -> list[str]:
        return self._variables[2].get(name, [])

    @cached_property
    def _classes(self) -> tuple[set[str], tuple[str, ...]]:
        defined, built = set(), set()
        for path, data in self._contents():
            is_script = path.endswith(SCRIPTS)
            for name, hole in (_SELECTOR_IN_SCRIPT if is_script and b"&-" not in data else _SELECTOR).findall(data):
                text = name.decode(errors="replace").replace("\\", "")
                if hole and path.endswith(STYLESHEETS):
                    built.add(text)
                elif not path.endswith((".module.css", ".module.scss")) or b":global" in data:
                    defined.add(text)
        return defined, tuple(built)

    def defines_class(self, name: str) -> bool:
        """True if a selector names it, in a stylesheet or in code. Sass's `&-suffix` counts for any block."""
        defined, built = self._classes
        return name in defined or name.startswith(built) or name[name.find("-") :] in defined

    def defines_key(self, name: str, paths: str = SCRIPTS_AND_DATA) -> bool:
        """True if one of these files has an object with such a key, or a variable of that name."""
        if (name, paths) not in self._keys:
            pattern = rf"""{re.escape(name)}["']?\??\s*[:=]"""
            self._keys[name, paths] = bool(self._modules.files.search(self._root, paths, pattern))
        return self._keys[name, paths]
