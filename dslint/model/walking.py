"""Walks through an expression."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import astuple

from dslint.model.expressions import Fact, Local
from dslint.model.facts import Binding


def subexpressions(roots: Iterable[Fact], bindings: Sequence[Binding]) -> Iterator[Fact]:
    """All that the roots are made of, through the names of their own file."""
    pending: list[object] = list(roots)
    seen: set[int] = set()
    while pending:
        node = pending.pop()
        if isinstance(node, tuple):
            pending += node
        elif isinstance(node, Local):
            pending += [] if node.slot in seen else [bindings[node.slot].value]
            seen.add(node.slot)
        elif isinstance(node, Fact):
            yield node
            pending += astuple(node)
