"""Reads configuration that is written in JavaScript as plain data, without running it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from dslint.model.expressions import (
    Array,
    Binary,
    Call,
    Constant,
    Function,
    Import,
    Local,
    Member,
    Number,
    Object,
    Spread,
    Template,
    Text,
)
from dslint.model.helpers import THEME_LIBRARIES
from dslint.model.spans import Span, byte_length
from dslint.model.tokens import UNKNOWN_VALUE
from dslint.model.values import number_text
from dslint.resolve.evaluate import Evaluator, Term
from dslint.store.documents import read_json

_MOST_VALUES = 60_000
_DEEPEST = 40
# Styles of components, which hold no tokens and are most of a theme's size.
_NOT_TOKENS = frozenset(("components", "recipes", "slotRecipes", "keyframes", "globalCss"))
# What Babel, TypeScript and esbuild turn a spread into.
_SPREADS = frozenset("_extends _objectSpread _objectSpread2 __assign __spreadValues __spreadProps".split())
_MERGERS = frozenset(
    "deepmerge deepMerge merge mergeConfigs mergeThemeOverrides mergeMantineTheme responsiveFontSizes definePreset"
    " defineConfig defineTokens defineSemanticTokens defineTextStyles defineLayerStyles defineAnimationStyles"
    " __toESM _interopRequireDefault".split()
)


class Scalar(NamedTuple):
    """A string, number or boolean, as text. It has several values where a condition chooses among them."""

    values: tuple[str, ...]
    places: tuple[Span, ...] = ()
    is_number: bool = False


class Opaque(NamedTuple):
    """What is not data: a function, a call, or something unknown."""

    term: Term


class Table(dict[str, "Data"]):
    # A spread or a key that could not be read, so that the table may hold more.
    unread: Opaque | None = None

    def at(self, *keys: str) -> Data:
        found: Data = self
        for key in keys:
            found = found.get(key) if isinstance(found, Table) else None
        return found

    def table(self, *keys: str) -> Table:
        found = self.at(*keys)
        return found if isinstance(found, Table) else Table()

    def text(self, *keys: str) -> str:
        found = self.at(*keys)
        return found.values[0] if isinstance(found, Scalar) else ""


type Data = Scalar | Opaque | Table | list[Data] | None


def from_json(value: Any) -> Data:
    if isinstance(value, dict):
        return Table({key: from_json(each) for key, each in value.items()})
    if isinstance(value, list):
        return [from_json(each) for each in value]
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return None if value is None else Scalar((number_text(value) if is_number else str(value),), (), is_number)


def _combined(one: Data, other: Data, leaves: Callable[[Data, Data], Data]) -> Data:
    if one is None or other is None:
        return other if one is None else one
    tables = [each for each in (one, other) if isinstance(each, Table)]
    unknown = [each for each in (one, other) if isinstance(each, Opaque)]
    if not tables or len(tables) + len(unknown) < 2:
        return leaves(one, other)
    result = Table(tables[0])
    result.update((key, _combined(result.get(key), each, leaves)) for t in tables[1:] for key, each in t.items())
    result.unread = next(filter(None, [*unknown, *(table.unread for table in tables)]), None)
    return result


def merged(one: Data, other: Data) -> Data:
    """A deep merge, in which the other wins."""
    return _combined(one, other, lambda _, second: second)


def merged_tables(one: Table, other: Table) -> Table:
    whole = merged(one, other)
    assert isinstance(whole, Table)
    return whole


def either(one: Data, other: Data) -> Data:
    """All that two branches of a condition hold."""

    def both(first: Data, second: Data) -> Data:
        if isinstance(first, Scalar) and isinstance(second, Scalar):
            values = tuple(dict.fromkeys(first.values + second.values))
            return Scalar(values, first.places + second.places, first.is_number)
        if isinstance(first, list) and isinstance(second, list):
            return [*first, *second[len(first) :]]
        known, unknown = (second, first) if isinstance(first, Opaque) else (first, second)
        if isinstance(known, Scalar) and isinstance(unknown, Opaque):
            return known._replace(values=tuple(dict.fromkeys((*known.values, UNKNOWN_VALUE))))
        return known

    return _combined(one, other, both)


def unread_in(data: Data) -> Iterator[Opaque]:
    """Each place in the data that may hold keys which could not be read."""
    if isinstance(data, Opaque) and not isinstance(data.term.node, Function | Template | Binary):
        yield data
    elif isinstance(data, Table):
        yield from filter(None, [data.unread])
        for value in data.values():
            yield from unread_in(value)


def _may_be_filled(term: Term) -> bool:
    """A named constant may get its keys later, perhaps under another name."""
    bindings = (module.facts.bindings[each.slot] for module, each in term.via[-1:])
    return any(each.value is term.node and each.name != "default" and each.references != 1 for each in bindings)


class DataReader:
    """`known` gives the value of an import or a call that the caller knows better, or else None."""

    def __init__(self, evaluator: Evaluator, known: Callable[[Term], Data] = lambda _: None) -> None:
        self.evaluator, self._known = evaluator, known
        self._count = self._depth = 0

    def read(self, term: Term) -> Data:
        self._count += 1
        if self._count > _MOST_VALUES or self._depth > _DEEPEST:
            return Opaque(term.at(Spread(term.node)))
        self._depth += 1
        found: Data = None
        for option in self.evaluator.options(term):
            found = either(found, self._read(option))
        self._depth -= 1
        return found

    def arguments(self, term: Term) -> list[Data]:
        assert isinstance(term.node, Call)
        return [self.read(term.at(argument)) for argument in term.node.arguments]

    def _read(self, term: Term) -> Data:
        node = term.node
        if isinstance(node, Object):
            return self._table(term, node)
        if isinstance(node, Array):
            return self._list(term, node)
        if isinstance(node, Constant):
            return None if node.value is None else Scalar((str(node.value).lower(),))
        if isinstance(node, Text | Number | Template | Binary):
            return self._scalar(term)
        if (known := self._known(term)) is not None:
            return known
        if isinstance(node, Member):
            target = self.read(term.at(node.target))
            if isinstance(target, Table):
                return target.get(node.name, target if node.name == "default" else Opaque(term))
            if isinstance(target, list) and node.name.isdecimal() and int(node.name) < len(target):
                return target[int(node.name)]
        if isinstance(node, Import) and node.specifier == term.module.path:
            return Table({entry.name: self.read(value) for entry, value in self.evaluator.entries(term) if entry})
        if isinstance(node, Import) and (path := self.evaluator.json_file(term, node)):
            whole = from_json(read_json(self.evaluator.modules.files, path))
            return whole if node.name in ("*", "default") or not isinstance(whole, Table) else whole.get(node.name)
        return self._call(term, node) if isinstance(node, Call) else Opaque(term)

    def _scalar(self, term: Term) -> Data:
        node, value = term.node, self.evaluator.constant(term)
        if not isinstance(value, str | float):
            return Opaque(term)
        places: tuple[Span, ...] = ()
        if isinstance(node, Text | Number):
            end = node.end if isinstance(node, Number) else node.start + byte_length(node.value)
            places = (Span(term.module.path, node.start, end),)
        return Scalar((value if isinstance(value, str) else number_text(value),), places, isinstance(value, float))

    def _table(self, term: Term, node: Object) -> Table:
        table = Table()
        if not node.entries and _may_be_filled(term):
            table.unread = Opaque(term.at(Spread(node)))
        for entry in node.entries:
            if isinstance(entry, Spread):
                spread = self.read(term.at(entry.value))
                if isinstance(spread, Table):
                    table.update(spread)
                    spread = spread.unread
                table.unread = spread if isinstance(spread, Opaque) else table.unread
            elif (key := self.evaluator.key(term, entry)) is None:
                table.unread = Opaque(term)
            elif key not in _NOT_TOKENS:
                table[key] = self.read(term.at(entry.value))
        return table

    def _list(self, term: Term, node: Array) -> list[Data]:
        items: list[Data] = []
        for item in node.items:
            value = self.read(term.at(item.value if isinstance(item, Spread) else item))
            items += value if isinstance(item, Spread) and isinstance(value, list) else [value]
        return items

    def _call(self, term: Term, call: Call) -> Data:
        name = self.evaluator.callee_name(term)
        if isinstance(call.callee, Member):
            owner = self.evaluator.callee_name(term.at(Call(call.callee.target, (), 0)))
            name = owner if owner in _MERGERS else name
        # A bundler may export its helper under one letter.
        local = term.module.facts.bindings[call.callee.slot].name if isinstance(call.callee, Local) else name
        if name in _MERGERS or not _SPREADS.isdisjoint((name, local)) or call.helper in THEME_LIBRARIES:
            result: Data = None
            for argument in self.arguments(term):
                result = merged(result, argument)
            return Table() if result is None else result
        match name, self.arguments(term) if name in ("rem", "em", "alpha", "join", "colorsTuple") else []:
            case "rem" | "em", [Scalar([value], places, is_number)]:
                size = value if is_number else value.removesuffix("px")
                is_px = size.replace(".", "", 1).isdecimal()
                return Scalar((f"{number_text(float(size) / 16)}{name}" if is_px else value,), places)
            case "alpha", [Scalar(colors), Scalar([opacity])]:
                return Scalar(tuple(f"rgba({color}, {opacity})" for color in colors))
            case "colorsTuple", [colors]:
                return colors if isinstance(colors, list) else [colors] * 10
            case "join", [Scalar([separator])] if isinstance(call.callee, Member):
                items = self.read(term.at(call.callee.target))
                if isinstance(items, list) and all(isinstance(item, Scalar) for item in items):
                    return Scalar((separator.join(item.values[0] for item in items if isinstance(item, Scalar)),))
        return Opaque(term)
