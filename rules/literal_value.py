"""A shadow, z-index, font family, font weight or duration is written out where the system has such tokens.

## Why
Each of these is a decision that the system has already made, and a second copy of it will drift.

Each counts only if the system has tokens of that kind. Tailwind's stock ones count in classes alone.
These do not count:

- a z-index that only orders siblings: -1, 0 or 1, one far below the team's layers, or under 900 beside a library's
- a z-index that Tailwind's stock scale lacks, and a standard weight that a library lacks
- an icon font, a font for one `:lang()`, and a monospace font where the system has none
- the period of an endless or very long animation

## Bad
```css
.menu { box-shadow: 0 2px 4px #0003; }
```

## Good
```css
.menu { box-shadow: var(--ds-shadow-raised); }
```
"""

import re
from collections.abc import Iterator

from dslint.api import (
    Context,
    Kind,
    Part,
    Quantity,
    Style,
    Violation,
    Weight,
    Word,
    kind_name,
    rule,
    shortened,
)

_KINDS = (Kind.SHADOW, Kind.Z_INDEX, Kind.FONT_FAMILY, Kind.FONT_WEIGHT, Kind.DURATION)
_NOT_FAMILIES = frozenset(
    "inherit initial unset revert revert-layer serif sans-serif monospace cursive fantasy system-ui emoji math".split()
)


@rule(Weight.MINOR)
def check(context: Context) -> Iterator[Violation]:
    for style in context.styles():
        kind = style.kind()
        if kind is None or kind not in _KINDS or not context.advise.has_values(style, kind):
            continue
        for part in _literals(context, style, kind):
            if context.advise.covers(style, part, kind) and not context.defines_theme(style):
                text = shortened(part.text if part else style.value.text)
                advice = context.advise.for_literal(style, part, kind)
                yield Violation(style.span(part), f"{text} is a literal {kind_name(kind)}.", *advice)


def _literals(context: Context, style: Style, kind: Kind) -> Iterator[Part | None]:
    """Each literal part, or None for the value as a whole."""
    parts = style.value.parts
    if kind is Kind.SHADOW and context.is_literal_shadow(style):
        yield None
    elif kind is Kind.DURATION and "infinite" not in style.value.text:
        yield from _durations(context, style)
    elif kind is Kind.FONT_FAMILY and parts and all(isinstance(part, Word) and not part.inside for part in parts):
        if parts[0].text.lower() not in _NOT_FAMILIES and not {"_", "("} & set(style.value.text):
            yield None
    elif len(parts) == 1 and kind in (Kind.Z_INDEX, Kind.FONT_WEIGHT):
        part = parts[0]
        if (isinstance(part, Quantity) and not part.unit and abs(part.number) > 1) or part.text == "bold":
            yield part


def _durations(context: Context, style: Style) -> Iterator[Quantity]:
    """In each item of a list the first time is the duration, and a second is a delay."""
    text, previous = style.value.text.encode(), None
    for part in style.value.parts:
        if isinstance(part, Quantity) and part.unit in ("s", "ms") and not part.inside:
            is_first = previous is None or b"," in _outside_brackets(text[previous.end : part.start])
            previous = part
            # A duration of 1 ms or less is how reduced motion turns animation off.
            if is_first and part.number * (1000 if part.unit == "s" else 1) > 1 and not context.is_spare(part):
                yield part


def _outside_brackets(text: bytes) -> bytes:
    return re.sub(rb"\([^()]*\)", b"", text)
