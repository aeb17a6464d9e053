"""Globs for names and for paths."""

import re
from collections.abc import Callable, Iterable, Sequence
from fnmatch import translate

lazy from wcmatch import glob

from dslint.model.errors import DslintError
from dslint.model.paths import relative
from dslint.model.words import shortened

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


def matcher(root: str, patterns: Sequence[str]) -> Callable[[str], bool]:
    """Tests paths against globs that start at the root. A glob that names a folder covers all that is in it."""
    if not patterns:
        return lambda _: False
    cleaned = [pattern.replace("\\", "/").removeprefix("./").strip("/") for pattern in patterns]
    forms = [form for pattern in cleaned for form in (pattern, f"{pattern}/**", glob.escape(pattern, unix=True))]
    flags = glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.FORCEUNIX
    try:
        compiled = glob.compile(forms, flags=flags, limit=_MOST_FORMS + 10 * len(forms))
    except Exception as error:  # The library keeps its exception's class private.
        worst = max(patterns, key=lambda pattern: pattern.count(","))
        raise DslintError(f"The glob {shortened(worst)} cannot be used. {error}.") from None
    return lambda path: compiled.match(relative(path, root))
