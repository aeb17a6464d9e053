"""Works out which token an invented name stands for."""

from collections import Counter
from typing import NamedTuple

from dslint.model.tokens import Kind, Role, Token
from dslint.model.words import edit_distance, nearest, words
from dslint.system.tokens.naming import SHADES

_MUTE = frozenset("base bg border color default main text ui".split())

_SPELLINGS = frozenset(("gray", "grey", "color", "colour", "colors", "text", "texts", "txt"))


class Guess(NamedTuple):
    # The one name that was very likely meant, or else the likeliest few.
    meant: str | None
    others: list[str]


def guess(name: str, offered: dict[str, Token], role: Role | None, kind: Kind | None) -> Guess:
    """`offered` has the tokens by the names that the place takes. With no role or kind, any of them may be meant."""
    fitting = {
        each: token
        for each, token in offered.items()
        if (role is None and kind is None) or (token.fits(role) if token.kind is Kind.COLOR else token.kind is kind)
        if role is not None or token.kind is not Kind.COLOR or kind is None
        # `h-4.5` is no slip for `h-4/5`.
        if "/" not in each or "/" in name
    }
    wanted = words(name)
    typo = nearest(name, fitting, 1 + (len(name) > 5)) if len(name) > 2 else None
    if typo and _is_typo(wanted, words(typo)):
        return Guess(typo, [])
    split = {each: words(each) for each in fitting}
    # A word that most names have, such as `ds` or `color`, tells none of them apart.
    counts = Counter(word for each in split.values() for word in set(each))
    common = {word for word, count in counts.items() if count * 2 > max(2, len(split))}
    telling = set(wanted) - common

    def rank(each: str) -> tuple[float, ...]:
        token, have = fitting[each], split[each]
        numbers = [float(last[-1]) for last in (wanted, have) if last and last[-1].isdecimal()]
        apart = abs(_number(name, numbers[0]) - _number(each, numbers[1])) if len(numbers) == 2 else len(have) * 1e3
        is_other_role = token.role is not role if token.kind is Kind.COLOR else 2 * (role is not None)
        return -len(telling.intersection(have)), not token.general, is_other_role, token.narrow, token.stock, apart

    ranked = sorted(fitting, key=rank)
    # `fg-base` for `ui-fg-base`, or `fg-base-hover` for `fg-base`: one word too few or too many.
    near = [each for each in ranked if len(set(split[each]) ^ set(wanted)) <= 1 and telling & set(split[each])]
    same = [each for each in near if _says_the_same(wanted, split[each], common)]
    if len(same) == 1:
        return Guess(same[0], [])
    anywhere = nearest(name, offered, 1) if len(name) > 5 else None
    if anywhere and _is_typo(wanted, words(anywhere)):
        return Guess(anywhere, [])
    return Guess(None, list(dict.fromkeys(near + ranked)))


def _says_the_same(wanted: list[str], have: list[str], common: set[str]) -> bool:
    """The same words in another order, or after one that says nothing. `text-muted` is not `text`."""
    added = set(have) - set(wanted)
    return set(wanted) <= set(have) and all(word in common or word in _MUTE for word in added)


def _number(name: str, last_word: float) -> float:
    """`2.5` is one number, though it is two words."""
    return float(name) if name.replace(".", "", 1).isdecimal() else last_word


def _is_typo(wanted: list[str], have: list[str]) -> bool:
    """A slip inside a word. `fg` for `bg`, `250` for `200`, or `lighter` for `light` is another name."""
    if len(wanted) != len(have):
        return edit_distance("".join(wanted), "".join(have)) <= 1 and not any(map(str.isdecimal, wanted[-1:]))
    changed = [pair for pair in zip(wanted, have, strict=True) if pair[0] != pair[1]]
    return all(
        not one.isdecimal() and max(len(one), len(other)) > 2 and one not in SHADES - _SPELLINGS
        for one, other in changed
    )
