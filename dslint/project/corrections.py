"""Says what to write for a token, a theme's path or a class that does not exist."""

import re
from collections.abc import Hashable

from dslint.model.findings import Advice, Fix
from dslint.model.styles import Style, TokenUse, Utility
from dslint.model.tokens import Kind, Role, Token
from dslint.model.words import listed, nearest
from dslint.project.meant import Guess, guess
from dslint.project.spelling import is_guessed
from dslint.project.tailwind import ClassReader
from dslint.project.theme_paths import ThemePaths
from dslint.project.variables import Variables

_LISTED = 5
# Roots that people mix up, as in `text-semibold` and `font-sm`.
_TYPE_ROOTS = ("text", "font")
# What people write for a key that has another name.
_MEANT = {
    "text-md": "base",
    "text-m": "base",
    "text-l": "lg",
    "text-s": "sm",
    "text-normal": "base",
    "font-regular": "normal",
    "font-base": "normal",
    "text-overflow-ellipsis": "ellipsis",
}


class Corrector:
    def __init__(self, variables: Variables, paths: ThemePaths, classes: ClassReader | None) -> None:
        self._variables, self._paths, self._classes = variables, paths, classes
        self._guesses: dict[Hashable, Guess] = {}

    def correct(self, use: TokenUse) -> Advice:
        style = use.style
        if use.part is None and style.word and style.word.utility:
            return self._correct_class(style, style.word.utility)
        known = self._variables.tokens if use.part else self._paths.offered(style)
        meant, others = self._guess(use.name, known, style.role(), style.kind())
        if meant is None:
            return _listing("system", others)
        can_fix = not style.is_whole_class(use.part) and not is_guessed(known[meant], meant)
        return Advice(f"Did you mean {meant}?", Fix(style.span(use.part), meant, False) if can_fix else None, meant)

    def _guess(self, name: str, known: dict[str, Token], role: Role | None, kind: Kind | None) -> Guess:
        key = (name, id(known), role, kind)
        if key not in self._guesses:
            offered = {each: token for each, token in known.items() if token.is_offered and each[0] != "$"}
            self._guesses[key] = guess(name, offered, role, kind)
        return self._guesses[key]

    def _correct_class(self, style: Style, utility: Utility) -> Advice:
        classes, root, key = self._classes, utility.root, utility.key
        assert classes
        known, role = classes.keys(root), classes.role_of(root)
        unmapped = self._variables.tokens.get(f"--{key}")
        mapped = next((each for each, token in known.items() if token.alias_of == f"--{key}"), None)
        if mapped:
            return _meant(style, classes.written(utility, mapped))
        if role and unmapped and unmapped.kind is Kind.COLOR and unmapped.is_offered:
            where = (
                f"--color-{key} to @theme" if classes.theme.version == 4 else "it to the colours of Tailwind's config"
            )
            return Advice(f"The variable --{key} exists: add {where}.")
        # A key such as `md` or `13` is meant as a size, and any other as a colour.
        is_size = len(key) <= 3 or key[0].isdigit()
        alike_first = sorted(known, key=lambda each: each.isdecimal() != key.replace(".", "").isdecimal())
        sized = next((known[each].kind for each in alike_first if known[each].kind is not Kind.COLOR), None)
        if re.fullmatch(r"\d*xl", key) and (large := [each for each in known if re.fullmatch(r"\d*xl", each)]):
            largest = max(large, key=lambda each: int(each[:-2] or 1))
            if int(key[:-2] or 1) > int(largest[:-2] or 1):
                return Advice(f"The largest is {classes.written(utility, largest)}.")
        meant, others = self._guess(key, known, None if is_size and sized else role, sized)
        meant = meant or (nearest(key, classes.keywords(root), 1 + (len(key) > 5)) if not is_size else None)
        usual = _MEANT.get(f"{root}-{key}")
        meant = usual if usual in known or usual in classes.keywords(root) else meant
        if key == "1" and root.startswith(("border", "divide")):
            return _meant(style, classes.written(utility, ""))
        sibling = next((each for each in _TYPE_ROOTS if root in _TYPE_ROOTS and key in classes.keys(each)), None)
        sibling = None if usual else sibling
        # `text-light` is as likely to be meant as a colour.
        if (sibling or meant) and (root, key) != ("text", "light"):
            return _meant(
                style,
                classes.written(utility.rooted(sibling or root), key if sibling else meant or "", utility.negative),
            )
        return _listing("theme", [classes.written(Utility(root=root), each) for each in others[:_LISTED]])


def _meant(style: Style, name: str) -> Advice:
    return Advice(f"Did you mean {name}?", Fix(style.span(), name, False), name)


def _listing(owner: str, names: list[str]) -> Advice:
    return Advice(f"The {owner} has {listed(names[:_LISTED])}." if names else "")
