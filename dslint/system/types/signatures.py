"""The types of functions: their parameters, type parameters and results."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from tree_sitter import Node

from dslint.syntax.script import code_children
from dslint.system.types import model as t
from dslint.system.types.model import Object, Property, Signature, Type, Unknown
from dslint.system.types.nodes import Env, literal, type_parameters
from dslint.system.types.relations import assignable
from dslint.system.types.scopes import Special
lazy from dslint.system.types.checker import Checker

_ELEMENT = re.compile(r"ElementType|JSXElementConstructor|IntrinsicElements|ComponentType")


def signature(checker: Checker, node: Node, env: Env) -> Signature:
    listed = node.child_by_field_name("parameters")
    nodes = (
        [each for each in code_children(listed) if env.text(each.child_by_field_name("pattern")) != "this"]
        if listed
        else []
    )
    result = node.child_by_field_name("return_type") or (
        node.child_by_field_name("type") if "construct" in node.type else None
    )

    def parameter(position: int, inner: Env) -> Type:
        if nodes and position >= len(nodes) - 1 and env.text(nodes[-1]).startswith("..."):
            return t.indexed(
                checker.type(nodes[-1].child_by_field_name("type"), inner),
                t.number_literal(position - len(nodes) + 1.0),
            )
        if position >= len(nodes):
            return t.ANY if listed is None else t.EMPTY
        annotation = nodes[position].child_by_field_name("type")
        return checker.type(annotation, inner) if annotation else untyped_props(nodes[position], env)

    def returned(inner: Env) -> Type:
        return checker.type(result, inner) if result else Unknown("a function's result has no declared type")

    def called(explicit: list[Type], arguments: list[Callable[[], Type]]) -> Type:
        if explicit or not type_parameters(node):
            return returned(checker.bind(node, env, explicit))
        inferred = {env.text(each.child_by_field_name("name")): t.Infer() for each in type_parameters(node)}
        for position, argument in enumerate(arguments):
            assignable(argument(), parameter(position, env.bound(inferred)))
        found = [t.union(each.found, False) if each.found else Unknown("it is inferred") for each in inferred.values()]
        return returned(checker.bind(node, env, found))

    return Signature(
        lambda position: parameter(position, for_any_use(checker, node, env)),
        lambda: returned(for_any_use(checker, node, env)),
        called,
        dict(pattern_defaults(nodes[0], env)) if nodes else {},
        any(_ELEMENT.search(env.text(each.child_by_field_name("constraint"))) for each in type_parameters(node)),
    )


def _is_element(checker: Checker, type_: Type) -> bool:
    """True for a tag or a component."""
    elements = checker.special(Special("react", ("JSX", "IntrinsicElements")), [])
    if isinstance(type_, Object):
        return bool(type_.signatures)
    return isinstance(type_, t.Literal) and isinstance(elements, Object) and type_.value in elements.properties


def for_any_use(checker: Checker, node: Node, env: Env) -> Env:
    """Binds the type parameters of a generic component, which tsc would infer from each use."""
    for parameter in type_parameters(node):
        constraint, default = parameter.child_by_field_name("constraint"), parameter.child_by_field_name("value")
        name = env.text(parameter.child_by_field_name("name"))
        env = env.bound({name: Unknown("it is generic")})
        tag = checker.type(default, env) if default else None
        bound = checker.type(constraint, env) if constraint else None
        takes_elements = bool(_ELEMENT.search(env.text(constraint))) or (
            any(isinstance(each, Object) and each.signatures for each in t.members(bound or t.NEVER))
            and len(t.members(bound or t.NEVER)) > 1
        )
        if (
            tag
            and (takes_elements or bound is None)
            and t.members(tag)
            and all(_is_element(checker, each) for each in t.members(tag))
        ):
            value = t.distribute(
                tag, lambda each: replace(each, is_element=True) if isinstance(each, t.Literal) else each
            )
        elif takes_elements:
            value = Unknown("its element is chosen at each use", is_element=True)
        else:
            value = t.union(map(_any_subtype, t.members(bound)), exact=False) if bound else Unknown("it is generic")
        env = env.bound({name: value})
    return env


def _any_subtype(type_: Type) -> Type:
    """What is known of a type parameter that this member of its constraint allows."""
    if isinstance(type_, Object):
        return replace(type_, open="it is generic")
    return type_ if isinstance(type_, t.Literal) or type_ in (t.UNDEFINED, t.NULL) else Unknown("it is generic")


def _pattern_parts(parameter: Node) -> Iterator[tuple[Node, Node | None]]:
    """Each key of a destructured parameter, with its default."""
    pattern = parameter.child_by_field_name("pattern") or parameter.child_by_field_name("name")
    for part in code_children(pattern) if pattern and pattern.type == "object_pattern" else ():
        value = part.child_by_field_name("value") or part
        yield (
            part.child_by_field_name("key") or part.child_by_field_name("left") or part,
            value.child_by_field_name("right"),
        )


def pattern_defaults(parameter: Node, env: Env) -> Iterator[tuple[str, str]]:
    for key, default in _pattern_parts(parameter):
        if default is not None:
            value = literal(default, env)
            yield env.text(key).strip("\"'"), t.default_text(value)


def untyped_props(parameter: Node, env: Env) -> Type:
    """With no annotation, a function that names each prop and takes no rest uses those and no others."""
    keys = [key for key, _ in _pattern_parts(parameter)]
    untyped = Property(t.given(Unknown("it has no declared type")), optional=True)
    named = {
        env.text(key).strip("\"'"): untyped
        for key in keys
        if key.type not in ("rest_pattern", "computed_property_name")
    }
    return Object(named, None if keys and len(named) == len(keys) else "its props have no declared type")
