"""A component that the system does not have.

## Why
It fails at build time or renders nothing. Coding agents invent the components that a system "ought" to have.

It counts a name that the system's package, source or barrel does not export, a part that its component does not have,
and an import of a file that is not in the system's folder. The message names what the system has for another library's
name, such as `Dialog` for `Modal`.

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
from itertools import islice

from dslint.api import Context, Violation, Weight, listed, nearest, rule, words

_NOT_COMPONENTS = re.compile(r"[a-z_$].*|[A-Z_]+|.*(Props|Classes|ClassKey|Type|Types|TypeMap|Overrides|Context|Ref)")
_SHORT, _LISTED, _RELATED = 9, 20, 5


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
        known = beside if beside or is_part else everything
        meant = context.counterpart(owner.replace(".", "") + name if is_part else name)
        meant = meant or nearest(name, known, 1 + (len(name) > _SHORT))
        if name in everything and not is_part and (component := context.current_component(name)):
            hint = f"Import it from {context.source_of(component)}."
        elif meant:
            hint = f"Did you mean {meant}?"
        elif is_part or len(known) <= _LISTED:
            hint = f"It has {listed(known, most=_LISTED)}." if known else "It has no parts."
        else:
            related = list(islice(filter(None, map(context.tag_of, _related(name, known))), _RELATED))
            hint = f"It has {listed(related)}. " * bool(related) + "dslint system lists all that it has."
        yield Violation(
            span, message[0].upper() + message[1:] if owner.startswith("the ") else message, hint, instead=meant or ""
        )


def _related(name: str, known: list[str]) -> list[str]:
    """Those that share a word with it: its own family first, then the most words, then the shortest."""
    wanted = words(name)
    shared = {each: len({*wanted} & {*words(each)}) + 2 * (words(each)[:1] == wanted[:1]) for each in known}
    return sorted(filter(shared.__getitem__, known), key=lambda each: (-shared[each], len(each)))
