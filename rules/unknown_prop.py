"""A prop that the component does not have.

## Why
It does nothing, or ends up as a stray attribute in the DOM. Coding agents bring props over from other libraries.

Props come from the component's TypeScript, those that it inherits from the DOM or another library included. Where a
type cannot be worked out, the component is open and nothing is reported: `dslint system NAME` says why.

## Bad
```tsx
import { Button } from "@/components";
export const Save = () => <Button loading>Guardar</Button>;
```

## Good
```tsx
import { Button } from "@/components";
export const Save = () => <Button disabled>Guardar</Button>;
```
"""

import re
from collections.abc import Iterator

from dslint.api import ComponentUse, Context, Fix, Violation, Weight, listed, rule

_PLUMBING = re.compile(r"children|ref|key|unstable_.*|__.*")


@rule(Weight.MAJOR)
def check(context: Context) -> Iterator[Violation]:
    for use in context.component_uses():
        for prop in filter(use.rejects, use.props):
            message = f"{use.component.name} has no prop {prop.name}."
            where = context.source_of(use.component)
            if meant := use.nearest(prop.name):
                is_free = all(other.name != meant for other in use.props)
                fix = Fix(prop.span, meant, safe=False) if is_free else None
                yield Violation(prop.span, message, f"Did you mean {meant}? It is defined in {where}.", fix, meant)
            else:
                yield Violation(prop.span, message, _what_it_takes(use, prop.name, where))


def _what_it_takes(use: ComponentUse, name: str, where: str) -> str:
    if use.belongs_in_sx(name):
        return f"Write it in sx. It is defined in {where}."
    shared = use.shared_props()
    own = [each for each in use.own_props() if each not in shared and not _PLUMBING.fullmatch(each)]
    if own:
        besides = ", besides those of Box" if shared else ""
        return f"Its own props, in {where}, are {listed(sorted(own, key=_is_shorthand))}{besides}."
    return f"It takes the props of Box, in {where}." if shared else f"It is defined in {where}."


def _is_shorthand(name: str) -> bool:
    """Style props such as `mt` are on every component, and would fill the list."""
    return len(name) <= 3 and name not in ("id", "alt", "src", "gap", "min", "max")
