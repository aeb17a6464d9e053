"""Tokens as their sources give them, before aliases are followed."""

from msgspec import Struct, field

from dslint.model.spans import Span
from dslint.model.tokens import Kind, Role
from dslint.system.tailwind import ThemeDraft


class Draft(Struct):
    name: str
    # CSS text for each theme, in which `var(NAME)` stands for another draft.
    themes: dict[str, str] = field(default_factory=dict)
    source: Span | None = None
    kind: Kind | None = None
    role: Role | None = None
    stock: bool = False
    foreign: bool = False
    deprecated: str | None = None
    variable: str | None = None
    sass: str | None = None
    path: str | None = None
    theme_key: str | None = None


class Drafts:
    """All that the token readers have found so far."""

    def __init__(self) -> None:
        self.by_name: dict[str, Draft] = {}
        self.declarations: dict[str, set[str]] = {}
        self.imported_sheets: list[str] = []
        # Specifiers of stylesheets that could not be read, and may define variables.
        self.unread: list[str] = []
        self.tailwind = ThemeDraft()

    def get(self, name: str, source: Span | None, foreign: bool = False) -> Draft:
        if name not in self.by_name:
            self.by_name[name] = Draft(name, source=source, foreign=foreign)
        return self.by_name[name]
