"""Type syntax that can be read with no lookup, and the place that it is read in."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tree_sitter import Node

from dslint.resolve.evaluate import unescaped
from dslint.syntax.script import code_children
from dslint.system.types import model as t
from dslint.system.types.model import Object, Type, Unknown
from dslint.system.types.scopes import Scope, Site

PREDEFINED: dict[str, Type] = {
    "any": t.ANY,
    "unknown": t.TOP,
    "never": t.NEVER,
    "string": t.STRING,
    "number": t.NUMBER,
    "bigint": t.NUMBER,
    "boolean": t.BOOLEAN,
    "symbol": t.SYMBOL,
    "void": t.UNDEFINED,
    "undefined": t.UNDEFINED,
    "null": t.NULL,
    "true": t.TRUE,
    "false": t.FALSE,
    "object": Object(exact=False),
}


_DOTS = re.compile(r"\s*\.\s*(?![^(]*\))")


class Env(NamedTuple):
    scope: Scope
    parameters: Mapping[str, Type] = {}

    def text(self, node: Node | None) -> str:
        return self.scope.file.text(node)

    def bound(self, more: Mapping[str, Type]) -> Env:
        return Env(self.scope, {**self.parameters, **more})


def dotted(text: str) -> list[str]:
    return _DOTS.split(text) if "." in text else [text]


def type_parameters(node: Node) -> list[Node]:
    listed = node.child_by_field_name("type_parameters")
    return code_children(listed) if listed else []


def literal(node: Node, env: Env) -> Type:
    text = env.text(node)
    if text[:1] in "\"'`":
        return t.string_literal(unescaped(text[1:-1])) if "${" not in text else t.STRING
    try:
        return PREDEFINED.get(text) or t.number_literal(float(text.replace(" ", "")))
    except ValueError:
        return Unknown(f"{text[:40]} is not read")


def enum_members(site: Site) -> dict[str, Type]:
    env, body = Env(site.scope), site.node.child_by_field_name("body")
    found: dict[str, Type] = {}
    for member in code_children(body) if body else ():
        value = member.child_by_field_name("value")
        found[env.text(member.child_by_field_name("name") or member).strip("\"'")] = (
            literal(value, env) if value else t.NUMBER
        )
    return found
