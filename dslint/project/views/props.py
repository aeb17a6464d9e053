"""What a selector can know of an element's props. Each answer is yes, no, or None for undecided."""

from collections.abc import Callable

from dslint.model.expressions import (
    Array,
    Constant,
    Entry,
    Function,
    Markup,
    Number,
    Object,
    Spread,
    Template,
    Text,
)
from dslint.model.selectors import Attribute
from dslint.model.values import number_text
from dslint.project.uses import is_plain_wrapper, prop_api
from dslint.project.views.tree import Node
from dslint.resolve.evaluate import Term, unescaped

_COMPARE: dict[str, Callable[[str, str], bool]] = {
    "=": lambda have, want: have == want,
    "~=": lambda have, want: want in have.split(),
    "|=": lambda have, want: have == want or have.startswith(f"{want}-"),
    "^=": str.startswith,
    "$=": str.endswith,
    "*=": lambda have, want: want in have,
}
_OTHER_NAMES = {"class": "className", "className": "class", "for": "htmlFor", "htmlFor": "for"}


def written(node: Node, name: str) -> tuple[Entry | None, bool]:
    """The prop as it is written on the tag, and whether a spread or a wrapper may set it instead."""
    is_open = bool(node.origin and node.origin.wrappers and not all(map(is_plain_wrapper, node.origin.wrappers)))
    for prop in reversed(node.element.props):
        if isinstance(prop, Spread):
            is_open = True
        elif prop.name in (name, _OTHER_NAMES.get(name)):
            return prop, is_open
    return None, is_open


def sets(node: Node, name: str) -> bool | None:
    prop, is_open = written(node, name)
    return True if prop else None if is_open else False


def has_attribute(node: Node, test: Attribute) -> bool | None:
    prop, is_open = written(node, test.name)
    if test.name == "children" and prop is None and node.element.children:
        return True if not test.operator else None
    if is_open:
        return None
    if prop is None:
        return _by_default(node, test)
    verdicts = set()
    for option in node.tree.evaluator.options(Term(prop.value, node.module)):
        value = option.node
        if isinstance(value, Constant):
            verdicts.add(
                _by_default(node, test) if value.value is None else _holds(str(value.value).lower(), test, value.value)
            )
        elif isinstance(value, Text | Number):
            verdicts.add(
                _holds(unescaped(value.value) if isinstance(value, Text) else number_text(value.value), test, True)
            )
        else:
            is_there = isinstance(value, Object | Array | Function | Markup | Template)
            verdicts.add(True if is_there and not test.operator else None)
    return verdicts.pop() if len(verdicts) == 1 else None


def _by_default(node: Node, test: Attribute) -> bool | None:
    default = (
        prop_api(node.component, test.name, node.tree.components, with_values=False).default if node.component else None
    )
    return False if default is None else _holds(default, test, default != "false") if default else None


def _holds(text: str, test: Attribute, is_present: bool) -> bool:
    if not test.operator:
        return is_present
    return bool(
        _COMPARE[test.operator](*((text.lower(), test.value.lower()) if test.ignore_case else (text, test.value)))
    )
