"""Tokens as their sources give them, before aliases are followed."""

from msgspec import Struct, field

from dslint.model.spans import Span
from dslint.model.tokens import Kind, Library, Role
from dslint.system.tailwind import ThemeDraft


class Draft(Struct, gc=False):
    """Most fields are those of `Token`."""

    name: str
    # CSS text for each theme, in which `var(NAME)` stands for another draft.
    themes: dict[str, str] = field(default_factory=dict)
    source: Span | None = None
    # Its dotted path in its source, which may say more than its name does.
    label: str = ""
    # The unit that a bare number has, if the token is a length.
    unit: str = ""
    # An installed package declares it.
    shipped: bool = False
    kind: Kind | None = None
    role: Role | None = None
    scopes: tuple[str, ...] = ()
    stock: bool = False
    foreign: bool = False
    unreached: bool = False
    deprecated: str | None = None
    variable: str | None = None
    guessed: bool = False
    sass: str | None = None
    library: Library | None = None
    path: str | None = None
    step: bool = False
    sealed: bool = False
    theme_key: str | None = None


class Drafts:
    """All that the token readers have found so far."""

    def __init__(self) -> None:
        self.by_name: dict[str, Draft] = {}
        # Each source with its declarations: `name:value` in a stylesheet, and `:value` in a script.
        self.declarations: dict[str, set[str]] = {}
        self.imported_sheets: list[str] = []
        # Specifiers of stylesheets that could not be read, and may define variables.
        self.unread: list[str] = []
        self.tailwind = ThemeDraft()

    def get(self, name: str, source: Span | None, foreign: bool = False) -> Draft:
        if name not in self.by_name:
            self.by_name[name] = Draft(name, source=source, foreign=foreign)
        return self.by_name[name]

    def declare(self, path: str, *declarations: str) -> None:
        self.declarations.setdefault(path, set()).update(declarations)
