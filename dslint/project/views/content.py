"""What an expression renders: elements and text, each with the conditions and the loop around it."""

import math
from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from dslint.model.expressions import (
    UNKNOWN,
    Array,
    Binary,
    Call,
    Choice,
    Constant,
    Expression,
    Fallback,
    Function,
    Import,
    Local,
    Markup,
    Member,
    Number,
    Object,
    Spread,
    Template,
    Text,
    negated,
)
from dslint.project.views.markup import MarkupTest
from dslint.resolve.evaluate import Evaluator, Term
from dslint.resolve.modules import Module

if TYPE_CHECKING:
    from dslint.project.views.tree import Node

type Guards = frozenset[str]
NO_GUARDS: Guards = frozenset()
# The repeat of a loop whose length is not known.
MANY = math.inf

_MOST_STEPS = 3000
_REMEMBERED_CASES = 8


class Unseen(Enum):
    ANYTHING = auto()
    TEXT = auto()


class Slot(NamedTuple):
    """A prop of the function that has this parameter, such as `children`."""

    module: Module
    parameter: int
    prop: str


class Words(NamedTuple):
    module: Module
    text: Text


class Item(NamedTuple):
    what: Node | Words | Slot | Unseen
    guards: Guards = NO_GUARDS
    # How often it is sure to be rendered when its guards hold, and how often it may be.
    repeat: float = 1
    most: float = 1


_ANYWHERE = Item(Unseen.ANYTHING)


def exclude(one: Guards, other: Guards) -> bool:
    """True if the two cannot both hold."""
    return any(negated((guard,)) in other for guard in one)


def coincide(one: Guards, other: Guards) -> bool:
    """True if there is a state in which both are sure to hold."""
    return one <= other or other <= one


def slot_of(module: Module, node: Expression) -> Slot | None:
    """The prop that `children` or `props.children` is."""
    prop = ""
    for _ in range(8):
        if isinstance(node, Member) and not prop:
            prop = node.name
            node = node.target
        elif isinstance(node, Fallback):
            node = node.value
        elif isinstance(node, Local):
            binding = module.facts.bindings[node.slot]
            if not binding.name:
                return Slot(module, node.slot, prop) if prop and binding.value == UNKNOWN else None
            node = binding.value
        else:
            break
    return None


class ContentReader:
    def __init__(
        self, evaluator: Evaluator, module: Module, node: Callable[[Module, int], Node], markup: MarkupTest
    ) -> None:
        self._evaluator, self._module, self._node, self._markup = evaluator, module, node, markup
        self._steps, self._only_elements = 0, False

    def read(self, expressions: tuple[Expression, ...], only_elements: bool = False) -> list[Item]:
        """With `only_elements`, text and what cannot be seen may be left out, which is much quicker."""
        items: list[Item] = []
        self._only_elements = only_elements
        for expression in expressions:
            if not (only_elements and isinstance(expression, Text)):
                self._steps = 0
                self._add(Term(expression, self._module), _ANYWHERE, items)
        return items

    def _add(self, term: Term, at: Item, items: list[Item]) -> None:
        """`at` has the guards and the repeat of this place."""
        node = term.node
        if isinstance(node, Markup):
            element = self._node(term.module, node.index)
            if element.is_transparent:
                self._add(term.at(Array(element.element.children)), at, items)
            else:
                items.append(Item(element, at.guards, at.repeat, at.most))
        elif isinstance(node, Text):
            items.append(Item(Words(term.module, node), at.guards, at.repeat, at.most))
        elif isinstance(node, Array):
            for each in node.items:
                self._add(term.at(each), at, items)
        elif not isinstance(node, Constant):
            self._steps += 1
            if self._steps > _MOST_STEPS or len(term.via) > 40:
                items.append(at)
            else:
                self._add_computed(term, at, items)

    def _add_computed(self, term: Term, at: Item, items: list[Item]) -> None:
        node = term.node
        if isinstance(node, Choice):
            self._add_cases(term, node, at, items)
        elif isinstance(node, Spread | Function):
            self._add(term.at(node.value if isinstance(node, Spread) else node.result), at, items)
        elif isinstance(node, Template):
            for chunk in node.chunks:
                items += [at._replace(what=Unseen.TEXT)] if chunk is not node.chunks[0] else []
                items.append(at._replace(what=Words(term.module, chunk)))
        elif isinstance(node, Number | Binary):
            items.append(at._replace(what=Unseen.TEXT))
        elif (slot := slot_of(term.module, node)) and not (term.arguments and slot.parameter in term.arguments):
            items.append(at._replace(what=slot))
        elif self._only_elements and not term.arguments and not self._markup.may_hold(term.module, node):
            return
        elif isinstance(node, Local | Import) and (target := self._evaluator.dereference(term)) is not term:
            self._add(target, at, items)
        elif (
            isinstance(node, Call)
            and isinstance(node.callee, Member)
            and node.callee.name in ("map", "flatMap")
            and node.arguments
        ):
            self._add_loop(term, node.callee.target, node.arguments[0], at, items)
        elif isinstance(node, Call) and (result := self._result_of(term, node)):
            self._add(result, at, items)
        else:
            options = self._evaluator.options(term)
            for position, option in enumerate(options):
                here = _guarded(at, (f"(#{id(node)}.{position})",)) if len(options) > 1 else at
                if isinstance(option.node, Markup | Text | Array | Template | Number | Constant):
                    self._add(option, here, items)
                elif not isinstance(option.node, Object):
                    items.append(here)

    def _result_of(self, term: Term, call: Call) -> Term | None:
        """What `renderRow(x)` or `useMemo(() => ...)` gives, with its branches kept."""
        if self._evaluator.callee_name(term) == "useMemo" and call.arguments:
            return term.at(call.arguments[0])
        callees = [] if call.helper else self._evaluator.options(term.at(call.callee))
        if len(callees) == 1 and isinstance(callees[0].node, Function):
            return self._evaluator.apply(callees[0], [term.at(each) for each in call.arguments])
        return None

    def _add_cases(self, term: Term, choice: Choice, at: Item, items: list[Item]) -> None:
        earlier: list[str] = []
        # A condition in a helper is about that call's arguments.
        scope = f"@{id(term.arguments)}" if term.arguments else ""
        for position, case in enumerate(choice.cases):
            own = [f"(#{id(choice)}.{position})"] if not case.when and position + 1 < len(choice.cases) else []
            conditions = (*case.when, *own)
            far = [f"(#{id(choice)}.{position})"] if len(earlier) > _REMEMBERED_CASES else []
            guards = tuple(guard + scope for guard in (*earlier[-_REMEMBERED_CASES:], *conditions, *far))
            self._add(term.at(case.value), _guarded(at, guards), items)
            earlier += [negated(conditions)] if conditions else []

    def _add_loop(self, term: Term, over: Expression, callback: Expression, at: Item, items: list[Item]) -> None:
        lists = self._evaluator.options(term.at(over))
        known = self._evaluator.items(lists[0]) if len(lists) == 1 and isinstance(lists[0].node, Array) else None
        length = MANY if known is None or any(isinstance(each.node, Spread) for each in known) else len(known)
        for function in self._evaluator.options(term.at(callback)) if length else ():
            inside = at._replace(repeat=at.repeat * length, most=at.most * length)
            if isinstance(function.node, Function):
                self._add(function, inside, items)
            else:
                items.append(inside)


def _guarded(at: Item, guards: tuple[str, ...]) -> Item:
    """A condition inside a loop may hold for one item only."""
    return Item(at.what, at.guards.union(guards), 1, at.most) if guards else at
