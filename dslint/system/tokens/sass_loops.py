"""Unrolls the `@each` loops that make custom properties from a Sass map."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import islice

from dslint.system.tokens.sass import as_css

_EACH = re.compile(r"@each (\$[\w-]+)\s*,\s*(\$[\w-]+) in (?:[\w-]+\.)?(\$[\w-]+)")
# Which branch an entry takes shows in whether it is a map.
_TYPE_TEST = re.compile(r"@if \(?(?:meta\.)?type-of\(.*|@else")
_CONTROL = ("@if", "@else", "@each", "@for", "@while")
_HOLE = re.compile(r"#\{\s*(\$[\w-]+)\s*\}")
_VARIABLE = re.compile(r"(?<![\w.-])\$[\w-]+")
# For all of a project's loops together, since each multiplies a map.
_MOST_STEPS = 50_000

# A loop variable holds a key, or the path of an entry such as `("$colors", "gray", "100")`.
_Bound = dict[str, str | tuple[str, ...]]


def is_loop_step(step: str) -> bool:
    return bool(_EACH.fullmatch(step) or _TYPE_TEST.fullmatch(step))


class Loops:
    def __init__(self, known: Collection[str]) -> None:
        """`known` has the names of the values that are read, an entry of a Sass map as `$colors.gray.100`."""
        self._known, self._indexed, self._steps = known, 0, iter(range(_MOST_STEPS))
        self._keys: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)

    def unrolled(self, context: tuple[str, ...], name: str, value: str) -> Iterator[tuple[str, str]]:
        """The name and the CSS of a declaration in each turn, both given as they are written."""
        if any(step.startswith(_CONTROL) and not is_loop_step(step) for step in context):
            return
        self._index()
        for bound in self._turns([loop.groups() for loop in map(_EACH.fullmatch, context) if loop], {}):
            keys = {variable: each for variable, each in bound.items() if isinstance(each, str)}
            is_map = any(bound.get(variable) in self._keys for variable in _VARIABLE.findall(value))
            if not is_map and "#" not in (named := _filled(_HOLE, name, keys)):
                entries = {each: f"map-get({', '.join(path)})" for each, path in bound.items() if each not in keys}
                yield named, as_css(_filled(_VARIABLE, value, keys | entries))

    def _index(self) -> None:
        for name in islice(self._known, self._indexed, None) if len(self._known) > self._indexed else ():
            path = tuple(name.split("."))
            for depth in range(1, len(path)):
                self._keys[path[:depth]][path[depth]] = None
        self._indexed = len(self._known)

    def _turns(self, loops: list[tuple[str, ...]], outer: _Bound) -> Iterator[_Bound]:
        if not loops:
            yield outer
            return
        key, value, source = loops[0]
        if isinstance(path := outer.get(source, (source,)), tuple):
            for each, _ in zip(self._keys.get(path, ()), self._steps, strict=False):
                yield from self._turns(loops[1:], {**outer, key: each, value: (*path, each)})


def _filled(pattern: re.Pattern[str], text: str, values: dict[str, str]) -> str:
    return pattern.sub(lambda match: values.get(match[pattern.groups], match[0]), text)
