"""Reads a script's expressions."""

from tree_sitter import Node

from dslint.extract.reader import Handler, Reader
from dslint.model.expressions import (
    FALSE,
    NOTHING,
    TRUE,
    UNKNOWN,
    Array,
    Binary,
    Case,
    Choice,
    Entry,
    Expression,
    Fallback,
    Import,
    Index,
    Member,
    Number,
    Object,
    Spread,
    Template,
    Text,
)
from dslint.model.facts import Specifier
from dslint.syntax.script import code_children, imported_module

_TYPES = (
    "type_annotation type_arguments type_parameters type_alias_declaration interface_declaration function_signature"
    " ambient_declaration comment regex import_statement property_identifier"
)


def _identifier(reader: Reader, node: Node) -> Expression:
    name = reader.text(node)
    # A repair masks import("x") as a name.
    if name[-1:] == ")" and (specifier := imported_module(name)):
        reader.specifiers.append(Specifier(specifier, node.start_byte + name.index(specifier)))
        return Import(specifier, "*")
    return reader.reference(name, node.start_byte)


def read_string(reader: Reader, node: Node) -> Text:
    start = node.start_byte + 1
    return Text(reader.source[start : node.end_byte - 1].decode("utf-8", "replace"), start)


def _template(reader: Reader, node: Node) -> Expression:
    chunks, holes = [], []
    start = node.start_byte + 1
    for child in node.named_children:
        if child.type == "template_substitution":
            chunks.append(Text(reader.source[start : child.start_byte].decode("utf-8", "replace"), start))
            holes.append(inner(reader, child))
            start = child.end_byte
    last = Text(reader.source[start : node.end_byte - 1].decode("utf-8", "replace"), start)
    return Template((*chunks, last), tuple(holes)) if holes else last


def _number(reader: Reader, node: Node) -> Expression:
    try:
        return Number(float(reader.text(node)), node.start_byte, node.end_byte)
    except ValueError:
        return UNKNOWN


def inner(reader: Reader, node: Node) -> Expression:
    """The value in brackets, or before `as`, `satisfies` or `!`."""
    for child in node.named_children:
        if child.type != "comment":
            return reader.read(child)
    return NOTHING


def _unary(reader: Reader, node: Node) -> Expression:
    value = reader.field(node, "argument")
    if reader.source[node.start_byte] != ord("-"):
        return UNKNOWN
    if isinstance(value, Number):
        return Number(-value.value, node.start_byte, value.end)
    return Binary("*", Number(-1.0, node.start_byte, node.start_byte), value)


def _binary(reader: Reader, node: Node) -> Expression:
    sign = node.child_by_field_name("operator")
    operator = sign.type if sign else ""
    if operator == "&&":
        when = reader.test(node.child_by_field_name("left"))
        return Choice((Case(when, reader.field(node, "right")), Case((), NOTHING)))
    if operator == "+":
        return _sum(reader, node)
    left, right = reader.field(node, "left"), reader.field(node, "right")
    if operator in ("||", "??"):
        return Fallback(left, right)
    return Binary(operator, left, right) if operator in ("-", "*", "/") else UNKNOWN


def _sum(reader: Reader, node: Node) -> Expression:
    """A long chain of + is one flat list to its author, so it is read in a loop and kept as a balanced tree."""
    operands = []
    rest: Node | None = node
    while rest and rest.type == "binary_expression" and (sign := rest.child_by_field_name("operator")):
        if sign.type != "+":
            break
        operands.append(rest.child_by_field_name("right"))
        rest = rest.child_by_field_name("left")
    values = [reader.read(operand) for operand in (rest, *reversed(operands))]
    while len(values) > 1:
        pairs = [Binary("+", left, right) for left, right in zip(values[::2], values[1::2], strict=False)]
        values = [*pairs, *values[len(pairs) * 2 :]]
    return values[0]


def _ternary(reader: Reader, node: Node) -> Expression:
    cases = []
    rest: Node | None = node
    while rest is not None and rest.type == "ternary_expression":
        cases.append(Case(reader.test(rest.child_by_field_name("condition")), reader.field(rest, "consequence")))
        rest = rest.child_by_field_name("alternative")
    return Choice((*cases, Case((), reader.read(rest))))


def _member(reader: Reader, node: Node) -> Expression:
    target, name = reader.field(node, "object"), node.child_by_field_name("property")
    return UNKNOWN if name is None or target is UNKNOWN else Member(target, reader.text(name))


def _subscript(reader: Reader, node: Node) -> Expression:
    return Index(reader.field(node, "object"), reader.field(node, "index"))


def keyed(reader: Reader, key: Node | None, value: Expression) -> Entry:
    """An entry under the name that a key node gives."""
    if key is None:
        return Entry("", 0, value, UNKNOWN)
    if key.type == "computed_property_name":
        return Entry("", key.start_byte, value, inner(reader, key))
    if key.type == "string":
        text = read_string(reader, key)
        return Entry(text.value, text.start, value)
    return Entry(reader.text(key), key.start_byte, value)


def _object(reader: Reader, node: Node) -> Expression:
    entries: list[Entry | Spread] = []
    for child in node.named_children:
        kind = child.type
        if kind == "pair":
            entries.append(keyed(reader, child.child_by_field_name("key"), reader.field(child, "value")))
        elif kind == "shorthand_property_identifier":
            entries.append(keyed(reader, child, _identifier(reader, child)))
        elif kind == "method_definition":
            entries.append(keyed(reader, child.child_by_field_name("name"), reader.read(child)))
        elif kind != "comment":
            entries.append(Spread(inner(reader, child)))
    return Object(tuple(entries))


def read_list(reader: Reader, node: Node) -> tuple[Expression, ...]:
    return tuple([reader.read(child) for child in code_children(node)])


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(_TYPES.split(), lambda *_: UNKNOWN),
    "identifier": _identifier,
    "string": read_string,
    "template_string": _template,
    "number": _number,
    "true": lambda *_: TRUE,
    "false": lambda *_: FALSE,
    "null": lambda *_: NOTHING,
    "undefined": lambda *_: NOTHING,
    "parenthesized_expression": inner,
    "as_expression": inner,
    "satisfies_expression": inner,
    "non_null_expression": inner,
    "await_expression": inner,
    "instantiation_expression": inner,
    "type_assertion": lambda reader, node: reader.read(node.named_children[-1]),
    "unary_expression": _unary,
    "binary_expression": _binary,
    "ternary_expression": _ternary,
    "member_expression": _member,
    "subscript_expression": _subscript,
    "object": _object,
    "array": lambda reader, node: Array(read_list(reader, node)),
    "spread_element": lambda reader, node: Spread(inner(reader, node)),
}
