"""Code as the judge sees it, and as people see it in a label sheet: numbered lines, and the text that they show."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from dslint.judge.prompts import estimated_tokens
from dslint.model.languages import STYLESHEETS
from dslint.model.paths import suffix

if TYPE_CHECKING:
    from tree_sitter import Node

_PART = " (a part of it)"
_TEXTS = "Visible text:"
_BLANKS = bytes(byte if byte in b"\r\n" else 32 for byte in range(256))
LINE_END = re.compile(r"\r\n?|\n")


class Listing(Struct, frozen=True):
    """One file, or some lines of it. Blank lines are left out."""

    file: str
    lines: dict[int, str]
    # What a line shows to users, with entities and escapes read and constants filled in.
    texts: tuple[tuple[int, str], ...] = ()
    is_part: bool = False

    def render(self) -> str:
        head = f"File: {self.file}{_PART * self.is_part}"
        texts = [_TEXTS, *(f"{number}: {text}" for number, text in self.texts)] if self.texts else []
        return "\n".join([head, *(f"{number}| {line}" for number, line in self.lines.items()), *texts])


Exhibit = tuple[Listing, ...]


def render(exhibit: Iterable[Listing]) -> str:
    return "\n\n".join(listing.render() for listing in exhibit)


def parse(text: str) -> Exhibit:
    """The reverse of `render`. Empty for text in any other form."""
    listings = []
    for block in re.split(r"\n\s*\n(?=File: )", "\n".join(line.rstrip() for line in LINE_END.split(text.strip()))):
        head, _, body = block.partition("\n")
        if not head.startswith("File: "):
            return ()
        lines = {int(number): line for number, line in re.findall(r"(?m)^(\d{1,9})\| (.*)", body)}
        texts = tuple((int(number), line) for number, line in re.findall(r"(?m)^(\d{1,9}): (.*)", body))
        listings.append(Listing(head[6:].removesuffix(_PART), lines, texts, head.endswith(_PART)))
    return tuple(listings)


def numbered(code: bytes) -> dict[int, str]:
    lines = enumerate(LINE_END.split(code.decode("utf-8-sig", errors="replace")), 1)
    return {number: re.sub(r"(?<=\S)  +", " ", line.rstrip()) for number, line in lines if line.strip()}


def blanked(data: bytes) -> bytes:
    return data.translate(_BLANKS)


def without_comments(data: bytes, path: str) -> bytes:
    """Each comment becomes spaces, so offsets hold."""
    code = bytearray(data)
    for start, end in _comments(data, path):
        code[start:end] = blanked(data[start:end])
    return bytes(code)


def _comments(data: bytes, path: str) -> Iterator[tuple[int, int]]:
    from dslint.syntax.css import Stylesheet
    from dslint.syntax.script import parse_script

    if suffix(path) in STYLESHEETS:
        yield from Stylesheet(data).comments
        return
    pending = [parse_script(data, suffix(path))]
    while pending:
        node = pending.pop()
        start, end = node.start_byte, node.end_byte
        if node.type in ("comment", "html_comment", "hash_bang_line"):
            yield start, end
        elif node.type == "template_string" and re.search(
            rb"\b(?:styled|css|keyframes|createGlobalStyle)\b", _tag(data, node)
        ):
            yield from ((start + a, start + b) for a, b in Stylesheet(data[start : end - 1]).comments)
        pending += node.children


def _tag(data: bytes, template: "Node") -> bytes:
    call = template.parent
    return data[call.start_byte : template.start_byte] if call and call.type == "call_expression" else b""


def split(listing: Listing, room: int) -> list[Listing]:
    """Parts of at most `room` tokens, where single lines allow it."""
    if estimated_tokens(listing.render()) <= room:
        return [listing]
    shown: dict[int, list[tuple[int, str]]] = {}
    for text in listing.texts:
        shown.setdefault(text[0], []).append(text)
    groups: list[list[int]] = []
    left = 0
    for number, line in listing.lines.items():
        size = estimated_tokens(f"{number}| {line}\n" + "".join(f"{n}: {text}\n" for n, text in shown.get(number, ())))
        if size > left:
            groups.append([])
            left = room - estimated_tokens(f"File: {listing.file}{_PART}\n{_TEXTS}\n")
        groups[-1].append(number)
        left -= size
    return [
        Listing(
            listing.file, {n: listing.lines[n] for n in group}, tuple(t for n in group for t in shown.get(n, ())), True
        )
        for group in groups
    ]
