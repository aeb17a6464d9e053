"""`max` and `min`: counts the matches in each view, or under each element that `per` selects."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dslint.model.expressions import TRUE, Constant, Function, Number, Text
from dslint.model.selectors import name_key, subject_names
from dslint.model.written import Check
from dslint.project.views.content import MANY, NO_GUARDS, Guards, Item, Slot, Unseen
from dslint.project.views.matching import Matcher, Place, passes_unseen
from dslint.project.views.props import written
from dslint.project.views.tree import Body, FileTree, Node, Reaching, Sort, Tree

_VIEW = re.compile(
    r"dialog|.*(?:(?:Dialog|Drawer|Sheet|Popover|Popup|Modal|Prompt|Flyout)(?:Root|Content|Dropdown|Popup)?"
    r"|Tabs?(?:Panel|Content|Pane)|(?:Wizard|Stepper|Steps)(?:Step|Content|Completed))"
)
_OPENER = re.compile(r".*(?:Trigger|Target|Activator)|trigger|activator|target")
# What these props hold is shown in place of the children.
_INSTEAD = re.compile(r"(?i).*(?:fallback|empty|loading|loader|error|placeholder|skeleton).*")
# These two bound what is carried up from each component, which keeps deep trees linear.
_MOST_CARRIED = 32
_MOST_GUARDS = 24


class Match(NamedTuple):
    element: Node
    # The tag that stands for it in the component at hand.
    tag: Node
    guards: Guards
    times: float
    # It is in the trigger of a dialog, and so belongs to the view around that.
    opens: bool = False


class Excess(NamedTuple):
    tag: Node
    matches: list[Match]
    total: int


class Counter:
    def __init__(self, check: Check, tree: Tree) -> None:
        self._check, self._tree, self._matcher = check, tree, Matcher(tree)
        self._subjects, self._scopes = subject_names(check.select), subject_names(check.per)
        self._reaches = Reaching(tree, lambda file: any(map(self._verdict, file.named(self._subjects))))

    def _is_scope(self, node: Node) -> bool:
        may_be = self._scopes is None or node.name in self._scopes
        return may_be and node.body is None and self._matcher.matches(self._check.per, Place(node)) is True

    def _verdict(self, node: Node) -> bool | None:
        if node.body is not None or (self._subjects is not None and node.name not in self._subjects):
            return None if node.sort is Sort.UNKNOWN else False
        return self._matcher.matches(self._check.select, Place(node))

    def too_many(self, file: FileTree) -> list[Excess]:
        found: list[Excess] = []
        if self._check.per:
            for node in filter(self._is_scope, file.named(self._scopes)):
                self._close(self._inside(node, []), found)
        elif self._reaches(file.module):
            for items in (*(body.elements for body in file.components), *([Item(node)] for node in file.loose())):
                self._close(self._among(items, found), found)
        return found

    def _close(self, matches: list[Match], found: list[Excess]) -> bool:
        """Notes the first tag that passes the limit in one scope, and says whether there is one."""
        limit = self._check.max
        assert limit is not None
        totals: dict[Guards, float] = {}
        for match in matches:
            totals[match.guards] = totals.get(match.guards, 0) + _sure(match.times)
            for state in [each for each in totals if match.guards <= each] if len(totals) < 200 else [match.guards]:
                if sum(count for guards, count in totals.items() if guards <= state) > limit:
                    together = [each for each in matches if each.guards <= state]
                    found.append(Excess(match.tag, together, int(sum(_sure(each.times) for each in together))))
                    return True
        return False

    def _among(self, items: Iterable[Item], found: list[Excess]) -> list[Match]:
        matches = []
        for item in items:
            if isinstance(item.what, Node):
                for match in self._of(item.what, found):
                    count = match.times * (1 if match.guards else item.repeat)
                    matches.append(Match(match.element, match.tag, match.guards | item.guards, count, match.opens))
        return matches

    def _of(self, node: Node, found: list[Excess]) -> list[Match]:
        """The matches that an element adds to the scope that it is in."""
        own = [Match(node, node, NO_GUARDS, 1)] if self._verdict(node) else []
        if self._check.per and self._is_scope(node):
            return own
        inner = self._rendered(node) + self._inside(node, found)
        if not own and not inner:
            return own
        if _OPENER.fullmatch(node.element.name):
            return [match._replace(opens=True) for match in own + inner]
        if self._check.per or node.body is not None or not begins_view(node):
            return own + inner
        self._close([match for match in inner if not match.opens], found)
        return own + [match._replace(opens=False) for match in inner if match.opens]

    def _inside(self, node: Node, found: list[Excess]) -> list[Match]:
        matches: list[Match] = []
        for prop, items in node.held:
            inner = self._among(items, found)
            guards = self._shown_when(node, prop) if inner else NO_GUARDS
            if guards is None:
                self._close(inner, found)
            else:
                opens = _OPENER.fullmatch(prop) is not None
                matches += (match._replace(guards=match.guards | guards, opens=match.opens or opens) for match in inner)
        return matches

    def _shown_when(self, node: Node, prop: str, depth: int = 0) -> Guards | None:
        """The conditions under which what a tag is given is in the same scope as the tag. None if it is not."""
        maybe = frozenset([f"(#{id(node)}.{prop})"])
        if _INSTEAD.fullmatch(prop) or node.sort is Sort.UNKNOWN or depth > 8:
            return None
        if node.body is None:
            return maybe if node.sort is Sort.FOREIGN else NO_GUARDS
        paths = list(_paths_to(node.body, node.body.elements, prop))
        if len(paths) != 1:
            return None
        is_guarded, holders = paths[0]
        for holder in holders:
            starts_scope = self._is_scope(holder) if self._check.per else holder.body is None and begins_view(holder)
            guards = None if starts_scope else self._shown_when(holder, "children", depth + 1)
            if guards is None:
                return None
            is_guarded |= bool(guards)
        # The component may show it in place of a match of its own.
        return (None if self.carried(node.body) else maybe) if is_guarded else NO_GUARDS

    def _rendered(self, node: Node) -> list[Match]:
        if node.body is None:
            return []
        return [
            Match(
                match.element,
                node,
                frozenset(f"{guard}@{id(node)}" for guard in match.guards),
                match.times,
                match.opens,
            )
            for match in self.carried(node.body)
            if not match.guards or _may_hold(match.guards, node)
        ]

    def carried(self, body: Body) -> list[Match]:
        """What a component adds to the scope that it is rendered in. Nothing, if it breaks the limit by itself."""

        def work(each: Body) -> list[Match]:
            matches = self._among(each.elements, [])
            is_reported = not self._check.per and self._close(matches, [])
            return (
                [] if is_reported else [match for match in matches if len(match.guards) <= _MOST_GUARDS][:_MOST_CARRIED]
            )

        def needs(each: Body) -> bool:
            return self._reaches(each.module)

        return self._tree.summary(body, self, work, [], needs) if needs(body) else []

    def too_few(self, file: FileTree) -> Iterator[tuple[Node, int]]:
        for node in filter(self._is_scope, file.named(self._scopes)):
            if (most := self._at_most(node.inside(), None)) < (self._check.min or 0):
                yield node, int(most)

    def _at_most(self, items: Iterable[Item], body: Body | None) -> float:
        """The largest possible count. `body` is given when its own props are counted by its caller."""
        counts: dict[Guards, float] = {}
        for item in items:
            node = item.what
            count: float = 0
            if node is Unseen.ANYTHING or (
                isinstance(node, Slot) and not (body and body.owns(node) and item.most == 1)
            ):
                count = MANY
            elif isinstance(node, Node):
                count = (
                    MANY
                    if node.sort is Sort.UNKNOWN
                    else (self._verdict(node) is not False) + self._at_most(node.inside(), body)
                )
                if node.body is not None:
                    inner = self._tree.summary(
                        node.body, (self, "min"), lambda each: self._at_most(each.items, each), MANY
                    )
                    count += MANY if passes_unseen(node) else inner
            counts[item.guards] = counts.get(item.guards, 0) + (count and count * item.most)
        return _largest(counts)


def _largest(counts: dict[Guards, float], depth: int = 0) -> float:
    """The sum, less what a condition and its negation cannot both add."""
    guards = {guard for each, count in counts.items() if count for guard in each}
    split = next((guard for guard in sorted(guards) if f"!{guard}" in guards), None)
    if split is None or depth > 6:
        return sum(counts.values())
    return max(
        _largest({each: n for each, n in counts.items() if other not in each}, depth + 1)
        for other in (split, f"!{split}")
    )


def _sure(count: float) -> float:
    """A loop of unknown length counts as two."""
    return 2 if count == MANY else count


def begins_view(node: Node) -> bool:
    role, _ = written(node, "role")
    if role is not None and isinstance(role.value, Text) and role.value.value in ("dialog", "alertdialog", "tabpanel"):
        return True
    return _VIEW.fullmatch(node.name or name_key(node.element.name)) is not None


def _paths_to(body: Body, items: list[Item], prop: str) -> Iterator[tuple[bool, tuple[Node, ...]]]:
    """Each place where a body renders one of its props: whether a condition is above it, and the elements that are."""
    for item in items:
        if isinstance(item.what, Slot) and item.what.prop == prop and body.owns(item.what):
            yield bool(item.guards), ()
        elif isinstance(item.what, Node):
            for is_guarded, holders in _paths_to(body, item.what.held[-1][1], prop):
                yield is_guarded or bool(item.guards), (item.what, *holders)


def _may_hold(guards: Guards, node: Node) -> bool:
    """False if a condition in the component reads a prop that this tag fixes or leaves out, and so may never hold."""
    assert node.body
    names = node.tree.of(node.body.module).prop_names.get(next(iter(node.body.function.parameters), -1), {})
    # A condition from a component further down has its tag's mark after the bracket.
    for guard in (each for each in guards if each.endswith(")")):
        for name, member in re.findall(r"(?<![\w$.])([A-Za-z_$][\w$]*)(?:\??\.([\w$]+))?", guard) if names else ():
            if name in names:
                given, is_open = written(node, names[name] or member)
                is_fixed = given is None or isinstance(given.value, Constant | Text | Number | Function)
                is_turned_on = given is not None and given.value == TRUE and re.fullmatch(r"\([\w$.]+\)", guard)
                if is_open or (is_fixed and not is_turned_on):
                    return False
    return True
