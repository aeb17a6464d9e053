"""The element tree: what each element and component holds, and under which conditions.

Nothing is expanded. A tag of the app's own component points at that component's function, and what is worked out about
a function is kept, so time follows the size of the source and not of the rendered tree.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple, TypeVar

from dslint.model.components import Component
from dslint.model.expressions import Call, Entry, Function, Local, Spread
from dslint.model.facts import Element
from dslint.model.selectors import name_key
from dslint.model.spans import Span
from dslint.project.components import Components
from dslint.project.origins import Found, Origin
from dslint.project.uses import span_of
from dslint.project.views.content import ContentReader, Item, Slot, Unseen, may_hold_markup, slot_of
from dslint.resolve.evaluate import Evaluator, Term
from dslint.resolve.modules import Module

T = TypeVar("T")

_TRANSPARENT = re.compile(r"(?:React\.)?(?:Fragment|StrictMode)|\w*Context\.Provider|template")
_IN_PROGRESS = object()


class Sort(Enum):
    NATIVE = auto()
    SYSTEM = auto()
    APP = auto()
    # A component of another package. It holds nothing of the system but what it is given.
    FOREIGN = auto()
    UNKNOWN = auto()


class Node:
    """One element in one file."""

    def __init__(self, tree: Tree, module: Module, element: Element) -> None:
        self.tree, self.module, self.element = tree, module, element
        self.origin: Origin | None = None
        self.component: Component | None = None
        self.sort, self.name = Sort.NATIVE, element.name
        if element.tag is not None:
            self.origin, self.component = tree.components.identify(module, element.tag)
            self.sort, self.name = _classify(self.origin, self.component, module, tree)
        self.is_transparent = self.sort is not Sort.SYSTEM and _TRANSPARENT.fullmatch(element.name) is not None

    @property
    def span(self) -> Span:
        return span_of(self.module, self.element.start, self.element.name)

    @cached_property
    def body(self) -> Body | None:
        """What the app's own component renders."""
        term = self.origin.term if self.origin and self.origin.found is Found.APP and self.sort is Sort.APP else None
        return self.tree.body(term) if term else None

    @cached_property
    def children(self) -> list[Item]:
        element, reader = self.element, self.tree.reader(self.module)
        given = [each.value for each in element.props if isinstance(each, Entry) and each.name == "children"]
        items = reader.read(element.children or tuple(given))
        is_set_elsewhere = any(
            isinstance(each, Spread) or each.name == "dangerouslySetInnerHTML" for each in element.props
        )
        return items if element.children or given or not is_set_elsewhere else [Item(Unseen.ANYTHING)]

    @cached_property
    def in_props(self) -> list[tuple[str, Item]]:
        """The elements that are written in its props."""
        reader = self.tree.reader(self.module)
        props = (each for each in self.element.props if isinstance(each, Entry) and each.name != "children")
        return [
            (prop.name, item)
            for prop in props
            if may_hold_markup(prop, self.module)
            for item in reader.read((prop.value,))
            if isinstance(item.what, Node)
        ]

    def inside(self) -> Iterator[Item]:
        yield from self.children
        yield from (item for _, item in self.in_props)


def _classify(origin: Origin, component: Component | None, module: Module, tree: Tree) -> tuple[Sort, str]:
    if component is not None:
        return Sort.SYSTEM, name_key(component.name)
    if origin.found is Found.NATIVE:
        return Sort.NATIVE, origin.names[0]
    if origin.found is Found.APP:
        return Sort.APP, ""
    is_local = origin.found is Found.OUTSIDE and any(
        tree.evaluator.modules.resolver.local_bases(origin.folder, origin.where)
    )
    return (Sort.FOREIGN if origin.found is Found.OUTSIDE and not is_local else Sort.UNKNOWN), ""


class Body:
    """What a function renders."""

    def __init__(self, tree: Tree, module: Module, function: Function) -> None:
        self.module, self.function, self._tree = module, function, tree
        self.summaries: dict[Hashable, object] = {}

    @cached_property
    def items(self) -> list[Item]:
        return self._tree.reader(self.module).read((self.function.result,))

    @cached_property
    def nodes(self) -> list[Node]:
        """Every element under it, short of what other components render."""
        found: dict[Node, None] = {}
        pending = list(reversed(self.items))
        while pending:
            node = pending.pop().what
            if isinstance(node, Node) and node not in found:
                found[node] = None
                pending += reversed(list(node.inside()))
        return list(found)

    @cached_property
    def callees(self) -> list[Body]:
        return list(dict.fromkeys(node.body for node in self.nodes if node.body))

    def owns(self, slot: Slot) -> bool:
        return self.function.parameters[:1] == (slot.parameter,) and slot.module is self.module

    def holders(self, prop: str) -> list[Node | None]:
        """The elements that it renders a prop in. None stands for its own top level."""
        places: list[tuple[Node | None, list[Item]]] = [
            (None, self.items),
            *((node, node.children) for node in self.nodes),
        ]
        return [
            node
            for node, items in places
            for item in items
            if isinstance(item.what, Slot) and item.what.prop == prop and self.owns(item.what)
        ]


class Seat(NamedTuple):
    """Where an element stands: under which element, in which prop, and among which siblings."""

    parent: Node | None
    prop: str
    siblings: list[Item]
    position: int


class FileTree:
    def __init__(self, tree: Tree, module: Module) -> None:
        self._tree, self._module = tree, module
        self.nodes = [Node(tree, module, element) for element in module.facts.elements]
        self.reader = ContentReader(tree.evaluator, module, tree.node)
        self.bodies: dict[int, Body] = {}

    @cached_property
    def by_name(self) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {}
        for node in self.nodes:
            found.setdefault(node.name, []).append(node)
        return found

    @cached_property
    def by_element(self) -> dict[int, Node]:
        return {id(node.element): node for node in self.nodes}

    def named(self, names: frozenset[str] | None) -> list[Node]:
        if names is None:
            return [node for node in self.nodes if node.sort is not Sort.APP and not node.is_transparent]
        return [node for name in sorted(names & self.by_name.keys()) for node in self.by_name[name]]

    @cached_property
    def components(self) -> list[Body]:
        """The body of each function that has a name."""
        found = []
        for binding in self._module.facts.bindings if self.nodes else ():
            value = binding.value
            while isinstance(value, Call) and value.arguments and not value.helper:
                value = value.arguments[0]
            if isinstance(value, Function) and (
                isinstance(binding.value, Function) or binding.name[:1].isupper() or binding.name == "default"
            ):
                found.append(self._tree.body(Term(value, self._module)))
        return found

    @cached_property
    def seats(self) -> dict[Node, Seat | None]:
        """None for an element that is kept in a variable and rendered in several places."""
        seats: dict[Node, Seat | None] = {}
        for parent in self.nodes:
            if parent.is_transparent:
                continue
            places = [(item, Seat(parent, "children", parent.children, n)) for n, item in enumerate(parent.children)]
            for item, seat in (*places, *((item, Seat(parent, prop, [item], 0)) for prop, item in parent.in_props)):
                if isinstance(item.what, Node):
                    earlier = seats.get(item.what, seat)
                    seats[item.what] = earlier if earlier and earlier.parent is parent else None
        for body in self.components:
            for position, item in enumerate(body.items):
                if isinstance(item.what, Node):
                    seats.setdefault(item.what, Seat(None, "", body.items, position))
        return seats

    @cached_property
    def prop_names(self) -> dict[int, dict[str, str]]:
        """For each parameter, the local names of its props. The name of the whole parameter has none."""
        found: dict[int, dict[str, str]] = {}
        for binding in self._module.facts.bindings:
            if slot := slot_of(self._module, binding.value):
                found.setdefault(slot.parameter, {})[binding.name] = slot.prop
            elif isinstance(binding.value, Local):
                found.setdefault(binding.value.slot, {})[binding.name] = ""
        return found

    def loose(self) -> list[Node]:
        """The elements that no element and no named function holds, such as the argument of `render()`."""
        held = {item.what for node in self.nodes if node.is_transparent for item in node.children}
        return [node for node in self.nodes if node not in self.seats and node not in held]


class Tree:
    def __init__(self, evaluator: Evaluator, components: Components) -> None:
        self.evaluator, self.components = evaluator, components

    def of(self, module: Module) -> FileTree:
        if "tree" not in module.memo:
            module.memo["tree"] = FileTree(self, module)
        found: FileTree = module.memo["tree"]
        return found

    def reader(self, module: Module) -> ContentReader:
        return self.of(module).reader

    def node(self, module: Module, index: int) -> Node:
        return self.of(module).nodes[index]

    def body(self, term: Term) -> Body:
        assert isinstance(term.node, Function)
        bodies = self.of(term.module).bodies
        if id(term.node) not in bodies:
            bodies[id(term.node)] = Body(self, term.module, term.node)
        return bodies[id(term.node)]

    def summary(self, body: Body, key: Hashable, work: Callable[[Body], T], in_cycle: T) -> T:
        """What `work` says of a body, worked out once. Its components go first, so a deep chain needs no recursion."""
        pending = [] if key in body.summaries else [(body, iter(body.callees))]
        body.summaries.setdefault(key, _IN_PROGRESS)
        while pending:
            current, callees = pending[-1]
            callee = next((each for each in callees if key not in each.summaries), None)
            if callee is None:
                current.summaries[key] = work(pending.pop()[0])
            else:
                callee.summaries[key] = _IN_PROGRESS
                pending.append((callee, iter(callee.callees)))
        found = body.summaries[key]
        return in_cycle if found is _IN_PROGRESS else found  # type: ignore[return-value]
