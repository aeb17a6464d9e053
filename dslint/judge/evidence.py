"""Holds a judge's claims against the code that it was shown."""

import re
import unicodedata

from dslint.judge.answers import Citation
from dslint.judge.exhibits import Exhibit, Listing
from dslint.model.claims import Claim, Standing

# A quote at the wrong line must be this long, or it could match by chance.
_DISTINCTIVE = 6


def quote_pattern(quote: str) -> re.Pattern[str] | None:
    """It allows for other white space and Unicode forms. None for a quote too slight to be evidence."""
    quote = re.sub(r"(?m)^\s*\d+\| ", "", quote)
    if sum(character.isalnum() for character in quote) < 2 and quote.strip().isascii():
        return None
    forms = dict.fromkeys((quote, unicodedata.normalize("NFC", quote), unicodedata.normalize("NFD", quote)))
    body = "|".join(r"\s*".join(map(re.escape, form.split())) for form in forms)
    return re.compile(body) if quote.split() else None


def _places(listing: Listing, pattern: re.Pattern[str]) -> list[tuple[int, int]]:
    """The first and last line of each match."""
    numbers, code = list(listing.lines), "\n".join(listing.lines.values())
    found = [
        (numbers[code.count("\n", 0, match.start())], numbers[code.count("\n", 0, match.end())])
        for match in pattern.finditer(code)
    ]
    return found or [(number, number) for number, text in listing.texts if pattern.search(text)]


def checked(rule: str, citation: Citation, exhibit: Exhibit) -> Claim:
    """VERIFIED if the quote is at the cited line, and PARTIALLY CORRECT if it has one place elsewhere in that file."""
    file = citation.file.replace("\\", "/").removeprefix("./")
    named = [each for each in exhibit if each.file == file] or [e for e in exhibit if e.file.endswith(f"/{file}")]
    pattern = quote_pattern(citation.quote)
    places = _places(named[0], pattern) if pattern and len(named) == 1 else []
    standing, line = Standing.UNVERIFIED, citation.line
    if at_line := [first for first, last in places if first <= line <= last]:
        standing, line = Standing.VERIFIED, at_line[0]
    elif len(set(places)) == 1 and len(citation.quote.strip()) >= _DISTINCTIVE:
        standing, line = Standing.PARTIALLY_CORRECT, places[0][0]
    return Claim(rule, named[0].file if len(named) == 1 else file, line, citation.quote, citation.problem, standing)
