"""Types, kept as upper bounds: a closed set holds every name or value that tsc accepts, and perhaps more.

A type that is not `exact` may be larger than the real one, so it is never used to take anything away.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dslint.system.types.scopes import Site

_WIDEST_INTERSECTION = 64


@dataclass(eq=False, slots=True)
class Unknown:
    """It may be anything. `is_element` marks the type of a polymorphic component's element."""

    reason: str
    is_element: bool = False


@dataclass(eq=False, slots=True)
class Primitive:
    """`prefix` is set for a template such as `data-${string}`."""

    name: str
    prefix: str | None = None


@dataclass(eq=False, slots=True)
class Literal:
    value: str | float | bool
    is_element: bool = False


@dataclass(eq=False, slots=True)
class Infer:
    """Stands for `infer X`, or for a function's type parameter, and collects what it is matched with."""

    found: list[Type] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Union:
    members: tuple[Type, ...]
    exact: bool = True


class Lazy:
    """A type that is worked out when first asked for."""

    __slots__ = ("_value", "_work")

    def __init__(self, work: Callable[[], Type]) -> None:
        self._work = work
        self._value: Type | None = None

    def __call__(self) -> Type:
        if self._value is None:
            self._value = CYCLE
            try:
                value = self._work()
            finally:
                self._value = None
            self._value = value
        return self._value


@dataclass(eq=False, slots=True)
class Property:
    type: Callable[[], Type]
    optional: bool = False
    # Where it is declared, for its documentation. Empty for a DOM prop from the table.
    sites: tuple[Site, ...] = ()
    default: str | None = None
    is_dom: bool = False

    def is_numbered(self) -> bool:
        """`keyof { 2: T }` is the number 2, where `keyof { "2": T }` is a string."""
        node = self.sites[0].node if self.sites else None
        name = node and (node.child_by_field_name("name") or node.child_by_field_name("key"))
        return name is not None and name.type == "number" and (name.text or b"").replace(b".", b"", 1).isdigit()


@dataclass(eq=False, slots=True)
class Signature:
    """`parameter(n)` and `result()` hold for a use that gives no type arguments; `called` takes the arguments."""

    parameter: Callable[[int], Type]
    result: Callable[[], Type]
    called: Callable[[list[Type], list[Callable[[], Type]]], Type] | None = None
    defaults: dict[str, str] = field(default_factory=dict)
    # A type parameter stands for the tag or component that it renders.
    takes_element: bool = False


@dataclass(eq=False, slots=True)
class Object:
    properties: dict[str, Property] = field(default_factory=dict)
    # Why it may have more names than these.
    open: str | None = None
    # The type of its index signature, and the prefixes of those that are templates.
    index: Callable[[], Type] | None = None
    prefixes: frozenset[str] = frozenset()
    signatures: tuple[Signature, ...] = ()
    exact: bool = True


@dataclass(eq=False, slots=True)
class Array:
    """A tuple has `items`."""

    element: Callable[[], Type]
    items: tuple[Callable[[], Type], ...] | None = None


type Type = Unknown | Primitive | Literal | Infer | Union | Object | Array

ANY = Unknown("its type is any")
CYCLE = Unknown("its type refers to itself")
NEVER = Union(())
TOP, STRING, NUMBER, UNDEFINED, NULL, SYMBOL = map(
    Primitive, ("unknown", "string", "number", "undefined", "null", "symbol")
)
TRUE, FALSE = Literal(True), Literal(False)
BOOLEAN = Union((TRUE, FALSE))
EMPTY = Object()
# An object such as a Date or a React element: no string is one, and nothing more is known of it.
OPAQUE = Object({"#": Property(lambda: SYMBOL, is_dom=True)}, open="it is a built-in object")


@cache
def string_literal(value: str) -> Literal:
    return Literal(value)


@cache
def number_literal(value: float) -> Literal:
    return Literal(value)


def given(type_: Type) -> Callable[[], Type]:
    return lambda: type_


def members(type_: Type) -> tuple[Type, ...]:
    return type_.members if isinstance(type_, Union) else (type_,)


def is_exact(type_: Type) -> bool:
    return type_.exact if isinstance(type_, Union | Object) else True


def union(types: Iterable[Type], exact: bool = True) -> Type:
    found: dict[int, Type] = {}
    for type_ in types:
        if isinstance(type_, Union):
            exact &= type_.exact
            found.update((id(member), member) for member in type_.members)
        else:
            found[id(type_)] = type_
    return next(iter(found.values())) if len(found) == 1 and exact else Union(tuple(found.values()), exact)


def distribute(type_: Type, change: Callable[[Type], Type]) -> Type:
    return union(map(change, type_.members), type_.exact) if isinstance(type_, Union) else change(type_)


def defined(type_: Type) -> Type:
    return distribute(type_, lambda member: NEVER if member in (UNDEFINED, NULL) else member)


def key_text(literal: Literal) -> str:
    value = literal.value
    return str(value).lower() if isinstance(value, bool) else value if isinstance(value, str) else f"{value:g}"


def intersection(types: Iterable[Type]) -> Type:
    result: Type = TOP
    for type_ in types:
        left, right = members(result), members(type_)
        if len(left) * len(right) > _WIDEST_INTERSECTION and all(isinstance(m, Object) for m in left + right):
            result, type_ = _flattened(left), _flattened(right)
        exact = is_exact(result) or isinstance(result, Object), is_exact(type_) or isinstance(type_, Object)
        result = union(_pairs(members(result), members(type_)), all(exact))
    return result


def _pairs(left: tuple[Type, ...], right: tuple[Type, ...]) -> Iterable[Type]:
    if len(left) * len(right) > _WIDEST_INTERSECTION**2:
        # Either side alone is an upper bound.
        return [Union(min(left, right, key=len), exact=False)]
    return (_both(one, other) for one in left for other in right)


def _flattened(objects: tuple[Type, ...]) -> Type:
    """One object that accepts all that any of these does."""
    shapes = [each for each in objects if isinstance(each, Object)]
    found: dict[str, list[Property]] = {}
    for shape in shapes:
        for name, property_ in shape.properties.items():
            found.setdefault(name, []).append(property_)

    def joined(options: list[Property]) -> Property:
        return replace(
            options[0],
            type=Lazy(lambda: union((each.type() for each in options), False)),
            optional=True,
            sites=tuple(s for each in options for s in each.sites),
        )

    reason = next((each.open or "it takes any prop" for each in shapes if each.open or each.index), None)
    prefixes = frozenset(prefix for each in shapes for prefix in each.prefixes)
    return Object({name: joined(options) for name, options in found.items()}, reason, None, prefixes, exact=False)


def _both(one: Type, other: Type) -> Type:
    if one is other or other is TOP:
        return one
    if one is TOP or isinstance(other, Infer):
        return other
    if isinstance(one, Infer):
        return one
    if ANY in (one, other):
        return ANY
    if isinstance(one, Object) and isinstance(other, Object):
        return merged(one, other)
    for first, second in ((one, other), (other, one)):
        if isinstance(first, Unknown):
            if isinstance(second, Object):
                return replace(second, open=second.open or first.reason)
            return first if first.is_element or isinstance(second, Unknown) else Union((second,), exact=False)
    for first, second in ((one, other), (other, one)):
        if isinstance(first, Object):
            return NEVER if second in (UNDEFINED, NULL) else second
        if isinstance(first, Literal) and isinstance(second, Primitive):
            return first if second.name == primitive_name(first) else NEVER
    if isinstance(one, Literal) and isinstance(other, Literal):
        return (other if other.is_element else one) if same_value(one, other) else NEVER
    if isinstance(one, Primitive) and isinstance(other, Primitive):
        return (other if one.prefix is None else one) if one.name == other.name else NEVER
    return one if isinstance(one, Array) and isinstance(other, Array) else Union((one, other), exact=False)


def primitive_name(literal: Literal) -> str:
    return "boolean" if isinstance(literal.value, bool) else "string" if isinstance(literal.value, str) else "number"


def same_value(one: Literal, other: Literal) -> bool:
    return one.value == other.value and primitive_name(one) == primitive_name(other)


def merged(one: Object, other: Object, override: bool = False) -> Object:
    """Both objects in one. A shared name has both types, or with `override` the second's."""
    properties = one.properties | other.properties
    for name in () if override else one.properties.keys() & other.properties.keys():
        if one.properties[name] is not other.properties[name]:
            properties[name] = _narrowed(one.properties[name], other.properties[name])
    return Object(
        properties,
        one.open or other.open,
        other.index or one.index,
        one.prefixes | other.prefixes,
        one.signatures + other.signatures,
        one.exact and other.exact,
    )


def _narrowed(one: Property, other: Property) -> Property:
    type_ = Lazy(lambda: intersection((one.type(), other.type())))
    sites = tuple(site for each in (other, one) if not each.is_dom for site in each.sites)
    return Property(
        type_, one.optional and other.optional, sites, other.default or one.default, one.is_dom and other.is_dom
    )


def keys_of(type_: Type) -> Type:
    if type_ is ANY or type_ is NEVER:
        return Union((STRING, NUMBER, SYMBOL))
    shapes = members(type_)
    keys: list[Type] = []
    for shape in shapes:
        if not isinstance(shape, Object):
            keys.append(shape if isinstance(shape, Unknown) else Unknown("its keys are not known"))
            continue
        keys += (
            Literal(float(name)) if each.is_numbered() else string_literal(name)
            for name, each in shape.properties.items()
        )
        keys += (Primitive("string", prefix) for prefix in shape.prefixes)
        keys += [STRING] if shape.index else [Unknown(shape.open)] if shape.open else []
    # A union has only the keys that all its members share. All of them together are an upper bound.
    return union(keys, is_exact(type_) and len(shapes) == 1 and is_exact(shapes[0]))


def indexed(type_: Type, key: Type) -> Type:
    return distribute(type_, lambda shape: distribute(key, lambda each: _at(shape, each)))


def _at(shape: Type, key: Type) -> Type:
    if isinstance(shape, Array):
        position = key_text(key) if isinstance(key, Literal) else ""
        if shape.items is not None and position.isdecimal() and int(position) < len(shape.items):
            return shape.items[int(position)]()
        return shape.element() if key is NUMBER or position.isdecimal() else Unknown("an array's member is not read")
    if not isinstance(shape, Object):
        return (
            shape
            if isinstance(shape, Unknown)
            else NEVER
            if shape in (UNDEFINED, NULL)
            else Unknown("its type is not read")
        )
    if isinstance(key, Literal) and (found := shape.properties.get(key_text(key))):
        return union((found.type(), UNDEFINED)) if found.optional else found.type()
    if shape.index:
        return shape.index()
    return (
        TOP
        if isinstance(key, Literal) and shape.exact and not shape.open
        else Unknown(shape.open or "its key is not known")
    )


def default_text(value: Type | None) -> str:
    """A prop's default as text. Empty if it is not known."""
    return key_text(value) if isinstance(value, Literal) else ""
