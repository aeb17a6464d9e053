"""A colour is written out where a token belongs.

## Why
A literal colour does not follow the theme, and does not change when the system does.

It counts in any notation, in any property or prop that takes a colour. These do not count:

- masks, `transparent`, `currentColor`, the fallback of a defined variable, and black or white mixed into a variable
- a syntax-highlighting theme, the swatches that a user picks from, and a well-known company's colour beside its name
- a list, a lookup table, a function, a file of constants or a sheet of classes with five hues or more, as for a chart.
  A plain list of eight colours needs only three
- print and high-contrast styles, black or white that code picks by luminance, and a class such as `.fill-black`
- pictures: a mock-up, a window's three dots, pixel art in shadows, and gradients with a checkerboard, five colours
  or three layers
- a further theme: the constants in a `theme/` folder, six values or more in a file such as `colors.ts`, six colour
  variables in one block, a ramp of six Sass variables, the variables in the objects and mixins of a theme file, a
  variable that has a dark value too, and the rules of a skin such as `[data-theme=retro]`
- the props and shared constants of a QR code, a canvas or a map, which cannot take a variable
- the attributes of inline `<svg>` artwork, unless `svg = true` is set under `[rules.literal-color]`

## Bad
```css
.error { color: #c62828; }
```

## Good
```css
.error { color: var(--ds-color-text-danger); }
```
"""

from collections.abc import Iterator

from dslint.api import Context, Kind, Table, Violation, Weight, rule, shortened


class Options(Table, frozen=True):
    svg: bool = False


@rule(Weight.MINOR, options=Options)
def check(context: Context) -> Iterator[Violation]:
    for style in context.styles():
        if (style.artwork and not context.options(Options).svg) or context.is_literal_shadow(style):
            continue
        for color in style.colors():
            if not context.advise.has_scale(style, Kind.COLOR) or context.is_spare(color):
                continue
            is_exempt = context.is_given_color(style.span(color), color) or context.defines_theme(style)
            if not is_exempt and context.advise.covers(style, color, Kind.COLOR):
                advice = context.advise.for_literal(style, color, Kind.COLOR)
                yield Violation(style.span(color), f"{shortened(color.text)} is a literal colour.", *advice)
