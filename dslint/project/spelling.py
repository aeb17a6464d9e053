"""How a token is written in each kind of place."""

from collections.abc import Callable, Hashable

from dslint.model.styles import Carrier, Style
from dslint.model.tokens import Kind, Token
from dslint.model.values import Part, Variable, number_text
from dslint.project.tailwind import ClassReader
from dslint.resolve.modules import Modules

# Without these, Tailwind takes a variable in `text-`, `border-` or `font-` for the wrong property.
_HINTS = {Kind.FONT_SIZE: "length:", Kind.BORDER_WIDTH: "length:", Kind.FONT_FAMILY: "family-name:"}


class Speller:
    def __init__(self, tokens: dict[str, Token], classes: ClassReader | None, modules: Modules) -> None:
        self._tokens, self._classes, self._modules = tokens, classes, modules

    def place(self, style: Style, part: Part | None) -> tuple[Hashable, Callable[[Token], bool]]:
        """A name for the kind of place, and a test for the tokens that are best written there."""
        classes = self._classes
        if classes and style.word and style.word.utility and style.is_whole_class(part):
            root = style.word.utility.root
            return root, lambda token: classes.key_of(token, root) is not None or self._has_no_class(token)
        if isinstance(part, Variable):
            is_sass = part.text.startswith("$")
            return (Variable, is_sass), lambda token: bool(token.sass if is_sass else token.variable)
        if style.carrier is Carrier.THEMED and _is_whole(style, part):
            return Carrier.THEMED, lambda token: bool(token.path or token.variable)
        if style.carrier is Carrier.SASS:
            return Carrier.SASS, lambda token: bool(token.sass or token.variable)
        return Carrier.CSS, lambda token: bool(token.variable)

    def _has_no_class(self, token: Token) -> bool:
        """A variable of the system's, in a project whose Tailwind theme leaves that kind of token alone."""
        own = (each for each in self._tokens.values() if each.theme_key and not each.stock and not each.foreign)
        return bool(token.variable) and not token.theme_key and not any(each.kind is token.kind for each in own)

    def leads_to(self, token: Token, variable: str) -> bool:
        """Whether a token is that variable or is made from it, so that defining the one by the other is a cycle."""
        seen, pending = {token.name}, [token]
        while pending:
            names = set(pending.pop().made_from) - seen
            seen |= names
            pending += (self._tokens[name] for name in names if name in self._tokens)
        return variable in seen

    def write(
        self,
        token: Token,
        style: Style,
        part: Part | None,
        negative: bool = False,
        alpha: float = 1,
        replaced: Token | None = None,
    ) -> str | None:
        """The text that takes the part's place, or None if the token cannot be written there."""
        if style.is_whole_class(part):
            return self._as_class(token, style, negative, alpha)
        if isinstance(part, Variable):
            if replaced is not None and replaced.channels != token.channels:
                return None
            return token.sass if part.text.startswith("$") else token.variable
        if style.carrier is Carrier.THEMED and token.path and _is_whole(style, part) and not negative and alpha == 1:
            return token.path
        if style.carrier is Carrier.SASS and token.sass:
            sass = f"{'-' * negative}{token.sass}"
            return sass if alpha == 1 else f"rgba({sass}, {number_text(alpha)})"
        text = self._as_css(token)
        if text is not None and negative:
            text = f"calc({text} * -1)"
        if text is not None and alpha != 1:
            text = f"color-mix(in srgb, {text} {round(alpha * 100)}%, transparent)"
        return text.replace(" ", "_") if text and style.carrier is Carrier.CLASS else text

    def _as_css(self, token: Token) -> str | None:
        if token.variable is None:
            return token.name if token.name.startswith("calc(") else None
        return f"{token.channels}(var({token.variable}))" if token.channels else f"var({token.variable})"

    def _as_class(self, token: Token, style: Style, negative: bool, alpha: float) -> str | None:
        assert self._classes and style.word and style.word.utility
        utility = style.word.utility
        key = self._classes.key_of(token, utility.root)
        if key is None and (css := self._as_css(token)):
            hint = _HINTS.get(token.kind, "")
            is_short = self._classes.theme.version == 4 and css == f"var({token.variable})"
            key = f"({hint}{token.variable})" if is_short else f"[{hint}{css.replace(' ', '_')}]"
        modifier = (
            None
            if alpha == 1
            else f"/{round(alpha * 20) * 5 if self._classes.theme.version == 3 else round(alpha * 100)}"
        )
        return key and self._classes.written(utility, key, negative != utility.negative, modifier)

    def is_safe(self, token: Token, style: Style, part: Part | None) -> bool:
        """Whether the token, written there, is sure to exist and to change nothing else."""
        if self._classes and style.is_whole_class(part):
            return not self._classes.sets_more(token)
        if style.carrier is Carrier.THEMED and token.path and _is_whole(style, part):
            return True
        # Tailwind emits a variable of its theme only where it sees it used.
        return (
            not token.stock
            and not (token.theme_key and token.alias_of)
            and not (style.carrier is Carrier.SASS and token.sass)
        )

    def quoted(self, text: str, style: Style) -> str:
        if not style.bare:
            return text
        data = self._modules.get(style.path).data
        quote = "'" if data.count(b"from '") > data.count(b'from "') else '"'
        return f"{quote}{text}{quote}"


def _is_whole(style: Style, part: Part | None) -> bool:
    return part is None or part.text == style.value.text
