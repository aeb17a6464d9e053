"""Walks through an expression."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import astuple

from dslint.model.expressions import Fact, Local
from dslint.model.facts import Binding


def subexpressions(roots: Iterable[Fact], bindings: Sequence[Binding] | None) -> Iterator[Fact]:
    """All that the roots are made of, through the names of their own file."""
    pending: list[object] = list(roots)
    seen: set[int] = set()
    while pending:
        node = pending.pop()
        if isinstance(node, tuple):
            pending += node
        elif isinstance(node, Local):
            pending += [] if bindings is None or node.slot in seen else [bindings[node.slot].value]
            seen.add(node.slot)
        elif isinstance(node, Fact):
            yield node
            pending += astuple(node)


def own_parts(root: Fact) -> Iterator[Fact]:
    """All that is written in one expression, with no name followed."""
    return subexpressions([root], None)
