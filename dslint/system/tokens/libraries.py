"""The tokens in a theme of MUI, Mantine, Chakra or Panda, laid over that library's defaults."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from dslint.data import read_table
from dslint.model.expressions import Function, Number
from dslint.model.tokens import DEFAULT_THEME, Kind, Library
from dslint.resolve.data import Data, DataReader, Opaque, Scalar, Table, from_json, merged
from dslint.resolve.evaluate import Evaluator
from dslint.system.sources import Sources
from dslint.system.tokens.drafts import UNKNOWN_VALUE, Draft, Drafts
from dslint.system.tokens.naming import dashed
from dslint.system.tokens.scripts import Keys, leaves, set_value

_MUI_TYPE = {"fontSize": Kind.FONT_SIZE, "fontFamily": Kind.FONT_FAMILY}
_MUI_SETTINGS = re.compile(r"mode|type|contrastThreshold|tonalOffset|\w+Opacity")
_MANTINE_SCALES = {
    "spacing": (Kind.SPACE, "spacing"),
    "radius": (Kind.RADIUS, "radius"),
    "fontSizes": (Kind.FONT_SIZE, "font-size"),
    "shadows": (Kind.SHADOW, "shadow"),
}
_MANTINE_COLOR = re.compile(r"--mantine-color-(?:(.+)-(\d+)|(white|black|dimmed|bright))")
_CATEGORIES = {
    "colors": Kind.COLOR,
    "spacing": Kind.SPACE,
    "space": Kind.SPACE,
    "radii": Kind.RADIUS,
    "fontSizes": Kind.FONT_SIZE,
    "fontWeights": Kind.FONT_WEIGHT,
    "fonts": Kind.FONT_FAMILY,
    "borderWidths": Kind.BORDER_WIDTH,
    "sizes": Kind.SIZE,
    "shadows": Kind.SHADOW,
    "zIndex": Kind.Z_INDEX,
    "zIndices": Kind.Z_INDEX,
    "durations": Kind.DURATION,
}
_REFERENCE = re.compile(r"\{([\w.-]+)(?:/(\d+))?\}")
# Any dot but the one in a half step, such as `spacing.2.5`.
_PATH_DOT = re.compile(r"(?<!\d)\.|\.(?!5$)")
_DEFAULT_CONDITIONS = ("base", "default", "_light")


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
    for index, (mode, own) in enumerate(variants):
        name = f"{mode} {index + 1}" if index else DEFAULT_THEME
        stock = merged(defaults["light"], defaults[mode])
        assert isinstance(stock, Table)
        stated = {token.keys: token for token in _mui_tokens(sources, own)}
        # A colour that the theme sets replaces all of the default one's shades.
        replaced = {keys[:2] for keys in stated if keys[0] == "palette" and keys[-1] == "main"}
        replaced |= {keys[:1] for keys in stated if keys[0] == "spacing"}
        tokens = {t.keys: t for t in _mui_tokens(sources, stock) if replaced.isdisjoint((t.keys[:1], t.keys[:2]))}
        for keys, token in (tokens | stated).items():
            accessor = "".join(f"[{key}]" if key.isdecimal() else f".{key}" for key in keys)
            draft = drafts.by_name.setdefault(f"theme{accessor}", Draft(f"theme{accessor}", stock=True))
            set_value(sources, drafts, draft, name, token.value)
            draft.stock &= keys not in stated
            draft.library, draft.kind, draft.path, draft.step = Library.MUI, token.kind, token.path, not token.path
            draft.unit, draft.sealed = "ms" if token.kind is Kind.DURATION else "px", sealed
            if configured and keys[0] in ("palette", "shape", "shadows", "zIndex"):
                prefix = configured[0].at("cssVariables", "cssVarPrefix") or Scalar(("mui",))
                stem = prefix.values[0] if isinstance(prefix, Scalar) else "mui"
                draft.variable = "--" + "-".join(filter(None, (stem, *keys)))


def _mui_modes(theme: Table) -> Iterator[tuple[str, Table]]:
    """The theme once for each mode that it may be in."""
    stated = theme.at("palette", "mode") or theme.at("palette", "type")
    modes = stated.values if isinstance(stated, Scalar) else ("light", "dark") if stated else ("light",)
    schemes = {name: each for name, each in theme.table("colorSchemes").items() if each != Scalar(("false",))}
    for mode in dict.fromkeys((*modes, *schemes)):
        scheme = schemes.get(mode)
        base = theme if mode in modes else Table({key: each for key, each in theme.items() if key != "palette"})
        whole = merged(base, scheme if isinstance(scheme, Table) else None)
        assert isinstance(whole, Table)
        yield "dark" if mode == "dark" else "light", whole


def _mui_tokens(sources: Sources, theme: Table) -> Iterator[_MuiToken]:
    for group, colors in theme.table("palette").items():
        if isinstance(colors, Table) and group in ("primary", "secondary", "error", "warning", "info", "success"):
            # MUI takes the shades that are left out from a ramp, or works them out.
            steps = ("A400", "A200", "A700") if group == "secondary" else ("500", "300", "700")
            shades = zip(("main", "light", "dark", "contrastText"), (*steps, ""), strict=True)
            colors = Table({name: colors.get(step) or Scalar((UNKNOWN_VALUE,)) for name, step in shades} | colors)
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
        for index, value in enumerate(scale if isinstance(scale, list) else ()):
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


def add_mantine(sources: Sources, drafts: Drafts, themes: list[Table], sealed: bool) -> None:
    """Mantine's defaults are the variables of its stylesheet, and a theme sets the same variables."""
    has_defaults = "--mantine-spacing-md" in drafts.by_name
    for draft in drafts.by_name.values():
        draft.stock |= draft.shipped and draft.name.startswith("--mantine-")
    for index, theme in enumerate(themes):
        for name, value in _mantine_variables(theme):
            draft = drafts.get(f"--mantine-{name}", None)
            set_value(sources, drafts, draft, f"theme {index + 1}" if index else DEFAULT_THEME, value)
            draft.variable, draft.stock, draft.unit = draft.name, False, "px"
    for name, draft in drafts.by_name.items():
        if color := _MANTINE_COLOR.fullmatch(name):
            draft.kind, draft.path = Kind.COLOR, color[3] or f"{color[1]}.{color[2]}"
        for kind, stem in _MANTINE_SCALES.values():
            if name.startswith(f"--mantine-{stem}-") and not name.endswith("-default"):
                draft.kind, draft.path = kind, name.removeprefix(f"--mantine-{stem}-")
        if name.startswith("--mantine-"):
            draft.library, draft.sealed = Library.MANTINE, sealed and has_defaults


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


def add_chakra(sources: Sources, drafts: Drafts, themes: list[Table], sealed: bool) -> None:
    """Version 3 keeps its default theme in the React package, and version 2 in @chakra-ui/theme."""
    defaults = _shipped(sources, "@chakra-ui/react", "./dist/esm/theme/index.js", "defaultThemeConfig") or _shipped(
        sources, "@chakra-ui/react", "@chakra-ui/theme", "theme"
    )
    stated = (theme.text("cssVarsPrefix") or theme.text("config", "cssVarPrefix") for theme in themes)
    prefix = next(filter(None, stated), "chakra")
    _add_categories(sources, drafts, Library.CHAKRA, prefix, [defaults, *themes], sealed and bool(defaults))


def add_panda(sources: Sources, drafts: Drafts, themes: list[Table], sealed: bool) -> None:
    """Panda's default preset applies unless the config lists presets without it."""
    layers = [Table()]
    for theme in themes or [Table()]:
        presets = theme.get("presets", [Scalar(("@pandacss/preset-panda",))])
        for preset in presets if isinstance(presets, list) else [presets]:
            if isinstance(preset, Scalar) and re.match(r"@pandacss/(preset-panda|dev/presets)", preset.values[0]):
                layers[0] = _shipped(sources, "@pandacss/dev", "@pandacss/preset-panda", "default")
                sealed &= bool(layers[0])
            elif isinstance(preset, Table):
                layers.append(preset)
            else:
                sealed = False
        # Only `extend` keeps what a preset has.
        if "tokens" in theme.table("theme"):
            layers[0] = Table()
        layers.append(theme)
    own = merged_all(layers[1:])
    prefix = (
        None if own.text("hash") == "true" or own.table("hash") else own.text("prefix") or own.text("prefix", "cssVar")
    )
    _add_categories(sources, drafts, Library.PANDA, prefix, [layers[0], own], sealed)


def merged_all(tables: list[Table]) -> Table:
    whole: Data = Table()
    for table in tables:
        whole = merged(whole, table)
    assert isinstance(whole, Table)
    return whole


def _shipped(sources: Sources, package: str, specifier: str, name: str) -> Table:
    """What an installed package, or one that it depends on, exports."""
    folder = sources.resolver.packages.find(sources.root, package)
    path = folder and sources.resolver.resolve(folder, specifier)
    evaluator = Evaluator(sources.modules, lambda each: each.startswith(("/", "./")))
    data = DataReader(evaluator).read(evaluator.exported(path, name)) if path else None
    return data if isinstance(data, Table) else Table()


def _add_categories(
    sources: Sources, drafts: Drafts, library: Library, prefix: str | None, configs: list[Table], sealed: bool
) -> None:
    """Reads `tokens` and `semanticTokens`. The first config is the library's. Hashed names have no `prefix`."""

    def name_of(keys: Keys) -> str:
        if prefix is None:
            return ".".join(keys)
        return "--" + "-".join(filter(None, (prefix, dashed(keys[0]), *map(_variable_part, keys[1:]))))

    def reference(match: re.Match[str]) -> str:
        target = f"var({name_of(tuple(_PATH_DOT.split(match[1])))})"
        return f"rgba({target}, {float(match[2]) / 100})" if match[2] else target

    for index, config in enumerate(configs):
        for keys, conditions, is_semantic in _category_tokens(config):
            draft = drafts.get(name_of(keys), None)
            draft.themes = {} if draft.stock else draft.themes
            is_second = bool(draft.themes)
            for condition, value in sorted(conditions, key=lambda pair: pair[0] not in _DEFAULT_CONDITIONS):
                if isinstance(value, Scalar):
                    value = value._replace(values=tuple(_linked(text, keys[0], is_semantic) for text in value.values))
                    value = value._replace(values=tuple(_REFERENCE.sub(reference, text) for text in value.values))
                theme = f"{condition} {index}" if is_second else condition if draft.themes else DEFAULT_THEME
                set_value(sources, drafts, draft, theme, value)
            draft.library, draft.stock, draft.sealed = library, index == 0, sealed
            draft.kind, draft.path, draft.label = _CATEGORIES[keys[0]], ".".join(keys[1:]), ".".join(keys)
            draft.variable, draft.unit = None if prefix is None else draft.name, "px"
            draft.deprecated = _note(config, keys)


def _variable_part(key: str) -> str:
    return dashed(key) if key[:1].isalpha() else key.replace(".", "_")


def _linked(text: str, category: str, is_semantic: bool) -> str:
    """Chakra 2 writes an alias with no braces and no category, and Chakra 3 may leave the category out."""
    if is_semantic and re.fullmatch(r"[a-zA-Z]\w*(\.\w+)+", text):
        text = f"{{{text}}}"
    return re.sub(rf"\{{(?!(?:{'|'.join(_CATEGORIES)})\.)", f"{{{category}.", text)


def _note(config: Table, keys: Keys) -> str | None:
    for theme in (config.table("theme"), config.table("theme", "extend")):
        for section in ("tokens", "semanticTokens"):
            if (note := theme.text(section, *keys, "deprecated")) not in ("", "false"):
                return "" if note == "true" else note
    return None


def _category_tokens(config: Table) -> Iterator[tuple[Keys, list[tuple[str, Data]], bool]]:
    """Each token's keys, its value under each condition, and whether it is semantic."""
    themes = (config.table("theme"), config.table("theme", "extend"), config)
    sections = [
        (config, False),
        *((t.table(key), key != "tokens") for t in themes for key in ("tokens", "semanticTokens")),
    ]
    for section, is_semantic in sections:
        for category in _CATEGORIES:
            for keys, conditions in _tokens_under(section.get(category), (category,)):
                if len(keys) > 1:
                    yield keys, conditions, is_semantic


def _tokens_under(data: Data, keys: Keys) -> Iterator[tuple[Keys, list[tuple[str, Data]]]]:
    value = data.get("value", data) if isinstance(data, Table) else data
    is_conditional = isinstance(value, Table) and any(key.startswith("_") for key in value)
    if value is not data or is_conditional or not isinstance(data, Table):
        if conditions := [(" ".join(at) or "base", each) for at, each in leaves(value)]:
            yield keys, conditions
        return
    for key, inner in data.items():
        yield from _tokens_under(inner, keys if key == "DEFAULT" else (*keys, key))
