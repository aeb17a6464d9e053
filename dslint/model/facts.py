"""All that is known about one file from its bytes alone."""

from msgspec import field

from dslint.model.expressions import Call, Entry, Expression, Fact, Import, Sheet, Spread


class Binding(Fact, frozen=True):
    """A name that the file declares, in any scope."""

    name: str
    start: int
    value: Expression
    # How many references there are, or -1 where other code or a type may depend on the value as it is.
    references: int = -1
    # A condition reads it, so a use may see only some of its values.
    tested: bool = False
    # Parts that are assigned later, as in `Menu.Item = Item`.
    members: tuple[Entry, ...] = ()


class Element(Fact, frozen=True):
    """One tag. `start` is where its name starts, and a native element has no `tag`."""

    name: str
    start: int
    tag: Expression | None
    props: tuple[Entry | Spread, ...]
    children: tuple[Expression, ...]


class Export(Fact, frozen=True):
    """A top-level name of the file, or something that it passes on from another module."""

    source: str | Import
    deprecated: str | None = None


class Specifier(Fact, frozen=True):
    text: str
    start: int


class Links(Fact, frozen=True):
    """A module's imports and exports."""

    imports: dict[str, Import] = field(default_factory=dict)
    exports: dict[str, Export] = field(default_factory=dict)
    stars: tuple[Export, ...] = ()
    specifiers: tuple[Specifier, ...] = ()
    # False for CommonJS, `export =` and broken files, whose exports may be more than these.
    complete: bool = True


class Suppression(Fact, frozen=True):
    """A `dslint-ignore` comment."""

    rules: tuple[str, ...]
    reason: str
    start: int
    end: int
    # Where the start tag after it ends. No comment can stand among a tag's attributes, so it covers them all.
    until: int = 0


class Problem(Fact, frozen=True):
    """Why a file, or a part of it, could not be read."""

    message: str
    start: int = 0
    end: int = 0


class FileFacts(Fact, frozen=True):
    links: Links = field(default_factory=Links)
    bindings: tuple[Binding, ...] = ()
    top_level: dict[str, int] = field(default_factory=dict)
    elements: tuple[Element, ...] = ()
    # Styles that stand by themselves: stylesheets, and calls of styling helpers.
    sites: tuple[Sheet | Call, ...] = ()
    suppressions: tuple[Suppression, ...] = ()
    problem: Problem | None = None

    @classmethod
    def unread(cls, problem: Problem) -> FileFacts:
        return cls(Links(complete=False), problem=problem)
