"""Finds the token that is nearest to a value."""

import re
from collections.abc import Callable, Hashable
from math import dist
from typing import NamedTuple

from dslint.model.tokens import UNKNOWN_VALUE, Kind, Role, Token
from dslint.model.words import edit_distance

_SAME = 5e-4
_CLOSE_COLOR = 0.16
_CLOSE_RATIO = 0.34
# Added to the distance, so that a token for charts or tooltips wins only when nothing general is near.
_SPECIFIC_PENALTY = 0.3
_NEUTRAL_ROLE_PENALTY = 0.01
# Hue tells colours apart more than OKLab's plain distance gives it credit for.
_CHROMA_WEIGHT = 2.0

# Of several colours with one value, the everyday one is the likeliest to be meant.
_PLAIN = re.compile(r"(?<!icon)[.-](default|base|primary)$")

Measure = tuple[float, ...] | str


class Match(NamedTuple):
    token: Token
    # It has the value in the default theme.
    exact: bool
    close: bool
    # It has the value in every theme, and no other token of its kind and role does.
    certain: bool


class TokenSearch:
    def __init__(self, tokens: dict[str, Token]) -> None:
        self._tokens = tokens
        self._offered: dict[Kind, list[Token]] = {}
        for token in tokens.values():
            if token.is_offered:
                self._offered.setdefault(token.kind, []).append(token)
        self._scales: dict[Hashable, bool] = {}
        self._candidates: dict[Hashable, list[Token]] = {}
        self._matches: dict[Hashable, Match | None] = {}

    def has(self, kind: Kind, with_stock: bool = True, in_stylesheet: bool | None = None) -> bool:
        key = (kind, with_stock, in_stylesheet)
        if key not in self._scales:
            group = (token for token in self._offered.get(kind, ()) if with_stock or not token.stock)
            self._scales[key] = _is_scale(kind, [token for token in group if _is_within_reach(token, in_stylesheet)])
        return self._scales[key]

    def candidates(
        self, kind: Kind, role: Role | None, place: Hashable, can_write: Callable[[Token], bool]
    ) -> list[Token]:
        """The tokens to offer. `place` stands for `can_write` in the memo."""
        key = (kind, role, place)
        if key not in self._candidates:
            offered = self._offered.get(kind, [])
            fitting = [token for token in offered if token.fits(role)]
            # Few systems have colours for shadows, and there any dark or light one will do.
            fitting = offered if role is Role.SHADOW and all(token.role is not role for token in fitting) else fitting
            found = list(filter(can_write, fitting)) or fitting or list(filter(can_write, offered)) or offered
            own = [token for token in found if not (token.stock and token.theme_key)]
            found = own if kind is Kind.COLOR and len(own) > 2 and any(token.general for token in own) else found
            # Of two names for one value, the one that Tailwind only passes on is left out.
            names = {token.name for token in found}
            self._candidates[key] = [
                t for t in found if not (t.theme_key and t.alias_of in names and _is_bridge(t, self._tokens))
            ]
        return self._candidates[key]

    def nearest(self, candidates: list[Token], role: Role | None, wanted: Measure, is_literal: bool) -> Match | None:
        key = (id(candidates), role, wanted, is_literal)
        if key not in self._matches:
            self._matches[key] = _search(candidates, role, wanted, is_literal)
        return self._matches[key]


def _is_within_reach(token: Token, in_stylesheet: bool | None) -> bool:
    """A stylesheet cannot read a theme object, and a script cannot read Sass."""
    return in_stylesheet is None or bool(token.variable) or not (token.library if in_stylesheet else token.sass)


def _is_bridge(token: Token, tokens: dict[str, Token]) -> bool:
    return tokens[token.alias_of or ""].theme_key is None


def _is_scale(kind: Kind, tokens: list[Token]) -> bool:
    """One `--header-padding` is no spacing scale."""
    return any(token.general for token in tokens) or len(tokens) >= (1 if kind is Kind.COLOR else 4)


def _search(candidates: list[Token], role: Role | None, wanted: Measure, is_literal: bool) -> Match | None:
    scored = [(distance, token) for token in candidates if (distance := _distance(token, wanted)) is not None]
    if not scored:
        return None

    def rank(pair: tuple[float, Token]) -> tuple[float, bool, bool, bool, bool, int]:
        distance, token = pair
        penalty = 0 if token.general else _SPECIFIC_PENALTY if distance > _SAME or not is_literal else 1e-3
        penalty += _NEUTRAL_ROLE_PENALTY * (token.kind is Kind.COLOR and token.role is not role and distance > _SAME)
        is_step = token.kind is Kind.COLOR and token.name[-1].isdigit()
        is_plain = token.kind is Kind.COLOR and _PLAIN.search(token.name) is not None
        return round(distance + penalty, 3), is_step, token.role is not role, token.stock, not is_plain, len(token.name)

    distance, best = min(scored, key=rank)
    same = [
        token for each, token in scored if each <= _SAME and token.constant and token.general and _fits(token, role)
    ]
    if len(same) == 1:
        return Match(same[0], exact=True, close=True, certain=True)
    limit = _CLOSE_COLOR if best.kind is Kind.COLOR else _CLOSE_RATIO
    return Match(best, exact=distance <= _SAME, close=distance <= limit, certain=False)


def _fits(token: Token, role: Role | None) -> bool:
    """Where the role is not known, only a token that has none is sure to suit."""
    return token.kind is not Kind.COLOR or (token.fits(role) if role is not Role.ANY else token.role is role)


def _distance(token: Token, wanted: Measure) -> float | None:
    if isinstance(wanted, str):
        if UNKNOWN_VALUE in token.value:
            return None
        one, other = _normal(wanted), _normal(token.value)
        apart = edit_distance(one[:300], other[:300]) / max(len(one), len(other), 1)
        # Stacks that start with the same font look the same.
        return apart / 4 if token.kind is Kind.FONT_FAMILY and one.split(",")[0] == other.split(",")[0] else apart
    have = token.measure
    if have is None or len(have) != len(wanted):
        return None
    if len(have) == 1:
        return abs(have[0] - wanted[0]) / max(abs(have[0]), abs(wanted[0]), 1e-9)
    apart = dist(
        (have[0], have[1] * _CHROMA_WEIGHT, have[2] * _CHROMA_WEIGHT),
        (wanted[0], wanted[1] * _CHROMA_WEIGHT, wanted[2] * _CHROMA_WEIGHT),
    )
    # An opaque token can be made translucent where it is used.
    return apart + (0.02 if have[3] == 1 and wanted[3] < 1 else abs(have[3] - wanted[3]))


def _normal(text: str) -> str:
    return re.sub(r"""["']|\s*(?=,)|(?<=,)\s*|(?<=\b0)px|\b0(?=\.)""", "", " ".join(text.lower().split()))
