"""What is known about the system's components."""

from msgspec import Struct

from dslint.model.spans import Span

_OF_EVERY_PROPERTY = ("inherit", "initial", "revert", "revert-layer", "unset")


class Address(Struct, frozen=True, array_like=True):
    """Where a component's type is found.

    Either a file and a top-level name in it, with no folder, or a package's export as seen from a folder. Any further
    names are parts, as in `Menu.Item`.
    """

    folder: str
    where: str
    names: tuple[str, ...]


class Api(Struct, frozen=True, omit_defaults=True):
    """What its types say about a component."""

    props: frozenset[str] = frozenset()
    # The props that are not the DOM's, in the order of their declaration.
    own: tuple[str, ...] = ()
    prefixes: tuple[str, ...] = ()
    # Why it may take more props than these.
    open: str | None = None
    deprecated: str | None = None
    # A file and a line.
    defined: tuple[str, int] | None = None
    is_component: bool = True
    parts: tuple[str, ...] = ()
    # The position in its address of a name that does not exist, and the names that do exist there.
    missing: int | None = None
    siblings: tuple[str, ...] = ()


class PropApi(Struct, frozen=True, omit_defaults=True):
    """What its types or its docs say about one prop."""

    values: tuple[str | float, ...] = ()
    any_string: bool = True
    any_number: bool = True
    is_typed: bool = False
    # As text. Empty if there is a default and it is not known.
    default: str | None = None
    deprecated: str | None = None
    is_dom: bool = False
    # It chooses the element that is rendered, as `as` does.
    is_element: bool = False
    # What its comment says does not work, or is to be used instead.
    caveats: str = ""

    @property
    def takes_tags(self) -> bool:
        return "blockquote" in self.values and "circle" in self.values

    @property
    def takes_css(self) -> bool:
        return "revert" in self.values and "unset" in self.values

    @property
    def offered(self) -> list[str | float]:
        """The values that are worth naming. A CSS property also takes vendors' keywords, and those of any property."""
        if not self.takes_css:
            return list(self.values)
        return [each for each in self.values if each not in _OF_EVERY_PROPERTY and not str(each).startswith("-")]

    def rejects(self, value: str | float) -> bool:
        # The browser takes "row !important" and "var(--flow)", though the types do not.
        if self.takes_css and isinstance(value, str) and not value.replace("-", "").isalpha():
            return False
        takes_any = self.any_string if isinstance(value, str) else self.any_number
        is_custom_element = self.takes_tags and "-" in str(value)
        return bool(self.values) and not is_custom_element and not takes_any and value not in self.values


class Component(Struct, frozen=True):
    """A component of the system, or a part of one such as `Menu.Item`."""

    name: str
    # The file that defines it, or the import specifier of its package.
    source: str
    # None for a component that only a doc describes.
    address: Address | None
    api: Api
    # None if it is current. Else the note that says what to do, which may be empty.
    deprecated: str | None = None
    successor: str | None = None
    doc: Span | None = None
