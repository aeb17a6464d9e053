"""The parts of a CSS value. Offsets count bytes from the start of the value."""

from msgspec import Struct

# A quick test for a text that is a colour, in the notations that palettes are written in.
COLOR_STARTS = ("#", "rgb", "hsl", "oklch")


class Part(Struct, frozen=True, gc=False):
    text: str
    start: int
    end: int
    # The innermost function around it, in lower case.
    inside: str
    # The variable whose fallback it is in.
    fallback_of: str


class Color(Part, frozen=True):
    """`coordinates` are OKLab and alpha, if they are known."""

    coordinates: tuple[float, ...] | None
    named: bool = False

    def is_black_or_white(self) -> bool:
        return self.coordinates is not None and min(self.coordinates[0], abs(1 - self.coordinates[0])) < 1e-4


class Quantity(Part, frozen=True):
    """A number, with its unit in lower case if it has one."""

    number: float
    unit: str


class Variable(Part, frozen=True):
    """The name in `var(--name)`, or a Sass `$name`."""

    has_fallback: bool = False


class Word(Part, frozen=True):
    """A keyword, a string, or the name of a function."""


class Value(Struct, frozen=True, gc=False):
    text: str
    parts: tuple[Part, ...]
    # It has arithmetic outside calc(), which Sass does at build time.
    computed: bool = False


def number_text(number: float) -> str:
    return f"{number:.4f}".rstrip("0").rstrip(".")
