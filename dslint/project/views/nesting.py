"""`never`: the elements that match a selector, in their own file or once another component renders them."""

from collections.abc import Iterator
from functools import cached_property

from dslint.model.selectors import Logic, Name, Selectors, name_key, steps_in, subject_names
from dslint.project.views.matching import Matcher, Place
from dslint.project.views.tree import Body, FileTree, Node, Reaching, Tree

# These two bound what is carried up from each component, which keeps deep trees linear.
_MOST_WAITING = 16
_DEEPEST = 10

# An element, and the tags through which it is rendered, innermost first.
type Route = tuple[Node, ...]


class Never:
    def __init__(self, selectors: Selectors, tree: Tree) -> None:
        self._selectors, self._tree, self._matcher = selectors, tree, Matcher(tree)
        self._subjects = subject_names(selectors)
        self._reaches = Reaching(tree, lambda file: bool(file.named(self._subjects)))

    @cached_property
    def crosses_files(self) -> bool:
        """Whether what stands above an element can decide it."""

        def looks_up(selectors: Selectors) -> bool:
            nested = (
                test.selectors
                for each in selectors
                for test in each[-1].tests
                if isinstance(test, Logic) and test.name != "has"
            )
            return any(step.combinator in (" ", ">") for each in selectors for step in each) or any(
                map(looks_up, nested)
            )

        return looks_up(self._selectors)

    @cached_property
    def _above(self) -> frozenset[str] | None:
        """A file with none of these names cannot decide another file's element. None if any may."""
        if any(
            isinstance(test, Logic) and test.name == "not"
            for each in self._selectors
            for step in each
            for test in step.tests
        ):
            return None
        names = {
            name_key(test.name)
            for step in steps_in(tuple(each[:-1] for each in self._selectors))
            for test in step.tests
            if isinstance(test, Name)
        }
        return frozenset(names) or None

    def find(self, file: FileTree) -> Iterator[Route]:
        for node in file.named(self._subjects):
            if self._matcher.matches(self._selectors, Place(node)):
                yield (node,)
        if self.crosses_files and (self._above is None or not self._above.isdisjoint(file.by_name)):
            for node in file.app_tags:
                seat = file.seats.get(node) if node.body and self._reaches(node.body.module) else None
                routes = self._through(node) if seat and seat.parent else ()
                if broken := next((route for route in routes if self._decide(route)), None):
                    yield broken

    def _through(self, node: Node) -> list[Route]:
        return [(*route, node) for route in self.waiting(node.body) if len(route) < _DEEPEST] if node.body else []

    def _decide(self, route: Route) -> bool | None:
        place = None
        for node in reversed(route):
            place = Place(node, place)
        assert place
        return self._matcher.matches(self._selectors, place)

    def waiting(self, body: Body) -> list[Route]:
        """The elements that a component renders and that are still undecided at its root."""

        def needs(each: Body) -> bool:
            return self._reaches(each.module)

        return (
            self._tree.summary(body, ("never", self._selectors), self._find_waiting, [], needs) if needs(body) else []
        )

    def _find_waiting(self, body: Body) -> list[Route]:
        found: dict[Node, Route] = {}
        for node in body.nodes:
            is_subject = node.body is None and (self._subjects is None or node.name in self._subjects)
            for route in [(node,)] if is_subject else self._through(node):
                if len(found) < _MOST_WAITING and route[0] not in found and self._decide(route) is None:
                    found[route[0]] = route
        return list(found.values())
