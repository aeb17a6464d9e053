"""Tailwind's own facts, and a project's theme as its sources add to it."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct, field

from dslint.data import read_table
from dslint.model.tokens import Kind, Role

# The namespaces of the theme that hold design tokens.
_NAMESPACES = {
    "--color": (Kind.COLOR, None),
    "--background-color": (Kind.COLOR, Role.BACKGROUND),
    "--text-color": (Kind.COLOR, Role.TEXT),
    "--border-color": (Kind.COLOR, Role.BORDER),
    "--spacing": (Kind.SPACE, None),
    "--padding": (Kind.SPACE, None),
    "--margin": (Kind.SPACE, None),
    "--gap": (Kind.SPACE, None),
    "--radius": (Kind.RADIUS, None),
    "--text": (Kind.FONT_SIZE, None),
    "--border-width": (Kind.BORDER_WIDTH, None),
    "--container": (Kind.SIZE, None),
    "--shadow": (Kind.SHADOW, None),
    "--z-index": (Kind.Z_INDEX, None),
    "--font": (Kind.FONT_FAMILY, None),
    "--font-weight": (Kind.FONT_WEIGHT, None),
    "--transition-duration": (Kind.DURATION, None),
}


class Root(Struct, frozen=True):
    """What a utility such as `bg` or `p` takes, and the property that each form sets."""

    namespaces: tuple[tuple[str, str], ...]
    # By the type of the value in brackets: color, length, number or other.
    arbitrary: dict[str, str]
    # The property that takes any whole number, and the one that takes multiples of `--spacing`.
    bare: str | None = None
    steps: str | None = None


class Table(Struct, frozen=True):
    theme: dict[str, str]
    roots: dict[str, Root]
    # The classes that need no theme, with their declarations.
    fixed: dict[str, str]
    # From version 3's theme sections to namespaces.
    sections: dict[str, str] = field(default_factory=dict)


@cache
def table(version: int) -> Table:
    return read_table(f"tailwind{version}", Table)


@cache
def _namespaces(version: int) -> frozenset[str]:
    return frozenset(name for root in table(version).roots.values() for name, _ in root.namespaces)


def namespace_of(key: str, version: int) -> str:
    """The longest namespace that a key is in: `--font-weight-bold` is no font."""
    while key and key not in _namespaces(version):
        key = key.rpartition("-")[0]
    return key


def kind_of_key(key: str, version: int) -> tuple[Kind | None, Role | None]:
    """What a key's namespace says about its token. With no kind, the value decides."""
    namespace = namespace_of(key, version)
    if "--" in key[2:] or (namespace and key == namespace and key != "--spacing" and version == 4):
        return Kind.OTHER, None
    return _NAMESPACES.get(namespace, (Kind.OTHER if namespace else None, None))


def theme_call(keys: tuple[str, ...]) -> str:
    """How a stylesheet asks for a value of the config: `theme('colors.red.500')`, `theme('spacing[2.5]')`."""
    return f"theme('{keys[0]}{''.join(f'[{key}]' if '.' in key else f'.{key}' for key in keys[1:])}')"


@cache
def _section_names() -> dict[str, str]:
    return {namespace: section for section, namespace in table(3).sections.items()}


def _stock_keys(key: str) -> tuple[str, ...]:
    namespace = key
    while namespace and namespace not in _section_names():
        namespace = namespace.rpartition("-")[0]
    rest = key[len(namespace) + 1 :] or "DEFAULT"
    return _section_names().get(namespace, key), *(rest.split("-") if namespace == "--color" else [rest])


def stock_call(key: str) -> str:
    return theme_call(_stock_keys(key))


def stock_sections() -> Iterator[tuple[tuple[str, ...], str]]:
    """Version 3's stock theme, with the keys that a config has for each value."""
    return ((_stock_keys(key), value) for key, value in table(3).theme.items() if "--" not in key[2:])


class ThemeDraft:
    def __init__(self) -> None:
        self.version: int | None = None
        self.prefix = ""
        self.entries = 0
        self.closed = True
        self.utilities: set[str] = set()
        # Keys and key prefixes (`--color-*`) that are taken out of the stock theme.
        self.resets: set[str] = set()

    def stock(self) -> dict[str, str]:
        if self.version is None:
            return {}
        version = self.version
        # With several entry points, a reset in one leaves the stock theme in another.
        resets = self.resets if self.entries <= 1 else set()

        def is_reset(key: str, reset: str) -> bool:
            if not reset.endswith("*"):
                return key == reset
            stem = reset.removesuffix("*").removesuffix("-")
            in_stem = key == stem or key.startswith(reset[:-1])
            return in_stem and (stem == "-" or len(namespace_of(key, version)) <= len(stem))

        return {key: value for key, value in table(version).theme.items() if not any(is_reset(key, r) for r in resets)}
