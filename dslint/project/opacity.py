"""The opacity that a colour's class needs, to go with the classes beside it."""

import re

from dslint.model.styles import Style
from dslint.project.likeness import vividness
from dslint.project.ranking import Match
from dslint.resolve.modules import Modules

_QUOTES = re.compile(rb"""["'`;]""")
_OPACITY = re.compile(r"bg-opacity-([0-9]{1,2})")
_LONGEST_LIST = 400
_NO_FILLS = ("bg-transparent", "bg-white", "bg-background")
_HOVERED, _FADED, _PALE = 0.9, 0.8, 0.75


def opacity_for(match: Match, style: Style, modules: Modules) -> float | None:
    """What `bg-opacity-10` says. A strong colour fades a little on hover, or it would be the same as at rest."""
    word, color = style.word, match.token.measure
    if not (word and word.utility and color) or "/" in word.utility.after or color[3] < 1:
        return None
    data, span, variants = modules.get(style.path).data, word.span, word.utility.before
    before, after = data[max(0, span.start - _LONGEST_LIST) : span.start], data[span.end : span.end + _LONGEST_LIST]
    others = (_QUOTES.split(before)[-1] + _QUOTES.split(after)[0]).decode(errors="replace").split()
    if word.utility.root != "bg":
        ramp = f"{word.utility.root}-{word.utility.key.rpartition('-')[0]}-"
        is_hovered = variants == "hover:" and word.utility.root in ("text", "border") and vividness(color) >= 1
        return _FADED if is_hovered and _is_shade_of_rest(ramp, others) else None
    for each in others:
        if stated := _OPACITY.fullmatch(each.removeprefix(variants)):
            return int(stated[1]) / 100
    has_fill = any(each.startswith("bg-") and "/" not in each and each not in _NO_FILLS for each in others)
    return _HOVERED if variants == "hover:" and has_fill and not match.exact and color[0] < _PALE else None


def _is_shade_of_rest(ramp: str, others: list[str]) -> bool:
    """As `hover:text-red-600` is beside `text-red-500`."""
    return any(each.startswith(ramp) and each.removeprefix(ramp).isdecimal() for each in others)
