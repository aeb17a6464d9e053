"""The tokens of Chakra and of Panda, which share one shape, laid over each one's default theme."""

import re
from collections.abc import Callable, Iterator
from functools import reduce

from dslint.model.tokens import DEFAULT_THEME, Kind, Library, Role
from dslint.model.words import kebab
from dslint.resolve.data import Data, Scalar, Table, merged_tables, unread_in
from dslint.system.sources import Sources
from dslint.system.tokens.drafts import Drafts
from dslint.system.tokens.naming import HUES
from dslint.system.tokens.scripts import Keys, leaves, set_value, shipped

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
# Chakra 3 gives each palette these backgrounds.
_FILLS = ("subtle", "muted", "emphasized")
# The main script of version 1 chooses among its builds as it runs.
_OLDER_THEMES = (
    ("@chakra-ui/theme", "theme"),
    ("@chakra-ui/theme/foundations/dist/chakra-ui-theme-foundations.esm.js", "default"),
)
_DEFAULT_CONDITIONS = ("base", "default", "_light")


def add_chakra(sources: Sources, drafts: Drafts, themes: list[Table], sealed: bool) -> None:
    """Version 3 keeps its default theme in the React package, and older ones in @chakra-ui/theme."""
    defaults = shipped(sources, "@chakra-ui/react", "./dist/esm/theme/index.js", "defaultThemeConfig")
    is_three = bool(defaults) or any("theme" in theme for theme in themes)
    older = (shipped(sources, "@chakra-ui/react", *each) for each in _OLDER_THEMES)
    defaults = defaults if is_three else next(filter(None, older), defaults)
    stated = (theme.text("cssVarsPrefix") or theme.text("config", "cssVarPrefix") for theme in themes)
    prefix = next(filter(None, stated), "chakra")

    def name_of(keys: Keys) -> str:
        name = "-".join((prefix, *keys))
        return f"--{kebab(name) if is_three else name.replace('.', '-')}"

    stock = defaults.table("theme", "tokens", "colors") if is_three else defaults.table("colors")
    sealed &= bool(stock) and not any(unread_in(stock))
    _add_categories(sources, drafts, Library.CHAKRA, name_of, [defaults, *themes], sealed)


def add_panda(sources: Sources, drafts: Drafts, themes: list[Table], sealed: bool) -> None:
    """Panda's default preset applies unless the config lists presets without it."""
    layers = [Table()]
    for theme in themes or [Table()]:
        presets = theme.get("presets", [Scalar(("@pandacss/preset-panda",))])
        for preset in presets if isinstance(presets, list) else [presets]:
            if isinstance(preset, Scalar) and re.match(r"@pandacss/(preset-panda|dev/presets)", preset.values[0]):
                layers[0] = shipped(sources, "@pandacss/dev", "@pandacss/preset-panda", "default")
                sealed &= bool(layers[0])
            elif isinstance(preset, Table):
                layers.append(preset)
            else:
                sealed = False
        # Only `extend` keeps what a preset has.
        if "tokens" in theme.table("theme"):
            layers[0] = Table()
        layers.append(theme)
    own = reduce(merged_tables, layers[1:])
    prefix = own.text("prefix") or own.text("prefix", "cssVar")
    is_hashed = "true" in (own.text("hash"), own.text("hash", "cssVar"))

    def name_of(keys: Keys) -> str:
        return ".".join(keys) if is_hashed else "--" + kebab("-".join(filter(None, (prefix, *keys))))

    _add_categories(sources, drafts, Library.PANDA, name_of, [layers[0], own], sealed)


def _add_categories(
    sources: Sources,
    drafts: Drafts,
    library: Library,
    name_of: Callable[[Keys], str],
    configs: list[Table],
    sealed: bool,
) -> None:
    """Reads `tokens` and `semanticTokens`. The first config is the library's own."""

    def reference(match: re.Match[str]) -> str:
        target = f"var({name_of(tuple(_PATH_DOT.split(match[1])))})"
        return f"rgba({target}, {float(match[2]) / 100})" if match[2] else target

    for index, config in enumerate(configs):
        for keys, conditions, is_semantic in _category_tokens(config):
            # A ramp under the name of a single colour, such as `black`, takes its place.
            if (
                index
                and (replaced := drafts.by_name.get(name_of(keys[:-1])))
                and replaced.stock
                and "theme" not in config
            ):
                del drafts.by_name[replaced.name]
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
            draft.variable, draft.unit = draft.name if draft.name.startswith("--") else None, "px"
            if library is Library.CHAKRA and is_semantic and len(keys) == 3 and keys[1] in HUES:
                draft.role = Role.BACKGROUND if keys[2] in _FILLS else None
            draft.deprecated = _note(config, keys)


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
