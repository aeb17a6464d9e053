"""Finds the token that is nearest to a value."""

import re
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from dslint.model.tokens import SERIES, Kind, Library, Role, Token
from dslint.model.words import words
from dslint.project.likeness import Measure, differ_in_hue, distance, hue_apart, tint, vividness, with_hue_of
from dslint.project.ranges import is_in_range
from dslint.system.tokens.naming import HUES

_SAME = 5e-4
_CLOSE_COLOR = 0.16
_CLOSE_RATIO = 0.34
_CLOSE_FONT_SIZE = 0.2
# Added to the distance, so that a token for charts or tooltips wins only when nothing general is near.
_SPECIFIC_PENALTY = 0.3
_NEUTRAL_ROLE_PENALTY = 0.01
_NARROW_PENALTY = 0.04
_ACCENT_PENALTY = 0.1
_OTHER_HUE_PENALTY = 0.8

_FEW_COLORS = 4

_BLACK_AND_WHITE = ("--color-black", "--color-white")
_ALARMS = frozenset(("error", "danger", "destructive"))
_STATUSES = _ALARMS | {"success", "warning", "info", "informational", "status"}
_SAME_ALARM = 18
_OFF_WHITE = 0.99

# Of several colours with one value, the everyday one is the likeliest to be meant.
_PLAIN = re.compile(r"(?<!icon)[.-](default|base|primary)$")

_words = lru_cache(maxsize=16384)(words)


class Medium(NamedTuple):
    """Which tokens a style can read, besides CSS variables."""

    sass: bool
    # The libraries whose theme object it can.
    libraries: frozenset[Library]


class Match(NamedTuple):
    token: Token
    # It has the value in the default theme.
    exact: bool
    close: bool
    # It has the value in every theme, and no other token of its kind and role does.
    certain: bool
    # It is a colour of another hue, since no token has the wanted one.
    other_hue: bool = False
    # The opacity that makes it as pale as the wanted colour.
    opacity: float | None = None


class TokenSearch:
    def __init__(self, tokens: dict[str, Token]) -> None:
        self.tokens = tokens
        self._offered: dict[Kind, list[Token]] = {}
        for token in tokens.values():
            if token.is_offered and not (token.kind is Kind.COLOR and token.measure and token.measure[3] == 0):
                self._offered.setdefault(token.kind, []).append(token)
        # The scales that a library's styles look values up in. It has one font, which is no scale.
        self.library_kinds = {token.kind for token in tokens.values() if token.path} - {Kind.FONT_FAMILY}
        self._ties = frozenset(word for group in self._offered.values() for token in group for word in token.ties)
        self._reached: dict[Hashable, list[Token]] = {}
        self._covered: dict[Hashable, bool] = {}
        self._scales: dict[Hashable, bool] = {}
        self._candidates: dict[Hashable, list[Token]] = {}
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

    def is_highest(self, token: Token) -> bool:
        others = (
            each.measure
            for each in self._offered.get(token.kind, ())
            if each.measure and (each.general or not each.library)
        )
        return token.measure is not None and all(each <= token.measure for each in others)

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
            is_exact = any(apart is not None and apart <= _SAME for apart in (distance(each, wanted) for each in scale))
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

    def at_home(self, candidates: list[Token], around: set[str]) -> list[Token]:
        """Those that are tied to no state or component, or to one that the code around the style names."""
        named = self._ties & around
        return self._derived(named, candidates, lambda: [each for each in candidates if named.issuperset(each.ties)])

    def for_veil(self, candidates: list[Token], role: Role | None) -> list[Token]:
        """A scrim or a shadow is black or white in every theme, and must not follow the page as text and lines may."""

        def suits(token: Token) -> bool:
            if _is_black_or_white(token):
                return True
            if role is Role.SHADOW:
                return token.role is role or (token.role is Role.ANY and token.constant and not _is_vivid(token))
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
        found = (token for token in candidates if not SERIES.isdisjoint(_words(token.name)))
        return self._derived("series", candidates, lambda: list(found))

    def nearest(
        self, candidates: list[Token], role: Role | None, wanted: Measure, is_literal: bool, dark: bool
    ) -> Match | None:
        """With `dark`, each colour counts with its value in the dark theme."""
        key = (id(candidates), role, wanted, is_literal, dark)
        if key not in self._matches:
            self._matches[key] = _search(
                list(map(_in_dark, candidates)) if dark else candidates, role, wanted, is_literal
            )
        return self._matches[key]


def _is_within_reach(token: Token, medium: Medium) -> bool:
    if token.variable:
        return True
    return token.library in medium.libraries if token.library else medium.sass or not token.sass


def _is_white(wanted: Measure) -> bool:
    return isinstance(wanted, tuple) and wanted[0] > 0.999


def _is_black_or_white(token: Token) -> bool:
    return _words(token.name)[-1:] in (["black"], ["white"])


def _is_only_a_hue(token: Token) -> bool:
    """`amber` is, and `brand-green` is not."""
    *before, last = _words(token.theme_key or token.name) or [""]
    return _is_black_or_white(token) or (last in HUES and before[-1:] in ([], ["color"], ["colors"]))


def _is_numbered(token: Token) -> bool:
    """`text-01` and `base-100` name a purpose, and `grey-6` does not."""
    name_words = _words(token.name)
    return name_words[-1].isdecimal() and (not HUES.isdisjoint(name_words) or "primary" in name_words)


def _is_vivid(token: Token) -> bool:
    return token.kind is Kind.COLOR and token.measure is not None and vividness(token.measure) >= 1


def _is_bridge(token: Token, tokens: dict[str, Token]) -> bool:
    return tokens[token.alias_of or ""].theme_key is None


def _in_dark(token: Token) -> Token:
    return (
        replace(token, measure=token.dark_measure, themes={"": token.dark_value or ""}) if token.dark_measure else token
    )


def _compared(token: Token, role: Role | None, wanted: Measure, is_literal: bool) -> tuple[float, Match] | None:
    """The token as a match, and how ill it suits."""
    apart = distance(token, wanted)
    if apart is None:
        return None
    is_color = token.kind is Kind.COLOR
    if apart <= _SAME:
        specific = _SPECIFIC_PENALTY if not is_literal else _NARROW_PENALTY * 1.5 if is_color else 1e-3
        narrow = (_NARROW_PENALTY * token.narrow + _role_penalty(token, role, wanted)) * (not is_literal)
        return specific * (not token.general) + narrow, Match(token, True, True, False)
    if not is_color or isinstance(wanted, str) or token.measure is None:
        limit = _CLOSE_FONT_SIZE if token.kind is Kind.FONT_SIZE else _CLOSE_RATIO
        return apart + _SPECIFIC_PENALTY * (not token.general), Match(token, False, apart <= limit, False)
    opacity = tint(token.measure, wanted) if role in (Role.BACKGROUND, Role.BORDER) else None
    apart = _CLOSE_COLOR * (0.4 + hue_apart(token.measure, wanted) / 100) if opacity else apart
    other_hue = has_other_hue(token, wanted)
    # A pale grey that is made white vanishes from the page.
    vanishes = role in (Role.BACKGROUND, Role.BORDER) and _is_white(token.measure) and wanted[0] < _OFF_WHITE
    penalty = _OTHER_HUE_PENALTY * (other_hue + 2 * (not token.general)) + _NARROW_PENALTY * token.narrow
    # How a translucent colour looks depends on what lies behind it.
    penalty += _SPECIFIC_PENALTY * (token.measure[3] < wanted[3] == 1 and (token.narrow > 1 or role is Role.BACKGROUND))
    penalty += _role_penalty(token, role, wanted) + _NARROW_PENALTY * vanishes
    # Red for an error is no stand-in for a green or a yellow.
    penalty += _OTHER_HUE_PENALTY * (other_hue and not _STATUSES.isdisjoint(_words(token.name)))
    # A shadow that follows the text colour glows in a dark theme.
    penalty += _SPECIFIC_PENALTY * (role is Role.SHADOW and token.role is not role and not token.constant)
    return apart + penalty, Match(
        token, False, apart <= _CLOSE_COLOR and not (other_hue or vanishes), False, other_hue, opacity
    )


def has_other_hue(token: Token, color: tuple[float, ...]) -> bool:
    """Orange and pink are near enough to red, but do not mean an error."""
    assert token.measure
    is_alarm = not _ALARMS.isdisjoint(_words(token.name))
    return differ_in_hue(token.measure, color, _SAME_ALARM) if is_alarm else differ_in_hue(token.measure, color)


def _role_penalty(token: Token, role: Role | None, wanted: Measure) -> float:
    """Grey text or a grey line is not meant as the brand's colour, though that may be as dark."""
    if token.role is role or token.kind is not Kind.COLOR or isinstance(wanted, str):
        return 0
    is_plain = role in (Role.TEXT, Role.BORDER) and vividness(wanted) < 1
    return _ACCENT_PENALTY if is_plain and "primary" in _words(token.name) else _NEUTRAL_ROLE_PENALTY


def _search(candidates: list[Token], role: Role | None, wanted: Measure, is_literal: bool) -> Match | None:
    scored = [pair for token in candidates if (pair := _compared(token, role, wanted, is_literal))]
    exact = (match.token for _, match in scored if match.exact)
    same = [token for token in exact if token.constant and token.general and _fits(token, role)]
    if len(same) == 1:
        return Match(same[0], exact=True, close=True, certain=True)

    def rank(pair: tuple[float, Match]) -> tuple[float, ...]:
        token = pair[1].token
        is_step = token.kind is Kind.COLOR and token.name[-1].isdigit()
        is_plain = token.kind is Kind.COLOR and _PLAIN.search(token.name) is not None
        return (
            pair[0] if token.kind is Kind.Z_INDEX else round(pair[0], 3),
            is_step,
            token.narrow,
            token.role is not role,
            token.stock,
            not is_plain,
            # Of two greens, `success` is the likelier, and white text stays white.
            _is_vivid(token) and _STATUSES.isdisjoint(_words(token.name)),
            not token.constant and role is Role.TEXT and _is_white(wanted),
            len(token.name),
        )

    best = min(scored, key=rank)[1] if scored else None
    # Where most values could not be read, the nearest of the rest says nothing.
    return None if best and not best.exact and len(scored) * 3 < len(candidates) else best


def _fits(token: Token, role: Role | None) -> bool:
    """Where the role is not known, only a token that has none is sure to suit."""
    return token.kind is not Kind.COLOR or (token.fits(role) if role is not Role.ANY else token.role is role)


def _could_replace(token: Token, step: Token) -> bool:
    """`white` says no more than a step does, and the colour of a status only replaces its own hue."""
    name_words = _words(token.name)
    if _STATUSES.isdisjoint(name_words):
        return name_words[-1] not in HUES and not _is_numbered(token)
    return not (token.measure and step.measure and differ_in_hue(token.measure, step.measure))
