"""An ignore comment that hides nothing, or gives no reason.

## Why
A stale comment will hide the next real finding on its line, and one with no reason cannot be reviewed.

`dslint-ignore RULE: reason`, in the language's own comment, covers its line or the next. Commas separate several rules.

## Bad
```css
/* dslint-ignore literal-color: the partner's brand colour */
.partner { color: var(--ds-color-text-default); }
```

## Good
```css
/* dslint-ignore literal-color: the partner's brand colour */
.partner { color: #1877f2; }
```
"""

from collections.abc import Iterator

from dslint.api import Context, Violation, Weight, listed, rule


@rule(Weight.NONE, last=True)
def check(context: Context) -> Iterator[Violation]:
    for comment in context.ignore_comments:
        if not comment.rules:
            yield Violation(comment.span, "This ignore comment names no rule.", "Write dslint-ignore RULE: reason.")
        elif comment.misspelt:
            name, hint = next(iter(comment.misspelt.items()))
            yield Violation(comment.span, f"This ignore comment names {name}, which is no rule.", hint)
        elif comment.idle:
            what = "Remove it." if comment.idle == comment.rules else "Take that out of it."
            yield Violation(comment.span, f"This ignore comment hides no {listed(comment.idle, 'or')} finding.", what)
        elif not comment.reason:
            form = f"dslint-ignore {', '.join(comment.rules)}: reason"
            yield Violation(comment.span, "This ignore comment gives no reason.", f"Write {form}.")
