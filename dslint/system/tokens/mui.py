"""The tokens in MUI's themes, laid over its default one."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from dslint.data import read_table
from dslint.model.expressions import Function, Number
from dslint.model.tokens import DEFAULT_THEME, UNKNOWN_VALUE, Kind, Library
from dslint.model.values import number_text
from dslint.resolve.data import Data, DataReader, Opaque, Scalar, Table, from_json, merged_tables
from dslint.resolve.evaluate import Evaluator
from dslint.system.sources import Sources
from dslint.system.tokens.drafts import Draft, Drafts
from dslint.system.tokens.scripts import Keys, leaves, set_value

_MUI_TYPE = {"fontSize": Kind.FONT_SIZE, "fontFamily": Kind.FONT_FAMILY}
_UNKNOWN = Scalar((UNKNOWN_VALUE,))
_ONLY_IN_DARK = {("palette", "text", "icon")}
_MUI_SETTINGS = re.compile(r"mode|type|contrastThreshold|tonalOffset|\w+Opacity")


class _MuiToken(NamedTuple):
    keys: Keys
    kind: Kind
    # What `sx` calls it. A step has no path: it is written as a number.
    path: str | None
    value: Data


def add_mui(sources: Sources, drafts: Drafts, themes: list[Table], sealed: bool) -> None:
    defaults = from_json(read_table("mui", dict[str, Any]))
    assert isinstance(defaults, Table)
    variants = sorted(
        (each for theme in themes or [Table()] for each in _mui_modes(theme)), key=lambda v: v[0] == "dark"
    )
    configured = [theme for theme in themes if theme.text("cssVariables") == "true" or theme.table("cssVariables")]
    stated_keys: list[set[Keys]] = []
    for index, (mode, own) in enumerate(variants):
        name = f"{mode} {index + 1}" if index else DEFAULT_THEME
        stock = _sized(merged_tables(defaults.table("light"), defaults.table(mode)), own)
        stated = {token.keys: token for token in _mui_tokens(sources, own)}
        stated_keys.append(set(stated))
        # A colour that the theme sets replaces all of the default one's shades.
        replaced = {keys[:2] for keys in stated if keys[0] == "palette" and keys[-1] == "main"}
        replaced |= {keys[:1] for keys in stated if keys[0] == "spacing"}
        tokens = {t.keys: t for t in _mui_tokens(sources, stock) if replaced.isdisjoint((t.keys[:1], t.keys[:2]))}
        tokens |= {keys: t._replace(value=_UNKNOWN) for keys, t in tokens.items() if _may_replace(own, keys)}
        tokens = {keys: t for keys, t in tokens.items() if keys not in _ONLY_IN_DARK}
        if "@material-ui/core" in sources.dependencies and "@mui/material" not in sources.dependencies:
            # Version 4 has other colours, but for its greys.
            tokens |= {keys: t._replace(value=_UNKNOWN) for keys, t in tokens.items() if _differs_in_four(keys)}
        groups = {keys[:2] for keys in tokens if len(keys) > 2}
        stated = {keys: token for keys, token in stated.items() if keys not in groups}
        for keys, token in (tokens | stated).items():
            accessor = "".join(f"[{key}]" if key.isdecimal() else f".{key}" for key in keys)
            draft = drafts.by_name.setdefault(f"theme{accessor}", Draft(f"theme{accessor}", stock=True))
            set_value(sources, drafts, draft, name, token.value)
            draft.stock &= keys not in stated
            draft.library, draft.kind, draft.path, draft.step = Library.MUI, token.kind, token.path, not token.path
            draft.unit, draft.sealed = "ms" if token.kind is Kind.DURATION else "px", sealed
            if configured and keys[0] in ("palette", "shape", "shadows", "zIndex"):
                prefix = configured[0].at("cssVariables", "cssVarPrefix") or configured[0].get("cssVarPrefix")
                stem = prefix.values[0] if isinstance(prefix, Scalar) else "mui"
                draft.variable = "--" + "-".join(filter(None, (stem, *keys)))
    if len(themes) > 1 and set().union(*stated_keys) not in stated_keys:
        _mark_partial(drafts, len(variants))


def _mark_partial(drafts: Drafts, themes: int) -> None:
    """Where no theme only extends the others, what one lacks has no value in the part of the app that it covers."""
    for draft in drafts.by_name.values():
        if draft.library is Library.MUI and len(draft.themes) < themes:
            draft.themes["another theme"] = UNKNOWN_VALUE


def _sized(stock: Table, own: Table) -> Table:
    """MUI scales each of its font sizes by the theme's `fontSize`, and by its `htmlFontSize`."""
    base, root = (own.text("typography", key) for key in ("fontSize", "htmlFontSize"))
    if not (base or root):
        return stock
    try:
        factor = float(base or 14) / 14 * 16 / float(root or 16)
    except ValueError, ZeroDivisionError:
        factor = 0
    sizes = Table()
    for variant in stock.table("typography"):
        if (size := stock.text("typography", variant, "fontSize")).endswith("rem"):
            scaled = Scalar((f"{number_text(float(size[:-3]) * factor)}rem",)) if factor else _UNKNOWN
            sizes[variant] = Table(fontSize=scaled)
    return merged_tables(stock, Table(typography=sizes))


def _differs_in_four(keys: Keys) -> bool:
    return keys[0] == "palette" and keys[1] not in ("grey", "common", "action", "divider") and keys[-1] != "paper"


def _may_replace(theme: Table, keys: Keys) -> bool:
    """True if a part of the theme that cannot be evaluated may set this, so that the default's value says nothing."""
    part: Data = theme
    for depth, key in enumerate(keys):
        if not isinstance(part, Table):
            return isinstance(part, Opaque)
        if key not in part:
            return part.unread is not None and (depth > 0 or key == "palette")
        part = part[key]
    return False


def _mui_modes(theme: Table) -> Iterator[tuple[str, Table]]:
    """The theme once for each mode that it may be in."""
    stated = theme.at("palette", "mode") or theme.at("palette", "type")
    modes = stated.values if isinstance(stated, Scalar) else ("light", "dark") if stated else ("light",)
    schemes = {name: each for name, each in theme.table("colorSchemes").items() if each != Scalar(("false",))}
    for mode in dict.fromkeys((*modes, *schemes)):
        base = theme if mode in modes else Table({key: each for key, each in theme.items() if key != "palette"})
        yield "dark" if mode == "dark" else "light", merged_tables(base, theme.table("colorSchemes", mode))


def _mui_tokens(sources: Sources, theme: Table) -> Iterator[_MuiToken]:
    for group, colors in theme.table("palette").items():
        if isinstance(colors, Table) and group in ("primary", "secondary", "error", "warning", "info", "success"):
            # MUI takes the shades that are left out from a ramp, or works them out.
            steps = ("A400", "A200", "A700") if group == "secondary" else ("500", "300", "700")
            shades = zip(("main", "light", "dark", "contrastText"), (*steps, ""), strict=True)
            colors = Table({name: colors.get(step) or _UNKNOWN for name, step in shades} | colors)
        for keys, value in leaves(colors, (group,)):
            if not _MUI_SETTINGS.fullmatch(keys[-1]) and not _is_function(value):
                yield _MuiToken(("palette", *keys), Kind.COLOR, ".".join(keys), value)
    for keys, value in leaves(theme.table("typography")):
        kind = Kind.FONT_WEIGHT if keys[0].startswith("fontWeight") else _MUI_TYPE.get(keys[-1])
        if kind and keys[0] != "inherit" and len(keys) == (2 if kind is Kind.FONT_SIZE else 1):
            yield _MuiToken(("typography", *keys), kind, ".".join(keys), value)
    for key, value in theme.table("zIndex").items():
        yield _MuiToken(("zIndex", key), Kind.Z_INDEX, key, value)
    for section, kind in (("shadows", Kind.SHADOW), ("spacing", Kind.SPACE)):
        scale = theme.get(section)
        # What cannot be read may be a spread, after which no position is known.
        known = takewhile(lambda each: not isinstance(each, Opaque), scale if isinstance(scale, list) else ())
        for index, value in enumerate(known):
            yield _MuiToken((section, str(index)), kind, str(index), value)
    spacing = theme.get("spacing")
    if isinstance(spacing, Opaque) and _is_function(spacing):
        evaluator = Evaluator(sources.modules)
        spacing = DataReader(evaluator).read(evaluator.apply(spacing.term, [spacing.term.at(Number(1.0, 0, 0))]))
    if spacing is not None and not isinstance(spacing, list):
        yield _MuiToken(("spacing",), Kind.SPACE, None, spacing)
    if radius := theme.at("shape", "borderRadius"):
        yield _MuiToken(("shape", "borderRadius"), Kind.RADIUS, None, radius)


def _is_function(data: Data) -> bool:
    return isinstance(data, Opaque) and isinstance(data.term.node, Function)
