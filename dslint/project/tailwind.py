"""What a class means under the project's Tailwind theme."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from dslint.model.properties import color_role, standard_name
from dslint.model.spans import byte_length
from dslint.model.styles import MATH, Utility
from dslint.model.system import Tailwind
from dslint.model.tokens import Kind, Role, Token
from dslint.model.values import Color, Quantity, Value, Variable
from dslint.model.words import nearest
from dslint.project.values import parse_value
from dslint.system.tailwind import Root, namespace_of, table

_CLASS = re.compile(r"!?(?P<minus>-?)(?P<rest>.+?)(?P<bang>!?)")
_MODIFIER = re.compile(r"/(?:[\w.%-]+|\[[^\]]*\]|\([^)]*\))$")
_BRACKETED = re.compile(
    r"(?:(?P<root>[a-z-]+?)-)?(?P<open>[\[(])(?:(?P<hint>-{0,2}[a-zA-Z][\w-]*):)?(?P<value>.+)[\])]"
)
_SPACE = re.compile(r"--[\w-]+|url\([^)]*\)|_")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_HINTS = {"color": "color", "length": "length", "size": "length", "number": "number"}

# Any class with one of these roots is meant as a theme class. Other roots also start plain names: `top-bar`, `to-do`.
_THEME_ROOTS = re.compile(
    r"bg|text|(border|rounded)(-[a-z]{1,2})?|(inset-)?(ring|shadow)|ring-offset|divide|font|leading|tracking"
)
_SCALES = frozenset(("--color", "--spacing", "--z-index", "--blur", "--ease", "--transition-duration", "--drop-shadow"))
_SCALE_KEY = re.compile(r"[\d.]+|\d*x*[sl]|\d*x+[sl]|sm|md|lg|[a-z-]+-(?:\d{2,3}|foreground)|primary|secondary")
# What version 4 dropped or version 3 lacks is a matter of upgrading, not of tokens.
_NOT_ABOUT_TOKENS = re.compile(r"[a-z]+-opacity-\d+")
_FOR_CHILDREN = ("divide", "space", "placeholder")


class ClassReader:
    def __init__(self, theme: Tailwind, tokens: dict[str, Token]) -> None:
        self.theme = theme
        self.roots = table(theme.version).roots
        self._fixed = table(theme.version).fixed
        self._tokens = tokens
        # A pattern is tried only on a class that starts as it does, so most are never compiled.
        self._added = {each: re.split(r"[*?\[]", each, maxsplit=1)[0] for each in theme.utilities}
        self._added_starts = tuple(self._added.values())
        self._meanings: dict[str, Utility | None] = {}
        self._ordinary: set[str] = set()
        self._keys: dict[str, dict[str, Token]] = {}
        self.step = self._token("--spacing") if theme.version == 4 else None

    def _token(self, key: str) -> Token | None:
        name = self.theme.theme.get(key) or self.theme.theme.get(key.replace(".", "_"))
        return self._tokens[name] if name else None

    def are_ordinary(self, classes: str) -> bool:
        """True if none of them has a value in brackets, is missing from the theme, or has a token with a caveat."""
        words = classes.split()
        if self._ordinary.issuperset(words):
            return True
        self._ordinary.update(word for word in words if word not in self._ordinary and self._is_ordinary(word))
        return self._ordinary.issuperset(words)

    def _is_ordinary(self, word: str) -> bool:
        # An escape such as `\n` may join two classes.
        if (utility := self.read(word)) is None:
            return "\\" not in word
        return not (utility.unknown or utility.arbitrary or (utility.token and utility.token.has_caveat))

    def read(self, word: str) -> Utility | None:
        """None for a class that is not Tailwind's."""
        if word not in self._meanings:
            self._meanings[word] = self._read(word) if len(word) < 2000 and "\\" not in word else None
        return self._meanings[word]

    def _read(self, word: str) -> Utility | None:
        match = _CLASS.fullmatch(word, variants_end(word))
        if match is None:
            return None
        before, rest, prefix = word[: match.start("minus")], match["rest"], self.theme.prefix
        negative = bool(match["minus"])
        if prefix and self.theme.version == 4 and not before.startswith(f"{prefix}:"):
            return None
        if prefix and self.theme.version == 3 and not rest.startswith("["):
            if not rest.startswith(prefix):
                return None
            negative |= rest[len(prefix) :].startswith("-")
            rest = rest[len(prefix) :].removeprefix("-")
        modifier = _MODIFIER.search(rest)
        plain = rest[: modifier.start()] if modifier else rest
        around = {"before": before, "negative": negative, "after": rest[len(plain) :] + match["bang"]}
        if rest.startswith(self._added_starts) and (self._is_added(rest) or self._is_added(plain)):
            return None
        if plain.endswith(("]", ")")):
            return self._arbitrary(plain, byte_length(word[: match.end("rest") - len(rest)]), around)
        # A fraction may be a key of the theme, as in `w-1/2`.
        whole = self._named(rest, {**around, "after": match["bang"]}) if modifier else None
        return whole or self._named(plain, around) or self._unknown(plain, around)

    def _is_added(self, name: str) -> bool:
        """True for a class of the team's own `@utility`, or of a plugin."""
        return any(name.startswith(start) and fnmatchcase(name, pattern) for pattern, start in self._added.items())

    def _splits(self, name: str) -> Iterator[tuple[str, Root, str]]:
        """Each way to read a name as a root and a key, longest root first."""
        root = name
        while root:
            if root in self.roots:
                yield root, self.roots[root], name[len(root) + 1 :]
            root = root.rpartition("-")[0]

    def _named(self, name: str, around: dict[str, Any]) -> Utility | None:
        for root_name, root, key in self._splits(name):
            for namespace, target in root.namespaces if key else ():
                if token := self._token(f"{namespace}-{key}"):
                    return Utility(root=root_name, key=key, property=target, token=token, **around)
            if root.steps and self.step and _NUMBER.fullmatch(key) and float(key) % 0.25 == 0:
                return Utility(root=root_name, key=key, property=root.steps, token=self.step, **around)
            if name not in self._fixed and (not key or (root.bare and _NUMBER.fullmatch(key)) or key.endswith("%")):
                target = root.bare or root.arbitrary.get("length", "")
                return Utility(root=root_name, key=key, property=target, fixed=f"{target}:{key}", **around)
        return Utility(key=name, fixed=self._fixed[name], **around) if name in self._fixed else None

    def _unknown(self, name: str, around: dict[str, Any]) -> Utility | None:
        name_of_root, root, key = next(self._splits(name), ("", None, ""))
        if (
            root is None
            or not self.theme.closed
            or _NOT_ABOUT_TOKENS.fullmatch(name)
            or not re.fullmatch(r"[\w.-]+", key)
        ):
            return None
        # A fraction needs no theme.
        if "__" in key or "--" in key or (key.isdecimal() and around["after"].startswith("/")):
            return None
        if not _THEME_ROOTS.fullmatch(name_of_root):
            if _SCALES.isdisjoint(namespace for namespace, _ in root.namespaces):
                return None
            if not _SCALE_KEY.fullmatch(key) and not (len(key) > 5 and nearest(key, self.keys(name_of_root), 1)):
                return None
        return Utility(root=name_of_root, key=key, unknown=True, **around)

    def _arbitrary(self, name: str, offset: int, around: dict[str, Any]) -> Utility | None:
        match = _BRACKETED.fullmatch(name)
        root = self.roots.get(match["root"] or "") if match else None
        if match is None or (root is None and (match["root"] or not match["hint"])):
            return None
        text = _SPACE.sub(lambda found: " " if found[0] == "_" else found[0], match["value"])
        if short := re.fullmatch(r"(--[\w-]+)(,.*)?", text):
            value = Value(text, (Variable(short[1], 0, byte_length(short[1]), "", "", bool(short[2])),))
        else:
            value = parse_value(text)
        if root is None:
            target = standard_name(match["hint"])
        else:
            target = root.arbitrary.get(_HINTS.get(match["hint"]) or _type_of(value), "")
            target = "font-family" if match["root"] == "font" and _type_of(value) == "other" else target
        start = offset + byte_length(name[: match.start("value")])
        return Utility(root=match["root"] or "", property=target, arbitrary=value, arbitrary_start=start, **around)

    def keys(self, root: str) -> dict[str, Token]:
        """The theme values that a root takes, by the key that follows it in a class."""
        if root not in self._keys:
            tokens = (self._tokens[name] for key, name in self.theme.theme.items() if "--" not in key[2:])
            self._keys[root] = {key: token for token in tokens if (key := self.key_of(token, root))}
        return self._keys[root]

    def role_of(self, root: str) -> Role | None:
        """What the root paints, if it takes colours."""
        target = dict(self.roots[root].namespaces).get("--color")
        return (color_role(target) or Role.ANY) if target else None

    def class_for(self, token: Token, target: str) -> tuple[str, str] | None:
        """The root and key of the class that gives a property this token."""
        # `my` sets margin-top too, but `mt` sets nothing else.
        for name in sorted(self.roots, key=lambda each: each.endswith(("x", "y"))) if token.theme_key else ():
            sets_it = any(each in (target, f"{target}-color") for _, each in self.roots[name].namespaces)
            if sets_it and not name.startswith(_FOR_CHILDREN) and (key := self.key_of(token, name)) is not None:
                return name, key
        return None

    def key_of(self, token: Token, root: str) -> str | None:
        namespace = namespace_of(token.theme_key or "", self.theme.version)
        takes = any(namespace == each for each, _ in self.roots[root].namespaces)
        # Version 3 has a key DEFAULT, whose class is the bare root.
        has_class = token.theme_key != namespace or (self.theme.version == 3 and token.kind is not Kind.COLOR)
        return token.theme_key[len(namespace) + 1 :] if takes and token.theme_key and has_class else None

    def keywords(self, root: str) -> list[str]:
        return [name[len(root) + 1 :] for name in self._fixed if name.startswith(f"{root}-")]

    def sets_more(self, token: Token) -> bool:
        """A class such as `text-sm` sets a line height too."""
        return token.kind is Kind.FONT_SIZE and f"{token.theme_key}--line-height" in self.theme.theme

    def written(self, utility: Utility, key: str, negative: bool = False, modifier: str | None = None) -> str:
        """The same class with another key, and with another modifier if one is given."""
        prefix = self.theme.prefix if self.theme.version == 3 else ""
        after = utility.after if modifier is None else modifier + "!" * utility.after.endswith("!")
        return f"{utility.before}{'-' * negative}{prefix}{utility.root}{'-' * bool(key)}{key}{after}"


def variants_end(word: str) -> int:
    """Where the utility starts: after the last colon that is outside brackets."""
    if "[" not in word and "(" not in word:
        return word.rfind(":") + 1
    depth = end = 0
    for position, character in enumerate(word):
        depth += (character in "[(") - (character in "])")
        end = position + 1 if character == ":" and depth == 0 else end
    return end


def _type_of(value: Value) -> str:
    outer = [part for part in value.parts if not part.inside and not part.fallback_of]
    if len(outer) != 1:
        return "length" if outer and all(isinstance(part, Quantity) for part in outer) else "other"
    part = outer[0]
    if isinstance(part, Quantity):
        return "length" if part.unit else "number"
    if part.text in MATH:
        return "length"
    return "color" if isinstance(part, Color | Variable) or "color" in part.text else "other"
