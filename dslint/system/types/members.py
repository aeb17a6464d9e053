"""The members of an object type, an interface or a mapped type."""

from collections.abc import Mapping
from dataclasses import replace

from tree_sitter import Node

from dslint.syntax.script import code_children
from dslint.system.types import model as t
from dslint.system.types.model import Lazy, Object, Property, Type, Unknown
from dslint.system.types.nodes import Env
from dslint.system.types.scopes import Site
from dslint.system.types.signatures import signature
from dslint.system.types.utilities import keyed_object, record
lazy from dslint.system.types.checker import Checker


def object_type(checker: Checker, node: Node, env: Env) -> Type:
    shape, is_dom = Object(), checker.is_react(env.scope.file.path)
    for member in node.named_children:
        kind = member.type
        if kind in ("property_signature", "method_signature"):
            name = member.child_by_field_name("name")
            optional = name is not None and env.scope.file.source[
                name.end_byte : name.end_byte + 8
            ].lstrip().startswith(b"?")
            type_ = (
                checker.lazy(member.child_by_field_name("type"), env)
                if kind == "property_signature"
                else _method(checker, member, env)
            )
            if (key := member_name(checker, name, env)) is not None:
                shape.properties[key] = Property(type_, optional, (Site(member, env.scope),), is_dom=is_dom)
            elif not env.text(name).startswith("[Symbol."):
                shape.open = "it has a computed key"
        elif kind in ("call_signature", "construct_signature"):
            shape.signatures += (signature(checker, member, env),)
        elif kind == "index_signature":
            clause = next((each for each in member.named_children if each.type == "mapped_type_clause"), None)
            if clause is not None:
                return _mapped(checker, member, clause, env)
            value = checker.lazy(member.child_by_field_name("type"), env)
            keys = checker.type(member.child_by_field_name("index_type"), env)
            shape = t.merged(shape, record(keys, value))
    checker.spend(len(shape.properties) // 20)
    return shape


def member_name(checker: Checker, name: Node | None, env: Env) -> str | None:
    """A member's name. None if it is computed from something that is not known."""
    if name is None or name.type != "computed_property_name":
        return env.text(name).strip("\"'")
    value = checker.value_of(code_children(name)[0], env)
    return t.key_text(value) if isinstance(value, t.Literal) else None


def _method(checker: Checker, node: Node, env: Env) -> Lazy:
    return Lazy(lambda: Object(signatures=(signature(checker, node, env),)))


def _mapped(checker: Checker, member: Node, clause: Node, env: Env) -> Type:
    name, over = env.text(clause.child_by_field_name("name")), clause.child_by_field_name("type")
    value, alias = member.child_by_field_name("type"), clause.child_by_field_name("alias")
    modifier = {"opting_type_annotation": True, "adding_type_annotation": True, "omitting_type_annotation": False}
    optional = modifier.get(value.type if value else "")

    def build(keys: Type, source: Mapping[str, Property], inner: Env) -> Object:
        def property_for(key: Type) -> Property:
            original = source.get(t.key_text(key)) if isinstance(key, t.Literal) else None
            type_ = Lazy(lambda: checker.type(value, inner.bound({name: key})))
            made = replace(original, type=type_) if original else Property(type_)
            made.optional = made.optional if optional is None else optional
            return made

        checker.spend(len(t.members(keys)) // 10)
        if alias is None:
            return keyed_object(keys, property_for)
        shape = Object(exact=t.is_exact(keys))
        for key in t.members(keys):
            renamed = record(checker.type(alias, inner.bound({name: key})), property_for(key).type)
            shape.properties.update(dict.fromkeys(renamed.properties, property_for(key)))
            shape.open, shape.index = shape.open or renamed.open, shape.index or renamed.index
            shape.prefixes, shape.exact = shape.prefixes | renamed.prefixes, shape.exact and renamed.exact
        return shape

    if over is None or over.type != "index_type_query":
        return build(checker.type(over, env), {}, env)
    operand = code_children(over)[-1]

    def over_keys(source: Type) -> Type:
        """`[K in keyof T]` keeps T's documentation, and goes through a union member by member."""
        if not isinstance(source, Object):
            return Unknown("a mapped array is not read") if isinstance(source, t.Array) else source
        inner = env.bound({env.text(operand): source}) if env.text(operand) in env.parameters else env
        return build(t.keys_of(source), source.properties, inner)

    return t.distribute(checker.type(operand, env), over_keys)
