"""Tokens from the frontmatter of DESIGN.md. It gives no CSS names, so they are known by their paths."""

from collections.abc import Iterator
from typing import Any

from dslint.model.spans import Span
from dslint.model.tokens import DEFAULT_THEME, Kind
from dslint.store.documents import read_frontmatter
from dslint.system.sources import Sources
from dslint.system.tokens.drafts import Drafts
from dslint.system.tokens.json_tree import Node
from dslint.system.tokens.json_values import ValueWriter

_SECTIONS = {"colors": Kind.COLOR, "rounded": Kind.RADIUS, "spacing": Kind.SPACE, "typography": Kind.OTHER}
_TYPOGRAPHY = {"fontSize": Kind.FONT_SIZE, "fontFamily": Kind.FONT_FAMILY, "fontWeight": Kind.FONT_WEIGHT}


def read_design_md(sources: Sources, drafts: Drafts, path: str) -> None:
    text = sources.files.text(path)
    table, data = read_frontmatter(text, path), text.encode()
    nodes = {}
    for section in _SECTIONS:
        start = max(0, data.find(f"\n{section}:".encode()))
        for name, value in _leaves(section, table.get(section)):
            key = name.rpartition(".")[2].encode()
            start = max(start, data.find(key + b":", start))
            nodes[name] = Node(name, {}, value, "", None, Span(path, start, start + len(key)))
    writer = ValueWriter(sources.files, [nodes], lambda name: name.replace(" ", "-"))
    for name, node in nodes.items():
        draft = drafts.get(name.replace(" ", "-"), node.source)
        draft.themes[DEFAULT_THEME] = writer.text(node, node.value)
        kind = _SECTIONS[name.partition(".")[0]]
        draft.kind = _TYPOGRAPHY.get(name.rpartition(".")[2], kind) if kind is Kind.OTHER else kind
        drafts.declare(path)
    writer.refuse_cycles()


def _leaves(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, str) and value and "." in name:
        yield name, value
    for key, inner in value.items() if isinstance(value, dict) else ():
        # YAML reads an unquoted {colors.ink} as a table with one empty key.
        if inner == "" and len(value) == 1 and "." in key:
            yield name, f"{{{key}}}"
        else:
            yield from _leaves(f"{name}.{key}", inner)
