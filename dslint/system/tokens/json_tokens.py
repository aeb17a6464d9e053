"""Tokens from JSON: their CSS names, their kinds and their scopes."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from dslint.model.tokens import DEFAULT_THEME, LENGTHS, Kind, Role
from dslint.store.documents import as_strings, as_table
from dslint.system.sources import Sources
from dslint.system.tokens.drafts import Draft, Drafts
from dslint.system.tokens.json_themes import Themes
from dslint.system.tokens.json_tree import ROOT, Node
from dslint.system.tokens.json_values import ValueWriter
from dslint.system.tokens.naming import dashed, loosely

_TYPES = {
    Kind.COLOR: "color",
    Kind.SPACE: "spacing space",
    Kind.RADIUS: "borderRadius border-radius",
    Kind.FONT_SIZE: "fontSize fontSizes",
    Kind.BORDER_WIDTH: "borderWidth",
    Kind.SHADOW: "shadow boxShadow",
    Kind.FONT_FAMILY: "fontFamily fontFamilies",
    Kind.FONT_WEIGHT: "fontWeight fontWeights",
    Kind.DURATION: "duration time",
    Kind.OTHER: "typography border transition gradient cubicBezier strokeStyle lineHeight lineHeights letterSpacing"
    " paragraphSpacing opacity asset boolean composition",
}
_KINDS = {name: kind for kind, names in _TYPES.items() for name in names.split()}
# Figma's scopes, then Primer's, then Carbon's. An icon is a shape that is coloured through `color`.
_SCOPE_NAMES: dict[Role | Kind, str] = {
    Role.TEXT: "TEXT_FILL SHAPE_FILL ALL_FILLS fgColor text",
    Role.BACKGROUND: "FRAME_FILL SHAPE_FILL ALL_FILLS bgColor background",
    Role.BORDER: "STROKE STROKE_COLOR borderColor border stroke",
    Role.SHADOW: "EFFECT_COLOR effectColor",
    Kind.SPACE: "GAP gap",
    Kind.RADIUS: "CORNER_RADIUS radius",
    Kind.BORDER_WIDTH: "STROKE_FLOAT borderWidth",
    Kind.FONT_SIZE: "FONT_SIZE fontSize",
    Kind.FONT_WEIGHT: "FONT_WEIGHT FONT_STYLE fontWeight",
    Kind.FONT_FAMILY: "FONT_FAMILY fontFamily",
    Kind.SIZE: "WIDTH_HEIGHT size",
    Kind.OTHER: "OPACITY LINE_HEIGHT LETTER_SPACING PARAGRAPH_SPACING PARAGRAPH_INDENT EFFECT_FLOAT lineHeight",
}
_SCOPES = [(scope, frozenset(names.split())) for scope, names in _SCOPE_NAMES.items()]
_VARIABLE = re.compile(r"(?<![\w-])--[\w-]+")


class JsonTokens:
    def __init__(self, sources: Sources, paths: list[str], prefix: str = "") -> None:
        """`prefix` is what the team's build puts before each CSS name, if that is known."""
        self._sources = sources
        self._themes = Themes(sources, paths)
        self._nodes = {path: node for layer in reversed(self._themes.layers.values()) for path, node in layer.items()}
        self._nodes = self._themes.layers[DEFAULT_THEME] | self._nodes
        self._stated = {path: name for path, node in self._nodes.items() if (name := _stated_name(node))}
        self._names = {path: self._stated.get(path) or _guessed_name(prefix, path) for path in self._nodes}

    def built_as(self, variables: Iterable[str]) -> dict[str, str]:
        """From each token's path to the one of these variables that was built from it, under a shared prefix."""
        variables = list(variables)
        if not variables:
            return {}
        paths = {loosely(name): path for path, name in self._names.items()}
        found: dict[str, dict[str, str]] = {}
        for variable in variables:
            words = variable[2:].split("-")
            for cut in range(min(3, len(words))):
                if path := paths.get(loosely("-".join(words[cut:]))):
                    found.setdefault("-".join(words[:cut]), {}).setdefault(path, variable)
        prefix, most = max(Counter({key: len(each) for key, each in found.items()}).most_common(1), default=("", 0))
        exact = set(variables)
        same = {path: name for path, name in self._names.items() if name in exact}
        return (found[prefix] if most * 2 >= len(paths) > 0 else found.get("", {})) | same

    def is_built_into(self, variables: Iterable[str]) -> bool:
        return len(self.built_as(variables)) * 2 > len(self._names)

    def add_to(self, drafts: Drafts) -> None:
        declared = [name for name, draft in drafts.by_name.items() if draft.variable == name]
        built = {p: name for p, name in self.built_as(declared).items() if self._stated.get(p, name) == name}
        self._names |= built
        for path in self._themes.documents:
            drafts.declare(path)
        layers, values = self._themes.layers, dict[str, dict[str, str]]()
        for theme, layer in layers.items():
            writer = ValueWriter(self._sources.files, [layer, self._nodes], self._names.__getitem__, self._themes.find)
            for path, node in layer.items():
                values.setdefault(path, {})[theme] = writer.text(node, node.value, node.body.get("alpha"))
                if theme == DEFAULT_THEME and "$extensions" in node.body:
                    values[path] |= _overrides(node, self._sources, self._nodes, self._names)
                if isinstance(node.value, dict) and "fontSize" in node.value:
                    self._add_parts(drafts, node, theme, writer)
            writer.refuse_cycles()
        for path, node in self._nodes.items():
            draft = drafts.get(self._names[path], node.source)
            # The built CSS is what the browser sees, so its values stand.
            if path not in built:
                draft.themes, draft.guessed = draft.themes or values[path], path not in self._stated
            draft.variable, draft.label, draft.foreign = draft.name, path.removesuffix(f".{ROOT}"), False
            _describe(draft, node)

    def _add_parts(self, drafts: Drafts, node: Node, theme: str, writer: ValueWriter) -> None:
        """A text style is built into a variable for each of its parts, and may be the only place for font sizes."""
        for key, value in node.value.items():
            part = Node(node.path, {}, value, key, node.deprecated, node.source, node.studio)
            name, text = f"{self._names[node.path]}-{dashed(key)}", writer.text(part, value)
            if name not in drafts.by_name or drafts.by_name[name].guessed:
                draft = drafts.get(name, node.source, foreign=text.startswith("var("))
                draft.variable, draft.guessed, draft.themes[theme] = name, True, text
                draft.kind, draft.unit, draft.deprecated = _KINDS.get(key, Kind.OTHER), "px", node.deprecated


def _extensions(node: Node) -> dict[str, Any]:
    return as_table(node.body.get("$extensions"))


def _overrides(node: Node, sources: Sources, nodes: dict[str, Node], names: dict[str, str]) -> dict[str, str]:
    """Values for other themes that a token carries itself, as Primer's and Terrazzo's do."""
    extensions = _extensions(node)
    writer = ValueWriter(sources.files, [nodes], names.__getitem__)
    found = {}
    for theme, override in as_table(extensions.get("org.primer.overrides") or extensions.get("mode")).items():
        body = override if isinstance(override, dict) and {"$value", "alpha"} & set(override) else {"$value": override}
        theme = DEFAULT_THEME if theme == "light" else theme
        found[theme] = writer.text(node, body.get("$value", node.value), body.get("alpha", node.body.get("alpha")))
    return found


def _stated_name(node: Node) -> str | None:
    key = node.path.rpartition(".")[2]
    if key.startswith("--") or "$extensions" not in node.body:
        return key if key.startswith("--") else None
    extensions = _extensions(node)
    primer = as_table(as_table(extensions.get("org.primer.figma")).get("codeSyntax")).get("web")
    match = _VARIABLE.search(str(as_table(extensions.get("com.figma.codeSyntax")).get("WEB") or primer))
    return match[0] if match else None


def _guessed_name(prefix: str, path: str) -> str:
    """The name that Style Dictionary and Terrazzo give by default."""
    return "--" + dashed(f"{prefix}.{path.removesuffix(f'.{ROOT}')}")


def _scopes(node: Node) -> tuple[Role | Kind, ...]:
    extensions = _extensions(node)
    stated = as_strings(
        extensions.get("com.figma.scopes")
        or as_table(extensions.get("org.primer.figma")).get("scopes")
        or as_table(extensions.get("com.ibm.carbon")).get("properties")
    )
    if not stated or "ALL_SCOPES" in stated or "all" in stated:
        return ()
    stated += ["text"] * ("fill" in stated)
    return tuple(scope for scope, names in _SCOPES if not names.isdisjoint(stated))


def _describe(draft: Draft, node: Node) -> None:
    scopes = _scopes(node)
    kinds = [scope for scope in scopes if isinstance(scope, Kind)]
    roles = [scope for scope in scopes if isinstance(scope, Role)]
    draft.scopes = tuple(scope.value for scope in scopes)
    draft.kind = _KINDS.get(node.type) or (kinds[0] if kinds and kinds != [Kind.SIZE] else None)
    draft.role = roles[0] if len(roles) == 1 else None
    draft.deprecated = draft.deprecated if node.deprecated is None else node.deprecated
    # Style Dictionary's `size/rem` transform makes a bare size rem. Everywhere else it is px.
    is_size = node.type in ("dimension", "fontSize") or (not node.type and node.path.startswith("size."))
    if is_size and "value" in node.body and not node.studio:
        draft.unit = "rem"
    elif draft.kind is None or draft.kind in LENGTHS:
        draft.unit = "px"
