"""Design tokens, whatever their source."""

import re
from enum import StrEnum

from msgspec import Struct

from dslint.model.spans import Span

DEFAULT_THEME = "default"
# The value of a token that exists, but whose value only running code could tell.
UNKNOWN_VALUE = "var(unknown)"
# Words that mark a colour as one for the data in a chart.
SERIES = frozenset("chart charts graph data dataviz viz series categorical".split())
# `.dark`, `[data-theme=dark]` and Carbon's `.cds--g90` name a dark theme. `.btn-dark` and `:not(.dark)` do not.
_DARK = re.compile(r"(?:(?<![a-z-])|(?<=theme-)|(?<=mode-))dark(?:-(?:theme|mode))?(?![a-z-])|--g(?:90|100)\b", re.I)
_SKIN = re.compile(
    r"""(?:\[data-[\w-]*theme=["']?|\.theme-)(?!light|dark|toggle|switch|card|select|picker|button|icon|menu)[a-z]"""
)


def names_skin(selector: str) -> bool:
    """True for a theme besides light and dark, such as `.theme-ocean`."""
    return _SKIN.search(selector) is not None


def names_dark(selector: str) -> bool:
    return ("ark" in selector or "--g" in selector) and _DARK.search(re.sub(r":not\([^)]*\)", "", selector)) is not None


class Kind(StrEnum):
    COLOR = "color"
    SPACE = "space"
    RADIUS = "radius"
    FONT_SIZE = "font-size"
    BORDER_WIDTH = "border-width"
    SIZE = "size"
    SHADOW = "shadow"
    Z_INDEX = "z-index"
    FONT_FAMILY = "font-family"
    FONT_WEIGHT = "font-weight"
    DURATION = "duration"
    OTHER = "other"


SCALES = frozenset((Kind.SPACE, Kind.RADIUS, Kind.FONT_SIZE, Kind.BORDER_WIDTH))
LENGTHS = SCALES | {Kind.SIZE}
_KIND_NAMES = {Kind.COLOR: "colour", Kind.SPACE: "spacing", Kind.Z_INDEX: "z-index"}


class Role(StrEnum):
    """What a colour paints."""

    TEXT = "text"
    BACKGROUND = "background"
    BORDER = "border"
    SHADOW = "shadow"
    ANY = "any"


class Library(StrEnum):
    """Whose theme object a token is in."""

    MUI = "mui"
    MANTINE = "mantine"
    CHAKRA = "chakra"
    PANDA = "panda"
    VANILLA_EXTRACT = "vanilla-extract"
    # Constants that a script exports.
    PLAIN = "plain"


class Token(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    kind: Kind
    # The value in each theme with aliases followed, the default theme first.
    themes: dict[str, str]
    # The default value as numbers: OKLab and alpha, px, ms, or a plain number.
    measure: tuple[float, ...] | None = None
    # The same for a colour that has another value in a dark theme.
    dark_measure: tuple[float, ...] | None = None
    # It has the same value in every theme.
    constant: bool = True
    role: Role = Role.ANY
    # The roles and kinds that its source allows it for. Empty if the source does not say.
    scopes: tuple[str, ...] = ()
    primitive: bool = False
    # Meant for any use of its kind, unlike `--header-padding` or `--chart-1`.
    general: bool = True
    # How many words of its name narrow its use, as `disabled` and `row` do.
    narrow: int = 0
    # The words of its name that tie it to a state or a component: it is offered only where they come up.
    ties: tuple[str, ...] = ()
    # The other words of a colour's name that may say what it is for, as in `timer-color`.
    purpose: tuple[str, ...] = ()
    # From a framework's defaults, not from the team.
    stock: bool = False
    # Known, but never offered: an unrelated package's variable, or a private one.
    foreign: bool = False
    # Its stylesheet is not among those that the app's entry is seen to load.
    unreached: bool = False
    deprecated: str | None = None
    successor: str | None = None
    # The token that it only passes on, and all the tokens that its values are made from.
    alias_of: str | None = None
    made_from: tuple[str, ...] = ()
    # Its CSS custom property.
    variable: str | None = None
    # That name is only derived from its path, so no fix may write it.
    guessed: bool = False
    # Its Sass variable, or the lookup in a Sass map.
    sass: str | None = None
    # The library whose theme holds it, and what that library's `sx` and style props call it.
    library: Library | None = None
    path: str | None = None
    # The unit of a scale, which `sx` multiplies a bare number by.
    step: bool = False
    # Its theme was read in full, so a path that is not there is invented.
    sealed: bool = False
    # The function that bare channels need around them, as in `hsl(var(--brand))`.
    channels: str | None = None
    # Its key in Tailwind's theme, such as `--color-primary`.
    theme_key: str | None = None
    source: Span | None = None

    @property
    def value(self) -> str:
        return next(iter(self.themes.values()))

    @property
    def dark_value(self) -> str | None:
        return next((text for theme, text in self.themes.items() if names_dark(theme)), None)

    @property
    def is_shipped(self) -> bool:
        """A library brings it, and the team has not chosen it."""
        if self.library:
            return self.stock
        return self.source is not None and "/node_modules/" in self.source.path

    @property
    def is_offered(self) -> bool:
        return not (self.primitive or self.foreign or self.deprecated is not None)

    @property
    def has_caveat(self) -> bool:
        """Whether a use of it may be a fault."""
        return self.primitive or self.deprecated is not None or bool(self.scopes)

    def fits(self, role: Role | None) -> bool:
        """Whether a colour suits a role: by its scopes if it states any, or else by its name."""
        if role in (None, Role.ANY):
            return True
        return role in self.scopes if self.scopes else self.role in (role, Role.ANY)

    def allows(self, use: Role | Kind | None) -> bool:
        """Whether its scopes cover a use. A shadow is also how borders and gaps between rings are drawn."""
        if not self.scopes or use in (None, Role.ANY):
            return True
        return use in self.scopes or (use is Role.SHADOW and self.scopes != (Role.TEXT,))


def kind_name(kind: Kind) -> str:
    return _KIND_NAMES.get(kind, kind.value.replace("-", " "))
