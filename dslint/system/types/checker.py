"""Evaluates TypeScript's type syntax."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import product
from math import prod
from typing import NamedTuple

from tree_sitter import Node

from dslint.resolve.evaluate import unescaped
from dslint.syntax.script import code_children
from dslint.system.types import model as t
from dslint.system.types.model import Lazy, Object, Property, Signature, Type, Unknown
from dslint.system.types.relations import assignable
from dslint.system.types.scopes import Absent, Declared, Scope, Site, Special, Symbols
from dslint.system.types.utilities import UTILITIES, keyed_object, record

_TYPE_KINDS = ("interface_declaration", "type_alias_declaration", "enum_declaration", "class_declaration")
_PREDEFINED: dict[str, Type] = {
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
_ELEMENT = re.compile(r"ElementType|JSXElementConstructor|IntrinsicElements|ComponentType")
_BUILT_IN_OBJECT = re.compile(r"Date|RegExp|\w*Element|Node|File|Promise|(Readonly)?Map|Error|URL|Window")
_DOTS = re.compile(r"\s*\.\s*(?![^(]*\))")
_MOST_STEPS = 150_000
_DEEPEST = 300
_MOST_STRINGS = 1000


class TooComplex(Exception):
    """One question has taken more steps than any real component needs."""


class Env(NamedTuple):
    scope: Scope
    parameters: Mapping[str, Type] = {}

    def text(self, node: Node | None) -> str:
        return self.scope.file.text(node)

    def bound(self, more: Mapping[str, Type]) -> Env:
        return Env(self.scope, {**self.parameters, **more})


def dotted(text: str) -> list[str]:
    return _DOTS.split(text) if "." in text else [text]


class Checker:
    # Set by the module that puts the parts together: the type of a value, and of a name from a special package.
    value_of: Callable[[Node, Env], Type]
    special: Callable[[Special, list[Type]], Type]
    is_react: Callable[[str], bool]

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.steps = self._depth = 0
        self._instances: dict[tuple[object, ...], tuple[Lazy, list[Type]]] = {}
        self._globals: dict[str, Unknown] = {}
        self._readers: dict[str, Callable[[Node, Env], Type]] = {
            **dict.fromkeys(
                ("type_identifier", "nested_type_identifier", "generic_type", "identifier", "member_expression"),
                self._reference,
            ),
            **dict.fromkeys(
                (
                    "parenthesized_type",
                    "readonly_type",
                    "type_annotation",
                    "default_type",
                    "constraint",
                    "optional_type",
                ),
                self._inner,
            ),
            **dict.fromkeys(
                ("omitting_type_annotation", "adding_type_annotation", "opting_type_annotation"), self._inner
            ),
            **dict.fromkeys(("object_type", "interface_body"), self._object),
            **dict.fromkeys(
                ("function_type", "constructor_type"), lambda n, e: Object(signatures=(self.signature(n, e),))
            ),
            "predefined_type": lambda node, env: _PREDEFINED.get(env.text(node), t.SYMBOL),
            "literal_type": lambda node, env: literal(node.named_children[0], env),
            "union_type": lambda node, env: t.union(self.type(each, env) for each in _operands(node)),
            "intersection_type": lambda node, env: t.intersection(self.type(each, env) for each in _operands(node)),
            "index_type_query": lambda node, env: t.keys_of(self._inner(node, env)),
            "lookup_type": lambda node, env: t.indexed(*(self.type(each, env) for each in code_children(node))),
            "type_query": lambda node, env: self.value_of(node.named_children[-1], env),
            "array_type": lambda node, env: t.Array(Lazy(lambda: self._inner(node, env))),
            "infer_type": lambda node, env: env.parameters.get(env.text(node.named_children[0]), t.ANY),
            "tuple_type": self._tuple,
            "conditional_type": self._conditional,
            "template_literal_type": self._template,
        }

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > _MOST_STEPS or self._depth > _DEEPEST:
            raise TooComplex

    def type(self, node: Node | None, env: Env) -> Type:
        if node is None:
            return t.ANY
        self.spend()
        reader = self._readers.get(node.type)
        if reader is None or (node.has_error and node.type != "interface_body"):
            return Unknown(f"the type {' '.join(env.text(node)[:200].split())[:40]} is not read")
        self._depth += 1
        try:
            result = reader(node, env)
        finally:
            self._depth -= 1
        if isinstance(result, t.Union):
            self.spend(len(result.members) // 50)
        return result

    def lazy(self, node: Node | None, env: Env) -> Lazy:
        return Lazy(lambda: self.type(node, env))

    def _inner(self, node: Node, env: Env) -> Type:
        return self.type(code_children(node)[-1], env)

    def arguments(self, node: Node, env: Env) -> list[Type]:
        listed = node.child_by_field_name("type_arguments")
        return [self.type(each, env) for each in code_children(listed)] if listed else []

    def _reference(self, node: Node, env: Env) -> Type:
        names = dotted(env.text(node.child_by_field_name("name") if node.type == "generic_type" else node))
        if len(names) == 1 and names[0] in env.parameters:
            return env.parameters[names[0]]
        symbol = self.symbols.qualified(env.scope, names, _TYPE_KINDS)
        if isinstance(symbol, Absent) and len(names) > 1:
            return self._enum_member(names, env) or Unknown(symbol.reason)
        if isinstance(symbol, Absent):
            return Unknown(symbol.reason)
        if isinstance(symbol, Special):
            return self.special(symbol, self.arguments(node, env))
        if isinstance(symbol, Declared):
            return self.instance(symbol, [] if self.is_dom_interface(symbol) else self.arguments(node, env))
        listed = node.child_by_field_name("type_arguments")
        if utility := UTILITIES.get((names[0], len(code_children(listed)) if listed else 0)):
            return utility(*self.arguments(node, env))
        known = t.OPAQUE if _BUILT_IN_OBJECT.fullmatch(names[0]) else _PREDEFINED.get(names[0])
        return known or self._globals.setdefault(names[0], Unknown(f"the global type {'.'.join(names)} is not read"))

    def is_dom_interface(self, symbol: Declared) -> bool:
        """Its type argument is only the kind of DOM node, so one instance serves all."""
        return symbol.name.endswith("Attributes") and self.is_react(symbol.sites[0].scope.file.path)

    def _enum_member(self, names: list[str], env: Env) -> Type | None:
        symbol = self.symbols.qualified(env.scope, names[:-1], ("enum_declaration",))
        site = symbol.sites[0] if isinstance(symbol, Declared) else None
        return enum_members(site).get(names[-1]) if site and site.node.type == "enum_declaration" else None

    def instance(self, symbol: Declared, arguments: list[Type]) -> Type:
        sites = [site for site in symbol.sites if site.node.type in _TYPE_KINDS]
        if not sites:
            return Unknown(f"{symbol.name} is not a type")
        key = (sites[0].scope.file.path, sites[0].node.start_byte, *map(id, arguments))
        if key not in self._instances:
            # The arguments are kept, so that their ids stay theirs.
            self._instances[key] = Lazy(lambda: self._instantiate(sites, arguments)), arguments
        return self._instances[key][0]()

    def bind(self, node: Node, env: Env, arguments: list[Type]) -> Env:
        """Gives a declaration's type parameters their arguments, or else their defaults."""
        for position, parameter in enumerate(type_parameters(node)):
            value = (
                arguments[position]
                if position < len(arguments)
                else self.type(parameter.child_by_field_name("value"), env)
            )
            env = env.bound({env.text(parameter.child_by_field_name("name")): value})
        return env

    def _instantiate(self, sites: list[Site], arguments: list[Type]) -> Type:
        node = sites[0].node
        if node.type == "type_alias_declaration":
            return self.type(node.child_by_field_name("value"), self.bind(node, Env(sites[0].scope), arguments))
        if node.type == "enum_declaration":
            return t.union(member for site in sites for member in enum_members(site).values())
        if any(site.node.type != "interface_declaration" for site in sites):
            return Object(open="a class's members are not read")
        bases: list[Type] = []
        own = t.EMPTY
        for site in sites:
            env = self.bind(site.node, Env(site.scope), arguments)
            for clause in site.node.named_children:
                bases += (
                    self.type(each, env)
                    for each in clause.children_by_field_name("type")
                    if clause.type == "extends_type_clause"
                )
            body = self.type(site.node.child_by_field_name("body"), env)
            own = t.merged(own, body if isinstance(body, Object) else Object(open="it is not read"), override=True)
            if site.node.has_error:
                own = replace(own, open="its declaration has syntax that is not read")
        bases = [Object(open=base.reason) if isinstance(base, Unknown) else base for base in bases]
        return t.distribute(t.intersection([t.EMPTY, *bases]), lambda base: self._extended(base, own))

    def _extended(self, base: Type, own: Object) -> Type:
        if not isinstance(base, Object):
            return replace(own, open="it extends a type that is not read")
        self.spend(len(base.properties) // 50)
        return t.merged(base, own, override=True)

    def _object(self, node: Node, env: Env) -> Type:
        shape, is_dom = Object(), self.is_react(env.scope.file.path)
        for member in node.named_children:
            kind = member.type
            if kind in ("property_signature", "method_signature"):
                name = member.child_by_field_name("name")
                optional = name is not None and env.scope.file.source[
                    name.end_byte : name.end_byte + 8
                ].lstrip().startswith(b"?")
                type_ = (
                    self.lazy(member.child_by_field_name("type"), env)
                    if kind == "property_signature"
                    else self._method(member, env)
                )
                if (key := self.key(name, env)) is not None:
                    shape.properties[key] = Property(type_, optional, (Site(member, env.scope),), is_dom=is_dom)
                elif not env.text(name).startswith("[Symbol."):
                    shape.open = "it has a computed key"
            elif kind in ("call_signature", "construct_signature"):
                shape.signatures += (self.signature(member, env),)
            elif kind == "index_signature":
                clause = next((each for each in member.named_children if each.type == "mapped_type_clause"), None)
                if clause is not None:
                    return self._mapped(member, clause, env)
                value = self.lazy(member.child_by_field_name("type"), env)
                keys = self.type(member.child_by_field_name("index_type"), env)
                shape = t.merged(shape, record(keys, value))
        self.spend(len(shape.properties) // 20)
        return shape

    def key(self, name: Node | None, env: Env) -> str | None:
        """A member's name. None if it is computed from something that is not known."""
        if name is None or name.type != "computed_property_name":
            return env.text(name).strip("\"'")
        value = self.value_of(code_children(name)[0], env)
        return t.key_text(value) if isinstance(value, t.Literal) else None

    def _method(self, node: Node, env: Env) -> Lazy:
        return Lazy(lambda: Object(signatures=(self.signature(node, env),)))

    def _mapped(self, member: Node, clause: Node, env: Env) -> Type:
        name, over = env.text(clause.child_by_field_name("name")), clause.child_by_field_name("type")
        value, alias = member.child_by_field_name("type"), clause.child_by_field_name("alias")
        modifier = {"opting_type_annotation": True, "adding_type_annotation": True, "omitting_type_annotation": False}
        optional = modifier.get(value.type if value else "")

        def build(keys: Type, source: Mapping[str, Property], inner: Env) -> Object:
            def property_for(key: Type) -> Property:
                original = source.get(t.key_text(key)) if isinstance(key, t.Literal) else None
                type_ = Lazy(lambda: self.type(value, inner.bound({name: key})))
                made = replace(original, type=type_) if original else Property(type_)
                made.optional = made.optional if optional is None else optional
                return made

            self.spend(len(t.members(keys)) // 10)
            if alias is None:
                return keyed_object(keys, property_for)
            shape = Object(exact=t.is_exact(keys))
            for key in t.members(keys):
                renamed = record(self.type(alias, inner.bound({name: key})), property_for(key).type)
                shape.properties.update(dict.fromkeys(renamed.properties, property_for(key)))
                shape.open, shape.index = shape.open or renamed.open, shape.index or renamed.index
                shape.prefixes, shape.exact = shape.prefixes | renamed.prefixes, shape.exact and renamed.exact
            return shape

        if over is None or over.type != "index_type_query":
            return build(self.type(over, env), {}, env)
        operand = code_children(over)[-1]

        def over_keys(source: Type) -> Type:
            """`[K in keyof T]` keeps T's documentation, and goes through a union member by member."""
            if not isinstance(source, Object):
                return Unknown("a mapped array is not read") if isinstance(source, t.Array) else source
            inner = env.bound({env.text(operand): source}) if env.text(operand) in env.parameters else env
            return build(t.keys_of(source), source.properties, inner)

        return t.distribute(self.type(operand, env), over_keys)

    def _tuple(self, node: Node, env: Env) -> Type:
        parts = code_children(node)
        if any(env.text(part).startswith("...") for part in parts):
            spread = [part.named_children[-1] if part.type == "rest_type" else None for part in parts]
            return t.Array(
                Lazy(
                    lambda: t.union(
                        t.indexed(self.type(rest, env), t.NUMBER) if rest else self.type(part, env)
                        for part, rest in zip(parts, spread, strict=True)
                    )
                )
            )
        items = tuple(
            self.lazy(part.child_by_field_name("type") if part.type.endswith("_parameter") else part, env)
            for part in parts
        )
        return t.Array(Lazy(lambda: t.union(item() for item in items)), items)

    def _conditional(self, node: Node, env: Env) -> Type:
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        names = re.findall(r"\binfer\s+([\w$]+)", env.text(right))
        parameter = env.text(left) if env.text(left) in env.parameters else None
        fixed = (
            None
            if names or (parameter and re.search(rf"\b{re.escape(parameter)}\b", env.text(right)))
            else self.type(right, env)
        )

        def decide(checked: Type) -> Type:
            inner = env.bound({parameter: checked}) if parameter else env
            inferred = {name: t.Infer() for name in names}
            verdict = assignable(checked, fixed or self.type(right, inner.bound(inferred)))
            found = {
                name: t.union(each.found) if each.found else Unknown("it is inferred")
                for name, each in inferred.items()
            }
            branches = []
            if verdict is not False:
                branches.append(
                    self.type(node.child_by_field_name("consequence"), inner.bound(found) if found else inner)
                )
            if verdict is not True:
                branches.append(self.type(node.child_by_field_name("alternative"), inner))
            return t.union(branches, exact=verdict is not None)

        if (
            getattr(fixed, "is_element", False)
            and isinstance(fixed, Unknown)
            and env.text(left).endswith("ElementType")
        ):
            # The idiom for "no element was chosen".
            return self.type(node.child_by_field_name("consequence"), env)
        checked = self.type(left, env)
        return t.distribute(checked, decide) if parameter else decide(checked)

    def _template(self, node: Node, env: Env) -> Type:
        pieces: list[list[str]] = []
        position, source = node.start_byte + 1, env.scope.file.source
        for hole in (each for each in node.named_children if each.type == "template_type"):
            pieces.append([source[position : hole.start_byte].decode(errors="replace")])
            options = t.members(self._inner(hole, env))
            if (
                not all(isinstance(each, t.Literal) for each in options)
                or prod(map(len, pieces)) * len(options) > _MOST_STRINGS
            ):
                return t.union(t.Primitive("string", "".join(each)) for each in product(*pieces))
            pieces.append([t.key_text(each) for each in options if isinstance(each, t.Literal)])
            position = hole.end_byte
        pieces.append([source[position : node.end_byte - 1].decode(errors="replace")])
        return t.union(t.string_literal("".join(each)) for each in product(*pieces))

    def signature(self, node: Node, env: Env) -> Signature:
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
                    self.type(nodes[-1].child_by_field_name("type"), inner),
                    t.number_literal(position - len(nodes) + 1.0),
                )
            if position >= len(nodes):
                return t.ANY if listed is None else t.EMPTY
            annotation = nodes[position].child_by_field_name("type")
            return self.type(annotation, inner) if annotation else untyped_props(nodes[position], env)

        def returned(inner: Env) -> Type:
            return self.type(result, inner) if result else Unknown("a function's result has no declared type")

        def called(explicit: list[Type], arguments: list[Callable[[], Type]]) -> Type:
            if explicit or not type_parameters(node):
                return returned(self.bind(node, env, explicit))
            inferred = {env.text(each.child_by_field_name("name")): t.Infer() for each in type_parameters(node)}
            for position, argument in enumerate(arguments):
                assignable(argument(), parameter(position, env.bound(inferred)))
            found = [
                t.union(each.found, False) if each.found else Unknown("it is inferred") for each in inferred.values()
            ]
            return returned(self.bind(node, env, found))

        return Signature(
            lambda position: parameter(position, self.for_any_use(node, env)),
            lambda: returned(self.for_any_use(node, env)),
            called,
            dict(pattern_defaults(nodes[0], env)) if nodes else {},
        )

    def _is_element(self, type_: Type) -> bool:
        """True for a tag or a component."""
        elements = self.special(Special("react", ("JSX", "IntrinsicElements")), [])
        if isinstance(type_, Object):
            return bool(type_.signatures)
        return isinstance(type_, t.Literal) and isinstance(elements, Object) and type_.value in elements.properties

    def for_any_use(self, node: Node, env: Env) -> Env:
        """Binds the type parameters of a generic component, which tsc would infer from each use."""
        for parameter in type_parameters(node):
            constraint, default = parameter.child_by_field_name("constraint"), parameter.child_by_field_name("value")
            name = env.text(parameter.child_by_field_name("name"))
            env = env.bound({name: Unknown("it is generic")})
            tag = self.type(default, env) if default else None
            bound = self.type(constraint, env) if constraint else None
            takes_elements = bool(_ELEMENT.search(env.text(constraint))) or (
                any(isinstance(each, Object) and each.signatures for each in t.members(bound or t.NEVER))
                and len(t.members(bound or t.NEVER)) > 1
            )
            if (
                tag
                and (takes_elements or bound is None)
                and t.members(tag)
                and all(map(self._is_element, t.members(tag)))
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


def type_parameters(node: Node) -> list[Node]:
    listed = node.child_by_field_name("type_parameters")
    return code_children(listed) if listed else []


def _operands(node: Node) -> list[Node]:
    """The members of `a | b | c`, which the grammar nests to the left."""
    found, kind = [], node.type
    rest: Node | None = node
    while rest is not None and rest.type == kind:
        *left, last = code_children(rest)
        found.append(last)
        rest = left[0] if left else None
    return [*([rest] if rest else []), *reversed(found)]


def literal(node: Node, env: Env) -> Type:
    text = env.text(node)
    if text[:1] in "\"'`":
        return t.string_literal(unescaped(text[1:-1])) if "${" not in text else t.STRING
    try:
        return _PREDEFINED.get(text) or t.number_literal(float(text.replace(" ", "")))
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
            # An empty text is a default that is not known.
            yield env.text(key).strip("\"'"), t.key_text(value) if isinstance(value, t.Literal) else ""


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
