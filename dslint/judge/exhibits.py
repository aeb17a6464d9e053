"""Code as the judge sees it, and as people see it in a label sheet: numbered lines, and the text that they show."""

import re
from collections.abc import Iterable

from msgspec import Struct

from dslint.judge.prompts import estimated_tokens

_PART = " (a part of it)"
_TEXTS = "Visible text:"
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


type Exhibit = tuple[Listing, ...]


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
