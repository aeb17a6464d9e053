"""A value that the prop does not take.

## Why
An invented variant or size falls back to no style at all.

It counts a string or number, also in a branch or a constant, where the prop's type lists its values. For a component
with no types, the Props table of its doc or Storybook's manifest lists them. Where the prop's comment says that this
value is not supported, or what to use instead, the message quotes it.

## Bad
```tsx
import { Button } from "@/components";
export const Save = () => <Button variant="success">Guardar</Button>;
```

## Good
```tsx
import { Button } from "@/components";
export const Save = () => <Button variant="primary">Guardar</Button>;
```
"""

from collections.abc import Iterator

from dslint.api import Context, Fix, Related, Violation, Weight, listed, nearest, rule, sentence, shortened


@rule(Weight.MAJOR)
def check(context: Context) -> Iterator[Violation]:
    for use in context.component_uses():
        for prop in use.props:
            for (value, span), api in use.rejected_values(prop):
                allowed = (
                    "a tag or a component"
                    if api.takes_tags
                    else listed([_shown(each) for each in api.offered], "or", most=30)
                )
                meant = (
                    nearest(value, [each for each in api.values if isinstance(each, str)], len(value) // 4)
                    if isinstance(value, str)
                    else None
                )
                source = context.source_of(use.component)
                hint = f"Use {allowed}, as defined in {source}."
                if any(f"{quote}{value}{quote}" in api.caveats for quote in "`'\""):
                    hint, meant = f"Its comment in {source} says: {sentence(shortened(api.caveats, 300))}", None
                yield Violation(
                    span,
                    f"{use.component.name} has no {prop.name} {_shown(value)}.",
                    hint,
                    Fix(span, meant, safe=False) if meant and span != prop.span else None,
                    meant or "",
                    (Related(prop.span, "It is used here."),) if span.path != prop.span.path else (),
                )


def _shown(value: str | float) -> str:
    return f'"{shortened(value)}"' if isinstance(value, str) else f"{value:g}"
