"""Follows a tag to what it stands for. A component's identity is its definition, not the name on the tag."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from dslint.model.expressions import (
    Call,
    Entry,
    Expression,
    Function,
    Global,
    Import,
    Local,
    Member,
    Object,
    Text,
)
from dslint.model.helpers import STYLED
from dslint.model.languages import COMPONENTS
from dslint.resolve.evaluate import Evaluator, Term
from dslint.resolve.exports import MODULE, Definition, Missing, Outside

_TRANSPARENT = ("memo", "forwardRef", "observer")
_LAZY = ("lazy", "dynamic")
_LONGEST_CHAIN = 60


class Found(Enum):
    # In the system's own source: `where` is the file, and `names` starts with its top-level name there.
    SYSTEM = auto()
    # In a module that is not followed: `where` is the specifier, and `names` starts with the export.
    OUTSIDE = auto()
    # `where` is a module that has no such export.
    MISSING = auto()
    # The app's own component: `term` is its function.
    APP = auto()
    NATIVE = auto()
    UNBOUND = auto()
    UNKNOWN = auto()

    # Enum's own is Python code, and these are in the keys of hot look-ups.
    __hash__ = object.__hash__


class Origin(NamedTuple):
    found: Found
    where: str = ""
    names: tuple[str, ...] = ()
    term: Term | None = None
    # The folder of the file that imports an outside module.
    folder: str = ""
    # The name under which it was last imported, and the note on a deprecated re-export on the way.
    exported_as: str = ""
    deprecated: str | None = None
    # The calls of `styled` around it, outermost first.
    wrappers: tuple[Term, ...] = ()


_UNKNOWN = Origin(Found.UNKNOWN)


class Origins:
    def __init__(self, evaluator: Evaluator, is_system_source: Callable[[str], bool]) -> None:
        self._evaluator, self._is_system_source = evaluator, is_system_source

    def of(self, term: Term, members: tuple[str, ...] = (), depth: int = 0) -> Origin:
        node = term.node
        if depth > _LONGEST_CHAIN:
            return _UNKNOWN
        depth += 1
        if isinstance(node, Member):
            return self.of(term.at(node.target), (node.name, *members), depth)
        if isinstance(node, Local):
            return self._of_binding(term, node, members, depth)
        if isinstance(node, Import):
            return self._of_import(term, node, members, depth)
        if isinstance(node, Call):
            return self._of_call(term, node, members, depth)
        if isinstance(node, Global):
            return Origin(Found.UNBOUND, names=(node.name, *members))
        if isinstance(node, Object) and members:
            return (
                self._of_entries(term, [each for each in node.entries if isinstance(each, Entry)], members, depth)
                or _UNKNOWN
            )
        if isinstance(node, Text) and not members:
            return Origin(Found.NATIVE, names=(node.value,))
        return Origin(Found.APP, term=term) if isinstance(node, Function) and not members else _UNKNOWN

    def _of_entries(self, term: Term, entries: list[Entry], members: tuple[str, ...], depth: int) -> Origin | None:
        entry = next((each for each in reversed(entries) if members and each.name == members[0]), None)
        return self.of(term.at(entry.value), members[1:], depth) if entry else None

    def _of_binding(self, term: Term, node: Local, members: tuple[str, ...], depth: int) -> Origin:
        module = term.module
        binding = module.facts.bindings[node.slot]
        is_top_level = module.facts.top_level.get(binding.name) == node.slot
        if is_top_level and not isinstance(binding.value, Import) and self._is_system_source(module.path):
            return Origin(Found.SYSTEM, module.path, (binding.name, *members))
        term = Term(binding.value, module)
        origin = (self._of_entries(term, list(binding.members), members, depth) if members else None) or self.of(
            term, members, depth
        )
        return (
            origin._replace(where=module.path, names=(binding.name,))
            if origin.found is Found.APP and not origin.names
            else origin
        )

    def _of_import(self, term: Term, node: Import, members: tuple[str, ...], depth: int) -> Origin:
        is_part = node.name == MODULE and bool(members)
        if is_part:
            node, members = Import(node.specifier, members[0]), members[1:]
        target = self._evaluator.exports.follow(term.module.folder, node)
        if isinstance(target, Missing):
            return Origin(Found.MISSING, target.path, (target.name, *members))
        if isinstance(target, Outside):
            names = (target.name, *members) if target.name != MODULE else members
            origin = Origin(Found.OUTSIDE, target.specifier, names, folder=target.folder) if names else _UNKNOWN
        elif isinstance(target, Definition):
            module = self._evaluator.modules.get(target.path)
            slot = module.facts.top_level.get(target.name)
            if target.name == MODULE and members:
                origin = self.of(Term(Import(target.path, MODULE), module), members, depth)
            elif slot is not None:
                origin = self.of(Term(Local(slot, -1), module), members, depth)
            else:
                # Declared with no value that is read here, as in a .d.ts file.
                is_system = target.name != MODULE and self._is_system_source(target.path)
                origin = Origin(Found.SYSTEM, target.path, (target.name, *members)) if is_system else _UNKNOWN
        else:
            return _UNKNOWN
        note = origin.deprecated if target.deprecated is None else target.deprecated
        # `Card.Root` is known by its file's name, since every such family has a Root.
        name = "default" if is_part and origin.where.endswith(COMPONENTS) else node.name
        return origin._replace(deprecated=note, exported_as=origin.exported_as or name)

    def _of_call(self, term: Term, call: Call, members: tuple[str, ...], depth: int) -> Origin:
        name = self._evaluator.callee_name(term)
        first = call.arguments[0] if call.arguments else None
        if call.helper == STYLED and not members:
            base = styled_base(call)
            origin = _UNKNOWN if base is None else self.of(term.at(base), (), depth)
            return origin._replace(wrappers=(term, *origin.wrappers))
        if name == "assign" and first is not None:
            entries = [
                e
                for each in call.arguments[1:]
                if isinstance(each, Object)
                for e in each.entries
                if isinstance(e, Entry)
            ]
            return self._of_entries(term, entries, members, depth) or self.of(term.at(first), members, depth)
        if name in _LAZY and isinstance(first, Function) and isinstance(first.result, Import):
            return self.of(term.at(Import(first.result.specifier, "default")), members, depth)
        return self.of(term.at(first), members, depth) if name in _TRANSPARENT and first is not None else _UNKNOWN


def styled_base(call: Call) -> Expression | None:
    """What `styled(Button).attrs(...)` or `styled.a` wraps, a native element's name as a Text."""
    node: Expression = call
    while isinstance(node, Call | Member):
        inner = node.callee if isinstance(node, Call) else node.target
        if isinstance(inner, Local | Global):
            return Text(node.name, 0) if isinstance(node, Member) else next(iter(node.arguments), None)
        node = inner
    return None
