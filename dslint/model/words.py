"""Names: splitting them, finding the one that was meant, and listing them in a message."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

lazy from rapidfuzz import process
lazy from rapidfuzz.distance import OSA

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_CAPITAL = re.compile(r"[A-Z]")


def words(name: str) -> list[str]:
    """`--ds-fgColor-100` is ds, fg, color, 100."""
    return [word.lower() for word in _WORD.findall(name)]


@lru_cache(maxsize=4096)
def kebab(name: str) -> str:
    return _CAPITAL.sub(lambda match: "-" + match[0].lower(), name)


def edit_distance(one: str, other: str) -> int:
    return OSA.distance(one.lower(), other.lower())


def nearest(name: str, candidates: Iterable[str], limit: int | None = None) -> str | None:
    """The candidate that is spelt most like the name, if it is within `limit` edits (a third of the name)."""
    limit = max(1, len(name) // 3) if limit is None else limit
    best = process.extractOne(name, sorted(candidates), scorer=OSA.distance, processor=str.lower, score_cutoff=limit)
    return best[0] if best else None


def did_you_mean(name: str, candidates: Iterable[str]) -> str:
    """A sentence to end an error with: the nearest candidate, or else all of them."""
    known = sorted(candidates)
    if match := nearest(name, known):
        return f" Did you mean {match}?"
    return f" Expected {listed(known, 'or')}." if known else ""


def listed(names: Sequence[str], conjunction: str = "and", most: int = 12) -> str:
    if len(names) > most:
        return f"{', '.join(names[:most])} {conjunction} {len(names) - most} more"
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    """The text on one line, ending in a full stop."""
    text = " ".join(text.split())
    return text if not text or text[-1] in ".!?" else text + "."


def shortened(text: str, most: int = 60) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 3] + "..."
