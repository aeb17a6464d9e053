"""Colours as OKLab coordinates, where distance follows what the eye sees."""

import math
from typing import Any

from tinycss2.color4 import Color, parse_color
lazy import coloraide

_TO_CONES = (
    (0.4122214708, 0.5363325363, 0.0514459929),
    (0.2119034982, 0.6806995451, 0.1073969566),
    (0.0883024619, 0.2817188376, 0.6299787005),
)
_TO_OKLAB = (
    (0.2104542553, 0.7936177850, -0.0040720468),
    (1.9779984951, -2.4285922050, 0.4505937099),
    (0.0259040371, 0.7827717662, -0.8086757660),
)


def coordinates(token: Any) -> tuple[float, ...] | None:
    """OKLab and alpha for a tinycss2 token, or None if it is no colour."""
    try:
        color = parse_color(token)
        return (*_oklab(color), color.alpha) if isinstance(color, Color) else None
    except ValueError, ArithmeticError, AttributeError:
        # tinycss2 raises on some malformed functions, such as `color()`.
        return None


def _oklab(color: Any) -> list[float]:
    channels = [channel or 0.0 for channel in color.coordinates]
    # The everyday spaces are converted here, since coloraide takes 100 ms to import.
    if color.space == "oklab":
        return channels
    if color.space == "oklch":
        lightness, chroma, hue = channels
        return [lightness, chroma * math.cos(math.radians(hue)), chroma * math.sin(math.radians(hue))]
    if color.space in ("srgb", "hsl", "hwb"):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color.to("srgb").coordinates]
        return _times(_TO_OKLAB, [math.cbrt(cone) for cone in _times(_TO_CONES, linear)])
    return list(coloraide.Color("xyz-d65" if color.space == "xyz" else color.space, channels).convert("oklab").coords())


def _times(matrix: tuple[tuple[float, float, float], ...], vector: list[float]) -> list[float]:
    x, y, z = vector
    return [a * x + b * y + c * z for a, b, c in matrix]
