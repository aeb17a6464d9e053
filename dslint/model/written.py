"""The rules that a team has written down."""

from msgspec import Struct

from dslint.model.selectors import Selectors


class Check(Struct, frozen=True, omit_defaults=True):
    """How code decides a written rule."""

    never: Selectors = ()
    select: Selectors = ()
    max: int | None = None
    min: int | None = None
    # Empty for "per view".
    per: Selectors = ()
    never_import: tuple[str, ...] = ()
    never_class: tuple[str, ...] = ()
    never_style: tuple[str, ...] = ()
    never_text: str | None = None


class WrittenRule(Struct, frozen=True, omit_defaults=True):
    id: str
    # The sentence, which is also the message.
    text: str
    path: str
    line: int
    # None if only a judge can decide it.
    check: Check | None = None
    # The keys as they were written, each with its line.
    keys: dict[str, tuple[str, int]] = {}
    # The component whose doc it is in.
    component: str | None = None
    # A file that the judge gets as evidence.
    guide: str | None = None
    files: tuple[str, ...] = ()


class Example(Struct, frozen=True):
    """Code that a doc shows as right or as wrong."""

    is_good: bool
    code: str
    language: str
    path: str
    line: int
