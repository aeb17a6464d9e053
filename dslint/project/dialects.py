"""How each styling library reads `sx` and style props: its shorthands, and what a bare number means."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from dslint.model.properties import standard_name
from dslint.model.tokens import Kind, Library
from dslint.model.words import kebab

_SIDES = {
    "": "",
    "t": "-top",
    "r": "-right",
    "b": "-bottom",
    "l": "-left",
    "x": "-inline",
    "y": "-block",
    "s": "-inline-start",
    "e": "-inline-end",
}
_SHORTHANDS = {
    **{f"{name[0]}{letter}": name + side for name in ("margin", "padding") for letter, side in _SIDES.items()},
    **{f"{name}{axis.upper()}": name + _SIDES[axis] for name in ("margin", "padding") for axis in "xy"},
    **dict.fromkeys(("bgcolor", "bgColor"), "background-color"),
    **dict.fromkeys(("c", "textColor"), "color"),
    **dict.fromkeys(("rounded", "radius", "bdrs"), "border-radius"),
    **dict.fromkeys(("spacing", "gutter"), "gap"),
    "bg": "background",
    "bd": "border",
    "fz": "font-size",
    "fw": "font-weight",
    "ff": "font-family",
    "shadow": "box-shadow",
    "gapX": "column-gap",
    "gapY": "row-gap",
    "w": "width",
    "h": "height",
}


class Dialect(Struct, frozen=True):
    # Import specifiers that start with one of these are the library's.
    packages: tuple[str, ...] = ()
    # The kinds for which a bare number is a step of the theme's scale.
    steps: frozenset[Kind] = frozenset()
    # A bare colour name such as "red" is a colour of the theme.
    names_colors: bool = False
    library: Library | None = None
    # The properties whose value the library looks up in its theme.
    looks_up: str = r"(?!(border|outline)(-(top|right|bottom|left))?$|font$|transition$|animation$).*"

    def library_for(self, name: str) -> Library | None:
        return self.library if self.library and re.fullmatch(self.looks_up, name) else None

    @property
    def is_themed(self) -> bool:
        return bool(self.packages)


PLAIN = Dialect()
MUI = Dialect(
    ("@mui/", "@material-ui/"),
    frozenset((Kind.SPACE, Kind.RADIUS, Kind.BORDER_WIDTH)),
    library=Library.MUI,
    # As in defaultSxConfig of @mui/system.
    looks_up=r"((background|outline|border(-(top|right|bottom|left))?)-)?color|(margin|padding).*|(row-|column-)?gap"
    r"|border-radius|box-shadow|z-index|font-(size|family|weight)",
)
UNKNOWN_STEPS = Dialect(steps=MUI.steps)
CHAKRA = Dialect(("@chakra-ui/",), frozenset((Kind.SPACE,)), names_colors=True, library=Library.CHAKRA)
PANDA = Dialect(("@pandacss/",), frozenset((Kind.SPACE,)), names_colors=True, library=Library.PANDA)
MANTINE = Dialect(("@mantine/", "dash_mantine_components"), names_colors=True, library=Library.MANTINE)
STYLED_SYSTEM = Dialect(
    ("@primer/react", "theme-ui", "rebass"),
    frozenset((Kind.SPACE, Kind.RADIUS, Kind.FONT_SIZE, Kind.BORDER_WIDTH)),
    names_colors=True,
)
_THEMED = (MUI, CHAKRA, MANTINE, PANDA, STYLED_SYSTEM)


@lru_cache(maxsize=1024)
def dialect_of(specifier: str) -> Dialect:
    if "styled-system/" in specifier:
        return PANDA
    return next((dialect for dialect in _THEMED if specifier.startswith(dialect.packages)), PLAIN)


def sx_dialect(packages: Iterable[str]) -> Dialect:
    """`sx` on the app's own components goes to its library. With none known, no number is taken for px."""
    return next((dialect for dialect in map(dialect_of, packages) if dialect.is_themed), STYLED_SYSTEM)


@lru_cache(maxsize=4096)
def property_named(key: str, themed: bool) -> str:
    """The CSS property that a key of a style object, or a style prop, sets."""
    if key.startswith("--"):
        return key
    return (themed and _SHORTHANDS.get(key)) or standard_name(kebab(key))
