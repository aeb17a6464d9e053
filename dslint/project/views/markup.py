"""A quick test of whether an expression may hold an element, which spares evaluating the many that cannot."""

from dslint.model.expressions import (
    Array,
    Call,
    Choice,
    Entry,
    Expression,
    Fallback,
    Function,
    Import,
    Index,
    Local,
    Markup,
    Member,
    Object,
    Spread,
)
from dslint.resolve.exports import MODULE, Definition, Exports
from dslint.resolve.modules import Module, Modules

_DEEPEST = 150


class MarkupTest:
    def __init__(self, modules: Modules, exports: Exports) -> None:
        self._modules, self._exports = modules, exports

    def may_hold(self, module: Module, node: Expression | Entry, depth: int = 0) -> bool:
        while isinstance(node, Member | Index | Spread | Function | Entry):
            node = (
                node.target
                if isinstance(node, Member | Index)
                else node.result
                if isinstance(node, Function)
                else node.value
            )
        if isinstance(node, Markup) or depth > _DEEPEST:
            return True
        if isinstance(node, Local):
            return self._binding(module, node.slot, depth)
        if isinstance(node, Import):
            return self._import(module, node, depth)
        parts: tuple[Expression | Entry, ...] = ()
        if isinstance(node, Call):
            parts = (*node.arguments, node.callee)
        elif isinstance(node, Choice):
            parts = tuple([case.value for case in node.cases])
        elif isinstance(node, Array | Object | Fallback):
            parts = (
                node.items
                if isinstance(node, Array)
                else node.entries
                if isinstance(node, Object)
                else (node.value, node.default)
            )
        return any(self.may_hold(module, part, depth + 1) for part in parts)

    def _binding(self, module: Module, slot: int, depth: int) -> bool:
        known: dict[int, bool] = module.memo.setdefault("markup", {})
        if slot not in known:
            # In a cycle, a needless yes only costs time.
            known[slot] = True
            known[slot] = self.may_hold(module, module.facts.bindings[slot].value, depth + 1)
        return known[slot]

    def _import(self, module: Module, node: Import, depth: int) -> bool:
        # Nearly every value comes from a hook, and nearly no element does.
        if node.name.startswith("use") and node.name[3:4].isupper():
            return False
        target = self._exports.follow(module.folder, node)
        if not isinstance(target, Definition):
            return False
        other = self._modules.get(target.path)
        slot = other.facts.top_level.get(target.name)
        return bool(other.facts.elements) and (
            target.name == MODULE or (slot is not None and self._binding(other, slot, depth))
        )
