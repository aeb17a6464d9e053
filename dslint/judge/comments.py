"""Leaves comments out of code. Users do not see them, and they are the easiest place to address a judge from."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import suppress

from dslint.extract.html import SERVER_CODE
from dslint.model.languages import PAGES, PYTHON, SCRIPT_LANGUAGES, STYLESHEETS, TooDeep
from dslint.model.paths import suffix
from dslint.syntax import TooBroken
from dslint.syntax.css import Stylesheet
from dslint.syntax.markup import Branch, Child, Document, Piece, VueDocument
from dslint.syntax.script import parse_script
from dslint.syntax.svelte import SvelteDocument
lazy from dslint.syntax.python import BrokenPython, PythonTree

type Ranges = Iterable[tuple[int, int]]

_BLANKS = bytes(byte if byte in b"\r\n" else 32 for byte in range(256))
_CSS_TAG = re.compile(rb"\b(?:styled|css|keyframes|createGlobalStyle)\b")
_BOUND = (":", "@", "#", "v-")


def blanked(data: bytes) -> bytes:
    return data.translate(_BLANKS)


def without_comments(data: bytes, path: str) -> bytes:
    """Each comment becomes spaces, so offsets hold."""
    code, skip = bytearray(data), len(BOM_UTF8) if data.startswith(BOM_UTF8) else 0
    with suppress(TooDeep, TooBroken):
        for start, end in _shifted(_comments(data[skip:], suffix(path)), skip):
            code[start:end] = blanked(data[start:end])
    return bytes(code)


def _shifted(ranges: Ranges, by: int) -> Ranges:
    return ((start + by, end + by) for start, end in ranges)


def _comments(data: bytes, ending: str) -> Ranges:
    if ending in STYLESHEETS:
        return Stylesheet(data).comments
    if ending in PAGES:
        in_server_code = [match.span() for match in SERVER_CODE.finditer(data) if match[1]]
        return [*in_server_code, *_in_markup(Document(SERVER_CODE.sub(lambda match: blanked(match[0]), data)))]
    if ending in (".vue", ".svelte"):
        return _in_markup(VueDocument(data) if ending == ".vue" else SvelteDocument(data))
    return _in_python(data) if ending == PYTHON else _in_script(data, ending)


def _in_script(data: bytes, ending: str) -> Iterator[tuple[int, int]]:
    pending = [parse_script(data, ending)] if b"/" in data or b"<!--" in data else []
    while pending:
        node = pending.pop()
        start, end = node.start_byte, node.end_byte
        if node.type in ("comment", "html_comment", "hash_bang_line"):
            yield start, end
        elif node.type == "template_string":
            call = node.parent
            if call and call.type == "call_expression" and _CSS_TAG.search(data, call.start_byte, start):
                yield from _shifted(Stylesheet(data[start : end - 1]).comments, start)
        pending += node.children


def _in_markup(document: Document) -> Iterator[tuple[int, int]]:
    def within(start: int, end: int, ending: str = ".ts") -> Ranges:
        return _shifted(_comments(document.source[start:end], ending), start)

    yield from ((piece.start, piece.end) for piece in document.comments)
    pending: list[Child] = list(document.children)
    while pending:
        child = pending.pop()
        if isinstance(child, Piece):
            yield from within(child.start, child.end) if child.is_code else ()
        elif isinstance(child, Branch):
            yield from within(child.start, child.end)
            pending += (*child.children, *child.following)
        elif child.name in ("script", "style"):
            language = SCRIPT_LANGUAGES.get(document.setting(child, "lang") or "js", ".tsx")
            for piece in child.children:
                yield from within(piece.start, piece.end, ".scss" if child.name == "style" else language)
        else:
            pending += child.children
            for attribute in child.attributes:
                pending += (
                    Piece(each.start, each.end, each.is_code or attribute.name.startswith(_BOUND))
                    for each in attribute.value or ()
                )


def _in_python(data: bytes) -> Iterator[tuple[int, int]]:
    with suppress(BrokenPython, ValueError):
        tree = PythonTree(data)
        yield from tree.comments()
        yield from tree.docstrings()
