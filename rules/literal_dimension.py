"""A length is written out where the system has a scale.

## Why
Lengths that are off the scale make screens drift apart, and those that are on it by chance do not follow it.

It counts a non-zero px or rem length in margin, padding and gap, radius, font size and border width, each only if the
system has tokens of that kind. Under `[rules.literal-dimension]`, `properties = "all"` makes every property count, and
a list such as `["width", "max-*"]` adds those.

These do not count: a hairline offset such as -1px, a part of a fluid size with `vw`, the font size of an icon or of the
root, the 16px that keeps iOS from zooming in on fields, a border that draws a shape, a margin that centres or is as
wide as a sidebar, print styles, and a length far outside a library's default scale.
One or two tokens such as `--gap` or `--radius` are no scale, and only their own values count.

## Bad
```css
.card { padding: 12px; }
```

## Good
```css
.card { padding: var(--ds-space-300); }
```
"""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Literal

from dslint.api import (
    SCALES,
    Carrier,
    Context,
    Kind,
    Quantity,
    Style,
    Table,
    Variable,
    Violation,
    Weight,
    kind_name,
    rule,
)

_FLUID = frozenset(("vw", "vi", "cqw", "cqi"))


class Options(Table, frozen=True):
    properties: Literal["scales", "all"] | tuple[str, ...] = "scales"


@rule(Weight.MINOR, options=Options)
def check(context: Context) -> Iterator[Violation]:
    for style in context.styles():
        lengths = [length for length in style.quantities("px", "rem") if not context.is_spare(length)]
        if lengths and (kind := _scale(context, style)) and not _is_definition(context, style):
            for length in lengths:
                if not _counts(style, length) or (
                    kind is style.kind() and not context.advise.covers(style, length, kind)
                ):
                    continue
                text = length.text if length.text[-1].isalpha() else f"{length.text} ({length.unit})"
                advice = context.advise.for_literal(style, length, kind)
                yield Violation(style.span(length), f"{text} is a literal {kind_name(kind)}.", *advice)


def _is_definition(context: Context, style: Style) -> bool:
    """A skin has colours of its own, but keeps to the system's lengths."""
    return (bool(style.variable) or not style.in_stylesheet()) and context.defines_theme(style)


def _scale(context: Context, style: Style) -> Kind | None:
    kind = style.kind()
    # Tailwind's stock border widths are just the pixels under other names, and are of use only as classes.
    with_stock = kind is not Kind.BORDER_WIDTH or style.carrier is Carrier.CLASS
    if kind is not None and kind in SCALES and context.advise.has_scale(style, kind, with_stock):
        return kind
    chosen = context.options(Options).properties
    patterns = ("*",) if chosen == "all" else () if isinstance(chosen, str) else chosen
    if style.property[:1] in "-$" or context.is_literal_shadow(style):
        return None
    if any(fnmatchcase(style.property, pattern) for pattern in patterns):
        return kind if kind in SCALES else Kind.SIZE if context.has_tokens(Kind.SIZE, stock=False) else Kind.SPACE
    return None


def _counts(style: Style, length: Quantity) -> bool:
    if style.property == "font" and style.value.text[: length.start].rstrip().endswith("/"):
        return False
    # A hairline lays one border over another, or hides text from all but screen readers.
    if length.unit == "px" and -1.5 < length.number < 1:
        return False
    if length.inside == "env" or (
        length.inside == "calc" and abs(length.number) * (16 if length.unit == "rem" else 1) <= 1
    ):
        return False
    # Tailwind puts the spaces into `calc(50%-1rem)`, so this sign is an operator.
    if length.inside and length.text[0] in "+-" and style.value.text[length.start - 1] not in " (,*/":
        return False
    # Mantine's tokens hold this factor already.
    if style.value.text[length.end :].startswith(" * var(--mantine-scale)"):
        return False
    beside = [part for part in style.value.parts if part.inside] if length.inside else []
    if any(isinstance(part, Quantity) and part.unit in _FLUID for part in beside):
        return False
    # `calc(var(--radius) - 2px)` fits one corner inside another, and follows the token.
    derived = any(isinstance(part, Variable) or "___" in part.text for part in beside)
    return not (derived and style.kind() is Kind.RADIUS)
