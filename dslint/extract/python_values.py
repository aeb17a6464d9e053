"""Reads Python's expressions, all but calls."""

from collections.abc import Callable, Sequence
from typing import Any

import libcst as cst

from dslint.extract.bindings import changed
from dslint.extract.reader import Reader
from dslint.model.expressions import (
    FALSE,
    NOTHING,
    TRUE,
    UNKNOWN,
    Array,
    Binary,
    Call,
    Case,
    Choice,
    Entry,
    Expression,
    Fallback,
    Function,
    Index,
    Local,
    Member,
    Number,
    Object,
    Spread,
    Template,
    Text,
    negated,
)
from dslint.syntax.python import PythonTree, parts

_CONSTANTS = {"True": TRUE, "False": FALSE, "None": NOTHING}
_SIGNS = {cst.Add: "+", cst.Subtract: "-", cst.Multiply: "*", cst.Divide: "/"}


class PythonValues:
    def __init__(self, source: bytes) -> None:
        self.source, self.tree = source, PythonTree(source)
        self.reader = Reader(source, {})
        self.handlers: dict[type, Callable[[Any], Expression]] = {
            cst.Name: lambda node: _CONSTANTS.get(node.value) or self.reader.reference(node.value, self.start(node)),
            cst.Attribute: lambda node: Member(self.read(node.value), node.attr.value),
            cst.SimpleString: self._string,
            cst.FormattedString: self._template,
            cst.ConcatenatedString: self._adjacent,
            cst.Dict: self._dictionary,
            cst.Subscript: self._subscript,
            cst.BinaryOperation: self._binary,
            cst.BooleanOperation: self._boolean,
            cst.UnaryOperation: self._unary,
            cst.IfExp: lambda n: Choice((Case(self.test(n.test), self.read(n.body)), Case((), self.read(n.orelse)))),
            cst.Lambda: self.read_lambda,
            cst.StarredElement: lambda node: Spread(self.read(node.value)),
            cst.NamedExpr: lambda node: self.assign(node.target, self.read(node.value)),
            **dict.fromkeys((cst.Element, cst.Index, cst.Await), lambda node: self.read(next(parts(node)))),
            **dict.fromkeys((cst.Integer, cst.Float), self._number),
            **dict.fromkeys((cst.List, cst.Tuple), lambda node: Array(tuple(map(self.read, node.elements)))),
            **dict.fromkeys((cst.ListComp, cst.GeneratorExp), lambda node: self._comprehension(node.for_in, node.elt)),
        }

    def start(self, node: cst.CSTNode) -> int:
        return self.tree.span(node)[0]

    def written(self, node: cst.CSTNode) -> str:
        return self.source[slice(*self.tree.span(node))].decode(errors="replace")

    def read(self, node: cst.CSTNode | None) -> Expression:
        """Records all that is under the node, and gives its value."""
        if handler := self.handlers.get(type(node)):
            return handler(node)
        for part in parts(node) if node else ():
            self.read(part)
        return UNKNOWN

    def test(self, node: cst.BaseExpression) -> tuple[str, ...]:
        with self.reader.testing():
            self.read(node)
        return self._conditions(node)

    def _conditions(self, node: cst.BaseExpression) -> tuple[str, ...]:
        match node:
            case cst.UnaryOperation(operator=cst.Not() | cst.BitInvert()):
                return (negated(self._conditions(node.expression)),)
            case cst.BooleanOperation(operator=cst.And()):
                return self._conditions(node.left) + self._conditions(node.right)
        return (f"({''.join(self.written(node).split())})",)

    def assign(self, target: cst.CSTNode, value: Expression) -> Expression:
        reader = self.reader
        if isinstance(target, cst.Name):
            if target.value in reader.scopes[-1]:
                changed(reader, reader.scopes[-1][target.value], value)
            else:
                reader.declare(target.value, self.start(target)).value = value
        elif isinstance(target, cst.Tuple | cst.List):
            is_plain = all(isinstance(each, cst.Element) for each in target.elements)
            for position, each in enumerate(target.elements):
                self.assign(each.value, Member(value, str(position)) if is_plain else UNKNOWN)
        elif isinstance(owner := self.read(target), Index | Member) and isinstance(owner.target, Local):
            changed(reader, reader.drafts[owner.target.slot], UNKNOWN)
        return value

    def _text(self, start: int, end: int) -> Text:
        return Text(self.source[start:end].decode(errors="replace"), start)

    def _inside_quotes(self, node: cst.SimpleString | cst.FormattedString) -> tuple[int, int]:
        start, end = self.tree.span(node)
        return start + len(node.prefix) + len(node.quote), end - len(node.quote)

    def _string(self, node: cst.SimpleString) -> Expression:
        is_in_place = self.source.startswith(node.value.encode(), self.start(node))
        return self._text(*self._inside_quotes(node)) if is_in_place and "b" not in node.prefix else UNKNOWN

    def _template(self, node: cst.FormattedString) -> Expression:
        start, end = self._inside_quotes(node)
        chunks, holes = [], []
        for part in node.parts:
            if isinstance(part, cst.FormattedStringExpression):
                opens, closes = self.tree.span(part)
                chunks.append(self._text(start, opens))
                value = self.read(part.expression)
                holes.append(UNKNOWN if part.format_spec or part.conversion else value)
                start = closes
        return Template((*chunks, self._text(start, end)), tuple(holes)) if holes else self._text(start, end)

    def _adjacent(self, node: cst.ConcatenatedString) -> Expression:
        left, right = self.read(node.left), self.read(node.right)
        last = left.chunks[-1] if isinstance(left, Template) else left
        # Whole declarations are read one string at a time.
        is_whole = isinstance(last, Text) and last.value.rstrip().endswith(";")
        return Array((left, right)) if is_whole else Binary("+", left, right)

    def _number(self, node: cst.Integer | cst.Float) -> Expression:
        try:
            return Number(float(node.value), *self.tree.span(node))
        except ValueError:
            return UNKNOWN

    def _unary(self, node: cst.UnaryOperation) -> Expression:
        value = self.read(node.expression)
        is_negative = isinstance(node.operator, cst.Minus)
        return (
            Number(-value.value, self.start(node), value.end) if is_negative and isinstance(value, Number) else UNKNOWN
        )

    def _binary(self, node: cst.BinaryOperation) -> Expression:
        left, right = self.read(node.left), self.read(node.right)
        if isinstance(node.operator, cst.BitOr):
            return Object((Spread(left), Spread(right)))
        sign = _SIGNS.get(type(node.operator))
        return Binary(sign, left, right) if sign else UNKNOWN

    def _boolean(self, node: cst.BooleanOperation) -> Expression:
        if isinstance(node.operator, cst.And):
            return Choice((Case(self.test(node.left), self.read(node.right)), Case((), NOTHING)))
        return Fallback(self.read(node.left), self.read(node.right))

    def _dictionary(self, node: cst.Dict) -> Expression:
        entries: list[Entry | Spread] = []
        for each in node.elements:
            value = self.read(each.value)
            if not isinstance(each, cst.DictElement):
                entries.append(Spread(value))
            elif isinstance(key := self.read(each.key), Text):
                entries.append(Entry(key.value, key.start, value))
            else:
                entries.append(Entry("", self.start(each.key), value, key))
        return Object(tuple(entries))

    def _subscript(self, node: cst.Subscript) -> Expression:
        target, keys = self.read(node.value), [self.read(each.slice) for each in node.slice]
        return Index(target, keys[0]) if len(keys) == 1 and isinstance(node.slice[0].slice, cst.Index) else UNKNOWN

    def _comprehension(self, loop: cst.CompFor, item: cst.BaseExpression) -> Expression:
        items = self.read(loop.iter)
        self.reader.scopes.append({})
        self.assign(loop.target, Index(items, UNKNOWN))
        when = tuple(condition for each in loop.ifs for condition in self.test(each.test))
        result = self._comprehension(loop.inner_for_in, item) if loop.inner_for_in else self.read(item)
        self.reader.scopes.pop()
        if isinstance(result, Spread):
            result = Array((result,))
        return mapped(items, guarded(when, result), self.start(loop))

    def declare_parameters(self, parameters: cst.Parameters, first: Expression = UNKNOWN) -> None:
        """A caller may give any of them by name, so their values are not followed from calls."""
        listed: Sequence[object] = (
            *parameters.posonly_params,
            *parameters.params,
            parameters.star_arg,
            *parameters.kwonly_params,
            parameters.star_kwarg,
        )
        for position, each in enumerate(each for each in listed if isinstance(each, cst.Param)):
            value = Fallback(UNKNOWN, self.read(each.default)) if each.default else UNKNOWN if position else first
            draft = self.reader.declare(each.name.value, self.start(each.name))
            draft.value, draft.pinned = value, True

    def read_lambda(self, node: cst.Lambda, first: Expression = UNKNOWN) -> Function:
        self.reader.scopes.append({})
        self.declare_parameters(node.params, first)
        result = self.read(node.body)
        self.reader.scopes.pop()
        return Function((), result)


def guarded(when: tuple[str, ...], value: Expression) -> Expression:
    return Choice((Case(when, value), Case((), NOTHING))) if when else value


def mapped(items: Expression, result: Expression, start: int) -> Call:
    return Call(Member(items, "map"), (Function((), result),), start)
