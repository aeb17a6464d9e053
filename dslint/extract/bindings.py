"""Reads what binds names: declarations, patterns, assignments, functions and classes."""

from tree_sitter import Node

from dslint.extract.expressions import keyed
from dslint.extract.links import DEFAULT, VARIABLES, declared_names, pattern_names
from dslint.extract.reader import Draft, Handler, Reader
from dslint.model.expressions import (
    NOTHING,
    UNKNOWN,
    Array,
    Call,
    Case,
    Choice,
    Entry,
    Expression,
    Fallback,
    Function,
    Global,
    Import,
    Index,
    Local,
    Member,
    Object,
    Spread,
)
from dslint.model.helpers import STYLE_TYPE
from dslint.syntax.script import code_children

_FUNCTIONS = ("function_declaration", "generator_function_declaration")
_CLASSES = ("class_declaration", "abstract_class_declaration")
_DECLARATIONS = frozenset((*VARIABLES, *_FUNCTIONS, *_CLASSES, "enum_declaration"))
FUNCTION_VALUES = ("arrow_function", "function_expression")


def hoist(reader: Reader, statements: list[Node]) -> None:
    """Declares a block's names before it is read, since a function may use a name that comes later."""
    for statement in statements:
        if statement.type == "export_statement":
            statement = statement.child_by_field_name("declaration") or statement
        if statement.type in _DECLARATIONS:
            for name in declared_names(statement):
                declare = reader.declare_var if statement.type == "variable_declaration" else reader.declare
                declare(reader.text(name), name.start_byte)


def bind(reader: Reader, pattern: Node | None, value: Expression, pinned: bool = False) -> None:
    """Gives each name in a pattern its part of the value."""
    if pattern is None:
        return
    kind = pattern.type
    if kind in ("identifier", "shorthand_property_identifier_pattern"):
        draft = reader.declare(reader.text(pattern), pattern.start_byte)
        draft.value = value
        draft.pinned |= pinned
    elif kind.endswith("assignment_pattern"):
        bind(reader, pattern.child_by_field_name("left"), Fallback(value, reader.field(pattern, "right")), pinned)
    elif kind == "object_pattern":
        for part in code_children(pattern):
            key = part.child_by_field_name("key") or part.child_by_field_name("left") or part
            name = "" if part.type == "rest_pattern" else keyed(reader, key, UNKNOWN).name
            target = part.child_by_field_name("value") or part
            bind(reader, target, _part(value, name) if name else UNKNOWN, pinned=True)
    elif kind == "array_pattern":
        position = 0
        for part in pattern.children:
            position += part.type == ","
            if part.is_named and part.type != "comment":
                bind(reader, part, Member(value, str(position)), pinned=True)
    else:
        for inner in pattern_names(pattern):
            bind(reader, inner, UNKNOWN, pinned)


def _part(value: Expression, name: str) -> Expression:
    return Import(value.specifier, name) if isinstance(value, Import) and value.name == "*" else Member(value, name)


def _declarator(reader: Reader, node: Node) -> Expression:
    initial, annotation = node.child_by_field_name("value"), node.child_by_field_name("type")
    value = reader.read(initial) if initial else NOTHING
    is_style = annotation is not None and STYLE_TYPE.match(reader.text(annotation)) is not None
    if is_style:
        reader.sites.append(Call(UNKNOWN, (value,), node.start_byte, "css"))
    bind(reader, node.child_by_field_name("name"), value, pinned=annotation is not None and not is_style)
    return UNKNOWN


def read_function(reader: Reader, node: Node, first_argument: Expression = UNKNOWN) -> Function:
    outer = reader.conditions, reader.returns, reader.function_scope
    reader.conditions, reader.returns, reader.function_scope = (), [], {}
    reader.scopes.append(reader.function_scope)
    own_name = node.child_by_field_name("name") if node.type == "function_expression" else None
    # Where a component repeats the name that it is assigned to, both mean the same.
    if own_name is not None and not reader.text(own_name)[0].isupper():
        reader.declare(reader.text(own_name), own_name.start_byte)
    listed = node.child_by_field_name("parameters")
    slots: list[int] = []
    for parameter in code_children(listed) if listed else node.children_by_field_name("parameter"):
        pattern = parameter.child_by_field_name("pattern") or parameter
        draft = reader.unnamed(pattern.start_byte)
        draft.pinned = True
        draft.value = UNKNOWN if slots else first_argument
        slots.append(draft.slot)
        value: Expression = Local(draft.slot, pattern.start_byte)
        if default := parameter.child_by_field_name("value"):
            value = Fallback(value, reader.read(default))
        bind(reader, pattern, value, pinned=True)
    body = node.child_by_field_name("body")
    result = reader.read(body)
    if body is not None and body.type == "statement_block":
        cases = reader.returns
        if not cases or cases[-1].when:
            cases.append(Case((), NOTHING))
        result = cases[0].value if len(cases) == 1 else Choice(tuple(cases))
    reader.scopes.pop()
    reader.conditions, reader.returns, reader.function_scope = outer
    return Function(tuple(slots), result)


def _class(reader: Reader, node: Node) -> Expression:
    """A class stands for its `render` method, as a component does."""
    value: Expression = UNKNOWN
    body = node.child_by_field_name("body")
    for part in node.named_children:
        if part != body:
            reader.read(part)
    for member in body.named_children if body else ():
        name = member.child_by_field_name("name")
        found = reader.field(member, "value") if member.type == "public_field_definition" else reader.read(member)
        if name is not None and reader.text(name) == "render":
            value = found
    return value


def _enum(reader: Reader, node: Node) -> Expression:
    body = node.child_by_field_name("body")
    members = code_children(body) if body else ()
    return Object(tuple(keyed(reader, m.child_by_field_name("name") or m, reader.field(m, "value")) for m in members))


def _named(read: Handler) -> Handler:
    def declare(reader: Reader, node: Node) -> Expression:
        value = read(reader, node)
        if name := node.child_by_field_name("name"):
            draft = reader.declare(reader.text(name), name.start_byte)
            draft.value, draft.pinned = value, True
        return UNKNOWN

    return declare


def export_default(reader: Reader, value: Expression, start: int) -> None:
    draft = reader.scopes[0][DEFAULT] = reader.unnamed(start, DEFAULT)
    draft.value = value


def _assignment(reader: Reader, node: Node) -> Expression:
    value, left = reader.field(node, "right"), node.child_by_field_name("left")
    if left is None:
        return value
    if left.type.endswith("_pattern"):
        for target in pattern_names(left):
            changed(reader, reader.lookup(reader.text(target)), UNKNOWN)
        return value
    match reader.read(left):
        case Local(slot):
            changed(reader, reader.drafts[slot], value if node.type == "assignment_expression" else _extended(value))
        case Member(Global("module"), "exports"):
            export_default(reader, value, node.start_byte)
        case Member(Member(_, "style"), name):
            entry = Entry(name, left.end_byte - len(name), value)
            reader.sites.append(Call(UNKNOWN, (Object((entry,)),), node.start_byte, "css"))
        case Member(Local(slot), name):
            reader.drafts[slot].members.append(Entry(name, left.start_byte, value))
        case Index(Local(slot)) | Member(Member(Local(slot))) | Index(Member(Local(slot))):
            changed(reader, reader.drafts[slot], UNKNOWN)
    return value


def _extended(value: Expression) -> Expression:
    """What `name += value` leaves: a list, as a string of classes is, with more that is not known."""
    return Array((Spread(UNKNOWN), value))


def changed(reader: Reader, draft: Draft | None, value: Expression) -> None:
    if draft is not None:
        draft.assigned.append(Case(reader.conditions, value))
        draft.pinned = True


HANDLERS: dict[str, Handler] = {
    "variable_declarator": _declarator,
    **dict.fromkeys((*FUNCTION_VALUES, "generator_function", "method_definition"), read_function),
    **dict.fromkeys(_FUNCTIONS, _named(read_function)),
    **dict.fromkeys(_CLASSES, _named(_class)),
    "class": _class,
    "enum_declaration": _named(_enum),
    "assignment_expression": _assignment,
    "augmented_assignment_expression": _assignment,
}
