"""The native elements of a file."""

import re
from collections.abc import Iterator

from msgspec import Struct

from dslint.model.expressions import TRUE, Call, Choice, Entry, Local, Markup, Object, Spread, Text
from dslint.model.facts import Element
from dslint.model.helpers import STYLED
from dslint.model.spans import Span
from dslint.model.walking import own_parts
from dslint.project.origins import styled_base
from dslint.project.uses import span_of
from dslint.resolve.modules import Module
lazy from dslint.project.content import is_icon

_BLOCKS = frozenset("p h1 h2 h3 h4 h5 h6 Card video".split())
_PICTURES = ("img", "Image", "Avatar")


class NativeElement(Struct, frozen=True):
    """A tag such as `<button>`, or the name in `styled.button`."""

    name: str
    span: Span
    # The text of each prop: "" for one with no value, and None for one that is not a plain string.
    props: dict[str, str | None]
    # It may have props that are not listed.
    is_open: bool
    # The tag of the component that it is handed to, by `asChild` or `render`.
    slot_of: str | None = None
    # Its `style` has `display: none`.
    is_hidden: bool = False
    # The words that are written in its class, whatever code is around them.
    class_words: tuple[str, ...] = ()
    # It is a button around a paragraph, a heading, several lines or only a picture.
    is_card: bool = False
    # It is empty, and round or given a fill: the dot of a carousel, or a swatch.
    is_dot: bool = False
    # All that it holds is an icon.
    is_icon: bool = False
    # The functions that its class calls, such as `buttonVariants`.
    class_calls: tuple[str, ...] = ()


def find_natives(module: Module, names: frozenset[str]) -> Iterator[NativeElement]:
    elements = module.facts.elements
    wanted = [(index, each) for index, each in enumerate(elements) if each.tag is None and each.name in names]
    slots = dict(_slots(elements)) if wanted else {}
    for index, element in wanted:
        props = {
            each.name: each.value.value if isinstance(each.value, Text) else "" if each.value == TRUE else None
            for each in element.props
            if isinstance(each, Entry)
        }
        # Vue and Svelte allow several class attributes, the plain one first.
        classes = (each.value for each in element.props if isinstance(each, Entry) and each.name == "class")
        props |= {"class": first.value} if isinstance(first := next(classes, None), Text) else {}
        is_open = any(isinstance(each, Spread) for each in element.props)
        yield NativeElement(
            element.name,
            span_of(module, element.start, element.name),
            props,
            is_open,
            slots.get(index),
            _is_hidden(element),
            _class_words(element),
            element.name == "button" and _is_card(element, elements),
            not (element.children or is_open) and _is_painted(element),
            _holds_an_icon(module, element),
            _class_calls(module, element),
        )
    for site in module.facts.sites:
        base = styled_base(site) if isinstance(site, Call) and site.helper == STYLED else None
        if isinstance(site, Call) and isinstance(base, Text) and base.value in names:
            written = re.compile(rb"\b%b\b" % re.escape(base.value).encode()).search(module.data, site.start)
            if written:
                yield NativeElement(base.value, Span(module.path, *written.span()), {}, is_open=True)


def _only_child(element: Element, elements: tuple[Element, ...]) -> list[Element]:
    """It, or each element that a condition may put there."""
    only = element.children[0] if len(element.children) == 1 else None
    options = [case.value for case in only.cases] if isinstance(only, Choice) else [only]
    return [elements[each.index] for each in options if isinstance(each, Markup)]


def _holds_an_icon(module: Module, element: Element) -> bool:
    inner = _only_child(element, module.facts.elements)
    return bool(inner) and all(each.name == "svg" or is_icon(module, each) for each in inner)


def _is_card(element: Element, elements: tuple[Element, ...]) -> bool:
    return any(each.name in _PICTURES for each in _only_child(element, elements)) or _holds_blocks(element, elements)


def _holds_blocks(element: Element, elements: tuple[Element, ...], depth: int = 3) -> bool:
    """A paragraph or a heading, or lines of text that stand in a `div` each."""
    inner = [
        elements[part.index] for child in element.children for part in own_parts(child) if isinstance(part, Markup)
    ]
    lines = (elements[each.index] for each in element.children if isinstance(each, Markup))
    if sum(each.name == "div" and bool(each.children) and not _only_child(each, elements) for each in lines) > 1:
        return True
    return any(each.name in _BLOCKS or (depth and _holds_blocks(each, elements, depth - 1)) for each in inner)


def _class_words(element: Element) -> tuple[str, ...]:
    return tuple(word for part in _class_parts(element) if isinstance(part, Text) for word in part.value.split())


def _class_calls(module: Module, element: Element) -> tuple[str, ...]:
    callees = (part.callee for part in _class_parts(element) if isinstance(part, Call))
    return tuple(module.facts.bindings[each.slot].name for each in callees if isinstance(each, Local))


def _class_parts(element: Element) -> Iterator[object]:
    values = (each.value for each in element.props if isinstance(each, Entry) and each.name in ("class", "className"))
    return (part for value in values for part in own_parts(value))


def _is_painted(element: Element) -> bool:
    return "rounded-full" in _class_words(element) or any(e.name.startswith("background") for e in _styles(element))


def _is_hidden(element: Element) -> bool:
    values = (each.value for each in _styles(element) if each.name == "display")
    return any(isinstance(value, Text) and value.value == "none" for value in values)


def _styles(element: Element) -> Iterator[Entry]:
    styles = (each.value for each in element.props if isinstance(each, Entry) and each.name == "style")
    entries = (entry for style in styles if isinstance(style, Object) for entry in style.entries)
    return (each for each in entries if isinstance(each, Entry))


def _slots(elements: tuple[Element, ...]) -> Iterator[tuple[int, str]]:
    for element in elements:
        for prop in element.props:
            if isinstance(prop, Entry) and prop.name in ("asChild", "render"):
                handed = (*element.children, prop.value) if prop.name == "asChild" else (prop.value,)
                yield from ((each.index, element.name) for each in handed if isinstance(each, Markup))
