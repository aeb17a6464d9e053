"""The state of one pass over a script: scopes, conditions, and the facts so far."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from tree_sitter import Node

from dslint.model.expressions import (
    UNKNOWN,
    Call,
    Case,
    Choice,
    Entry,
    Expression,
    Global,
    Local,
    Sheet,
    negated,
)
from dslint.model.facts import Binding, Element, Problem, Specifier
from dslint.model.languages import MAX_NESTING, TooDeep

type Handler = Callable[[Reader, Node], Expression]


class Draft:
    """A binding while its file is being read."""

    __slots__ = ("assigned", "members", "name", "pinned", "references", "slot", "start", "tested", "value")

    def __init__(self, name: str, start: int, slot: int) -> None:
        self.name, self.start, self.slot = name, start, slot
        self.value: Expression = UNKNOWN
        self.assigned: list[Case] = []
        self.members: list[Entry] = []
        self.references = 0
        self.pinned = self.tested = False

    def freeze(self) -> Binding:
        value = Choice((*reversed(self.assigned), Case((), self.value))) if self.assigned else self.value
        references = -1 if self.pinned else self.references
        return Binding(self.name, self.start, value, references, self.tested, tuple(self.members))


class Reader:
    def __init__(self, source: bytes, handlers: Mapping[str, Handler]) -> None:
        self.source = source
        self.drafts: list[Draft] = []
        self.elements: list[Element] = []
        self.sites: list[Sheet | Call] = []
        # Those of require() and import().
        self.specifiers: list[Specifier] = []
        self.scopes: list[dict[str, Draft]] = [{}]
        self.function_scope = self.scopes[0]
        # The conditions above the current statement, and the returns so far, in the current function.
        self.conditions: tuple[str, ...] = ()
        self.returns: list[Case] = []
        # The first syntax error that the grammar lets through.
        self.problem: Problem | None = None
        self._handlers = handlers
        self._depth = 0
        self._testing = False

    def text(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def read(self, node: Node | None) -> Expression:
        """Records all that is under the node, and gives its value."""
        if node is None:
            return UNKNOWN
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise TooDeep(node.start_byte)
        value: Expression = UNKNOWN
        if handler := self._handlers.get(node.type):
            value = handler(self, node)
        else:
            for child in node.named_children:
                self.read(child)
        self._depth -= 1
        return value

    def field(self, node: Node, name: str) -> Expression:
        return self.read(node.child_by_field_name(name))

    def read_under(self, conditions: tuple[str, ...], node: Node | None) -> None:
        outer = self.conditions
        self.conditions += conditions
        self.read(node)
        self.conditions = outer

    def test(self, node: Node | None) -> tuple[str, ...]:
        """Reads a condition, and gives the simple conditions that must all hold for it to hold."""
        if node is None:
            return ("?",)
        with self.testing():
            self.read(node)
        return self._split(node)

    @contextmanager
    def testing(self) -> Iterator[None]:
        """What is read meanwhile is read by a condition."""
        outer, self._testing = self._testing, True
        yield
        self._testing = outer

    def _split(self, node: Node) -> tuple[str, ...]:
        kind, parts = node.type, node.children
        if kind == "parenthesized_expression" and len(parts) == 3:
            return self._split(parts[1])
        if kind == "unary_expression" and parts[0].type == "!":
            return (negated(self._split(parts[-1])),)
        if kind == "binary_expression" and len(parts) == 3:
            operator = parts[1].type
            if operator == "&&":
                return self._split(parts[0]) + self._split(parts[2])
            if operator in ("===", "==", "!==", "!="):
                return (f"{'!' * (operator[0] == '!')}({self.compact(parts[0])}=={self.compact(parts[2])})",)
        return (f"({self.compact(node)})",)

    def compact(self, node: Node) -> str:
        return "".join(self.text(node).split()).replace("'", '"')

    def declare(self, name: str, start: int) -> Draft:
        scope = self.scopes[-1]
        if name not in scope:
            scope[name] = self.unnamed(start, name)
        return scope[name]

    def declare_var(self, name: str, start: int) -> Draft:
        """A `var` outlives its block."""
        return self.function_scope.setdefault(name, self.declare(name, start))

    def unnamed(self, start: int, label: str = "") -> Draft:
        self.drafts.append(Draft(label, start, len(self.drafts)))
        return self.drafts[-1]

    def lookup(self, name: str) -> Draft | None:
        for scope in reversed(self.scopes):
            if name in scope:
                return scope[name]
        return None

    def reference(self, name: str, start: int) -> Expression:
        draft = self.lookup(name)
        if draft is None:
            return Global(name)
        draft.references += 1
        draft.tested |= self._testing
        return Local(draft.slot, start)
