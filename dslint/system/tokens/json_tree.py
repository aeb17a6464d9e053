"""Finds the tokens in one JSON document: DTCG of any age, Figma's export, Style Dictionary or Tokens Studio."""

import re
from collections.abc import Iterator
from typing import Any
from unicodedata import normalize

from msgspec import Struct

from dslint.model.errors import DslintError
from dslint.model.spans import Span, line_at
from dslint.store.documents import as_table, read_json, read_yaml
from dslint.store.files import Files

ROOT = "$root"
_KEY = re.compile(rb"""(?:"([^"\n]*)"|'([^'\n]*)'|(?<![\w$-])([\w$-]+))[ \t]*:""")
_DEEPEST = 64
_LARGEST = 20_000_000


class Node(Struct, gc=False):
    """A token, with what it inherits from its groups, or a group that extends another."""

    path: str
    body: dict[str, Any]
    value: Any
    type: str
    deprecated: str | None
    source: Span
    # It comes from Tokens Studio, where a bare length is px and a value may be a sum.
    studio: bool = False
    extends: Any = None


type Layer = dict[str, Node]


class Document:
    def __init__(self, files: Files, path: str) -> None:
        self.path = path
        is_yaml = path.lower().endswith((".yaml", ".yml"))
        self.tree = read_yaml(files.text(path), path) if is_yaml else read_json(files, path)
        self._data = files.read(path, _LARGEST) or b""
        self._keys: Iterator[re.Match[bytes]] = _KEY.finditer(self._data)
        self._is_dtcg = b"$value" in self._data

    def layer(self, tree: Any, studio: bool = False) -> Layer:
        """The tokens under a part of the document, by dotted path."""
        found: Layer = {}
        tree = as_table(tree)
        self._walk(tree, (), str(tree.get("$type", "")), _deprecation(tree, None), studio, found)
        return found

    def _walk(
        self, group: dict[str, Any], at: tuple[str, ...], kind: str, note: str | None, studio: bool, found: Layer
    ) -> None:
        if len(at) > _DEEPEST:
            raise DslintError.at(self.path, None, f"The groups under {at[0]} are nested too deeply.")
        for key, body in group.items():
            if not isinstance(body, dict) or (key.startswith("$") and key != ROOT):
                continue
            path, source = (*at, key), self._place(key)
            stated = body.get("$type", body.get("type"))
            own_kind, own_note = stated if isinstance(stated, str) else kind, _deprecation(body, note)
            value_key = self._value_key(body)
            if value_key or "$extends" in body:
                value = {"$ref": body["$ref"]} if value_key == "$ref" else body.get(value_key)
                name = normalize("NFC", ".".join(path))
                found[name] = Node(name, body, value, own_kind, own_note, source, studio, body.get("$extends"))
            if not value_key:
                self._walk(body, path, own_kind, own_note, studio, found)

    def _value_key(self, body: dict[str, Any]) -> str:
        if "$value" in body or isinstance(body.get("$ref"), str):
            return "$value" if "$value" in body else "$ref"
        # A group may hold a token that is called "value".
        inner = body.get("value")
        is_group = isinstance(inner, dict) and "value" in inner and "unit" not in inner
        return "value" if inner is not None and not is_group and not (self._is_dtcg and isinstance(inner, dict)) else ""

    def _place(self, key: str) -> Span:
        """Keys are asked for in the order of the file, so one pass over it finds them all."""
        wanted = key.encode(errors="replace")
        for match in self._keys if wanted.isascii() or wanted in self._data else ():
            if match[group := match.lastindex or 0] == wanted:
                return Span(self.path, *match.span(group))
        return Span(self.path, 0, 0)


def _deprecation(body: dict[str, Any], inherited: str | None) -> str | None:
    stated = body.get("$deprecated", body.get("deprecated"))
    if stated is None or isinstance(stated, dict):
        return inherited
    if stated in (False, "false"):
        return None
    return stated if isinstance(stated, str) and stated != "true" else str(body.get("deprecated_comment", ""))


def refusal(files: Files, node: Node, message: str) -> DslintError:
    path, start = node.source.path, node.source.start
    return DslintError.at(path, line_at(files.read(path, _LARGEST) or b"", start) if start else None, message)
