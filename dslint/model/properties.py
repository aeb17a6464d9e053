"""What each CSS property takes."""

import re
from functools import lru_cache

from dslint.model.tokens import Kind, Role

_SIDE = r"(?:-(?:top|right|bottom|left|(?:inline|block)(?:-start|-end)?))?"
_PREFIX = re.compile(r"^-?(?:webkit|moz|ms|o)-")

# Names such as ring-color and gradient-from are Tailwind's, for what its classes set through variables.
_ROLES = (
    (Role.TEXT, r"color|caret(-color)?|text-(fill|decoration|emphasis|stroke)-color|text-(decoration|emphasis|stroke)"),
    (Role.BACKGROUND, r"background(-color|-image)?|gradient-(from|via|to|stops)|ring-offset-color"),
    (Role.BORDER, rf"border{_SIDE}(-color)?|border-image(-source)?|(outline|column-rule)(-color)?|(inset-)?ring-color"),
    (Role.SHADOW, r"(box|text|inset|drop)-shadow(-size)?|(\w+-)?shadow-color|(backdrop-)?filter"),
    (Role.ANY, r"fill|stroke|(accent|scrollbar|stop|flood|lighting|tap-highlight)-color"),
)
_KINDS = (
    (Kind.SPACE, rf"(margin|padding){_SIDE}|(grid-)?(row-|column-)?gap"),
    (Kind.RADIUS, r"border(-(top|bottom|start|end)-(left|right|start|end))?-radius"),
    (Kind.FONT_SIZE, r"font-size|font"),
    (Kind.BORDER_WIDTH, rf"border{_SIDE}(-width)?"),
    (Kind.SHADOW, r"box-shadow"),
    (Kind.Z_INDEX, r"z-index"),
    (Kind.FONT_FAMILY, r"font-family"),
    (Kind.FONT_WEIGHT, r"font-weight"),
    (Kind.DURATION, r"(transition|animation)(-duration)?"),
)
# React, Emotion and styled-components add px to a bare number, except in properties such as these.
_TAKES_PX = (
    rf"(scroll-)?(margin|padding){_SIDE}|(grid-)?(row-|column-)?gap|border.*-radius|border{_SIDE}(-width)?|font-size"
    rf"|(min-|max-)?(width|height|inline-size|block-size)|top|right|bottom|left|inset{_SIDE}|flex-basis"
    r"|outline-(width|offset)|(letter|word)-spacing|text-indent"
)
# A property that stands for any use of a token of this kind.
TYPICAL = {
    Kind.COLOR: "fill",
    Kind.SPACE: "gap",
    Kind.RADIUS: "border-radius",
    Kind.FONT_SIZE: "font-size",
    Kind.BORDER_WIDTH: "border-width",
    Kind.SIZE: "width",
    Kind.SHADOW: "box-shadow",
    Kind.Z_INDEX: "z-index",
    Kind.FONT_FAMILY: "font-family",
    Kind.FONT_WEIGHT: "font-weight",
    Kind.DURATION: "transition-duration",
}


def selects_root(selectors: str) -> bool:
    return any(each.strip() in ("html", ":root", "*") for each in selectors.split(","))


def is_variable(name: str) -> bool:
    return name.startswith(("--", "$"))


@lru_cache(maxsize=4096)
def standard_name(name: str) -> str:
    """A property's name in lower case, with no vendor prefix. Case matters in a variable."""
    return name if is_variable(name) else _PREFIX.sub("", name.lower())


@lru_cache(maxsize=4096)
def color_role(name: str) -> Role | None:
    """What a colour in this property paints, or None if it takes no colour."""
    return next((role for role, pattern in _ROLES if re.fullmatch(pattern, name)), None)


@lru_cache(maxsize=4096)
def kind_taken(name: str) -> Kind | None:
    """The kind of token, other than a colour, that this property takes."""
    return next((kind for kind, pattern in _KINDS if re.fullmatch(pattern, name)), None)


@lru_cache(maxsize=4096)
def takes_px(name: str) -> bool:
    return re.fullmatch(_TAKES_PX, name) is not None
