"""Which tokens are on offer for a place, and the nearest of them to a value."""

import re
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

from dslint.model.tokens import SERIES, Kind, Library, Role, Token
from dslint.project.likeness import Measure, differ_in_hue, distance, status_words, vividness, with_hue_of
from dslint.project.ranges import is_in_range
from dslint.project.ranking import SAME, STATUSES, Match, Ranking, is_named, is_vivid, token_words
from dslint.project.surroundings import Surroundings
from dslint.system.tokens.naming import HUES

_FEW_COLORS = 4
_KEPT_RANKINGS = 256

_TONES = ("main", "base", "light", "dark", "lighter", "darker")
_BLACK_AND_WHITE = ("--color-black", "--color-white")


class Medium(NamedTuple):
    """Which tokens a style can read, besides CSS variables."""

    sass: bool
    # The libraries whose theme object it can.
    libraries: frozenset[Library]
    # A class could take the style's place, or `theme()` the value's.
    tailwind: bool = True
    # The packages whose variables are not there, since the app never uses them.
    unused: frozenset[str] = frozenset()


class TokenSearch:
    def __init__(self, tokens: dict[str, Token]) -> None:
        self.tokens = tokens
        self._offered: dict[Kind, list[Token]] = {}
        for token in tokens.values():
            if token.is_offered and _can_be_seen(token):
                self._offered.setdefault(token.kind, []).append(token)
        # The scales that a library's styles look values up in. It has one font, which is no scale.
        self.library_kinds = {token.kind for token in tokens.values() if token.path} - {Kind.FONT_FAMILY}
        self._ties: dict[int, frozenset[str]] = {}
        colors = self._offered.get(Kind.COLOR, ())
        # Where hardly a colour has an everyday name, the others' short names are the team's palette.
        is_plain = (
            sum(not (each.purpose or each.ties or (each.theme_key and each.stock)) for each in colors) >= _FEW_COLORS
        )
        self.purposes = frozenset(word for each in colors for word in each.purpose if is_plain or len(each.purpose) > 1)
        self._reached: dict[Hashable, list[Token]] = {}
        self._covered: dict[Hashable, bool] = {}
        self._scales: dict[Hashable, bool] = {}
        self._candidates: dict[Hashable, list[Token]] = {}
        self._ranking = lru_cache(maxsize=_KEPT_RANKINGS)(Ranking)
        self._matches: dict[Hashable, Match | None] = {}

    def _within(self, kind: Kind, medium: Medium | None) -> list[Token]:
        if (kind, medium) not in self._reached:
            offered = self._offered.get(kind, [])
            self._reached[kind, medium] = [t for t in offered if medium is None or _is_within_reach(t, medium)]
        return self._reached[kind, medium]

    def has(self, kind: Kind, with_stock: bool = True, medium: Medium | None = None) -> bool:
        key = (kind, with_stock, medium)
        if key not in self._scales:
            group = [token for token in self._offered.get(kind, ()) if with_stock or not token.stock]
            within = [token for token in self._within(kind, medium) if with_stock or not token.stock]
            # One `--header-padding` is no spacing scale, and no number of them stands in for one that is out of reach.
            is_improvised = len(within) >= (1 if kind is Kind.COLOR else 4) and not any(t.general for t in group)
            # Nor do a stylesheet's few variables stand in for the palette of a theme object.
            is_scrap = kind is Kind.COLOR and len(within) <= _FEW_COLORS and len(group) > 4 * _FEW_COLORS
            self._scales[key] = not is_scrap and (is_improvised or any(token.general for token in within))
        return self._scales[key]

    def has_stand_in(self, step: Token, role: Role | None) -> bool:
        """Whether a semantic colour of the team's could take the place of this step of a ramp."""
        if (step.name, role) not in self._scales:
            colors = (each for each in self._offered.get(Kind.COLOR, ()) if each.general and not each.stock)
            self._scales[step.name, role] = any(each.fits(role) and _could_replace(each, step) for each in colors)
        return self._scales[step.name, role]

    def covers(self, kind: Kind, wanted: Measure, medium: Medium) -> bool:
        """Whether the system means to have a token for such a value. Where it does not, a literal is no fault."""
        if (key := (kind, wanted, medium)) not in self._covered:
            offered = self._within(kind, medium)
            scale = [token for token in offered if token.general] or offered
            is_exact = any(apart is not None and apart <= SAME for apart in (distance(each, wanted) for each in scale))
            self._covered[key] = is_exact or is_in_range(scale, kind, wanted)
        return self._covered[key]

    def candidates(
        self, kind: Kind, role: Role | None, medium: Medium, place: Hashable, can_write: Callable[[Token], bool]
    ) -> list[Token]:
        """The tokens to offer. `place` stands for `can_write` in the memo."""
        key = (kind, role, medium, place)
        if key not in self._candidates:
            offered = self._within(kind, medium)
            fitting = [token for token in offered if token.fits(role)]
            # Few systems have colours for shadows, and there any dark or light one will do.
            fitting = offered if role is Role.SHADOW and all(token.role is not role for token in fitting) else fitting
            found = list(filter(can_write, fitting)) or fitting or list(filter(can_write, offered)) or offered
            own = [token for token in found if not (token.stock and token.theme_key)]
            found = own if kind is Kind.COLOR and len(own) > 2 and any(token.general for token in own) else found
            # Of two names for one value, the one that Tailwind only passes on is left out.
            names = {token.name for token in found}
            self._candidates[key] = [
                t for t in found if not (t.theme_key and t.alias_of in names and _is_bridge(t, self.tokens))
            ]
        return self._candidates[key]

    def _derived(self, key: Hashable, candidates: list[Token], work: Callable[[], list[Token]]) -> list[Token]:
        """Each list is kept, so that its identity can stand for it in a memo."""
        if (key, id(candidates)) not in self._candidates:
            self._candidates.setdefault(tuple(map(id, candidates)), candidates)
            found = work()
            self._candidates[key, id(candidates)] = self._candidates.setdefault(tuple(map(id, found)), found)
        return self._candidates[key, id(candidates)]

    def without(self, candidates: list[Token], key: Hashable, test: Callable[[Token], bool]) -> list[Token]:
        """`key` stands for the test in the memo."""
        return self._derived(("without", key), candidates, lambda: [each for each in candidates if not test(each)])

    def untied(self, candidates: list[Token]) -> list[Token]:
        return self.without(candidates, "tied", lambda each: bool(each.ties))

    def at_home(
        self, candidates: list[Token], around: Surroundings, assumed: frozenset[str] = frozenset()
    ) -> list[Token]:
        """Those that are tied to no state or component, or to one that the code around the style names."""
        if id(candidates) not in self._ties:
            self._ties[id(candidates)] = frozenset(word for token in candidates for word in token.ties)
        named = around.among(self._ties[id(candidates)]) | assumed
        return self.without(candidates, ("ties", named), lambda each: not named.issuperset(each.ties))

    def named_for(self, candidates: list[Token], around: Surroundings) -> list[Token]:
        """Those with an everyday name, or with one whose purpose the code around the style names."""
        absent = self.purposes - around.among(self.purposes)
        return self.without(candidates, absent, lambda each: not absent.isdisjoint(each.purpose))

    def for_veil(self, candidates: list[Token], role: Role | None) -> list[Token]:
        """A scrim or a shadow is black or white in every theme, and must not follow the page as text and lines may."""

        def suits(token: Token) -> bool:
            if _is_black_or_white(token):
                return True
            if role is Role.SHADOW:
                return token.role is role or (token.role is Role.ANY and token.constant and not is_vivid(token))
            return role is not Role.BACKGROUND or token.constant or (token.measure or (1,))[-1] < 1

        plain = (token for token in self._offered.get(Kind.COLOR, ()) if token.theme_key in _BLACK_AND_WHITE)
        return self._derived(("veil", role), candidates, lambda: [*filter(suits, candidates), *plain])

    def semantic(self, candidates: list[Token]) -> list[Token]:
        """`white` and `primary-4` say no more than a step of a ramp does."""
        found = (each for each in candidates if not _is_only_a_hue(each) and not _is_numbered(each))
        return self._derived("semantic", candidates, lambda: list(found))

    def in_ramps_hue(self, step: Token) -> tuple[float, ...] | None:
        """A step's colour with the hue of its ramp, which the darkest and the palest steps hardly show."""
        middle = self.tokens.get(re.sub(r"\d+(?=\W*$)", "500", step.name), step).measure
        return with_hue_of(step.measure, middle) if step.measure and middle and vividness(middle) >= 1 else step.measure

    def series(self, candidates: list[Token]) -> list[Token]:
        """The colours for the data in a chart."""
        found = (token for token in candidates if is_named(token, SERIES))
        return self._derived("series", candidates, lambda: list(found))

    def likeliest(
        self, candidates: list[Token], role: Role | None, wanted: Measure | None, nearest: Token | None
    ) -> list[Token]:
        """The most everyday ones first. Where no value could be compared, a name may tell the hue."""
        meant, first = ((), nearest.name) if nearest else (status_words(wanted), "")

        def rank(token: Token) -> tuple[int, ...]:
            is_meant = any(word in token.name for word in meant)
            return not token.general, not is_meant, token.narrow, token.name != first, token.role is not role

        return self._derived(("likeliest", role, meant, first), candidates, lambda: sorted(candidates, key=rank))

    def nearest(
        self, candidates: list[Token], role: Role | None, wanted: Measure, is_literal: bool, dark: bool
    ) -> Match | None:
        key = (id(candidates), role, wanted, is_literal, dark)
        if key not in self._matches:
            self._matches[key] = self._ranking(role, wanted, is_literal, dark).best(candidates)
        return self._matches[key]


def _can_be_seen(token: Token) -> bool:
    """Not so a transparent colour, or one length of a shadow as in `--shadow-x`."""
    if token.kind is Kind.SHADOW:
        return " " in token.value or "(" in token.value
    is_clear = token.measure[-1] == 0 if token.measure else token.value.lower() in ("inherit", "currentcolor")
    return not (token.kind is Kind.COLOR and is_clear)


def _is_within_reach(token: Token, medium: Medium) -> bool:
    if medium.unused and package_of(token) in medium.unused:
        return False
    if token.variable:
        return True
    if token.library:
        return token.library in medium.libraries
    return medium.sass if token.sass else medium.tailwind


def package_of(token: Token) -> str | None:
    """A word in the name of the UI library that a token comes with."""
    if token.library in (Library.MUI, Library.MANTINE, Library.CHAKRA):
        return token.library
    return "bootstrap" if token.name.startswith("--bs-") and token.is_shipped else None


def _is_black_or_white(token: Token) -> bool:
    return token_words(token.name)[-1:] in (["black"], ["white"])


def _is_only_a_hue(token: Token) -> bool:
    """`amber` and `gray-light` are, and `brand-green` is not."""
    *before, last = [w for w in token_words(token.theme_key or token.name) if w not in _TONES] or [""]
    return _is_black_or_white(token) or (last in HUES and before[-1:] in ([], ["color"], ["colors"]))


def _is_numbered(token: Token) -> bool:
    """`text-01` and `base-100` name a purpose, and `grey-6` does not."""
    name_words = token_words(token.name)
    return name_words[-1].isdecimal() and (not HUES.isdisjoint(name_words) or "primary" in name_words)


def _is_bridge(token: Token, tokens: dict[str, Token]) -> bool:
    return tokens[token.alias_of or ""].theme_key is None


def _could_replace(token: Token, step: Token) -> bool:
    """`white` says no more than a step does, and the colour of a status only replaces its own hue."""
    name_words = token_words(token.name)
    if STATUSES.isdisjoint(name_words):
        return name_words[-1] not in HUES and not _is_numbered(token)
    return not (token.measure and step.measure and differ_in_hue(token.measure, step.measure))
