"""How far a token's value is from a wanted one, as a designer would see it."""

import re
from functools import lru_cache
from math import atan2, degrees, dist, hypot, sqrt
from operator import ne
from typing import NamedTuple

from dslint.model.tokens import UNKNOWN_VALUE, Kind, Token
from dslint.model.values import Color, Quantity
from dslint.model.words import edit_distance
from dslint.project.values import parse_value

type Measure = tuple[float, ...] | str

PILL_PX = 99
# A colour that is less vivid than this is a grey.
GREY = 0.7
# A colour that is more vivid than the one is not like a grey that is less so than the other.
_MUTED, _NEUTRAL = 0.78, 0.3
# Hue tells colours apart more than OKLab's plain distance gives it credit for.
_CHROMA_WEIGHT = 2.0
_LIGHT = 0.97
_TRANSLUCENT = 0.02
_SAME_HUE, _OPPOSITE = 30, 90
_STATUS_HUES = ((40, ("error", "danger", "destructive")), (115, ("warning",)), (175, ("success",)))
# The chroma from which a light colour, such as yellow, is no tint.
_PALEST_NEON = 0.11
# How much of a shadow is compared.
_READ = 600
_LAYERS = re.compile(r",(?![^()]*\))")
MONOSPACE = re.compile(r"(?i)mono|code|courier|consolas|menlo")
_SERIF = re.compile(r"(?i)(?<!sans-)serif|georgia|times")


def distance(token: Token, wanted: Measure) -> float | None:
    """0 for the same value, and about 1 for one that has nothing in common with it."""
    if isinstance(wanted, str):
        return None if UNKNOWN_VALUE in token.value else _between_texts(token.kind, wanted, token.value)
    have = token.measure
    if have is None or len(have) != len(wanted):
        return None
    if len(have) > 1:
        return between_colors(have, wanted)
    apart = _ratio(have[0], wanted[0])
    if token.kind is Kind.Z_INDEX and apart:
        # 6001 is there to be above 6000.
        return apart + 0.01
    return apart / 10 if token.kind is Kind.RADIUS and min(have[0], wanted[0]) >= PILL_PX else apart


def _ratio(one: float, other: float) -> float:
    return abs(one - other) / max(abs(one), abs(other), 1e-9)


def between_colors(have: tuple[float, ...], wanted: tuple[float, ...]) -> float:
    point, goal = _point(have), _point(wanted)
    if have[3] < wanted[3] == 1:
        # A translucent black on a white page stands for a grey.
        point = (1 - (1 - point[0]) * have[3], point[1] * have[3], point[2] * have[3])
        return dist(point, goal) + _TRANSLUCENT
    # An opaque token can be made translucent where it is used.
    return dist(point, goal) + (_TRANSLUCENT if wanted[3] < have[3] == 1 else abs(have[3] - wanted[3]))


def _point(color: tuple[float, ...]) -> tuple[float, float, float]:
    """OKLab puts black far from near-black. Ottosson's Lr corrects its lightness."""
    scaled = 1.206 / 1.03 * max(0.0, color[0])
    lightness = (scaled - 0.206 + sqrt((scaled - 0.206) ** 2 + 0.12 * scaled)) / 2
    return lightness, color[1] * _CHROMA_WEIGHT, color[2] * _CHROMA_WEIGHT


def vividness(color: tuple[float, ...]) -> float:
    """From 1 up a colour has a hue, and is no grey. A pale one has little room for chroma, so it needs less."""
    return hypot(color[1], color[2]) / _least_chroma(color)


def _least_chroma(color: tuple[float, ...]) -> float:
    return min(0.07, max(0.0125, (1 - color[0]) * 0.38))


def hue_of(color: tuple[float, ...]) -> float:
    return degrees(atan2(color[2], color[1]))


def with_hue_of(color: tuple[float, ...], model: tuple[float, ...]) -> tuple[float, ...]:
    """As light as it is, and just vivid enough to have a hue."""
    scale = max(hypot(*color[1:3]), _least_chroma(color) * 1.01) / hypot(*model[1:3])
    return color[0], model[1] * scale, model[2] * scale, color[3]


def status_words(color: Measure | None) -> tuple[str, ...]:
    """What the names of tokens with this hue are likely to hold, for when their values are not known."""
    if not isinstance(color, tuple) or len(color) == 1:
        return ()
    if vividness(color) < 1:
        return ("base",)
    return next((names for most, names in _STATUS_HUES if 0 < hue_of(color) < most), ("primary", "accent", "info"))


def hue_apart(one: tuple[float, ...], other: tuple[float, ...]) -> float:
    """In degrees."""
    turn = abs(hue_of(one) - hue_of(other))
    return min(turn, 360 - turn)


def differ_in_hue(one: tuple[float, ...], other: tuple[float, ...], limit: float = _SAME_HUE) -> bool:
    """A grey cannot stand for a red, however near they are."""
    low, high = sorted((vividness(one), vividness(other)))
    if high < 1:
        return high > _MUTED and (low < _NEUTRAL or hue_apart(one, other) > _OPPOSITE)
    return low < GREY or hue_apart(one, other) > limit


def tint(have: tuple[float, ...], wanted: tuple[float, ...]) -> float | None:
    """The opacity at which a strong colour looks like this pale one, as `bg-destructive/10` does for a pale red."""
    is_pale = wanted[3] == have[3] == 1 and wanted[0] > 0.85 and wanted[0] - have[0] > 0.2
    if not is_pale or vividness(wanted) < 1 or hypot(*wanted[1:3]) > _PALEST_NEON or differ_in_hue(have, wanted):
        return None
    return max(1, round((1 - wanted[0]) / (1 - have[0]) * 20)) / 20


def _between_texts(kind: Kind, wanted: str, have: str) -> float:
    one, other = _normal(wanted), _normal(have)
    apart = edit_distance(one[:300], other[:300]) / max(len(one), len(other), 1)
    if kind is Kind.SHADOW and apart:
        # Shadows differ most in how far they reach. A glow, or an inner or upward one, is another thing altogether.
        return 0.01 + apart / 20 + _between_shadows(_shadow(wanted[:_READ]), _shadow(have[:_READ]))
    if kind is not Kind.FONT_FAMILY:
        return apart
    # Stacks that start with the same font look the same.
    return apart / 4 if one.split(",")[0] == other.split(",")[0] else 0.4 + apart / 8 + (_sort(one) != _sort(other))


def _sort(stack: str) -> tuple[bool, ...]:
    is_monospace = MONOSPACE.search(stack) is not None
    return is_monospace, not is_monospace and _SERIF.search(stack) is not None, "cursive" in stack


class _Shadow(NamedTuple):
    # Of its widest layer.
    reach: float
    opacity: float
    # Whether it is inner, outer, light, sharp, and cast any way but down.
    sort: tuple[bool, ...]
    glow: tuple[float, ...] | None


def _between_shadows(one: _Shadow, other: _Shadow) -> float:
    is_other_color = differ_in_hue(one.glow, other.glow) if one.glow and other.glow else one.glow != other.glow
    strength = max(0, _ratio(one.opacity, other.opacity) - 0.5) * 0.8 if one.opacity and other.opacity else 0
    differences = sum(map(ne, one.sort, other.sort, strict=True))
    return _ratio(one.reach, other.reach) * 0.6 + strength + differences + is_other_color


@lru_cache(maxsize=1024)
def _shadow(text: str) -> _Shadow:
    layers = {each: _layer(each) for each in _LAYERS.split(text)}
    x, y, blur, spread = max(layers.values(), key=lambda each: abs(each[1]) + each[2])
    colors = [part.coordinates for part in parse_value(text).parts if isinstance(part, Color) and part.coordinates]
    is_outer = any(any(lengths) and "inset" not in each for each, lengths in layers.items())
    is_light = bool(colors) and all(each[0] > _LIGHT for each in colors)
    return _Shadow(
        max(1, abs(y) + blur + spread),
        max((each[3] for each in colors), default=0),
        ("inset" in text, is_outer, is_light, not blur, y < 0 or abs(x) > max(y, blur / 4)),
        next((each for each in colors if vividness(each) >= 1), None),
    )


def _layer(text: str) -> tuple[float, float, float, float]:
    numbers = (part for part in parse_value(text).parts if isinstance(part, Quantity))
    lengths = (n for n in numbers if not n.inside or (n.inside == "calc" and n.unit))
    x, y, blur, spread, *_ = *(n.number * (16 if "em" in n.unit else 1) for n in lengths), 0, 0, 0, 0
    return x, y, blur, spread


def _normal(text: str) -> str:
    return re.sub(r"""["']|\s*(?=,)|(?<=,)\s*|(?<=\b0)px|\b0(?=\.)""", "", " ".join(text.lower().split()))
