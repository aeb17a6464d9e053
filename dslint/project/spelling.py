"""How a token is written in each kind of place."""

import re
from collections.abc import Callable, Hashable

from dslint.model.findings import Fix
from dslint.model.languages import COMPONENTS, PYTHON
from dslint.model.paths import basename
from dslint.model.spans import Span
from dslint.model.styles import MATH, Carrier, Rewrite, Style, Utility
from dslint.model.tokens import Kind, Library, Token
from dslint.model.values import Color, Part, Quantity, Variable, number_text
from dslint.project.loading import is_loaded_for
from dslint.project.sass_scope import namespace_for
from dslint.project.tailwind import ClassReader
from dslint.resolve.modules import Modules
from dslint.resolve.packages import split_specifier

# Without these, Tailwind takes a variable in `text-`, `border-` or `font-` for the wrong property.
_HINTS = {Kind.FONT_SIZE: "length:", Kind.BORDER_WIDTH: "length:", Kind.FONT_FAMILY: "family-name:"}
_FADES: dict[Library | None, str] = {Library.MUI: "alpha", Library.MANTINE: "theme.fn.rgba"}
_SIDES = {(root, len(sides)): tuple(sides) for root in "mp" for sides in ("yx", "txb", "trbl")}
_SIDES["gap", 2] = ("-y", "-x")
_NUMBER = re.compile(r"-?[\d.]+")
_MULTIPLE = re.compile(r"calc\(var\([\w-]+\) \* [\d.]+\)")
_VARIABLE_IN_CODE = re.compile(rb"(?m)^[ \t]*[\w-]+:[^/;\n]*\$")
_SASS_VARIABLE = re.compile(r"\$[\w-]+")


class Speller:
    def __init__(self, tokens: dict[str, Token], classes: ClassReader | None, modules: Modules) -> None:
        self._tokens, self._classes, self._modules = tokens, classes, modules
        self._kinds_with_classes = {t.kind for t in tokens.values() if t.theme_key and not t.stock and not t.foreign}

    def place(self, style: Style, part: Part | None) -> tuple[Hashable, Callable[[Token], bool]]:
        """A name for the kind of place, and a test for the tokens that are best written there."""
        classes = self._classes
        if classes and style.word and style.word.utility and style.is_whole_class(part):
            root = style.word.utility.root
            return root, lambda token: classes.key_of(token, root) is not None or self._has_no_class(token)
        if isinstance(part, Variable):
            is_sass = part.text.startswith("$")
            return (Variable, is_sass), lambda token: bool(token.sass if is_sass else token.variable)
        if style.library is Library.MANTINE and style.property == "accent-color":
            return "ramp", lambda token: token.library is Library.MANTINE and (token.path or " ")[-1].isdigit()
        is_sass, in_sheet = style.carrier is Carrier.SASS, style.in_stylesheet()
        return (is_sass, in_sheet), lambda token: bool(
            token.variable
            or (token.theme_key and (not token.stock or token.kind is not Kind.COLOR))
            or (token.sass and is_sass)
            or (token.library and not in_sheet)
        )

    def _has_no_class(self, token: Token) -> bool:
        """A variable of the system's, in a project whose Tailwind theme leaves that kind of token alone."""
        return bool(token.variable) and not token.theme_key and token.kind not in self._kinds_with_classes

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
        if _takes_path(token, style, part) and alpha == 1:
            return f"{'-' * negative}{token.path}"
        if style.accessor:
            return None
        if _takes_sass(token, style):
            return self._as_sass(token, style, negative, alpha)
        text = _as_css(token, style, style.in_stylesheet() or self._is_in_style_block(style))
        if text is not None and negative:
            text = text.replace(" * ", " * -") if _MULTIPLE.fullmatch(text) else f"calc({text} * -1)"
        if text is not None and alpha != 1:
            text = f"color-mix(in srgb, {text} {round(alpha * 100)}%, transparent)"
        return text.replace(" ", "_") if text and style.carrier is Carrier.CLASS else text

    def shown(
        self,
        token: Token,
        style: Style,
        part: Part | None,
        written: str | None,
        negative: bool = False,
        alpha: float = 1,
    ) -> str:
        """The token in a message: as it is written there, or else by the name that leads to it."""
        if written is not None:
            is_path = _takes_path(token, style, part) and written.lstrip("-") == token.path
            return written if not is_path else f"the step {written}" if _is_step(written, style) else f'"{written}"'
        if token.variable and token.channels and isinstance(part, Variable):
            return f"{token.channels}(var({token.variable}))"
        if token.variable and "." in token.variable:
            return "var({})".format(token.variable.replace(".", "\\."))
        # A class would replace the whole sum or gradient, and not one of its terms.
        is_term = (
            part is not None
            and bool(part.inside)
            and (part.inside in MATH or style.carrier in (Carrier.CSS, Carrier.CLASS))
        )
        if self._classes and not is_term and (found := self._classes.class_for(token, style.property)):
            opacity = self._opacity(alpha) if self._takes_opacity(token) else None
            utility = Utility(root=found[0] + _side(found[0], style, part))
            return f"the class {self._classes.written(utility, found[1], negative, opacity)}"
        if token.name.startswith("theme.shape.") and style.carrier is Carrier.CSS:
            # It is a bare number, to which only an object of styles adds px.
            return f"${{{token.name}}}px"
        if negative:
            return (
                token.name.replace("(", "(-") if token.name.startswith("theme.spacing(") else f"{token.name}, negated"
            )
        if alpha != 1 and token.name.startswith("theme('"):
            return f"{token.name[:-2]} / {round(alpha * 100)}%')"
        fade = _FADES.get(token.library) if alpha != 1 else None
        return f"{fade}({token.name}, {number_text(round(alpha, 2))})" if fade else token.name

    def _is_in_style_block(self, style: Style) -> bool:
        data = self._modules.get(style.path).data if style.path.endswith(COMPONENTS) else b""
        return data.rfind(b"<style", 0, style.start) > data.rfind(b"</style", 0, style.start)

    def _takes_opacity(self, token: Token) -> bool:
        """Tailwind 3 writes no CSS for a modifier on a colour that is a bare `var()`."""
        if self._classes is None or self._classes.theme.version == 4 or not token.theme_key:
            return True
        return not (token.value.startswith("var(") or (token.alias_of and not self._tokens[token.alias_of].channels))

    def _opacity(self, alpha: float) -> str | None:
        """Tailwind 3 has only multiples of five."""
        assert self._classes
        return (
            None
            if alpha == 1
            else f"/{round(alpha * 20) * 5 if self._classes.theme.version == 3 else round(alpha * 100)}"
        )

    def unloaded_source(self, token: Token, style: Style) -> str | None:
        """The package or file that has a Sass variable, if the style's file does not load it."""
        if not _takes_sass(token, style) or token.source is None or self._namespace(token, style) is not None:
            return None
        data = self._modules.get(style.path).data
        _, is_installed, inside = token.source.path.rpartition("node_modules/")
        # It may come by a way that is not followed: a load path, the build, or a file that imports this one.
        is_given = b"@use" not in data and (not is_installed or _VARIABLE_IN_CODE.search(data))
        if is_given or b"@import" in data or b" as *" in data:
            return None
        if not is_installed:
            return basename(token.source.path)
        return split_specifier(inside)[0] if inside.startswith("@carbon/") else inside

    def _namespace(self, token: Token, style: Style) -> str | None:
        variable = _SASS_VARIABLE.search(token.sass or "")
        if token.source is None or variable is None:
            return None
        return namespace_for(self._modules, style.path, token.source.path, variable[0])

    def _as_sass(self, token: Token, style: Style, negative: bool, alpha: float) -> str:
        text = (token.sass or "").replace("$", f"{self._namespace(token, style) or ''}$")
        # Without brackets, `0 -$gap` is a subtraction.
        text = text if not negative else f"(-{text})" if text.startswith("$") else f"(-1 * {text})"
        text = text if alpha == 1 else f"rgba({text}, {number_text(alpha)})"
        return f"#{{{text}}}" if style.variable.startswith("--") else text

    def _as_class(self, token: Token, style: Style, negative: bool, alpha: float) -> str | None:
        assert self._classes and style.word and style.word.utility
        utility, version = style.word.utility, self._classes.theme.version
        is_faded = alpha != 1 or "/" in utility.after
        if is_faded and token.kind is Kind.COLOR and not self._takes_opacity(token):
            return self._as_mixed_class(utility, f"var({token.alias_of})", alpha) if token.alias_of else None
        key = self._classes.key_of(token, utility.root)
        if key is None and (css := _as_css(token, style, False)):
            hint = _HINTS.get(token.kind, "")
            if version == 3 and token.kind is Kind.COLOR and not token.channels and is_faded:
                return self._as_mixed_class(utility, css, alpha)
            is_short = version == 4 and css == f"var({token.variable})"
            key = f"({hint}{token.variable})" if is_short else f"[{hint}{css.replace(' ', '_')}]"
        return (
            None
            if key is None
            else self._classes.written(utility, key, negative != utility.negative, self._opacity(alpha))
        )

    def _as_mixed_class(self, utility: Utility, css: str, alpha: float) -> str | None:
        """In Tailwind 3 no modifier works on a bare `var()`."""
        assert self._classes
        share = str(round(alpha * 100)) if alpha != 1 else utility.after.strip("/!")
        mixed = f"[color:color-mix(in_srgb,{css}_{share}%,transparent)]"
        return self._classes.written(utility, mixed, False, "") if share.isdecimal() else None

    def fix(self, token: Token, style: Style, part: Part | None, written: str | None, same: bool) -> Fix | None:
        """The edit that writes a token there, if there is one. `same` says that the value stays as it is."""
        if written is None or style.rewrite is Rewrite.NEVER or is_guessed(token, written):
            return None
        is_sass = _takes_sass(token, style) and not isinstance(part, Variable)
        # A function such as `rem()` may take only pixels.
        is_computable = is_sass and _is_sass_value(token) and not (isinstance(part, Quantity) and part.inside)
        if not is_computable and not _can_hold_variable(style, part, written):
            return None
        # Sass stops at a variable that the file does not load.
        if is_sass and self._namespace(token, style) is None:
            return None
        safe = same and style.rewrite is Rewrite.SAFE and self._is_sure(token, style, part)
        if _takes_path(token, style, part) and _is_step(written, style):
            return self._as_number(style, written, safe)
        return Fix(style.span(part), self._quoted(written, style), safe)

    def _is_sure(self, token: Token, style: Style, part: Part | None) -> bool:
        """Whether the token, written there, is sure to exist and to change nothing else."""
        if self._classes and style.is_whole_class(part):
            return not self._classes.sets_more(token)
        if token.library:
            return token.sealed or not token.stock
        if _takes_sass(token, style):
            # `$dark-line` is one theme's value.
            return not token.name.startswith(("$dark-", "$light-"))
        if not is_loaded_for(style.path, token.source.path if token.source else "", self._modules.home):
            return False
        # Bootstrap is mostly built from Sass, with values of the team's.
        if token.name.startswith("--bs-") and token.is_shipped:
            return False
        # Tailwind emits a variable of its theme only where it sees it used.
        return bool(token.variable) and not token.stock and not (token.theme_key and token.alias_of)

    def _as_number(self, style: Style, number: str, safe: bool) -> Fix | None:
        """Replaces a string, quotes and all. A prop takes the number in braces."""
        span, data = style.span(), self._modules.get(style.path).data
        if style.bare:
            return Fix(span, number, safe)
        if data[span.start - 1] != data[span.end]:
            return None
        is_prop = style.named_at.end + 2 == span.start and data[span.start - 2] == ord("=")
        return Fix(Span(span.path, span.start - 1, span.end + 1), f"{{{number}}}" if is_prop else number, safe)

    def _quoted(self, text: str, style: Style) -> str:
        if not style.bare:
            return text
        data = self._modules.get(style.path).data
        if style.path.endswith((*COMPONENTS, PYTHON)):
            # In a template the value may stand inside an attribute's quotes.
            is_single = data.count(b"='") > data.count(b'="')
            quote = "'" if is_single == style.path.endswith(PYTHON) else '"'
        else:
            quote = "'" if data.count(b"from '") > data.count(b'from "') else '"'
        return f"{quote}{text}{quote}"


def is_guessed(token: Token, written: str | None) -> bool:
    return token.guessed and written is not None and (token.variable or "") in written


def _side(root: str, style: Style, part: Part | None) -> str:
    """What the class adds to its root for one value of a shorthand, as `t` for the first of `24px 0 0`."""
    sides = _SIDES.get((root, len(style.value.text.split())), ())
    position = len(style.value.text.encode()[: part.start].split()) if part else len(sides)
    return sides[position] if position < len(sides) else ""


def _as_css(token: Token, style: Style, in_sheet: bool) -> str | None:
    if token.variable is None:
        takes_theme = in_sheet and style.word is None
        return token.name if token.name.startswith(("calc(", "theme(") if takes_theme else "calc(") else None
    # A name such as `--spacing-2.5` needs escapes, which differ from place to place.
    if "." in token.variable or "/" in token.variable:
        return None
    return f"{token.channels}(var({token.variable}))" if token.channels else f"var({token.variable})"


def _takes_path(token: Token, style: Style, part: Part | None) -> bool:
    is_whole = part is None or part.text == style.value.text
    return bool(token.path) and token.library is style.library and is_whole


def _takes_sass(token: Token, style: Style) -> bool:
    return style.carrier is Carrier.SASS and bool(token.sass)


def _is_sass_value(token: Token) -> bool:
    """Sass can compute with it, which it cannot with a variable that only stands for `var()`."""
    return "var(" not in token.value


def _is_step(written: str, style: Style) -> bool:
    return style.library is Library.MUI and _NUMBER.fullmatch(written) is not None


def _can_hold_variable(style: Style, part: Part | None, written: str) -> bool:
    """Sass and unknown functions compute with their arguments before any variable has a value."""
    if part is None or not isinstance(part, Color | Quantity) or style.is_whole_class(part):
        return True
    if style.carrier is Carrier.CLASS and isinstance(part, Quantity):
        return not part.inside and " " not in written
    takes_variables = part.inside in MATH or part.inside.endswith(
        ("gradient", "color-mix", "light-dark", "drop-shadow")
    )
    return (not part.inside or takes_variables) and not style.value.computed
