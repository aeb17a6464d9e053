"""Matches selectors against the element tree with three values: yes, no, and None for undecided."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from dslint.model.expressions import Entry, Spread, Text
from dslint.model.selectors import Attribute, Class, Logic, Name, Pseudo, Selector, Selectors, Step, Test, name_key
from dslint.project.classes import split_words
from dslint.project.origins import Found
from dslint.project.views.content import Item, Slot, Unseen, Words, coincide, exclude
from dslint.project.views.props import has_attribute, sets, written
from dslint.project.views.tree import Body, Node, Sort, Tree

type Verdict = bool | None
_DEEPEST = 12


class Place(NamedTuple):
    """An element, and the tag through which its component is rendered, if that is known."""

    node: Node
    through: Place | None = None


def any_of(verdicts: Iterable[Verdict]) -> Verdict:
    result: Verdict = False
    for verdict in verdicts:
        if verdict:
            return True
        result = None if verdict is None else result
    return result


def negation(verdict: Verdict) -> Verdict:
    return None if verdict is None else not verdict


def both(first: Verdict, second: Callable[[], Verdict]) -> Verdict:
    if first is False:
        return False
    other = second()
    return other if first or other is False else None


class Matcher:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def matches(self, selectors: Selectors, place: Place) -> Verdict:
        return any_of(self._backward(selector, place) for selector in selectors)

    def _backward(self, selector: Selector, place: Place) -> Verdict:
        """Whether the last step is this element, and the steps before it lead here."""
        own = self._step(selector[-1], place)
        if own is False or len(selector) == 1:
            return own
        rest, combinator = selector[:-1], selector[-1].combinator
        around = self._ancestors(place) if combinator in " >" else self._siblings(place, -1)
        return both(own, lambda: _first_or_any(around, combinator in ">+", lambda each: self._backward(rest, each)))

    def _step(self, step: Step, place: Place) -> Verdict:
        result: Verdict = True
        for test in step.tests:
            verdict = self._test(test, place)
            if verdict is False:
                return False
            result = result and verdict
        return result

    def _test(self, test: Test, place: Place) -> Verdict:
        node = place.node
        if isinstance(test, Name):
            return None if node.sort is Sort.UNKNOWN else node.name == name_key(test.name)
        if isinstance(test, Attribute):
            return has_attribute(node, test)
        if isinstance(test, Class):
            return _has_class(node, test.name)
        if isinstance(test, Pseudo):
            return self._pseudo(test, place)
        return self._logic(test, place)

    def _logic(self, test: Logic, place: Place) -> Verdict:
        if test.name == "has":
            return any_of(self._forward(selector, place) for selector in test.selectors)
        verdict = self.matches(test.selectors, place)
        return negation(verdict) if test.name == "not" else verdict

    def _pseudo(self, test: Pseudo, place: Place) -> Verdict:
        if test.name == "sets":
            return sets(place.node, test.argument)
        if test.name == "empty":
            items = [
                item
                for item in place.node.children
                if not (isinstance(item.what, Words) and not item.what.text.value.strip())
            ]
            return negation(
                any_of(True if isinstance(item.what, Node | Words) and not item.guards else None for item in items)
            )
        directions = {"first-child": (-1,), "last-child": (1,), "only-child": (-1, 1)}[test.name]
        return negation(
            any_of(_first_or_any(self._siblings(place, each), False, lambda _: True) for each in directions)
        )

    def _ancestors(self, place: Place) -> Iterator[Place | None]:
        """Each element above, nearest first. None stands for elements that may be there and cannot be seen."""
        current: Place | None = place
        for _ in range(2000):
            seat = self._tree.of(current.node.module).seats.get(current.node) if current else None
            if current is None or seat is None:
                break
            if seat.parent is None:
                current = current.through
                continue
            current, prop = Place(seat.parent, current.through), seat.prop
            # What is given to the app's own component stands wherever that component renders it.
            for _ in range(_DEEPEST):
                holders = current.node.body.holders(prop) if current.node.body else []
                if len(holders) != 1 or holders[0] is None:
                    break
                current, prop = Place(holders[0], current), "children"
            if (
                prop != "children"
                or current.node.sort in (Sort.FOREIGN, Sort.UNKNOWN)
                or (current.node.body and holders != [None])
            ):
                yield None
            if current.node.sort in (Sort.NATIVE, Sort.SYSTEM):
                yield current
        yield None

    def _siblings(self, place: Place, direction: int) -> Iterator[Place | None]:
        """Each element before or after, nearest first, with None for one that may or may not be there."""
        seat = self._tree.of(place.node.module).seats.get(place.node)
        siblings = seat.siblings() if seat else []
        position = next((n for n, item in enumerate(siblings) if item.what is place.node), None)
        if seat is None or position is None:
            yield None
            return
        own = siblings[position]
        if own.most > 1:
            yield None
        for item in siblings[position + 1 :] if direction > 0 else reversed(siblings[:position]):
            what = item.what
            if isinstance(what, Words) or what is Unseen.TEXT or exclude(item.guards, own.guards):
                continue
            is_known = (
                isinstance(what, Node) and what.sort in (Sort.NATIVE, Sort.SYSTEM) and coincide(item.guards, own.guards)
            )
            yield Place(what, place.through) if is_known and isinstance(what, Node) else None
        if seat.parent is None or seat.parent.sort not in (Sort.NATIVE, Sort.SYSTEM):
            yield None

    def _forward(self, selector: Selector, place: Place) -> Verdict:
        """Whether the steps lead on from this element, as in `:has()`."""
        if not selector:
            return True
        combinator = selector[0].combinator
        if combinator in "+~":
            return _first_or_any(self._siblings(place, 1), combinator == "+", lambda each: self._enters(selector, each))
        items = place.node.children if combinator == ">" else place.node.inside()
        return self._among(selector, items, place.through, None)

    def _enters(self, selector: Selector, place: Place) -> Verdict:
        return both(self._step(selector[0], place), lambda: self._forward(selector[1:], place))

    def _among(self, selector: Selector, items: Iterable[Item], through: Place | None, body: Body | None) -> Verdict:
        """`body` is given when its own props are looked at by its caller."""
        return any_of(self._in_item(selector, item, through, body) for item in items)

    def _in_item(self, selector: Selector, item: Item, through: Place | None, body: Body | None) -> Verdict:
        node = item.what
        if not isinstance(node, Node):
            is_given = isinstance(node, Slot) and body is not None and body.owns(node)
            return False if is_given or isinstance(node, Words) or node is Unseen.TEXT else None
        goes_deep = selector[0].combinator == " "
        if node.sort is Sort.UNKNOWN:
            return (goes_deep and self._among(selector, node.inside(), through, body)) or None
        if node.body is None and node.sort is not Sort.FOREIGN:
            own = self._enters(selector, Place(node, through))
            return (
                any_of((own, self._among(selector, node.inside(), through, body), self._in_system(selector, node)))
                if goes_deep and not own
                else own
            )
        given = self._among(selector, node.inside(), through, body)
        # A wrapper may put elements of its own between a parent and what it is given.
        verdicts = [given if goes_deep or given is False else None]
        if node.body is not None:
            verdicts += [self._in_body(selector, node.body), None if passes_unseen(node) else False]
        return any_of(verdicts)

    def _in_body(self, selector: Selector, body: Body) -> Verdict:
        return self._tree.summary(
            body, ("has", selector), lambda each: self._among(selector, each.items, None, each), None
        )

    def _in_system(self, selector: Selector, node: Node) -> Verdict:
        """A system component in source may render the wanted part itself. That is never a finding, either way."""
        origin = node.origin
        if origin is None or origin.found is not Found.SYSTEM or len(origin.names) > 1:
            return False
        module = self._tree.evaluator.modules.get(origin.where)
        slot = module.facts.top_level.get(origin.names[0])
        inner = (
            self._tree.components.origin_of(module, module.facts.bindings[slot].value).term
            if slot is not None
            else None
        )
        found = inner is not None and any(
            self._step(Step("", selector[0].tests[:1]), Place(each))
            for each in self._tree.body(inner).nodes
            if each.sort is Sort.SYSTEM
        )
        return None if found else False


def passes_unseen(node: Node) -> bool:
    """Whether the app's component renders a prop to which this tag gives something that cannot be seen."""
    assert node.body
    for prop in node.element.props:
        if isinstance(prop, Spread):
            return True
        if (
            isinstance(prop, Entry)
            and prop.name != "children"
            and not isinstance(prop.value, Text)
            and node.body.holders(prop.name)
        ):
            items = node.tree.reader(node.module).read((prop.value,))
            if any(item.what is Unseen.ANYTHING or isinstance(item.what, Slot) for item in items):
                return True
    return False


def _first_or_any(places: Iterator[Place | None], only_first: bool, test: Callable[[Place], Verdict]) -> Verdict:
    verdicts = (None if place is None else test(place) for place in places)
    return next(verdicts, False) if only_first else any_of(verdicts)


def _has_class(node: Node, name: str) -> Verdict:
    prop, is_open = written(node, "className")
    if is_open or (prop is not None and not isinstance(prop.value, Text)):
        return None
    return (
        prop is not None
        and isinstance(prop.value, Text)
        and any(word == name for word, *_ in split_words(prop.value.value))
    )
