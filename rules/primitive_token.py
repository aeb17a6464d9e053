"""A step of a colour ramp is used where a semantic token belongs.

## Why
A primitive says what a colour is, not what it is for, so it does not change with the theme.

A primitive is a numbered step of a ramp, in a system with a semantic colour for that role: text, background or border.
A status colour, such as `error`, counts only for the steps of its own hue. A step that a theme changes is none.
Tailwind's stock palette counts once the theme has colours of its own. `primitives` under `[system]` replaces the
detection with globs. A table of five hues or more, as for the colours of tags, does not count, nor does a ramp of
translucent black or white, or a step in a variable that has a dark value too.

## Bad
```css
.banner { background: var(--ds-color-blue-500); }
```

## Good
```css
.banner { background: var(--ds-color-background-accent); }
```
"""

from collections.abc import Iterator

from dslint.api import Context, Violation, Weight, rule


@rule(Weight.MINOR)
def check(context: Context) -> Iterator[Violation]:
    for use in context.doubtful_token_uses():
        token = use.token
        if token is None or not token.primitive or token.deprecated is not None:
            continue
        utility = use.style.word and use.style.word.utility
        is_unseen = use.style.artwork or use.style.property.startswith("mask") or (utility and utility.is_unseen())
        is_spare = is_unseen or (use.part and context.is_spare(use.part))
        if is_spare or (use.style.property.startswith("--") and context.defines_theme(use.style)):
            continue
        if context.has_stand_in(use) and not context.is_given_color(use.span()):
            is_stock = token.stock and token.theme_key
            what = "from Tailwind's stock palette, not from the theme" if is_stock else "a primitive token"
            yield Violation(use.span(), f"{use.name} is {what}.", *context.advise.for_primitive(use))
