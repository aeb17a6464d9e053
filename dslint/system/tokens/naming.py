"""What a token's name says: its kind, its role, and whether it is a step of a ramp."""

import re
from functools import cache

from dslint.model.tokens import SERIES, Kind, Role

HUES = frozenset(
    """amber apricot aqua azure beige berry black blue bronze brown celery charcoal chartreuse cinnamon cobalt coral
    crimson cyan emerald forest fuchsia gold grape grass gray green grey indigo iris jade jungle lavender lemon lilac
    lime magenta mauve mint mist navy neutral ocean olive orange peach pine pink plum purple red rose ruby sage sand
    seafoam silver sky slate stone taupe teal tomato turquoise violet white yellow zinc
    amarillo azul blanco gris morado naranja negro neutro rojo rosa verde violeta""".split()
)
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_SEPARATORS = re.compile(r"[\W_]+")
_STRONG_ROLES = {
    Role.TEXT: "text texts txt fg foreground texto",
    Role.BACKGROUND: "bg background backgrounds fondo",
    Role.BORDER: "border borders borde",
    Role.SHADOW: "shadow sombra",
}
_WEAK_ROLES = {
    Role.TEXT: "ink content contrast icon link label heading font placeholder",
    Role.BACKGROUND: "surface canvas layer overlay backdrop card popover paper container field panel superficie",
    Role.BORDER: "outline ring stroke divider separator line hairline rule input focus",
}
_ROLE_WORDS = [
    {word: role for role, text in table.items() for word in text.split()} for table in (_STRONG_ROLES, _WEAK_ROLES)
]
# Words that tie a token to one component or purpose.
SPECIFIC = SERIES | frozenset(
    """accordion alert avatar badge banner btn button checkbox code component dialog diff drawer dropdown editor
    footer form header hero logo menu modal nav navbar progress radio scrollbar selection sidebar skeleton slider
    ansi comment keyword prism punctuation string sheet switch syntax tab table tabs tag terminal toast toggle toolbar
    ai chat notification tooltip calendar carousel datepicker gallery""".split()
)
# A colour's bare channels, kept beside the colour itself.
SPECIFIC |= {"rgb"}
# Tremor's charts and cards bring tokens of their own.
SPECIFIC |= {"tremor"}
# Chakra 2 has a ramp for each of these companies.
SPECIFIC |= {"facebook", "linkedin", "messenger", "telegram", "twitter", "whatsapp"}
# Words that tie a token to a state or a part of a control.
STATES = frozenset("active checked disabled focus hover icon input placeholder pressed ring selected visited".split())
# Libraries' layers that nothing of an app belongs in.
ODD_LAYERS = frozenset("dial fab hide skip stepper".split())
_TYING = SPECIFIC | STATES | ODD_LAYERS
# Words that tie a length to one size of screen or one sort of content, as in `spacing-mobile`.
SETTINGS = frozenset("desktop heading mobile phone print tablet".split())
_EVERYDAY = HUES.union(
    """accent action alt body bold brand canvas card color colors common content critical danger default destructive
    dimmed divider emphasis error faint filled info ink input inverse inverted light main muted negative on outline
    page palette paper positive primary ring secondary soft strong subdued subtle success support surface tertiary
    warning weak""".split(),
    *(text.split() for text in _STRONG_ROLES.values()),
)
# Further words that are no purpose: they say how strong a colour is, or where anything may use it.
SHADES = _EVERYDAY.union(
    """alpha app attention black bright caution clr colour colours contrast dark darken darker darkest deep dim
    elevated emphasized extra font heading headline high highlight informational interactive invert label layer less
    lighten lighter lightest line lo low medium mid more normal off pale quaternary raised regular rule separator shade
    solid status stroke subtitle subtler tint title warn window
    ash cloud cream edge fog graphite hairline ivory midnight night parchment smoke snow steel
    acento aviso claro exito oscuro peligro primario principal secundario superficie""".split()
)
_FILLER = frozenset(
    """base core default global ref sem semantic size sizes sys system t theme token tokens ui
    big drop large medium small subtle tiny""".split()
)
_KINDS = (
    (
        Kind.OTHER,
        r"line height|(letter|word|paragraph) spacing|tracking|leading|breakpoints?|delay|blur|offset|opacity",
    ),
    (Kind.SHADOW, r"(box )?shadows?|elevation|sombra"),
    (Kind.RADIUS, r"(border )?(radius|radii)|rounded|corners?|radio"),
    (Kind.BORDER_WIDTH, r"(border|stroke) (widths?|size|thickness|weight)|border"),
    (Kind.FONT_WEIGHT, r"(font |text )?weights?|fw"),
    (Kind.FONT_SIZE, r"(font|text|type) ?sizes?|fs|(font|text|type|typography|typescale|heading|body) (\w+ )*size"),
    (Kind.Z_INDEX, r"z ?(index|indices)|z|layer"),
    (Kind.DURATION, r"durations?|transition|motion|speed"),
    (Kind.SPACE, r"spaces?|spacing|spacers?|grid unit|gap|gutter|padding|margin|inset|espacio|espaciado"),
    (Kind.FONT_FAMILY, r"(font )?family|typeface|font stack|fonts?|ff"),
    (Kind.FONT_SIZE, r"text|fonts?"),
)


@cache
def _kind_patterns() -> list[tuple[Kind, re.Pattern[str]]]:
    return [(kind, re.compile(rf"(?:^| )(?:{pattern})(?= |$)")) for kind, pattern in _KINDS]


def dashed(name: str) -> str:
    """`fgColor.on Accent` as a build would write it in a variable: `fg-color-on-accent`."""
    return _SEPARATORS.sub("-", _HUMP.sub("-", name)).strip("-").lower()


def loosely(variable: str) -> str:
    """What the names that different builds give one token have in common."""
    return _SEPARATORS.sub("", variable.lower()).removesuffix("default")


def named_kinds(words: list[str]) -> list[tuple[Kind, list[str]]]:
    """Each kind that the name suggests, best first, with the words that come before its mention."""
    text = " ".join(words)
    found = [(kind, text[: m.start()].split()) for kind, pattern in _kind_patterns() if (m := pattern.search(text))]
    # `text-input-height` is no font size.
    return [each for each in found if each[0] is not Kind.FONT_SIZE or words[-1] not in ("height", "width")]


def is_general(leading_words: list[str], namespaces: set[str]) -> bool:
    return all(word in _FILLER or word in namespaces for word in leading_words)


def narrowing(words: list[str], namespaces: set[str]) -> int:
    """How many words of a colour's name tie it to a state, a place or a step."""
    return sum(not (word in _EVERYDAY or is_general([word], namespaces)) for word in words)


def ties(words: list[str], leading_words: list[str], namespaces: set[str]) -> tuple[str, ...]:
    """The states and the parts of a screen that a token is for. `leading_words` come before its kind in its name."""
    found = (w for w in words if w in _TYING or (w in leading_words and not is_general([w], set())))
    return tuple(word for word in found if word not in namespaces)


def purpose(words: list[str], namespaces: set[str]) -> tuple[str, ...]:
    """The words of a colour's name that no other colour's would have. `sunset-orange` is only a kind of orange."""
    found = tuple(w for w in words if len(w) > 2 and not (w in SHADES or w.isdecimal() or is_general([w], namespaces)))
    return () if len(found) == 1 and not HUES.isdisjoint(words) else found


def named_role(words: list[str]) -> Role:
    """`text-on-background` is text, `text-field-bg` a background, and `on-primary` text."""
    subject = words[: words.index("on")] if "on" in words else words
    strong, weak = _ROLE_WORDS
    roles = [strong[word] for word in reversed(subject) if word in strong] + [weak[w] for w in subject if w in weak]
    return roles[0] if roles else Role.TEXT if "on" in words else Role.ANY


def ramp_step(words: list[str]) -> tuple[str, int] | None:
    """The ramp and the step, if the name is a number after words that state no role."""
    if len(words) < 2 or not words[-1].isdecimal() or not SERIES.isdisjoint(words):
        return None
    return (" ".join(words[:-1]), int(words[-1])) if named_role(words) is Role.ANY else None
