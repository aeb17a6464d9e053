"""Reads calls, and records those of styling helpers."""

from tree_sitter import Node

from dslint.extract.bindings import FUNCTION_VALUES, changed, read_function
from dslint.extract.jsx import created_element
from dslint.extract.reader import Handler, Reader
from dslint.model.expressions import (
    UNKNOWN,
    Array,
    Call,
    Expression,
    Global,
    Import,
    Index,
    Local,
    Member,
    Spread,
    Template,
    Text,
)
from dslint.model.facts import Specifier
from dslint.model.helpers import STYLED, STYLES, helper_named
from dslint.syntax.script import code_children
lazy from dslint.extract.stylesheet import read_css_text

_LOOPS = ("map", "flatMap", "forEach")
_MUTATORS = ("push", "unshift", "splice", "pop", "shift")


def _call(reader: Reader, node: Node) -> Expression:
    function, listed = node.child_by_field_name("function"), node.child_by_field_name("arguments")
    callee = reader.read(function)
    if function is None or listed is None:
        return UNKNOWN
    helper = _helper(reader, callee)
    if listed.type == "template_string":
        arguments: tuple[Expression, ...] = (_tagged(reader, listed, helper),)
    else:
        arguments = tuple([_argument(reader, callee, child) for child in code_children(listed)])
    match callee, arguments:
        case _, (Text(specifier, start), *_) if function.type == "import" or callee == Global("require"):
            reader.specifiers.append(Specifier(specifier, start))
            return Import(specifier, "*")
        case Member(Local(slot), method), _ if method in _MUTATORS:
            changed(reader, reader.drafts[slot], Array((Spread(UNKNOWN), *arguments)))
        case Member(Local() | Global(), "createElement"), (_, _, *_) if reader.text(function).startswith("React."):
            return created_element(reader, code_children(listed)[0], arguments)
    call = Call(callee, arguments, node.start_byte, helper)
    # In styled.a.attrs({...})`...` and styled(Button)`...`, only the last call holds styles.
    if helper and not (
        helper == STYLED and node.parent and node.parent.type in ("call_expression", "member_expression")
    ):
        reader.sites.append(call)
    return call


def _argument(reader: Reader, callee: Expression, node: Node) -> Expression:
    if isinstance(callee, Member) and callee.name in _LOOPS and node.type in FUNCTION_VALUES:
        return read_function(reader, node, first_argument=Index(callee.target, UNKNOWN))
    return reader.read(node)


def _tagged(reader: Reader, node: Node, helper: str) -> Expression:
    template = reader.read(node)
    if helper in STYLES and isinstance(template, Text | Template):
        return read_css_text(template)
    return template


def _helper(reader: Reader, callee: Expression) -> str:
    match callee:
        case Global(name):
            return helper_named(name)
        case Local(slot):
            draft = reader.drafts[slot]
            source = draft.value
            if isinstance(source, Import):
                return helper_named(draft.name, source.specifier, source.name)
            return helper_named(draft.name)
        case Call(helper=helper):
            return helper if helper in STYLES else ""
        case Member(target, name):
            if (helper := _helper(reader, target)) in (STYLED, "tw"):
                return helper
            source = reader.drafts[target.slot].value if isinstance(target, Local) else UNKNOWN
            if isinstance(source, Import) and source.name in ("*", "default"):
                return helper_named("", source.specifier, name)
    return ""


HANDLERS: dict[str, Handler] = {"call_expression": _call}
