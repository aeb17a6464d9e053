"""The element tree: what each element and component holds, and under which conditions.

Nothing is expanded. A tag of the app's own component points at that component's function, and what is worked out about
a function is kept, so time follows the size of the source and not of the rendered tree.
"""

import re
from collections.abc import Callable, Hashable, Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple, cast

from dslint.model.components import Component
from dslint.model.expressions import Array, Call, Choice, Entry, Expression, Fallback, Function, Local, Markup, Spread
from dslint.model.facts import Element
from dslint.model.selectors import name_key
from dslint.model.spans import Span
from dslint.project.components import Components
from dslint.project.origins import Found, Origin
from dslint.project.uses import span_of
from dslint.project.views.content import ContentReader, Item, Slot, Unseen, slot_of
from dslint.project.views.markup import MarkupTest
from dslint.resolve.evaluate import Evaluator, Term
from dslint.resolve.modules import Module

_TRANSPARENT = re.compile(r"(?:React\.)?(?:Fragment|StrictMode)|\w*Context\.Provider|template")
_MAY_RENDER = (Markup, Choice, Array, Function, Call, Fallback, Local)
_NOT_RENDERED = re.compile(r"on[A-Z].*|children|className|ref|as|component")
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
        self._held: list[tuple[str, list[Item]]] | None = None
        self.sort, self.name = Sort.NATIVE, element.name
        if element.tag is not None:
            self.origin, self.component = tree.components.identify(module, element.tag)
            self.sort, self.name = _classify(self.origin, self.component, module, tree)
        self.is_transparent = (
            self.sort not in (Sort.SYSTEM, Sort.APP) and _TRANSPARENT.fullmatch(element.name) is not None
        )

    @property
    def span(self) -> Span:
        return span_of(self.module, self.element.start, self.element.name)

    @cached_property
    def body(self) -> Body | None:
        """What the app's own component renders."""
        term = self.origin.term if self.origin and self.origin.found is Found.APP and self.sort is Sort.APP else None
        return self.tree.body(term) if term else None

    def _content(self) -> tuple[Expression, ...]:
        props = self.element.props
        return self.element.children or tuple(
            [each.value for each in props if isinstance(each, Entry) and each.name == "children"]
        )

    @cached_property
    def children(self) -> list[Item]:
        content, props = self._content(), self.element.props
        if not content and any(isinstance(each, Spread) or each.name == "dangerouslySetInnerHTML" for each in props):
            return [Item(Unseen.ANYTHING)]
        return self.tree.reader(self.module).read(content)

    @property
    def held(self) -> list[tuple[str, list[Item]]]:
        """The elements and slots in each prop that has any, and last in its children."""
        if self._held is None:
            reader, self._held = self.tree.reader(self.module), []
            for prop in self.element.props:
                if (
                    isinstance(prop, Entry)
                    and isinstance(prop.value, _MAY_RENDER)
                    and not _NOT_RENDERED.fullmatch(prop.name)
                ):
                    items = [item for item in reader.read((prop.value,), True) if isinstance(item.what, Node)]
                    self._held += [(prop.name, items)] if items else []
            self._held.append(("children", reader.read(self._content(), True)))
        return self._held

    def inside(self) -> Iterator[Item]:
        """Its children, and the elements that are written in its props."""
        yield from self.children
        yield from (item for _, items in self.held[:-1] for item in items)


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
    def elements(self) -> list[Item]:
        """Its items, less text and what cannot be seen."""
        return self._tree.reader(self.module).read((self.function.result,), only_elements=True)

    @cached_property
    def nodes(self) -> list[Node]:
        """Every element under it, short of what other components render."""
        found: dict[Node, None] = {}
        pending = list(reversed(self.elements))
        while pending:
            node = pending.pop().what
            if isinstance(node, Node) and node not in found:
                found[node] = None
                pending += reversed([item for _, items in node.held for item in items])
        return list(found)

    @cached_property
    def callees(self) -> list[Body]:
        return list(dict.fromkeys(node.body for node in self.nodes if node.body))

    def owns(self, slot: Slot) -> bool:
        return self.function.parameters[:1] == (slot.parameter,) and slot.module is self.module

    def holders(self, prop: str) -> list[Node | None]:
        """The elements that it renders a prop in. None stands for its own top level."""
        places: list[tuple[Node | None, list[Item]]] = [
            (None, self.elements),
            *((node, node.held[-1][1]) for node in self.nodes),
        ]
        return [
            node
            for node, items in places
            for item in items
            if isinstance(item.what, Slot) and item.what.prop == prop and self.owns(item.what)
        ]


class Seat(NamedTuple):
    """Where an element stands: in a prop of another, or at the top of a body."""

    holder: Node | Body
    prop: str = ""

    @property
    def parent(self) -> Node | None:
        return self.holder if isinstance(self.holder, Node) else None

    def siblings(self) -> list[Item]:
        return (
            self.holder.items
            if isinstance(self.holder, Body)
            else self.holder.children
            if self.prop == "children"
            else []
        )


class FileTree:
    def __init__(self, tree: Tree, module: Module) -> None:
        self._tree, self.module = tree, module
        self.nodes = [Node(tree, module, element) for element in module.facts.elements]
        self.reader = ContentReader(tree.evaluator, module, tree.node, tree.markup)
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
        for binding in self.module.facts.bindings if self.nodes else ():
            value = binding.value
            while isinstance(value, Call) and value.arguments and not value.helper:
                value = value.arguments[0]
            if isinstance(value, Function) and (
                isinstance(binding.value, Function) or binding.name[:1].isupper() or binding.name == "default"
            ):
                found.append(self._tree.body(Term(value, self.module)))
        return found

    @cached_property
    def seats(self) -> dict[Node, Seat | None]:
        """None for an element that is kept in a variable and rendered in several places."""
        seats: dict[Node, Seat | None] = {}
        for parent in self.nodes:
            for prop, items in parent.held if not parent.is_transparent else ():
                for item in items:
                    if isinstance(item.what, Node):
                        earlier = seats.setdefault(item.what, Seat(parent, prop))
                        seats[item.what] = earlier if earlier and earlier.holder is parent else None
        for body in self.components:
            for item in body.elements:
                if isinstance(item.what, Node):
                    seats.setdefault(item.what, Seat(body))
        return seats

    @cached_property
    def prop_names(self) -> dict[int, dict[str, str]]:
        """For each parameter, the local names of its props. The name of the whole parameter has none."""
        found: dict[int, dict[str, str]] = {}
        for binding in self.module.facts.bindings:
            if slot := slot_of(self.module, binding.value):
                found.setdefault(slot.parameter, {})[binding.name] = slot.prop
            elif isinstance(binding.value, Local):
                found.setdefault(binding.value.slot, {})[binding.name] = ""
        return found

    @cached_property
    def app_tags(self) -> list[Node]:
        return [node for node in self.nodes if node.sort is Sort.APP]

    def loose(self) -> list[Node]:
        """The elements that no element and no named function holds, such as the argument of `render()`."""
        return [node for node in self.nodes if node not in self.seats and not node.is_transparent]


class Tree:
    def __init__(self, evaluator: Evaluator, components: Components) -> None:
        self.evaluator, self.components = evaluator, components
        self.markup = MarkupTest(evaluator.modules, evaluator.exports)

    def of(self, module: Module) -> FileTree:
        return module.remember("tree", lambda each: FileTree(self, each))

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

    def summary[T](
        self,
        body: Body,
        key: Hashable,
        work: Callable[[Body], T],
        in_cycle: T,
        needs: Callable[[Body], bool] | None = None,
    ) -> T:
        """What `work` says of a body, worked out once.

        The components that it renders go first, so that a deep chain needs no recursion. `needs` picks among them.
        """
        pending = [] if key in body.summaries else [(body, filter(needs, body.callees))]
        body.summaries.setdefault(key, _IN_PROGRESS)
        while pending:
            current, callees = pending[-1]
            callee = next((each for each in callees if key not in each.summaries), None)
            if callee is None:
                current.summaries[key] = work(pending.pop()[0])
            else:
                callee.summaries[key] = _IN_PROGRESS
                pending.append((callee, filter(needs, callee.callees)))
        found = body.summaries[key]
        return in_cycle if found is _IN_PROGRESS else cast(T, found)


class Reaching:
    """Which files have an element that passes a test, or a tag of a component from such a file."""

    def __init__(self, tree: Tree, test: Callable[[FileTree], bool]) -> None:
        self._tree, self._test = tree, test
        self._known: dict[str, bool] = {}

    def __call__(self, module: Module) -> bool:
        if module.path not in self._known:
            self._search(module)
        return self._known[module.path]

    def _search(self, start: Module) -> None:
        users: dict[str, list[str]] = {start.path: []}
        pending, found = [start], []
        while pending:
            module = pending.pop()
            known = self._known.get(module.path)
            if known or (known is None and self._test(self._tree.of(module))):
                found.append(module.path)
            elif known is None:
                for node in self._tree.of(module).app_tags:
                    if node.body is not None:
                        pending += [] if node.body.module.path in users else [node.body.module]
                        users.setdefault(node.body.module.path, []).append(module.path)
        self._known.update(dict.fromkeys(users, False))
        while found:
            if not self._known[path := found.pop()]:
                self._known[path] = True
                found += users[path]
