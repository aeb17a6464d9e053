"""Whether one type is assignable to another: yes, no, or None where that is not easy to tell."""

from collections.abc import Iterable

from dslint.system.types.model import (
    ANY,
    NULL,
    TOP,
    UNDEFINED,
    Array,
    Infer,
    Literal,
    Object,
    Primitive,
    Type,
    Union,
    Unknown,
    defined,
    primitive_name,
    same_value,
)

_DEEPEST = 4
# Comparing each prop of two large objects costs more than it is likely to tell.
_MOST_COMPARED = 40


def _all(verdicts: Iterable[bool | None]) -> bool | None:
    result: bool | None = True
    for verdict in verdicts:
        if verdict is False:
            return False
        result = result and verdict
    return result


def assignable(source: Type, target: Type, depth: int = 0) -> bool | None:
    """Each `Infer` in the target collects what it meets."""
    if isinstance(target, Infer):
        target.found.append(source)
        return True
    if target is ANY or target is TOP or (source is target and not isinstance(source, Unknown)):
        return True
    if isinstance(source, Unknown | Infer) or isinstance(target, Unknown) or depth > _DEEPEST:
        return None
    if isinstance(source, Union):
        verdicts = {assignable(member, target, depth) for member in source.members}
        return _all(verdicts) if source.exact or len(verdicts) < 2 else None
    if isinstance(target, Union):
        return _to_union(source, target, depth)
    if isinstance(target, Object):
        return _to_object(source, target, depth)
    if isinstance(target, Array):
        return _to_array(source, target, depth)
    if isinstance(source, Literal):
        if isinstance(target, Literal):
            return same_value(source, target)
        if primitive_name(source) != target.name:
            return False
        return True if target.prefix is None else None if str(source.value).startswith(target.prefix) else False
    if isinstance(source, Primitive) and isinstance(target, Primitive) and source.name == target.name:
        return True if target.prefix is None else None
    return False


def _to_union(source: Type, target: Union, depth: int) -> bool | None:
    result: bool | None = False
    for member in sorted(target.members, key=lambda each: isinstance(each, Infer)):
        verdict = assignable(source, member, depth)
        if verdict:
            return target.exact or None
        result = None if verdict is None else result
    return result


def _to_array(source: Type, target: Array, depth: int) -> bool | None:
    if not isinstance(source, Array):
        return None if isinstance(source, Object) and source.open else False
    if target.items is None:
        return assignable(source.element(), target.element(), depth + 1)
    if source.items is None or len(source.items) != len(target.items):
        return None
    return _all(assignable(one(), other(), depth + 1) for one, other in zip(source.items, target.items, strict=True))


def _to_object(source: Type, target: Object, depth: int) -> bool | None:
    if source in (UNDEFINED, NULL, TOP):
        return False
    required = [name for name, each in target.properties.items() if not each.optional]
    if not isinstance(source, Object):
        if target.signatures or (required and "length" not in required and target.exact):
            return False
        return None if target.properties or target.open or target.index else True
    if any(name not in source.properties for name in required):
        return None if source.open or not target.exact else False
    if target.signatures and not source.signatures:
        return None if source.open else False
    shared = [name for name in target.properties if name in source.properties]
    verdicts: list[bool | None] = (
        [None] if len(shared) > _MOST_COMPARED or target.open or not (source.exact and target.exact) else []
    )
    # A target whose props are all optional takes only what shares one with it.
    verdicts += [None] if target.properties and source.properties and not shared else []
    verdicts += [None] if target.index and target.index() not in (ANY, TOP) else []
    for name in shared[:_MOST_COMPARED]:
        have, want = source.properties[name], target.properties[name]
        if have.optional and not want.optional:
            return False if source.exact else None
        if have is not want:
            verdict = assignable(defined(have.type()) if want.optional else have.type(), want.type(), depth + 1)
            if verdict is False:
                return False
            verdicts.append(verdict)
    if target.signatures:
        verdicts.append(_to_signature(source, target, depth))
    return _all(verdicts)


def _to_signature(source: Object, target: Object, depth: int) -> bool | None:
    """tsc infers from the last overload. Parameters are only matched for `infer`, so any but `any` is undecided."""
    have, want = source.signatures[-1], target.signatures[-1]
    wanted = [(have.parameter(0), want.parameter(0)), (have.result(), want.result())]
    verdicts = [assignable(one, other, depth + 1) for one, other in wanted]
    is_loose = all(other is ANY or other is TOP or isinstance(other, Infer) for _, other in wanted)
    return True if is_loose and all(verdicts) else None
