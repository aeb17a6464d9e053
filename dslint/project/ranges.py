"""Which values a system's tokens are meant to cover."""

import re

from dslint.model.tokens import SCALES, Kind, Library, Token
from dslint.project.likeness import MONOSPACE, Measure

_ONLY_A_KIND = re.compile(r"(?i)(?:gap|gutter|padding|margin|spacing|size|width|radius|unit|inc|increment)$")
_PICTURE_FONT = re.compile(r"(?i)icon|awesome|symbols|emoji")
_PICTURE_SHADOW = re.compile(r"\dv(?:w|h|min|max)|(?<![\d.])(?:[2-9]\d\d|\d{4,})px")
_THICKEST_LINE = 8
_LOWEST_LAYER = 900
# A number this many times smaller than any layer only orders siblings.
_FAR_BELOW = 50
# In px. Beyond it a margin or a padding makes room for a sidebar or a header.
_WIDEST_GAP = 128


def is_in_range(scale: list[Token], kind: Kind, wanted: Measure) -> bool:
    """For a value that no token of the scale has."""
    if isinstance(wanted, str):
        if kind is Kind.FONT_FAMILY and _PICTURE_FONT.search(wanted.partition(",")[0]):
            return False
        if kind is Kind.SHADOW:
            return _PICTURE_SHADOW.search(wanted) is None
        has_monospace = any(MONOSPACE.search(f"{token.name} {token.value}") for token in scale)
        return kind is not Kind.FONT_FAMILY or has_monospace or not MONOSPACE.search(wanted)
    number, steps = wanted[0], [token.measure[0] for token in scale if token.measure]
    is_stock = all(token.stock for token in scale)
    is_librarys = any(token.path or token.is_shipped for token in scale)
    if kind is Kind.Z_INDEX:
        # Tailwind's layers are only numbers. A library leaves the low ones to its users.
        return number >= _LOWEST_LAYER if is_librarys else not is_stock and number * _FAR_BELOW > min(steps, default=0)
    if kind is Kind.FONT_WEIGHT and is_librarys and number % 100 == 0:
        # MUI has no semibold.
        return False
    is_given = is_librarys or (kind is Kind.RADIUS and any(token.stock for token in scale))
    if kind in SCALES and is_given and not any(t.step for t in scale) and number > 2 * max(steps, default=number):
        # Mantine's own examples have `mt={120}`, and Tailwind's theme has no radius for a pill.
        return False
    if kind is Kind.SPACE and number <= 1 and (is_librarys or any(token.stock for token in scale)):
        # A library's scale starts above a hairline.
        return False
    if kind is Kind.SPACE and number > _WIDEST_GAP:
        # Tailwind 4 has a class for any multiple of its step.
        return any(token.theme_key == "--spacing" for token in scale)
    if kind is Kind.DURATION and steps and number > max(1000, 2 * max(steps)):
        return False
    if kind is Kind.SPACE and scale and all(token.library is Library.MANTINE for token in scale):
        # Mantine's spacing starts at 10px, and its users are meant to write what is finer in pixels.
        return number >= min(steps, default=0) * 2 / 3
    if kind is Kind.BORDER_WIDTH and number > max([_THICKEST_LINE, *steps]):
        # It draws a shape.
        return False
    # A lone `--gap` or `--text-size` is a setting, and no scale.
    is_lone = len(scale) < 3 and all(_ONLY_A_KIND.search(t.name) and not (t.library or t.theme_key) for t in scale)
    return not (is_lone and kind in SCALES)
