"""Tags in documentation comments."""

import re

_MARGIN = re.compile(r"^[ \t]*(?:/\*+|//+|\*(?!/))|\*{1,200}/\s*$", re.MULTILINE)
_LINK = re.compile(r"\{@link(?:code|plain)?\s+([^\s}|]++)[^}]{0,200}\}")
_WITHDRAWN = re.compile(r"(?i)\b(?:not supported|unsupported|no longer|removed|instead)\b")


def comment_text(comment: str) -> str:
    return _MARGIN.sub("", comment).strip()


def tag_text(comment: str, tag: str) -> str | None:
    """The first paragraph after `@tag`, or None if the comment has no such tag."""
    if f"@{tag}" not in comment:
        return None
    text = _LINK.sub(r"\1", comment_text(comment))
    match = re.search(rf"(?:^|\s)@{tag}\b:?(.*?)(?=\n\s*@\w|\n\s*\n|\Z)", text, re.DOTALL)
    return " ".join(match[1].split()).lstrip("-–— ") if match else None


def deprecation(comment: str) -> str | None:
    return tag_text(comment, "deprecated")


def caveats(comment: str) -> str:
    """The sentences before any tag that tell what does not work, or what to use instead."""
    if not _WITHDRAWN.search(comment):
        return ""
    prose = " ".join(re.split(r"(?:^|\s)@\w", _LINK.sub(r"\1", comment_text(comment)))[0].split())
    return " ".join(filter(_WITHDRAWN.search, re.split(r"(?<=[.!?]) ", prose)))
