"""Reads blocks and control flow, keeping the conditions above each return and assignment."""

from tree_sitter import Node

from dslint.extract.bindings import bind, export_default, hoist
from dslint.extract.expressions import inner
from dslint.extract.reader import Handler, Reader
from dslint.model.expressions import UNKNOWN, Case, Expression, Index, negated
from dslint.syntax.script import code_children


def _block(reader: Reader, node: Node) -> Expression:
    statements = node.named_children
    reader.scopes.append({})
    hoist(reader, statements)
    for statement in statements:
        reader.read(statement)
    reader.scopes.pop()
    return UNKNOWN


def _return(reader: Reader, node: Node) -> Expression:
    value = inner(reader, node)
    reader.returns.append(Case(reader.conditions, value))
    return UNKNOWN


def _if(reader: Reader, node: Node) -> Expression:
    otherwise: tuple[str, ...] = ()
    rest: Node | None = node
    while rest is not None and rest.type == "if_statement":
        when = reader.test(rest.child_by_field_name("condition"))
        reader.read_under(otherwise + when, rest.child_by_field_name("consequence"))
        # The latest few are enough to keep branches apart, and keep a long chain linear.
        otherwise = (*otherwise[-7:], negated(when))
        clause = rest.child_by_field_name("alternative")
        rest = next(iter(code_children(clause)), None) if clause else None
    reader.read_under(otherwise, rest)
    return UNKNOWN


def _switch(reader: Reader, node: Node) -> Expression:
    subject = reader.test(node.child_by_field_name("value"))[0][1:-1]
    body = node.child_by_field_name("body")
    reader.scopes.append({})
    labels = []
    for case in code_children(body) if body else ():
        label = case.child_by_field_name("value")
        reader.read(label)
        labels.append(f"({subject}=={reader.compact(label) if label else 'default'})")
        statements = case.children_by_field_name("body")
        hoist(reader, statements)
        for statement in statements:
            reader.read_under(("||".join(labels),), statement)
        labels = [] if statements else labels
    reader.scopes.pop()
    return UNKNOWN


def _scoped(reader: Reader, node: Node) -> Expression:
    """A loop or a catch clause: it has names of its own, and may not run."""
    reader.scopes.append({})
    names = node.child_by_field_name("left") or node.child_by_field_name("parameter")
    if node.type == "for_in_statement":
        items = reader.field(node, "right")
        operator = node.child_by_field_name("operator")
        bind(reader, names, Index(items, UNKNOWN) if operator and operator.type == "of" else UNKNOWN, pinned=True)
        parts = node.children_by_field_name("body")
    else:
        bind(reader, names, UNKNOWN)
        parts = node.named_children
    for part in parts:
        reader.read_under((f"(@{node.start_byte})",), part)
    reader.scopes.pop()
    return UNKNOWN


def _export(reader: Reader, node: Node) -> Expression:
    if value := node.child_by_field_name("value"):
        export_default(reader, reader.read(value), value.start_byte)
    return reader.field(node, "declaration")


HANDLERS: dict[str, Handler] = {
    "statement_block": _block,
    "return_statement": _return,
    "if_statement": _if,
    "switch_statement": _switch,
    **dict.fromkeys(("for_statement", "for_in_statement", "while_statement", "catch_clause"), _scoped),
    "export_statement": _export,
}
