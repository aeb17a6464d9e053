"""Adds to a JSON file by inserting text, so that its comments, order, layout and line endings all stay."""

import json
import re
from collections.abc import Sequence
from typing import Any

lazy import pyjson5

_TOKEN = re.compile(
    r"""//[^\r\n]*|/\*.*?\*/|("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[{}\[\]:,]|[^\s{}\[\]:,"'/]+)""", re.DOTALL
)


def inserted(text: str, keys: Sequence[str], name: str | None, value: Any) -> str:
    """Puts a value last in the container at `keys`: in an object under `name`, or with None in an array.

    The text must be valid JSON5, and the container must exist.
    """
    tokens = [match for match in _TOKEN.finditer(text) if match[1]]
    opening = 0
    for key in keys:
        # Of two equal keys the last one counts.
        colons = [index for index in _own_tokens(tokens, opening) if tokens[index][1] == ":"]
        opening = [index + 1 for index in colons if _name(tokens[index - 1][1]) == key][-1]
    closing = _own_tokens(tokens, opening)[-1]
    last, end = tokens[closing - 1], tokens[closing].start()
    line_end = "\r\n" if "\r\n" in text else "\n"
    step = next(iter(re.findall(r"""^[ \t]+(?=["'\w])""", text, re.MULTILINE)), "  ")
    outer = re.split(r"[^ \t]", text[text.rfind("\n", 0, tokens[opening].start()) + 1 :], maxsplit=1)[0]
    member = (f"{json.dumps(name)}: " if name is not None else "") + json.dumps(value, indent=step)
    lines = "".join(f"{line_end}{outer}{step}{line}" for line in member.split("\n"))
    comments = text[last.end() : end].rstrip()
    gap = text[last.end() + len(comments) : end]
    comma = "" if last[1] in ("{", "[", ",") else ","
    return f"{text[: last.end()]}{comma}{comments}{lines}{gap if chr(10) in gap else line_end + outer}{text[end:]}"


def _own_tokens(tokens: list[re.Match[str]], opening: int) -> list[int]:
    """The positions of the tokens directly in a container, and last that of its closing bracket."""
    depth, found = 0, []
    for index in range(opening + 1, len(tokens)):
        found += [index] if depth == 0 else []
        depth += (tokens[index][1] in ("{", "[")) - (tokens[index][1] in ("}", "]"))
        if depth < 0:
            break
    return found


def _name(token: str) -> str:
    return str(pyjson5.decode(token)) if token[0] in "\"'" else token
