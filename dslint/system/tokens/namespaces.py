"""Which variables' prefixes belong to the system, so that a stranger among them is invented."""

import re
from collections import defaultdict

from dslint.model.tokens import Library, Token
from dslint.model.words import words
from dslint.system.known import RUNTIME_PREFIXES
from dslint.system.tokens.naming import SPECIFIC

_CATEGORIES = frozenset("color colors space spacing radius shadow text bg fg border size chart z".split())
# With fewer tokens than this, a prefix may only hold overrides of a library that could not be read.
_OWN_NAMESPACE = 8
_OWN_PACKAGE = re.compile(r"@[\w-]+/[\w-]*(?:design|tokens|\bui\b)")


def prefix_of(variable: str) -> str:
    return variable[: variable.find("-", 3) + 1]


def find_namespaces(tokens: dict[str, Token], unread: list[str]) -> tuple[frozenset[str], frozenset[str]]:
    """The closed prefixes, and those that are open because something else may add to them."""
    groups: dict[str, list[Token]] = defaultdict(list)
    for token in tokens.values():
        if token.variable and not token.foreign and not token.library and (prefix := prefix_of(token.variable)):
            groups[prefix].append(token)
    own = sum(not token.stock for group in groups.values() for token in group)
    unread_words = {word for name in unread for word in words(name)}
    initials = {"".join(word[0] for word in words(name)) for name in unread}
    # MUI and Chakra make more variables from a theme than dslint reads, under whatever prefix the theme sets.
    themed = (token.variable for token in tokens.values() if token.library in (Library.MUI, Library.CHAKRA))
    opened = RUNTIME_PREFIXES | {prefix_of(variable) for variable in themed if variable}
    opened |= {
        prefix
        for prefix in groups
        if prefix.strip("-") in unread_words or any(letters.startswith(prefix.strip("-")) for letters in initials)
    }
    # The team's own design package may define any name with the team's prefix.
    is_partial = any(_OWN_PACKAGE.search(name) for name in unread)
    closed = set()
    for prefix, group in groups.items():
        word, count = prefix.strip("-"), sum(not token.stock for token in group)
        is_brand = count >= 2 and word not in SPECIFIC and word != "font"
        is_brand &= count * 2 >= own or len({token.kind for token in group}) > 2
        if (word in _CATEGORIES and len(group) >= 2 and not unread) or (
            is_brand and word not in _CATEGORIES and (not unread or (count >= _OWN_NAMESPACE and not is_partial))
        ):
            closed.add(prefix)
    return frozenset(closed - opened), frozenset(opened)
