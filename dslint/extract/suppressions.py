"""Reads `dslint-ignore RULE: reason` comments."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from dslint.model.facts import Suppression
from dslint.syntax.comments import comment_text
lazy from dslint.syntax.markup import Document

MARKER = b"dslint-ignore"
_FORM = re.compile(r"dslint-ignore(?![\w-])[ \t]*((?:[\w/.-]+(?:\s*,\s*[\w/.-]+)*)?)\s*(?::|--?|—)?(.*)", re.DOTALL)
# The ends of a comment in HTML, Python and servers' templates.
_ENDS = r"^(?:<!--|#+|\{#-?|\{\{!-*|<%#|<%--)|(?:-->|-?#\}|(?:--)?\}\}|(?:--)?%>)$"


def read_suppression(source: bytes, start: int, end: int) -> Suppression | None:
    """The suppression that the comment at these offsets is, if it is one."""
    match = _FORM.match(comment_text(re.sub(_ENDS, "", source[start:end].decode(errors="replace"))))
    if match is None:
        return None
    rules = tuple(rule.strip().lower() for rule in match[1].split(",") if rule.strip())
    return Suppression(rules, match[2].strip(), start, end)


def markup_suppressions(document: Document) -> Iterator[Suppression]:
    for comment in document.comments if MARKER in document.source else ():
        if suppression := read_suppression(document.source, comment.start, comment.end):
            yield replace(suppression, until=document.tag_after.get(comment.start, 0))
