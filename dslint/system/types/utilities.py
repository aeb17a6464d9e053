"""TypeScript's own utility types."""

from collections.abc import Callable
from dataclasses import replace

from dslint.system.types.model import (
    ANY,
    EMPTY,
    NEVER,
    NUMBER,
    STRING,
    SYMBOL,
    Array,
    Literal,
    Object,
    Primitive,
    Property,
    Signature,
    Type,
    Union,
    Unknown,
    defined,
    distribute,
    given,
    is_exact,
    key_text,
    members,
    string_literal,
    union,
)
from dslint.system.types.relations import assignable


def _names(keys: Type) -> dict[str, None]:
    return {key_text(key): None for key in members(keys) if isinstance(key, Literal)}


def _is_listed(keys: Type) -> bool:
    return all(isinstance(key, Literal) for key in members(keys))


def _each_object(type_: Type, change: Callable[[Object], Type]) -> Type:
    """tsc keeps only the keys that a union's members share. Changing each member is an upper bound."""

    def changed(member: Type) -> Type:
        return (
            change(member)
            if isinstance(member, Object)
            else member
            if isinstance(member, Unknown)
            else Unknown("its keys are not known")
        )

    return union(map(changed, members(type_)), is_exact(type_) and len(members(type_)) == 1)


def omit(type_: Type, keys: Type) -> Type:
    dropped = _names(keys) if is_exact(keys) else {}

    def without(shape: Object) -> Type:
        kept = {name: each for name, each in shape.properties.items() if name not in dropped}
        if shape.index:
            # With an index signature, `keyof` is string, and tsc forgets the named keys.
            return Object(index=shape.index)
        if shape.open or not is_exact(keys) or not _is_listed(keys):
            # A name that stays here may be dropped in fact, and declared again beside this with other values.
            kept = (
                kept
                if is_exact(keys) and _is_listed(keys)
                else {name: _loosened(each, name, keys) for name, each in kept.items()}
            )
        return replace(shape, properties=kept, signatures=(), exact=shape.exact and is_exact(keys) and _is_listed(keys))

    return _each_object(type_, without)


def _loosened(property_: Property, name: str, keys: Type) -> Property:
    may_go = assignable(string_literal(name), keys) is not False if len(members(keys)) < 20 else True
    return replace(property_, type=given(Unknown("it may be declared again")), optional=True) if may_go else property_


def _pick(type_: Type, keys: Type) -> Type:
    def picked(shape: Object) -> Type:
        if not _is_listed(keys):
            return replace(shape, signatures=(), exact=False)
        unknown = Property(shape.index or given(Unknown(shape.open or "it is not declared")), optional=True)
        return Object({name: shape.properties.get(name, unknown) for name in _names(keys)}, exact=is_exact(keys))

    return _each_object(Object(open=type_.reason) if isinstance(type_, Unknown) else type_, picked)


def _with_optional(optional: bool) -> Callable[[Type], Type]:
    def change(member: Type) -> Type:
        if not isinstance(member, Object):
            return member
        return replace(
            member, properties={n: replace(each, optional=optional) for n, each in member.properties.items()}
        )

    return lambda type_: distribute(type_, change)


def keyed_object(keys: Type, property_for: Callable[[Type], Property]) -> Object:
    """An object with a prop for each key, as a mapped type and Record make."""
    shape = Object(exact=is_exact(keys))
    for key in members(keys):
        if isinstance(key, Literal):
            shape.properties[key_text(key)] = property_for(key)
        elif isinstance(key, Primitive) and key.prefix:
            shape.prefixes |= {key.prefix}
        elif isinstance(key, Primitive) and key.name == "string" and key.prefix is None:
            shape.index = property_for(key).type
        elif key not in (NUMBER, SYMBOL):
            shape.open = key.reason if isinstance(key, Unknown) else "its keys are not known"
    return shape


def record(keys: Type, value: Callable[[], Type]) -> Object:
    return keyed_object(keys, lambda _: Property(value))


def _filter(keep: bool) -> Callable[[Type, Type], Type]:
    """Extract keeps what is assignable, and Exclude what is not."""

    def apply(type_: Type, test: Type) -> Type:
        names = _names(test) if _is_listed(test) and is_exact(test) else None

        def kept(member: Type) -> Type:
            name = member.value if isinstance(member, Literal) else None
            verdict = name in names if names is not None and isinstance(name, str) else assignable(member, test)
            return Union((member,), exact=False) if verdict is None else member if verdict is keep else NEVER

        return distribute(type_, kept)

    return apply


def _text(change: Callable[[str], str]) -> Callable[[Type], Type]:
    def changed(member: Type) -> Type:
        return (
            string_literal(change(member.value))
            if isinstance(member, Literal) and isinstance(member.value, str)
            else STRING
        )

    return lambda type_: distribute(type_, changed)


def _of_function(read: Callable[[Signature], Type]) -> Callable[[Type], Type]:
    def part(member: Type) -> Type:
        return (
            read(member.signatures[-1])
            if isinstance(member, Object) and member.signatures
            else Unknown("a function's type is not read")
        )

    return lambda type_: distribute(type_, part)


def _set(element: Type) -> Type:
    return Object({"#set": Property(given(element), is_dom=True)})


def _iterable(element: Type) -> Type:
    """What a prop that takes an iterable is given in practice."""
    takes_text = assignable(STRING, element) is not False
    return union((Array(given(element)), _set(element), *[STRING] * takes_text))


def _parameters(signature: Signature) -> Type:
    return Array(given(ANY), tuple(given(signature.parameter(position)) for position in range(3)))


# Each takes its type arguments in order.
UTILITIES: dict[tuple[str, int], Callable[..., Type]] = {
    ("Omit", 2): omit,
    ("Pick", 2): _pick,
    ("Partial", 1): _with_optional(True),
    ("Required", 1): _with_optional(False),
    ("Readonly", 1): lambda type_: type_,
    ("NoInfer", 1): lambda type_: type_,
    ("NonNullable", 1): defined,
    ("Record", 2): lambda keys, value: record(keys, given(value)),
    ("Extract", 2): _filter(keep=True),
    ("Exclude", 2): _filter(keep=False),
    ("Array", 1): lambda element: Array(given(element)),
    ("ReadonlyArray", 1): lambda element: Array(given(element)),
    ("Iterable", 1): _iterable,
    ("Set", 1): _set,
    ("ReadonlySet", 1): _set,
    ("Uppercase", 1): _text(str.upper),
    ("Lowercase", 1): _text(str.lower),
    ("Capitalize", 1): _text(lambda text: text[:1].upper() + text[1:]),
    ("Uncapitalize", 1): _text(lambda text: text[:1].lower() + text[1:]),
    ("ReturnType", 1): _of_function(lambda signature: signature.result()),
    ("Parameters", 1): _of_function(_parameters),
    ("PropertyKey", 0): lambda: Union((STRING, NUMBER, SYMBOL)),
    ("Object", 0): lambda: EMPTY,
    ("Function", 0): lambda: Object(signatures=(Signature(lambda _: ANY, given(ANY)),)),
}
