"""A team's design system, as it was read from the project."""

from msgspec import Struct, field

from dslint.model.components import PropApi
from dslint.model.spans import Span
from dslint.model.tokens import Token
from dslint.model.written import Example, WrittenRule


class Tailwind(Struct, frozen=True):
    version: int
    prefix: str = ""
    # From each key of the theme, such as `--color-primary`, to its token's name.
    theme: dict[str, str] = field(default_factory=dict)
    # Classes and class prefixes (`tab-*`) that the project or its plugins add.
    utilities: frozenset[str] = frozenset()
    # False if a part of the theme could not be read. Then no class is called unknown.
    closed: bool = True


class ComponentDoc(Struct, frozen=True):
    """A page such as docs/components/button.md."""

    name: str
    source: Span
    code: str | None = None
    # The file and top-level name of each definition that the page is about.
    definitions: tuple[tuple[str, str], ...] = ()
    # None if it is current. Else a note, which may be empty.
    deprecated: str | None = None
    successor: str | None = None
    props: dict[str, PropApi] = field(default_factory=dict)
    # Set for an entry of Storybook's manifest: besides the system's own, it is only about this package's component.
    package: str | None = None


class DesignSystem(Struct, frozen=True):
    tokens: dict[str, Token] = field(default_factory=dict)
    # The pixels in 1rem.
    rem: float = 16
    # The files that tokens came from, each with its token declarations as `name:value`.
    token_sources: dict[str, frozenset[str]] = field(default_factory=dict)
    # A variable with one of these prefixes is invented unless something defines it.
    namespaces: frozenset[str] = frozenset()
    # Prefixes of variables that may be defined where dslint cannot see.
    open_namespaces: frozenset[str] = frozenset()
    # Installed stylesheets that the project imports, which define variables and classes too.
    imported_sheets: tuple[str, ...] = ()
    # The folders, each with a slash at its end, of what is built apart from the app and has none of its styles.
    apart: tuple[str, ...] = ()
    tailwind: Tailwind | None = None
    packages: tuple[str, ...] = ()
    # The folders and files that hold the components' own source.
    component_sources: tuple[str, ...] = ()
    docs: tuple[ComponentDoc, ...] = ()
    written: tuple[WrittenRule, ...] = ()
    examples: tuple[Example, ...] = ()
    # Docs, and files that name the system's sources, such as components.json.
    manifests: tuple[str, ...] = ()
    # What could not be read, in sentences for the summary.
    gaps: tuple[str, ...] = ()

    @property
    def found(self) -> bool:
        has_checks = any(rule.check or rule.guide for rule in self.written)
        return bool(self.tokens or self.tailwind or self.packages or self.component_sources or self.docs or has_checks)
