"""Reads the keys of a `dslint` block or a `[[written-rule]]`, and refuses a wrong one."""

import re
from collections.abc import Callable
from hashlib import blake2b
from typing import Annotated, Any
from unicodedata import normalize

import msgspec

from dslint.model.errors import DslintError
from dslint.model.paths import join, parent, within
from dslint.model.selectors import Selectors
from dslint.model.settings import Table
from dslint.model.words import did_you_mean
from dslint.model.written import Check, WrittenRule
from dslint.system.settings import explain
from dslint.system.sources import Sources
from dslint.system.written.wording import plain, slug
lazy from dslint.system.written.patterns import pattern_problem
lazy from dslint.system.written.selectors import parse_selectors

type Count = Annotated[int, msgspec.Meta(ge=0)]
type Globs = str | tuple[str, ...]


class Keys(Table, frozen=True):
    id: str | None = None
    text: str | None = None
    never: str | None = None
    select: str | None = None
    max: Count | None = None
    min: Count | None = None
    per: str | None = None
    never_import: Globs = ()
    never_class: Globs = ()
    never_style: Globs = ()
    never_text: str | None = None
    guide: str | None = None
    files: Globs = ()


def stable_id(text: str) -> str:
    """It lasts as long as the words do, wherever the sentence moves and however it is marked up."""
    return f"{slug(text)}-{blake2b((plain(text) or text).encode(), digest_size=2).hexdigest()}"


class RuleReader:
    """`line_of` finds a key's line in the file."""

    def __init__(self, sources: Sources, path: str, line: int, line_of: Callable[[str], int]) -> None:
        self._sources, self._path, self._line, self._line_of = sources, path, line, line_of

    def _error(self, key: str, message: str) -> DslintError:
        return DslintError.at(self._path, self._line_of(key), message)

    def read(self, table: Any, text: str, component: str | None = None) -> WrittenRule:
        if not isinstance(table, dict):
            raise self._error("", "A check is a list of keys and values, such as `never: Card Card`.")
        try:
            keys = msgspec.convert(table, Keys, strict=False)
        except msgspec.ValidationError as error:
            message, trail = explain(error, Keys)
            quote = " Put a selector that starts with [ in quotes." if "got a list" in message else ""
            raise self._error(trail[-1] if trail else "", message + quote) from None
        if empty := next((key for key, value in table.items() if value in ("", [])), None):
            raise self._error(empty, f"{empty} is empty. Put a value that starts with # or ! in quotes.")
        text = " ".join((keys.text or text).split())
        if not text:
            raise self._error("", "This rule has no sentence. Write it in a bullet above the check, or under `text`.")
        if keys.id is not None and not re.fullmatch(r"[A-Za-z0-9][\w./-]*", keys.id):
            raise self._error(
                "id", f'"{keys.id}" cannot be an id. Use letters, digits and hyphens, as in {slug(keys.id)}.'
            )
        written = {
            key: (", ".join(value) if isinstance(value, list) else str(value), self._line_of(key))
            for key, value in table.items()
        }
        return WrittenRule(
            keys.id or stable_id(text),
            text,
            self._path,
            self._line,
            self._check(keys),
            written,
            component,
            self._guide(keys.guide),
            _listed(keys.files),
        )

    def _check(self, keys: Keys) -> Check | None:
        is_count = keys.max is not None or keys.min is not None
        bans = keys.never_import or keys.never_class or keys.never_style or keys.never_text
        per = None if (keys.per or "view").lower() == "view" else keys.per
        if is_count and not keys.select:
            raise self._error(
                "max" if keys.max is not None else "min", "A count needs `select`, to say what is counted."
            )
        if keys.min is not None and per is None:
            raise self._error("min", "min needs `per` with a selector, such as `per: NavBar`.")
        if keys.per and not is_count:
            raise self._error("per", "per needs `max` or `min`.")
        if keys.min is not None and keys.max is not None and keys.min > keys.max:
            raise self._error("min", "min is above max, so nothing can keep this rule.")
        if keys.select and not is_count and not bans:
            raise self._error(
                "select", "select alone checks nothing. Add `max` or `min`, or write `never` in its place."
            )
        if keys.never_text and (problem := pattern_problem(keys.never_text)):
            raise self._error("never-text", f"never-text {problem}")
        if not (keys.never or is_count or bans):
            return None
        return Check(
            self._selectors("never", keys.never),
            self._selectors("select", keys.select),
            keys.max,
            keys.min,
            self._selectors("per", per),
            _listed(keys.never_import),
            _listed(keys.never_class),
            _listed(keys.never_style),
            # The text that it is held against is in this form, in which ñ is one character.
            keys.never_text and normalize("NFC", keys.never_text),
        )

    def _selectors(self, key: str, text: str | None) -> Selectors:
        try:
            return parse_selectors(text) if text else ()
        except ValueError as error:
            raise self._error(key, f"{text[:200] if text else ''} is not a selector. {error}") from None

    def _guide(self, name: str | None) -> str | None:
        if name is None:
            return None
        sources = self._sources
        paths = (join(base, name.replace("\\", "/")) for base in (parent(self._path), sources.root))
        found = next((sources.files.real(path) for path in paths if sources.files.is_file(path)), None)
        if found is None:
            docs = [sources.name(path) for path in sources.files.select(sources.root, r"\.mdx?$")]
            raise self._error("guide", f"The guide {name} does not exist.{did_you_mean(name, docs)}")
        if not within(found, sources.root) or not found.lower().endswith((".md", ".mdx")):
            raise self._error("guide", f"The guide {name} must be a Markdown file inside the project.")
        return found


def _listed(globs: Globs) -> tuple[str, ...]:
    return (globs,) if isinstance(globs, str) else globs
