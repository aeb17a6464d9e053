"""A component that the system does not have.

## Why
It fails at build time or renders nothing. Coding agents invent the components that a system "ought" to have.

It counts a name that the system's package, source or barrel does not export, a part that its component does not have,
and an import of a file that is not in the system's folder.

## Bad
```tsx
import { Calendar } from "@/components";
export const Date = () => <Calendar />;
```

## Good
```tsx
import { TextField } from "@/components";
export const Date = () => <TextField label="Fecha" type="date" />;
```
"""

import re
from collections.abc import Iterator

from dslint.api import Context, Violation, Weight, listed, nearest, rule

_NOT_COMPONENTS = re.compile(r"[a-z_$].*|[A-Z_]+|.*(Props|Classes|ClassKey|Type|Types|TypeMap|Overrides|Context|Ref)")


@rule(Weight.MAJOR)
def check(context: Context) -> Iterator[Violation]:
    for span, (name, owner, siblings) in context.invented_components():
        if name == "default":
            yield Violation(span, f"{owner} has no default export.", f"It exports {listed(siblings)}.")
            continue
        beside = [each for each in siblings if not _NOT_COMPONENTS.fullmatch(each)]
        is_part = owner[:1].isupper() and "/" not in owner
        message = f"{owner} has no {'part' if is_part else 'component'} {name}."
        everything = [each for each in context.component_names() if not _NOT_COMPONENTS.fullmatch(each)]
        flat = owner.replace(".", "") + name
        meant = flat if is_part and flat in everything else nearest(name, beside or ([] if is_part else everything))
        if name in everything and not is_part and (component := context.current_component(name)):
            hint = f"Import it from {context.source_of(component)}."
        elif meant:
            hint = f"Did you mean {meant}?"
        else:
            known = beside if beside or is_part else everything
            related = [each for each in known if each in name or name in each] if len(known) > 20 else []
            hint = f"It has {listed(related or known, most=20)}." if known else "It has no parts."
        yield Violation(
            span, message[0].upper() + message[1:] if owner.startswith("the ") else message, hint, instead=meant or ""
        )
