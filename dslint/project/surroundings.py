"""What the code around a value says about it."""

import re

from dslint.model.spans import Span
from dslint.model.words import words
from dslint.resolve.modules import Module

# In bytes: a selector or a tag stands before its values.
_BEFORE, _AFTER = 400, 120
_IMPLIED = {
    "focus": "ring",
    "textarea": "input",
    "select": "input",
    "field": "input",
    "active": "pressed",
    "svg": "icon",
}
_HALFWAY = re.compile(rb"""(?:top|left)(?:: ?["']?50%|-1/2)""")
_DARK_TEST = re.compile(
    rb"""(?i)(?:(?<![!=])===?\s*["']dark["']|(?<![!\w.])(?:\w+\.)*(?:is)?dark(?:mode|theme)?)\s*\?\s*["'`]?$"""
)


def text_around(module: Module, span: Span) -> str:
    """With the names of the file and its folder."""
    code = module.data[max(0, span.start - _BEFORE) : span.end + _AFTER].decode(errors="replace")
    return " ".join([*module.path.split("/")[-2:], code])


def words_around(module: Module, span: Span) -> set[str]:
    return related(text_around(module, span))


def related(text: str) -> set[str]:
    """Its words, also without their endings so that `focused` brings up `focus`, and those that they imply."""
    found = set(words(text))
    found |= {word[: -len(ending)] for word in found for ending in ("s", "ed") if word.endswith(ending)}
    return found | {_IMPLIED[word] for word in found & _IMPLIED.keys()}


def follows_dark_test(module: Module, start: int) -> bool:
    """True for the first value in `mode === "dark" ? a : b`."""
    before = module.data[max(0, start - 80) : start]
    return b"?" in before and _DARK_TEST.search(before) is not None


def draws_triangle(module: Module, span: Span) -> bool:
    """For a wide border: beside transparent ones it is an arrow, and no line."""
    return b"transparent" in module.data[max(0, span.start - _AFTER) : span.end + _AFTER]


def mentions_dark(module: Module, start: int) -> bool:
    return b"dark" in module.data[max(0, start - _AFTER) : start + _AFTER].lower()


def is_centred(module: Module, span: Span) -> bool:
    """For a negative margin: beside `left: 50%` it is half of a size."""
    return _HALFWAY.search(module.data, max(0, span.start - 2 * _AFTER), span.end + _AFTER) is not None
