"""A file that cannot be read in full.

## Why
What cannot be parsed is not checked, and silence there would look like a pass.

It is reported once a file, for broken syntax, bytes that are not UTF-8, a file over 4 MB, or nesting over 400 levels.
After a syntax error the rest of the file is still checked. Unreadable code has no score.

## Bad
```tsx
export const Title = () => <h1>Hola</h1;
```

## Good
```tsx
export const Title = () => <h1>Hola</h1>;
```
"""

from collections.abc import Iterator

from dslint.api import Context, Span, Violation, Weight, rule


@rule(Weight.NONE)
def check(context: Context) -> Iterator[Violation]:
    if problem := context.problem():
        yield Violation(
            Span(context.path, problem.start, problem.end), problem.message, "The file is not checked in full."
        )
