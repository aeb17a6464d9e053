"""Unrolls the `@each` loops that make custom properties from a Sass map."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from dslint.system.tokens.sass import as_css

_EACH = re.compile(r"@each (\$[\w-]+)\s*,\s*(\$[\w-]+) in (?:[\w-]+\.)?(\$[\w-]+)")
# Which branch an entry takes shows in whether it is a map.
_TYPE_TEST = re.compile(r"@if \(?(?:meta\.)?type-of\(.*|@else")
_CONTROL = ("@if", "@else", "@each", "@for", "@while")
_HOLE = re.compile(r"#\{\s*(\$[\w-]+)\s*\}")
_VARIABLE = re.compile(r"(?<![\w.-])\$[\w-]+")
_MOST_TURNS = 5000

# A loop variable holds a key, or the path of an entry such as `("$colors", "gray", "100")`.
_Bound = dict[str, str | tuple[str, ...]]


def is_loop_step(step: str) -> bool:
    return bool(_EACH.fullmatch(step) or _TYPE_TEST.fullmatch(step))


class Loops:
    def __init__(self, steps: tuple[str, ...], known: Iterable[str]) -> None:
        """`known` are the names of the Sass values that were read, an entry of a map as `$colors.gray.100`."""
        self._keys: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
        for path in (tuple(name.split(".")) for name in known if name.startswith("$")):
            for depth in range(1, len(path)):
                self._keys[path[:depth]][path[depth]] = None
        is_decided = all(is_loop_step(step) or not step.startswith(_CONTROL) for step in steps)
        self._turns: list[_Bound] = [{}] if is_decided else []
        for loop in filter(None, map(_EACH.fullmatch, steps)):
            inner = (each for outer in self._turns for each in self._turns_of(outer, *loop.groups()))
            self._turns = list(islice(inner, _MOST_TURNS))

    def _turns_of(self, outer: _Bound, key: str, value: str, source: str) -> Iterator[_Bound]:
        path = outer.get(source, (source,))
        if isinstance(path, tuple):
            yield from ({**outer, key: each, value: (*path, each)} for each in self._keys.get(path, ()))

    def unrolled(self, name: str, value: str) -> Iterator[tuple[str, str]]:
        """The name and the CSS of a declaration in each turn, both given as they are written."""
        for bound in self._turns:
            keys = {variable: each for variable, each in bound.items() if isinstance(each, str)}
            is_map = any(bound.get(variable) in self._keys for variable in _VARIABLE.findall(value))
            if not is_map and "#" not in (named := _filled(_HOLE, name, keys)):
                entries = {each: f"map-get({', '.join(path)})" for each, path in bound.items() if each not in keys}
                yield named, as_css(_filled(_VARIABLE, value, keys | entries))


def _filled(pattern: re.Pattern[str], text: str, values: dict[str, str]) -> str:
    return pattern.sub(lambda match: values.get(match[pattern.groups], match[0]), text)
