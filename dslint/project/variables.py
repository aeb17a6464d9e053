"""The app's own CSS and Sass variables: where their values end up, and which names are invented."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from msgspec.structs import replace

from dslint.model.expressions import has_hole
from dslint.model.properties import TYPICAL, color_role, is_variable, kind_taken
from dslint.model.styles import Rewrite, Style
from dslint.model.system import DesignSystem
from dslint.model.tokens import Role, Token
from dslint.model.values import Color, Quantity, Variable
from dslint.model.words import nearest, words
from dslint.project.mentions import Mentions
from dslint.system.known import CLOSED_NAMES
from dslint.system.tokens.namespaces import prefix_of
from dslint.system.tokens.naming import loosely, named_kinds, named_role

_PAINTED = {Role.TEXT: "color", Role.BACKGROUND: "background-color", Role.BORDER: "border-color"}
_LAYOUT = re.compile(r"(?<!border-)width|height|(?<!font-)(?<!text-)size|offset|-[wh]$", re.IGNORECASE)
_LONGEST_CHAIN = 6
# Files to open before giving up on a variable that many files use.
_MOST_USERS = 10


class Variables:
    def __init__(self, system: DesignSystem, mentions: Mentions, styles_of: Callable[[str, str], list[Style]]) -> None:
        self._system, self._mentions, self._styles_of = system, mentions, styles_of
        self.tokens: dict[str, Token] = {
            name: token for token in system.tokens.values() for name in (token.variable, token.sass) if name
        }
        self._guessed = {loosely(name) for name, token in self.tokens.items() if token.guessed}
        self._reached: dict[str, dict[str, None]] = {}
        self._invented: dict[tuple[str, bool], bool] = {}

    def followed(self, style: Style, uses: dict[str, list[Style]], is_global: bool) -> Style:
        """A variable's declaration as a style of the property that its literal reaches, if it reaches one."""
        parts = style.value.parts
        has_color = any(isinstance(part, Color) for part in parts)
        if not has_color and not any(isinstance(part, Quantity) and part.number for part in parts):
            return style
        # A length that is named as a width, or is one too, is a measure of layout and no step of a scale.
        if not has_color and _LAYOUT.search(style.property):
            return style
        reached = [name for name in self._properties(style.property, uses, 0) if not has_color or color_role(name)]
        if not has_color and not all(map(kind_taken, reached)):
            return style
        # A new global variable, or a new value for a token, is there to be used, wherever that is.
        guessed = _guess(style, has_color) if is_global or style.property in self.tokens else None
        name = next(iter(reached), guessed)
        if name is None:
            return style
        rewrite = Rewrite.NEVER if style.bare or style.rewrite is Rewrite.NEVER else Rewrite.UNSAFE
        return replace(style, property=name, variable=style.property, rewrite=rewrite)

    def _elsewhere(self, name: str) -> dict[str, None]:
        """The properties that use a variable in the project's other files."""
        if name not in self._reached:
            users = self._mentions.users_of_variable(name)[:_MOST_USERS]
            found = (style for path in users for style in variable_uses(self._styles_of(path, name)).get(name, ()))
            self._reached[name] = dict.fromkeys(style.property for style in found)
        return self._reached[name]

    def _properties(self, name: str, uses: dict[str, list[Style]], depth: int) -> Iterator[str]:
        here = uses.get(name)
        for target in dict.fromkeys(style.property for style in here) if here else self._elsewhere(name):
            if not is_variable(target):
                yield target
            elif depth < _LONGEST_CHAIN and target != name:
                yield from self._properties(target, uses, depth + 2)

    def is_invented(self, variable: Variable) -> bool:
        key = (variable.text, variable.has_fallback)
        if key not in self._invented:
            self._invented[key] = self._is_suspect(*key) and not self._may_be_defined(variable.text)
        return self._invented[key]

    def _may_be_defined(self, name: str) -> bool:
        """shadcn's chart builds `--color-KEY`, but a slip in a token's name is no key of the project's."""
        mentions = self._mentions
        if not mentions.defines_variable(name):
            return False
        if mentions.names_variable(name):
            return True
        is_tailwinds = self._system.tailwind is not None and name.startswith("--color-")
        return not (is_tailwinds and self._is_slip(name)) or mentions.defines_key(name.removeprefix(prefix_of(name)))

    def _is_suspect(self, name: str, has_fallback: bool) -> bool:
        prefix = prefix_of(name)
        if not name.startswith("--") or name in self.tokens or has_hole(name) or name.endswith("-"):
            return False
        if name.startswith(tuple(self._system.open_namespaces)):
            closed = (pattern for sample, pattern in CLOSED_NAMES.items() if sample in self.tokens)
            is_closed = not has_fallback and any(re.fullmatch(pattern, name) for pattern in closed)
            # Carbon makes a variable of each key that a team adds to its Sass theme.
            return is_closed and not self._mentions.defines_key(name.removeprefix(prefix), r"\.scss$")
        # The team's build may spell a guessed name another way, or put a prefix before it.
        if self._guessed and not self._guessed.isdisjoint((loosely(name), loosely(name[len(prefix) :]))):
            return False
        if prefix in self._system.namespaces:
            # `var(--ds-card-gap, ...)` is a hook for others to set, unless it names a group of tokens.
            group = name[: name.find("-", len(prefix)) + 1] or prefix
            if not has_fallback or any(known.startswith(group) for known in self.tokens):
                return True
        return self._is_slip(name)

    def _is_slip(self, name: str) -> bool:
        match = nearest(name, self._current, 1 + (len(name) > 14))
        return match is not None and len(name) > 6 and _without_steps(match) != _without_steps(name)

    @cached_property
    def _current(self) -> list[str]:
        current = (name for name, token in self.tokens.items() if not token.foreign and token.deprecated is None)
        return sorted(name for name in current if name.startswith("--"))


def _without_steps(name: str) -> str:
    """`--gap-x` and `--gap-y`, or `--text-sm` and `--text-xs`, are neighbours and not typos."""
    return re.sub(r"\d+|(?<=-)[a-z]{1,3}(?=-|$)", "", name).strip("-")


def _guess(style: Style, has_color: bool) -> str | None:
    name = words(style.property)
    if has_color and len(style.value.parts) == 1:
        return _PAINTED.get(named_role(name), "fill")
    return next((TYPICAL.get(kind) for kind, _ in named_kinds(name)), None)


def variable_uses(styles: list[Style]) -> dict[str, list[Style]]:
    uses: dict[str, list[Style]] = {}
    for style in styles:
        for part in style.value.parts:
            if isinstance(part, Variable):
                uses.setdefault(part.text, []).append(style)
    return uses
