"""Ranks tokens by how near they are to a value, and by how well they suit its role."""

import re
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from dslint.model.tokens import Kind, Role, Token
from dslint.model.words import words
from dslint.project.likeness import Measure, differ_in_hue, distance, hue_apart, tint, vividness

SAME = 5e-4
_CLOSE_COLOR = 0.16
_CLOSE_RATIO = 0.34
_CLOSE_FONT_SIZE = 0.2
_REMOTE_COLOR = 0.33
_REMOTE_RATIO = 0.67
# Added to the distance, so that a token for charts or tooltips wins only when nothing general is near.
_SPECIFIC_PENALTY = 0.3
_NEUTRAL_ROLE_PENALTY = 0.01
_NARROW_PENALTY = 0.04
_ACCENT_PENALTY = 0.1
_OTHER_HUE_PENALTY = 0.8

ALARMS = frozenset(("error", "danger", "destructive"))
STATUSES = ALARMS | {"success", "warning", "info", "informational", "status"}
_SAME_ALARM = 18
_OFF_WHITE = 0.99
_NO_LINE = 0.975
_FAINT = 0.3

# Of several colours with one value, the everyday one is the likeliest to be meant.
_PLAIN = re.compile(r"(?<!icon)[.-](default|base|primary)$")

token_words = lru_cache(maxsize=16384)(words)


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
    # It is so unlike the wanted value that naming it would mislead.
    remote: bool = False


class Ranking:
    """How well each token suits one wanted value. It is asked about many lists, which share most of their tokens."""

    def __init__(self, role: Role | None, wanted: Measure, is_literal: bool, dark: bool) -> None:
        """With `dark`, each colour counts with its value in the dark theme."""
        self._role, self._wanted, self._is_literal, self._dark = role, wanted, is_literal, dark
        self._scores: dict[str, tuple[tuple[float, ...], Match] | None] = {}

    def _score(self, token: Token) -> tuple[tuple[float, ...], Match] | None:
        pair = _compared(_in_dark(token) if self._dark else token, self._role, self._wanted, self._is_literal)
        return pair and (_rank(token, pair[0], self._role, self._wanted), pair[1])

    def best(self, candidates: list[Token]) -> Match | None:
        scores = self._scores
        scores.update({token.name: self._score(token) for token in candidates if token.name not in scores})
        scored = [pair for token in candidates if (pair := scores[token.name])]
        exact = [match.token for _, match in scored if match.exact]
        same = [token for token in exact if token.constant and token.general and _fits(token, self._role)]
        if len(same) == 1:
            return Match(same[0], exact=True, close=True, certain=not same[0].ties)
        best = min(scored, key=itemgetter(0))[1] if scored else None
        # Where most values could not be read, the nearest of the rest says nothing.
        return None if best and not best.exact and len(scored) * 3 < len(candidates) else best


def _rank(token: Token, unfit: float, role: Role | None, wanted: Measure) -> tuple[float, ...]:
    is_step = token.kind is Kind.COLOR and token.name[-1].isdigit()
    is_plain = token.kind is Kind.COLOR and _PLAIN.search(token.name) is not None
    return (
        unfit if token.kind is Kind.Z_INDEX else round(unfit, 3),
        # White text stays white.
        not token.constant and role is Role.TEXT and _is_white(wanted),
        is_step,
        token.narrow,
        token.role is not role,
        token.stock,
        not is_plain,
        # Of two greens, `success` is the likelier.
        is_vivid(token) and not is_named(token, STATUSES),
        len(token.name),
    )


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
    if apart <= SAME:
        specific = _SPECIFIC_PENALTY if not is_literal else _NARROW_PENALTY * 1.5 if is_color else 1e-3
        narrow = (_NARROW_PENALTY * token.narrow + _role_penalty(token, role, wanted)) * (not is_literal)
        return specific * (not token.general) + narrow, Match(token, True, True, False)
    if not is_color or isinstance(wanted, str) or token.measure is None:
        limit = _CLOSE_FONT_SIZE if token.kind is Kind.FONT_SIZE else _CLOSE_RATIO
        return apart + _SPECIFIC_PENALTY * (not token.general), Match(
            token, False, apart <= limit, False, remote=apart > _REMOTE_RATIO
        )
    opacity = tint(token.measure, wanted) if role in (Role.BACKGROUND, Role.BORDER) else None
    apart = _CLOSE_COLOR * (0.4 + hue_apart(token.measure, wanted) / 100) if opacity else apart
    other_hue = has_other_hue(token, wanted)
    # A pale grey that is made white vanishes from the page.
    vanishes = role is not Role.TEXT and _is_white(token.measure) and wanted[0] < _OFF_WHITE
    penalty = _OTHER_HUE_PENALTY * (other_hue + 2 * (not token.general)) + _NARROW_PENALTY * token.narrow
    # How a translucent colour looks depends on what lies behind it.
    penalty += _SPECIFIC_PENALTY * (token.measure[3] < wanted[3] == 1 and (token.narrow > 1 or role is Role.BACKGROUND))
    penalty += _role_penalty(token, role, wanted) + _NARROW_PENALTY * vanishes
    # Red for an error is no stand-in for a green or a yellow.
    penalty += _OTHER_HUE_PENALTY * (other_hue and is_named(token, STATUSES))
    # A shadow that follows the text colour glows in a dark theme.
    penalty += _SPECIFIC_PENALTY * (role is Role.SHADOW and token.role is not role and not token.constant)
    vanishes |= role is Role.BORDER and token.measure[0] > _NO_LINE > wanted[0] and token.measure[3] == 1
    vanishes |= role is Role.TEXT and token.measure[3] < _FAINT < wanted[3]
    is_remote = other_hue or vanishes or apart > _REMOTE_COLOR
    is_close = apart <= _CLOSE_COLOR and not is_remote
    return apart + penalty, Match(token, False, is_close, False, other_hue, opacity, is_remote)


def is_named(token: Token, words: frozenset[str]) -> bool:
    return not words.isdisjoint(token_words(token.name))


def has_other_hue(token: Token, color: tuple[float, ...]) -> bool:
    """Orange and pink are near enough to red, but do not mean an error."""
    assert token.measure
    is_alarm = is_named(token, ALARMS)
    return differ_in_hue(token.measure, color, _SAME_ALARM) if is_alarm else differ_in_hue(token.measure, color)


def _role_penalty(token: Token, role: Role | None, wanted: Measure) -> float:
    """Grey text or a grey line is not meant as the brand's colour, though that may be as dark."""
    if token.role is role or token.kind is not Kind.COLOR or isinstance(wanted, str):
        return 0
    is_plain = role in (Role.TEXT, Role.BORDER) and vividness(wanted) < 1
    return _ACCENT_PENALTY if is_plain and "primary" in token_words(token.name) else _NEUTRAL_ROLE_PENALTY


def _fits(token: Token, role: Role | None) -> bool:
    """Where the role is not known, only a token that has none is sure to suit."""
    return token.kind is not Kind.COLOR or (token.fits(role) if role is not Role.ANY else token.role is role)


def is_vivid(token: Token) -> bool:
    return token.kind is Kind.COLOR and token.measure is not None and vividness(token.measure) >= 1


def _is_white(wanted: Measure) -> bool:
    return isinstance(wanted, tuple) and wanted[0] > 0.999
