"""Components after linking: what a rule sees of a system component and of its uses."""

from msgspec import Struct

from dslint.model.spans import Span


class Component(Struct, frozen=True, gc=False):
    """A component of the system, or a part of one such as `Menu.Item`."""

    name: str
    # The file that defines it, or the import specifier of its package.
    source: str
    # None if it is current. Else the note that says what to do, which may be empty.
    deprecated: str | None = None
    successor: str | None = None
    doc: Span | None = None


class ComponentUse(Struct, frozen=True, gc=False):
    """A tag, or a mention such as `styled(Button)`. `name` is as it is written there."""

    name: str
    span: Span
    component: Component
