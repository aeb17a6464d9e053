"""Finds the classes that an expression may give."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from dslint.model.expressions import (
    Array,
    Binary,
    Call,
    Expression,
    Function,
    Local,
    Member,
    Object,
    Spread,
    Template,
    Text,
)
from dslint.model.helpers import CLASS_LISTS, CLASS_VARIANTS
from dslint.model.spans import Span, byte_length
from dslint.model.styles import ClassUse
from dslint.project.tailwind import ClassReader
from dslint.resolve.evaluate import Evaluator, Term

_WORD = re.compile(rb"(?:\\[^nrt\s]|[^\s\\])+")
_KEEP_ITEMS = ("join", "filter", "trim", "concat", "flat")

# Takes a text, whether its first and its last word are cut by a hole, and the term that it is in.
type Sink = Callable[[Text, bool, bool, Term], None]


def split_words(text: str) -> tuple[tuple[str, int, int], ...]:
    """Each word with its byte offsets."""
    return tuple([(match[0].decode(), *match.span()) for match in _WORD.finditer(text.encode())])


class Classes:
    """The classes that were found. Most are ordinary, and those are told apart only for a rule that asks for all."""

    def __init__(self, reader: ClassReader | None) -> None:
        self.unusual: list[ClassUse] = []
        self._reader = reader
        self._texts: list[tuple[Text, bool, bool, str]] = []

    def add(self, text: Text, cut_first: bool, cut_last: bool, path: str) -> Sequence[ClassUse]:
        """Gives back the new ones that are not ordinary."""
        self._texts.append((text, cut_first, cut_last, path))
        reader = self._reader
        if reader is None or reader.are_ordinary(text.value):
            return ()
        found = [use for use in self._uses(*self._texts[-1]) if not reader.are_ordinary(use.text)]
        self.unusual += found
        return found

    @cached_property
    def all(self) -> list[ClassUse]:
        return [use for each in self._texts for use in self._uses(*each)]

    def _uses(self, text: Text, cut_first: bool, cut_last: bool, path: str) -> Iterator[ClassUse]:
        for word, start, end in _whole_words(text, cut_first, cut_last):
            yield ClassUse(
                word,
                Span(path, text.start + start, text.start + end),
                self._reader.read(word) if self._reader else None,
            )


class ClassFinder:
    """`enter_helpers` is off when each call of a helper is read as a site of its own."""

    def __init__(self, evaluator: Evaluator, sink: Sink, enter_helpers: bool, other: Callable[[Term], None]) -> None:
        self._evaluator, self._sink, self._enter_helpers, self._other = evaluator, sink, enter_helpers, other
        self._seen: dict[int, Expression] = {}

    def _options(self, term: Term) -> Iterator[Term]:
        for option in self._evaluator.options(term):
            if id(option.node) not in self._seen:
                self._seen[id(option.node)] = option.node
                yield option

    def read(self, term: Term) -> None:
        if isinstance(term.node, Call) and not term.node.helper and self._joins_classes(term.at(term.node.callee)):
            self.read(term.at(Array(term.node.arguments)))
            return
        for option in self._options(term):
            node = option.node
            if isinstance(node, Text):
                self._sink(node, False, False, option)
            elif isinstance(node, Template | Binary):
                self._read_pieces(option)
            elif isinstance(node, Array):
                for item in node.items:
                    self.read(option.at(item))
            elif isinstance(node, Spread):
                self.read(option.at(node.value))
            elif isinstance(node, Object):
                self._read_keys(option)
            elif isinstance(node, Function):
                self.read(option.at(node.result))
            elif isinstance(node, Call) and node.helper in CLASS_LISTS and self._enter_helpers:
                self.read_call(option)
            elif isinstance(node, Call) and isinstance(node.callee, Member) and node.callee.name in _KEEP_ITEMS:
                self.read(option.at(node.callee.target))
            else:
                self._other(option)

    def _joins_classes(self, callee: Term) -> bool:
        """True for the app's own `cn` under any name: a function that only hands its arguments to such a helper."""
        functions = (each.node for each in self._evaluator.options(callee)) if isinstance(callee.node, Local) else ()
        return any(isinstance(each, Function) and _only_joins(each.result) for each in functions)

    def _read_keys(self, term: Term) -> None:
        """In `{ "p-2": wide }` the keys are the classes."""
        for entry, value in self._evaluator.entries(term):
            if entry is not None and entry.computed is not None:
                self.read(value.at(entry.computed))
            elif entry is not None and entry.start:
                self._sink(Text(entry.name, entry.start), False, False, value)

    def _read_pieces(self, term: Term) -> None:
        """Reads a template or a sum. A word that touches a hole is only a part of a class."""
        pieces = [piece for piece in _pieces(term.node) if not (isinstance(piece, Text) and not piece.value)]
        opens = [self._edges(term.at(piece)) for piece in pieces]
        for index, piece in enumerate(pieces):
            cut_first = index > 0 and opens[index - 1][1]
            cut_last = index + 1 < len(pieces) and opens[index + 1][0]
            if not cut_first and not cut_last:
                self.read(term.at(piece))
                continue
            for option in self._evaluator.options(term.at(piece)):
                if isinstance(option.node, Text):
                    self._sink(option.node, cut_first, cut_last, option)

    def _edges(self, term: Term) -> tuple[bool, bool]:
        """Whether the piece may start, and may end, in the middle of a word."""
        texts = [
            option.node.value if isinstance(option.node, Text) else "?" for option in self._evaluator.options(term)
        ]
        return any(text[:1].strip() for text in texts), any(text[-1:].strip() for text in texts)

    def read_call(self, term: Term) -> None:
        call = term.node
        assert isinstance(call, Call)
        for argument in call.arguments:
            for option in self._evaluator.options(term.at(argument)):
                if call.helper in CLASS_VARIANTS and isinstance(option.node, Object):
                    self._read_recipe(option)
                else:
                    self.read(option)

    def _read_recipe(self, term: Term) -> None:
        for entry, value in self._evaluator.entries(term):
            name = entry.name if entry else ""
            if name in ("base", "slots", "variants"):
                self.read_values(value)
            elif name in ("compoundVariants", "compoundSlots"):
                for array in self._evaluator.options(value):
                    for item in self._evaluator.items(array) if isinstance(array.node, Array) else ():
                        self.read_values(item, only=("class", "className"))

    def read_values(self, term: Term, only: tuple[str, ...] = ()) -> None:
        """Reads an object of slots or variants, whose values are the classes."""
        for option in self._evaluator.options(term):
            if not isinstance(option.node, Object):
                self.read(option)
            elif id(option.node) not in self._seen:
                self._seen[id(option.node)] = option.node
                for entry, value in self._evaluator.entries(option):
                    if entry is not None and (not only or entry.name in only):
                        self.read_values(value)


def _only_joins(node: Expression) -> bool:
    if not isinstance(node, Call) or node.helper not in CLASS_LISTS or len(node.arguments) != 1:
        return False
    return isinstance(node.arguments[0], Local | Spread) or _only_joins(node.arguments[0])


def _pieces(node: Expression) -> Iterator[Expression]:
    if isinstance(node, Template):
        yield node.chunks[0]
        for hole, chunk in zip(node.holes, node.chunks[1:], strict=True):
            yield from (hole, chunk)
    elif isinstance(node, Binary) and node.operator == "+":
        yield from _pieces(node.left)
        yield from _pieces(node.right)
    elif not isinstance(node, Binary):
        yield node


def _whole_words(text: Text, cut_first: bool, cut_last: bool) -> tuple[tuple[str, int, int], ...]:
    words = split_words(text.value)
    if cut_first and words and words[0][1] == 0:
        words = words[1:]
    if cut_last and words and words[-1][2] == byte_length(text.value):
        words = words[:-1]
    return words
