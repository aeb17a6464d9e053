"""What the code around a value says about it."""

import re
from functools import lru_cache

from dslint.model.spans import Span
from dslint.model.styles import Style
from dslint.model.values import Part
from dslint.resolve.modules import Module, Modules

# In bytes: a selector or a tag stands before its values.
_BEFORE, _AFTER = 400, 120
# What else brings up a word.
_IMPLIED_BY = {
    "link": ("href", "anchor"),
    "ring": ("focus",),
    "input": ("textarea", "select", "field"),
    "pressed": ("active",),
    "icon": ("svg",),
}
# A class says itself which of these states it is for, and its neighbours are for others.
_VARIANTS = frozenset(("focus", "hover", "pressed", "ring", "placeholder"))
_HALFWAY = re.compile(rb"""(?:top|left)(?:: ?["']?50%|-1/2)""")
_FILL = re.compile(rb"(?<![:\w-])(?:dark:)?bg-[\w/-]+")
_DARK_TEST = re.compile(
    rb"""(?i)(?:(?<![!=])===?\s*["']dark["']|(?<![!\w.])(?:\w+\.)*(?:is)?dark(?:mode|theme)?)\s*\?\s*["'`]?$"""
    rb"""|\b(?:useColorModeValue|mode)\([^,()]*,\s*["']$"""
)


def text_around(module: Module, span: Span) -> str:
    """With the names of the file and its folder."""
    code = module.data[max(0, span.start - _BEFORE) : span.end + _AFTER].decode(errors="replace")
    return " ".join([*module.path.split("/")[-2:], code])


class Surroundings:
    """The words near a value, and near the name of its property."""

    def __init__(self, modules: Modules, style: Style, part: Part | None) -> None:
        places = dict.fromkeys((style.span(part), style.named_at))
        self._text = " ".join(text_around(modules.get(each.path), each) for each in places if each.path)
        self._lowered, self._class = self._text.lower(), style.word and style.word.text

    def among(self, words: frozenset[str]) -> frozenset[str]:
        """Those that come up, also with an ending as in `focused`."""
        return frozenset(filter(self._has, words))

    def _has(self, word: str) -> bool:
        for each in (word, *_IMPLIED_BY.get(word, ())):
            if each in self._lowered and _pattern(each).search(
                self._class if self._class and word in _VARIANTS else self._text
            ):
                return True
        return False


@lru_cache(maxsize=1024)
def _pattern(word: str) -> re.Pattern[str]:
    forms = f"{word}(?<![a-zA-Z]{word})|{word.capitalize()}|{word.upper()}(?<![A-Z]{word.upper()})"
    return re.compile(f"(?:{forms})(?:s|ed|S)?(?![a-z])")


def follows_dark_test(module: Module, start: int) -> bool:
    """True for the first value in `mode === "dark" ? a : b`, and for the second in `useColorModeValue(a, b)`."""
    before = module.data[max(0, start - 80) : start]
    return (b"?" in before or b"ode" in before) and _DARK_TEST.search(before) is not None


def draws_triangle(module: Module, span: Span) -> bool:
    """For a wide border: beside transparent ones it is an arrow, and no line."""
    return b"transparent" in module.data[max(0, span.start - _AFTER) : span.end + _AFTER]


def mentions_dark(module: Module, start: int) -> bool:
    return b"dark" in module.data[max(0, start - _AFTER) : start + _AFTER].lower()


def is_centred(module: Module, span: Span) -> bool:
    """For a negative margin: beside `left: 50%` it is half of a size."""
    return _HALFWAY.search(module.data, max(0, span.start - 2 * _AFTER), span.end + _AFTER) is not None


def stands_on_white(module: Module, start: int) -> bool:
    """True if the last fill before it is `bg-white`, with none for the dark theme."""
    fills = _FILL.findall(module.data, max(0, start - 2 * _BEFORE), start)
    return fills[-1:] == [b"bg-white"]
