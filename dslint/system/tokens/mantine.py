"""The tokens in Mantine's themes, laid over the variables of its stylesheet."""

import re
from collections.abc import Iterator

from dslint.model.tokens import DEFAULT_THEME, Kind, Library, Role
from dslint.resolve.data import Data, Scalar, Table
from dslint.system.sources import Sources
from dslint.system.tokens.drafts import Drafts
from dslint.system.tokens.scripts import set_value, shipped

_MANTINE_SCALES = {
    "spacing": (Kind.SPACE, "spacing"),
    "radius": (Kind.RADIUS, "radius"),
    "fontSizes": (Kind.FONT_SIZE, "font-size"),
    "shadows": (Kind.SHADOW, "shadow"),
}
# Their names do not say what they paint.
_MANTINE_ROLES = {
    "--mantine-color-default": Role.BACKGROUND,
    "--mantine-color-default-hover": Role.BACKGROUND,
    "--mantine-color-default-color": Role.TEXT,
    "--mantine-color-body": Role.BACKGROUND,
    "--mantine-color-dimmed": Role.TEXT,
    "--mantine-color-bright": Role.TEXT,
}
_SIX = "@mantine/styles/esm/theme/default-theme.js"
_MANTINE_COLOR = re.compile(r"--mantine-color-(?:(.+)-(\d+)|(white|black|dimmed|bright))")


def add_mantine(sources: Sources, drafts: Drafts, themes: list[Table], sealed: bool) -> None:
    """Mantine's defaults are the variables of its stylesheet, and a theme sets the same variables."""
    has_defaults = "--mantine-spacing-md" in drafts.by_name
    six = Table() if has_defaults else shipped(sources, "@mantine/core", _SIX, "_DEFAULT_THEME")
    if six:
        for index, theme in enumerate([six, *themes]):
            _add_version_six(sources, drafts, theme, f"theme {index}" if index > 1 else DEFAULT_THEME, stock=not index)
        return
    for draft in drafts.by_name.values():
        draft.stock |= draft.shipped and draft.name.startswith("--mantine-")
    for index, theme in enumerate(themes):
        for name, value in _mantine_variables(theme):
            draft = drafts.get(f"--mantine-{name}", None)
            set_value(sources, drafts, draft, f"theme {index + 1}" if index else DEFAULT_THEME, value)
            # Choosing the primary ramp gives the team no semantic colour of its own.
            draft.variable, draft.stock, draft.unit = draft.name, name == "primary-color-filled", "px"
    for name, draft in drafts.by_name.items():
        if color := _MANTINE_COLOR.fullmatch(name):
            draft.kind, draft.path = Kind.COLOR, color[3] or f"{color[1]}.{color[2]}"
        draft.role = _MANTINE_ROLES.get(name, draft.role)
        for kind, stem in _MANTINE_SCALES.values():
            if name.startswith(f"--mantine-{stem}-") and not name.endswith("-default"):
                draft.kind, draft.path = kind, name.removeprefix(f"--mantine-{stem}-")
        if name.startswith("--mantine-"):
            draft.library, draft.sealed = Library.MANTINE, sealed and has_defaults


def _add_version_six(sources: Sources, drafts: Drafts, theme: Table, name_of_theme: str, stock: bool) -> None:
    """It has no stylesheet. A theme is an object, which code reads as `theme.spacing.md`."""
    found = [(key, Kind.COLOR, key, theme[key]) for key in ("white", "black") if key in theme]
    for name, shades in theme.table("colors").items():
        steps = enumerate(shades if isinstance(shades, list) else ())
        found += ((f"colors.{name}[{step}]", Kind.COLOR, f"{name}.{step}", shade) for step, shade in steps)
    for section, (kind, _) in _MANTINE_SCALES.items():
        found += ((f"{section}.{key}", kind, key, value) for key, value in theme.table(section).items())
    for accessor, kind, path, value in found:
        draft = drafts.get(f"theme.{accessor}", None)
        draft.library, draft.kind, draft.path, draft.unit, draft.stock = Library.MANTINE, kind, path, "px", stock
        set_value(sources, drafts, draft, name_of_theme, value)


def _mantine_variables(theme: Table) -> Iterator[tuple[str, Data]]:
    for name, shades in theme.table("colors").items():
        for step, shade in enumerate(shades if isinstance(shades, list) else [shades] * 10):
            yield f"color-{name}-{step}", shade
    for section, (_, stem) in _MANTINE_SCALES.items():
        yield from ((f"{stem}-{key}", value) for key, value in theme.table(section).items())
    for key, name in (("white", "color-white"), ("black", "color-black"), ("fontFamily", "font-family")):
        if key in theme:
            yield name, theme[key]
    primary = theme.text("primaryColor")
    for step in range(10) if primary else ():
        yield f"primary-color-{step}", Scalar((f"var(--mantine-color-{primary}-{step})",))
    light_shade = theme.text("primaryShade") or theme.text("primaryShade", "light") or "6"
    if primary:
        dark_shade = theme.text("primaryShade") or theme.text("primaryShade", "dark") or "8"
        yield (
            "primary-color-filled",
            Scalar(tuple(f"var(--mantine-color-{primary}-{s})" for s in (light_shade, dark_shade))),
        )
