"""What a number or a string in a script means as a property's value, under a styling library."""

import re

from dslint.model.properties import color_role, kind_taken, takes_px
from dslint.model.tokens import Kind
from dslint.model.values import Quantity, Value
from dslint.project.dialects import Dialect
from dslint.project.theme_paths import ThemePaths
from dslint.project.values import parse_value

_THEME_PATH = re.compile(r"[a-zA-Z][\w-]*(?:[./][\w.-]+)+")


def number_value(name: str, text: str, number: float, unit: str | None, dialect: Dialect) -> Value:
    """With no `unit`, the number is the whole value. A step of the library's scale has no parts."""
    kind = kind_taken(name)
    if unit is None and (kind in dialect.steps or (kind is Kind.SHADOW and dialect.is_themed)):
        return Value(text, ())
    unit = ("px" if takes_px(name) else "") if unit is None else unit
    return Value(text, (Quantity(text, 0, len(text), "", "", number, unit),))


def text_value(name: str, text: str, dialect: Dialect | None, paths: ThemePaths) -> Value:
    """`dialect` is given where the library looks the value up. A theme's path has no parts."""
    # `red.500` is no CSS, so it is a theme's path also where a wrapper hides the library.
    if _THEME_PATH.fullmatch(text) or (dialect is not None and text.isalpha() and _is_key(name, text, dialect, paths)):
        return Value(text, ())
    return parse_value(text)


def _is_key(name: str, word: str, dialect: Dialect, paths: ThemePaths) -> bool:
    if color_role(name) and paths.is_known(dialect.library):
        return paths.names_color(dialect.library, word)
    return dialect.names_colors or kind_taken(name) in (Kind.FONT_WEIGHT, Kind.FONT_FAMILY)
