"""Styles after linking: what a rule sees of declarations, classes and tokens, wherever they were written."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from dslint.model.expressions import has_hole
from dslint.model.languages import PAGES, STYLESHEETS
from dslint.model.properties import color_role, kind_taken
from dslint.model.spans import Span, byte_length
from dslint.model.tokens import Kind, Library, Role, Token
from dslint.model.values import Color, Part, Quantity, Value, Variable

_STATIC = (*STYLESHEETS, *PAGES)
MATH = frozenset(("calc", "min", "max", "clamp"))
_DOTS = 7
_CHECKERBOARD = re.compile(r"45deg,.{1,40}? [27]5%,\s*transparent [27]5%|conic-gradient\(.{1,40}?25%.{1,40}?50%")
_TAKE_COLORS = frozenset(
    "color-mix light-dark drop-shadow rgb rgba hsl hsla oklch oklab lch lab hwb darken lighten mix".split()
)


class Carrier(Enum):
    """How a style is written, which decides how a token is spelt there."""

    CSS = auto()
    SASS = auto()
    OBJECT = auto()
    # `sx` and style props, where a string may be a path in the theme.
    THEMED = auto()
    CLASS = auto()


class Rewrite(Enum):
    """Whether a token can take the value's place."""

    SAFE = auto()
    UNSAFE = auto()
    NEVER = auto()


class Utility(Struct, frozen=True, gc=False):
    """What a Tailwind class means. `md:-mt-2!` has `md:` before, the root `mt`, the key `2`, and `!` after."""

    before: str = ""
    negative: bool = False
    root: str = ""
    key: str = ""
    after: str = ""
    property: str = ""
    token: Token | None = None
    # The value in brackets, and where it starts in the class.
    arbitrary: Value | None = None
    arbitrary_start: int = 0
    # `property:value` pairs between semicolons, for a class that needs no theme.
    fixed: str = ""
    # It has the shape of a theme class, and gives no CSS.
    unknown: bool = False

    def rooted(self, root: str) -> Utility:
        return replace(self, root=root)

    def is_unseen(self) -> bool:
        """True for what is only on paper, or fully transparent."""
        return "print:" in self.before or self.after.rstrip("!") == "/0"


class ClassUse(Struct, frozen=True, gc=False):
    text: str
    span: Span
    utility: Utility | None


class Style(Struct, frozen=True, gc=False):
    """One value that reaches one property."""

    property: str
    value: Value
    path: str
    start: int
    carrier: Carrier
    # Where the property is named, which may be far from a value that is kept in a constant.
    named_at: Span
    rewrite: Rewrite = Rewrite.SAFE
    # The value is a number in code, so a token needs quotes there.
    bare: bool = False
    # It paints inline `<svg>` artwork.
    artwork: bool = False
    word: ClassUse | None = None
    # The local variable that holds the value on its way to the property.
    variable: str = ""
    # The library that looks this property's value up in its theme.
    library: Library | None = None
    # The value is code that reads a theme, such as `vars.color.brand`.
    accessor: bool = False
    # It applies only in a dark theme.
    dark: bool = False
    # It is kept in a constant that more than styles may read.
    is_shared: bool = False

    def in_stylesheet(self) -> bool:
        return self.path.endswith(_STATIC) or self.carrier is Carrier.SASS

    def span(self, part: Part | None = None) -> Span:
        """Where a part is, or the whole value. A class that holds nothing else stands for it."""
        if self.is_whole_class(part):
            assert self.word
            return self.word.span
        if part is None:
            return Span(self.path, self.start, self.start + byte_length(self.value.text))
        return Span(self.path, self.start + part.start, self.start + part.end)

    def is_whole_class(self, part: Part | None) -> bool:
        if self.word is None or self.word.utility is None or not self.word.utility.root:
            return False
        return part is None or part.text == self.value.text

    def role(self) -> Role | None:
        return color_role(self.property)

    def kind(self) -> Kind | None:
        return kind_taken(self.property)

    def colors(self) -> Iterator[Color]:
        """The literal colours, if the property takes any. A name counts only where it cannot be something else."""
        for part in self.value.parts if self.role() and not self._is_pattern() else ():
            if isinstance(part, Color) and not (part.coordinates and part.coordinates[3] == 0):
                # A colour with a hole is not known, and `green.200` is a theme's path.
                if has_hole(part.text) or (part.named and self.value.text.encode()[part.end : part.end + 1] == b"."):
                    continue
                inside = part.inside
                if not part.named or not inside or inside in _TAKE_COLORS or inside.endswith("gradient"):
                    yield from () if self._only_shades(part) else (part,)

    def _is_pattern(self) -> bool:
        """True for what draws a picture: a checkerboard, a rainbow, several gradients, or a shadow for each dot."""
        text = self.value.text
        if self.role() is Role.SHADOW:
            return sum(isinstance(part, Color) for part in self.value.parts) >= _DOTS
        if "gradient(" not in text:
            return False
        colors = {part.text for part in self.value.parts if isinstance(part, Color)}
        return len(colors) >= 5 or text.count("gradient(") >= 3 or _CHECKERBOARD.search(text) is not None

    def _only_shades(self, color: Color) -> bool:
        """Mixing a variable with black or white, or laying those over it, is how CSS darkens or lightens it."""
        level = {"color-mix": "color-mix", "linear-gradient": ""}.get(color.inside)
        beside = (part for part in self.value.parts if part.inside == level)
        return level is not None and color.is_black_or_white() and any(isinstance(part, Variable) for part in beside)

    def is_plain_shadow(self) -> bool:
        """True for a shadow that is written out in full."""
        if self.kind() is not Kind.SHADOW or self._is_pattern():
            return False
        parts = self.value.parts
        is_dynamic = has_hole(self.value.text) or any(isinstance(part, Variable) for part in parts)
        lengths = [part for part in parts if isinstance(part, Quantity) and not part.inside]
        opacities = [part.coordinates[3] for part in parts if isinstance(part, Color) and part.coordinates]
        is_seen = not opacities or any(opacities)
        # With no offset and no blur it is a ring, which is drawn with a colour token.
        return (
            is_seen
            and not is_dynamic
            and len(lengths) >= 2
            and any(part.number for part in (lengths[:3] + lengths[4:]))
        )

    def is_for_dark(self, part: Part | None) -> bool:
        if part is not None and part.inside == "light-dark":
            return [each for each in self.value.parts if each.inside == part.inside].index(part) % 2 == 1
        return self.dark or bool(self.word and self.word.utility and "dark" in self.word.utility.before.split(":"))

    def quantities(self, *units: str) -> Iterator[Quantity]:
        """The non-zero numbers with one of these units."""
        for part in self.value.parts:
            if isinstance(part, Quantity) and part.unit in units and part.number != 0:
                yield part


class TokenUse(Struct, frozen=True, gc=False):
    """A variable, a theme class or a theme path. `token` is None if the system has none of that name."""

    name: str
    token: Token | None
    style: Style
    # The variable in the style's value. None where the class or path is the whole value.
    part: Part | None = None

    def span(self) -> Span:
        return self.style.span(self.part)
