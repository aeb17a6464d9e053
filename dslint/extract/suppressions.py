"""Reads `dslint-ignore RULE: reason` comments."""

import re

from dslint.model.facts import Suppression
from dslint.syntax.comments import comment_text

MARKER = b"dslint-ignore"
_FORM = re.compile(r"dslint-ignore(?![\w-])[ \t]*((?:[\w/.-]+(?:\s*,\s*[\w/.-]+)*)?)\s*(?::|--?|—)?(.*)", re.DOTALL)


def read_suppression(source: bytes, start: int, end: int) -> Suppression | None:
    """The suppression that the comment at these offsets is, if it is one."""
    match = _FORM.match(comment_text(source[start:end].decode(errors="replace")))
    if match is None:
        return None
    rules = tuple(rule.strip().lower() for rule in match[1].split(",") if rule.strip())
    return Suppression(rules, match[2].strip(), start, end)
