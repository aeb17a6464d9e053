"""Reads JSX into elements."""

from tree_sitter import Node

from dslint.extract.expressions import inner, read_string
from dslint.extract.reader import Handler, Reader
from dslint.model.expressions import (
    NOTHING,
    TRUE,
    UNKNOWN,
    Array,
    Call,
    Entry,
    Expression,
    Markup,
    Member,
    Object,
    Spread,
    Text,
)
from dslint.model.facts import Element, Problem


def _element(reader: Reader, node: Node) -> Expression:
    opening, *inside = node.named_children
    children: list[Expression] = []
    for child in inside:
        kind = child.type
        if kind in ("jsx_text", "html_character_reference"):
            children.append(Text(reader.text(child), child.start_byte))
        elif kind != "jsx_closing_element" and (value := reader.read(child)) is not NOTHING:
            children.append(value)
    # Only a closing tag that is not the opening one's bytes needs a closer look.
    closing = reader.source[inside[-1].start_byte + 2 : inside[-1].end_byte - 1] if inside else b""
    after = opening.start_byte + 1 + len(closing)
    is_same = (
        reader.source.startswith(closing, opening.start_byte + 1) and reader.source[after : after + 1] in b" >\r\n"
    )
    if inside and not (closing and is_same) and reader.problem is None:
        _check_closing(reader, opening, inside[-1])
    return _tag(reader, opening, tuple(children))


def _check_closing(reader: Reader, opening: Node, closing: Node) -> None:
    """The grammar lets any closing tag end any element."""
    first, last = opening.child_by_field_name("name"), closing.child_by_field_name("name")
    opened, closed = reader.text(first) if first else "", reader.text(last) if last else ""
    if opened != closed and "".join(opened.split()) != "".join(closed.split()):
        message = f"Syntax error: <{opened}> is closed by </{closed}>."
        reader.problem = Problem(message, closing.start_byte, closing.end_byte)


def _tag(reader: Reader, node: Node, children: tuple[Expression, ...] = ()) -> Expression:
    name_node = node.child_by_field_name("name")
    if name_node is None:
        return Array(children)
    name = reader.text(name_node)
    is_native = "." not in name and ("a" <= name[:1] <= "z" or "-" in name or ":" in name)
    if is_native or "." in name:
        tag = None if is_native else reader.read(name_node)
    else:
        tag = reader.reference(name, name_node.start_byte)
    attributes = node.children_by_field_name("attribute") if node.end_byte - name_node.end_byte > 1 else ()
    props = tuple([_prop(reader, attribute) for attribute in attributes])
    return _record(reader, Element(name, name_node.start_byte, tag, props, children))


def _prop(reader: Reader, node: Node) -> Entry | Spread:
    if node.type != "jsx_attribute":
        spread = inner(reader, node)
        return spread if isinstance(spread, Spread) else Spread(UNKNOWN if spread is not NOTHING else Object(()))
    parts = node.named_children
    name, last = parts[0], parts[-1]
    value = TRUE if len(parts) == 1 else read_string(reader, last) if last.type == "string" else reader.read(last)
    return Entry(reader.text(name), name.start_byte, value)


def created_element(reader: Reader, name_node: Node, arguments: tuple[Expression, ...]) -> Expression:
    """The element that `React.createElement(tag, props, ...children)` makes."""
    tag, given, *children = arguments
    props = given.entries if isinstance(given, Object) else () if given is NOTHING else (Spread(given),)
    if isinstance(tag, Text):
        return _record(reader, Element(tag.value, tag.start, None, props, tuple(children)))
    return _record(reader, Element(reader.text(name_node), name_node.start_byte, tag, props, tuple(children)))


def _record(reader: Reader, element: Element) -> Markup:
    if element.name == "style":
        html = [p.value for p in element.props if isinstance(p, Entry) and p.name == "dangerouslySetInnerHTML"]
        css = (*element.children, *(Member(value, "__html") for value in html))
        reader.sites.append(Call(UNKNOWN, css, element.start, "css"))
    reader.elements.append(element)
    return Markup(len(reader.elements) - 1)


HANDLERS: dict[str, Handler] = {"jsx_element": _element, "jsx_self_closing_element": _tag, "jsx_expression": inner}
