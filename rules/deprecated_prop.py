"""A prop that the system has deprecated.

## Why
It is on its way out, and each new use makes removing it harder.

A prop is deprecated by `@deprecated` on its declaration, or by a note that starts with "Deprecated" in its doc's Props
table. What React deprecates among the DOM's props is not the system's concern, and does not count.

## Bad
```tsx
import { Button } from "@/components";
export const Save = () => <Button compact>Guardar</Button>;
```

## Good
```tsx
import { Button } from "@/components";
export const Save = () => <Button size="sm">Guardar</Button>;
```
"""

from collections.abc import Iterator

from dslint.api import Context, Violation, Weight, rule, sentence, shortened


@rule(Weight.MAJOR)
def check(context: Context) -> Iterator[Violation]:
    for use in context.component_uses():
        if use.component.deprecated is not None or (use.is_wrapper and use.why_open):
            continue
        for prop in use.props:
            if (note := use.api(prop).deprecated) is not None:
                hint = sentence(shortened(note, 240)) or f"See {context.source_of(use.component)}."
                yield Violation(prop.span, f"The prop {prop.name} of {use.component.name} is deprecated.", hint)
