"""Colour, type, shape or padding is forced onto a system component.

## Why
A component owns its look. Each override is a variant that the system does not know about and cannot update.

It is off until `[rules]` gives it a weight. It reads `style`, `sx`, `css`, `styled(X)`, Tailwind classes and the
classes of imported stylesheets. Margin, size and position are the page's business, and layout components such as `Box`
and `Stack` are there to be styled. Allow more by component, as a kind (`color`, `type`, `shape`, `padding`) or as a
glob for a property or a class:

```toml
[rules.restyled-component]
allow = { Card = ["padding"], "Card*" = ["font-size", "bg-muted"] }
```

## Bad
```tsx
import { Button } from "@/components";
export const Drop = () => <Button style={{ color: "var(--ds-color-text-danger)" }}>Borrar</Button>;
```

## Good
```tsx
import { Button } from "@/components";
export const Drop = () => <Button variant="danger">Borrar</Button>;
```
"""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from dslint.api import ComponentUse, Context, Related, Table, Violation, Weight, field, listed, rule

_KINDS = {
    "color": r"color|background(-color|-image)?|(border.*|outline|ring)-color|gradient-(from|via|to)|fill|stroke",
    "type": r"font(-size|-weight|-family|-style)?|line-height|letter-spacing|text-transform",
    "shape": r"border.*-radius|border(-(top|right|bottom|left|inline|block).*)?|border-(width|style)|box-shadow",
    "padding": r"padding.*",
}
_LAYOUT = re.compile(r"Box|[HV]?Stack|Flex|Grid.*|Group|Container|Center|Inline|Skeleton|ScrollArea")
_VARIANTS = {
    "color": "variant tone color kind appearance intent",
    "type": "size weight variant",
    "shape": "radius shape variant",
    "padding": "size padding density",
}


class Options(Table, frozen=True):
    allow: dict[str, tuple[str, ...]] = field(default_factory=dict)


@rule(Weight.MINOR, enabled=False, options=Options)
def check(context: Context) -> Iterator[Violation]:
    allowances = context.options(Options).allow
    for use in context.component_uses():
        name = use.component.name
        if _LAYOUT.fullmatch(name):
            continue
        allowed = [each for pattern, globs in allowances.items() if fnmatchcase(name, pattern) for each in globs]
        for style in context.styles_on(use):
            kind = next((kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, style.property)), None)
            names = (kind or "", style.property, style.word.rpartition(":")[2])
            if kind and not any(fnmatchcase(each, glob) for each in names for glob in allowed):
                related = (Related(style.source, "It is set here."),) if style.source else ()
                message = f"{style.word or style.property} overrides the {kind.replace('color', 'colour')} of {name}."
                yield Violation(style.span, message, _offer(use, kind), related=related)


def _offer(use: ComponentUse, kind: str) -> str:
    choices = [(prop, use.values_of(prop)) for prop in _VARIANTS[kind].split()]
    offers = [f"its {prop} ({listed(values, 'or')})" for prop, values in choices if values]
    return f"Use {listed(offers[:2], 'or')}." if offers else "Leave it as it is, or add a variant to the component."
