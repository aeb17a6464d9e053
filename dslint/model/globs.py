"""Globs for names, as written rules use them."""

import re
from collections.abc import Callable, Iterable, Sequence
from fnmatch import translate

_BRACES = re.compile(r"\{([^{}]*)\}")
_MOST_FORMS = 1000


def name_matcher(globs: Sequence[str]) -> Callable[[Iterable[str]], bool]:
    """Tests the spellings of one name. `*`, `?`, `[0-9]` and `{a,b}` work, and a glob after `!` is an exception."""
    wanted = _compiled([glob for glob in globs if not glob.startswith("!")] or ["*"])
    spared = _compiled([glob[1:] for glob in globs if glob.startswith("!")])

    def matches(spellings: Iterable[str]) -> bool:
        names = list(spellings)
        return any(map(wanted.match, names)) and not any(map(spared.match, names))

    return matches


def _compiled(globs: list[str]) -> re.Pattern[str]:
    forms: list[str] = []
    while globs and len(forms) < _MOST_FORMS:
        glob = globs.pop()
        if match := _BRACES.search(glob):
            globs += (glob[: match.start()] + each.strip() + glob[match.end() :] for each in match[1].split(","))
        else:
            # Square brackets are also plain text in a Tailwind class.
            forms += {glob, glob.replace("[", "[[]")}
    return re.compile("|".join(map(translate, forms)) or "(?!)")
