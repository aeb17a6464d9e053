"""Evaluates TypeScript's type syntax."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod

from tree_sitter import Node

from dslint.syntax.script import code_children
from dslint.system.types import model as t
from dslint.system.types.members import object_type
from dslint.system.types.model import Lazy, Object, Type, Unknown
from dslint.system.types.nodes import PREDEFINED, Env, dotted, enum_members, literal, type_parameters
from dslint.system.types.relations import assignable
from dslint.system.types.scopes import Absent, Declared, Site, Special, Symbols
from dslint.system.types.signatures import signature
from dslint.system.types.utilities import UTILITIES

_TYPE_KINDS = ("interface_declaration", "type_alias_declaration", "enum_declaration", "class_declaration")
_BUILT_IN_OBJECT = re.compile(r"Date|RegExp|\w*Element|Node|File|Promise|(Readonly)?Map|Error|URL|Window")
_MOST_STEPS = 150_000
_DEEPEST = 300
_MOST_STRINGS = 1000


class TooComplex(Exception):
    """One question has taken more steps than any real component needs."""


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
            **dict.fromkeys(("object_type", "interface_body"), partial(object_type, self)),
            **dict.fromkeys(
                ("function_type", "constructor_type"), lambda n, e: Object(signatures=(signature(self, n, e),))
            ),
            "predefined_type": lambda node, env: PREDEFINED.get(env.text(node), t.SYMBOL),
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
        inner = code_children(node)
        return self.type(inner[-1], env) if inner else Unknown("its type is missing")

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
        known = t.OPAQUE if _BUILT_IN_OBJECT.fullmatch(names[0]) else PREDEFINED.get(names[0])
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
            # An empty interface is there to be augmented, which an import anywhere in the app may do.
            verdict = None if verdict is False and not parameter and _is_empty(checked) else verdict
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


def _is_empty(type_: Type) -> bool:
    return isinstance(type_, Object) and not (type_.properties or type_.signatures or type_.index)


def _operands(node: Node) -> list[Node]:
    """The members of `a | b | c`, which the grammar nests to the left."""
    found, kind = [], node.type
    rest: Node | None = node
    while rest is not None and rest.type == kind:
        *left, last = code_children(rest)
        found.append(last)
        rest = left[0] if left else None
    return [*([rest] if rest else []), *reversed(found)]
