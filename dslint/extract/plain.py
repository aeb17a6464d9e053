"""Tells a script with no markup and no styles, which needs only a check of its syntax."""

import re
from functools import cache

from dslint.model.helpers import BY_PACKAGE, CLASS_LISTS, CLASS_VARIANTS, STYLES
from dslint.model.languages import MAX_FILE_BYTES, SCRIPTS, WITHOUT_JSX
from dslint.syntax import TooBroken
lazy from dslint.syntax.script import parse_script

_SIGNS = (b"dslint-ignore", b".style", b"CSSProperties", b"CSSObject", b"createElement", b"styled-system/", b"\0")


@cache
def _helper_use() -> re.Pattern[bytes]:
    """A helper that is called, has a member read, or is given another name."""
    names = "|".join(sorted(CLASS_LISTS | CLASS_VARIANTS | STYLES))
    return re.compile(rf"(?:{names})(?:\s*[(`<]|[?!]?\.[\w(]|\s+as\s)".encode())


def _uses_helper(data: bytes) -> bool:
    """The pattern is much quicker without a test for the start of a word, which "shadcn" fails."""
    return any(not data[match.start() - 1 : match.start()].isalnum() for match in _helper_use().finditer(data))


def may_be_plain(data: bytes, suffix: str) -> bool:
    """A first look, which is quick enough to need no cache."""
    return suffix in SCRIPTS and (suffix in WITHOUT_JSX or (b"</" not in data and b"/>" not in data))


def is_plain(data: bytes, suffix: str) -> bool:
    """For a file that `may_be_plain`. True only if a full reading would find no element, no style and no error."""
    signs = (*_SIGNS, *(package.encode() for package in BY_PACKAGE))
    if len(data) > MAX_FILE_BYTES or any(sign in data for sign in signs) or _uses_helper(data):
        return False
    try:
        data.decode()
        return not parse_script(data, suffix).has_error
    except UnicodeDecodeError, TooBroken:
        return False
