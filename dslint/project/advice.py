"""Says which token to use in a place, spelt as that place needs it, and offers the edit."""

import re

from dslint.model.findings import Advice
from dslint.model.styles import Carrier, Rewrite, Style, TokenUse
from dslint.model.tokens import LENGTHS, Kind, Role, Token, kind_name
from dslint.model.values import Color, Part, Quantity, number_text
from dslint.model.words import listed, shortened
from dslint.project.choosing import Choice, Chooser
from dslint.project.corrections import Corrector
from dslint.project.habits import Habits
from dslint.project.likeness import GREY, PILL_PX, Measure, distance, vividness
from dslint.project.nearest import TokenSearch
from dslint.project.spelling import Speller, is_guessed
from dslint.project.surroundings import stands_on_white
from dslint.project.tailwind import ClassReader
from dslint.project.theme_paths import ThemePaths
from dslint.project.variables import Variables
from dslint.resolve.modules import Module, Modules

_ROLE_NAMES = {Role.TEXT: "text ", Role.BACKGROUND: "background ", Role.BORDER: "border "}
_LISTED, _ALTERNATIVES = 5, 3
# In OKLab's lightness.
_DARK, _LIGHT = 0.45, 0.75
# Up to this opacity a fill only tints what is under it.
_VEIL = 0.5
_TO_REM = ("rem", "to-rem")
_SASS_MIXERS = ("rgba", "darken", "lighten", "mix", "transparentize")
_SCALED = re.compile(r"calc\((-?[\d.]+rem) \* 1\)")


class Adviser:
    def __init__(
        self,
        search: TokenSearch,
        modules: Modules,
        variables: Variables,
        paths: ThemePaths,
        classes: ClassReader | None,
        rem: float,
        habits: Habits,
    ) -> None:
        self._search, self._variables, self._habits, self._modules = search, variables, habits, modules
        self._speller = Speller(search.tokens, classes, modules)
        self._chooser = Chooser(search, modules, self._speller, paths, classes.step if classes else None, habits)
        self._corrector, self._rem = Corrector(variables, paths, classes), rem

    def has_scale(self, style: Style, kind: Kind, stock: bool = True) -> bool:
        """Whether the system has tokens of this kind for that place. A stylesheet cannot reach a theme object."""
        return self._search.has(kind, stock, self._chooser.media.of(style))

    def has_values(self, style: Style, kind: Kind) -> bool:
        """The same, where Tailwind's stock tokens count only in classes, and a library's wherever they are in reach."""
        return self.has_scale(style, kind, style.carrier is Carrier.CLASS or kind in self._search.library_kinds)

    def covers(self, style: Style, part: Part | None, kind: Kind) -> bool:
        """Whether the system means to have a token for this literal, as it does not for `gap={4}` in Mantine."""
        if isinstance(part, Color):
            return self._chooser.covers_color(style, part)
        return self._chooser.covers(style, part, kind, self._wanted(style, part, kind))

    def _wanted(self, style: Style, part: Part | None, kind: Kind) -> Measure | None:
        if isinstance(part, Color):
            return part.coordinates
        if isinstance(part, Quantity):
            number = part.number if kind is Kind.Z_INDEX else abs(part.number)
            # `rem(16px)` is 1rem, whatever the root's size.
            pixel = self._rem / 16 if part.inside in _TO_REM else 1
            return (number * {"rem": self._rem, "s": 1000, "px": pixel}.get(part.unit, 1),)
        return (700.0,) if kind is Kind.FONT_WEIGHT else style.value.text

    def for_literal(self, style: Style, part: Part | None, kind: Kind) -> Advice:
        """Advice for one part of a value, or with no part for all of it."""
        if kind is Kind.COLOR and style.is_plain_shadow() and self.has_scale(style, Kind.SHADOW):
            # A whole shadow is a better answer than a colour for this one. No fix: each colour in it would offer one.
            return self._advise(style, None, Kind.SHADOW, style.value.text)._replace(fix=None)
        negative = isinstance(part, Quantity) and part.number < 0 and kind is not Kind.Z_INDEX
        return self._advise(style, part, kind, self._wanted(style, part, kind), negative)

    def for_primitive(self, use: TokenUse) -> Advice:
        """Advice for a token that should give way to the nearest one that suits its place."""
        token, style = use.token, use.style
        assert token
        kind = token.kind if token.kind is Kind.COLOR else style.kind() or token.kind
        return self._advise(
            style, use.part, kind, token.measure or (token.value if token.constant else None), False, token
        )

    def can_replace(self, use: TokenUse) -> bool:
        """Whether a token could stand for this primitive. A ramp that is in use gives way only to its like."""
        step = use.token
        assert step
        match, candidates, *_ = self._chooser.choose(use.style, use.part, step.kind, step.measure, step)
        if match is None or step.alias_of == match.token.name:
            return match is None and bool(candidates)
        if step.stock:
            is_grey = step.measure is not None and vividness(step.measure) < GREY
            stays = match.other_hue and is_grey and self._habits.uses_stock_palette
        else:
            stays = not match.close and self._habits.uses_ramps(step)
        if stays:
            self._habits.leaves("steps of ramps that the app uses widely, where no semantic colour is like them")
        return not stays

    def for_deprecated(self, use: TokenUse, successor: Token) -> Advice:
        assert use.token
        style, part = use.style, use.part
        written = self._speller.write(successor, style, part, replaced=use.token)
        same = successor.themes == use.token.themes
        fix = None if successor.primitive else self._speller.fix(successor, style, part, written, same)
        return Advice(f"Use {self._speller.shown(successor, style, part, written)}.", fix, successor.name)

    def for_unknown(self, use: TokenUse) -> Advice:
        return self._corrector.correct(use)

    def _advise(
        self,
        style: Style,
        part: Part | None,
        kind: Kind,
        wanted: Measure | None,
        negative: bool = False,
        replaced: Token | None = None,
    ) -> Advice:
        choice = self._chooser.choose(style, part, kind, wanted, replaced)
        speller, match, what = self._speller, choice.match, _what(style, kind)
        if style.variable in self._variables.tokens and not (
            match and (match.exact if kind is Kind.COLOR else match.close)
        ):
            return Advice(f"It overrides the token {style.variable}: use the token as it is, or add a theme for it.")
        if match is None or match.remote or (kind is Kind.Z_INDEX and not match.exact):
            return Advice(self._undecided(style, part, kind, wanted, choice))
        token = match.token
        alpha = match.opacity or _opacity(token, kind, wanted)
        written = speller.write(token, style, part, negative, alpha, replaced)
        name, value = speller.shown(token, style, part, written, negative, alpha), _value_of(token)
        value = "" if value.startswith("var(") else f" ({'-' * negative}{value})"
        if choice.is_doubtful:
            alike = "has this value" if match.exact else "is close"
            return Advice(f"{name}{value} {alike}, but may be meant for something else: if so, add a {what}.")
        if match.exact:
            theme = "dark" if choice.dark and token.dark_measure else "default"
            is_fixed = token.constant and not self._habits.is_set_in_code(token)
            hint = f"Use {name}, which has {'the same value' if is_fixed else f'this value in the {theme} theme'}."
        elif match.close:
            hint = f"The nearest {what} is {name}{value}."
        else:
            hint = f"No {what} is close: the nearest is {name}{value}."
        hint += self._caveats(token, style, part, written)
        if style.path and alpha > _VEIL and not choice.dark:
            hint += _turns_over(token, style, self._modules.get(style.path))
        same = match.certain and (replaced is None or replaced.constant) and not self._habits.is_set_in_code(token)
        return Advice(hint, speller.fix(token, style, part, written, same) if match.close else None, token.name)

    def _caveats(self, token: Token, style: Style, part: Part | None, written: str | None) -> str:
        """What else must be done, or looked at, for the token to work there."""
        inside, source = part.inside if part else "", self._speller.unloaded_source(token, style)
        is_mixed = isinstance(part, Color) and inside in _SASS_MIXERS and not token.sass
        has_unit_apart = style.bare and style.rewrite is Rewrite.NEVER
        caveats = {
            " Its CSS name is guessed from its path.": is_guessed(token, written),
            f" It replaces all of {inside}().": inside in _TO_REM,
            f" Sass cannot compute with it, so write color-mix() for {inside}().": is_mixed,
            f" It needs a @use of {source}, as *.": source,
            " It replaces the unit in the template too.": has_unit_apart,
            " Code that computes or draws with the constant needs the plain value.": style.is_shared
            and not has_unit_apart,
        }
        return "".join(text for text, applies in caveats.items() if applies)

    def _undecided(self, style: Style, part: Part | None, kind: Kind, wanted: Measure | None, choice: Choice) -> str:
        """Where any one token would be a guess, it says why, and leaves the choice to the reader."""
        match, what = choice.match, _what(style, kind)

        def shown(token: Token) -> str:
            alpha = 1 if match else _opacity(token, kind, wanted)
            written = self._speller.write(token, style, part, alpha=alpha)
            return self._speller.shown(token, style, part, written, alpha=alpha)

        if not choice.candidates and isinstance(part, Color) and part.is_black_or_white():
            wish = "is meant for shadows" if style.role() is Role.SHADOW else "keeps this colour in every theme"
            return f"No {what} {wish}: add one."
        if kind is Kind.RADIUS and isinstance(wanted, tuple) and wanted[0] >= PILL_PX:
            return f"No {what} makes a pill: add one."
        if kind is Kind.Z_INDEX and match and wanted:
            # Which layer a thing belongs in does not follow from its number.
            near = sorted((each for each in choice.candidates if each.measure), key=lambda t: distance(t, wanted) or 0)
            names = [f"{shown(t)} ({t.value})" for t in sorted(near[:_LISTED], key=lambda t: t.measure or ())]
            return f"Use the layer that it belongs in, such as {listed(names, 'or')}, or add one."
        likeliest = self._search.likeliest(choice.candidates, style.role(), wanted, match and match.token)
        if match is None:
            names = list(map(shown, likeliest[:_LISTED]))
            return f"Use a {what}, such as {listed(names, 'or')}." if names else f"Add a {what} for it."
        lacks_hue = match.other_hue and isinstance(wanted, tuple) and vividness(wanted) >= GREY
        others = listed(list(map(shown, likeliest[:_ALTERNATIVES])))
        return f"No suitable {what} {'has this hue' if lacks_hue else 'is close'}: add one. The system has {others}."


def _opacity(token: Token, kind: Kind, wanted: Measure | None) -> float:
    """What an opaque token needs to stand for a translucent colour."""
    is_opaque = kind is Kind.COLOR and (token.measure is None or token.measure[3] == 1)
    return wanted[3] if isinstance(wanted, tuple) and is_opaque else 1


def _turns_over(token: Token, style: Style, module: Module) -> str:
    """Text and its fill become unreadable if only one of the two follows the theme."""
    if not (token.measure and token.dark_measure) or token.measure[3] < 1:
        return ""
    by_day, by_night = token.measure[0], token.dark_measure[0]
    if by_day < _DARK and by_night > _LIGHT and style.role() is Role.BACKGROUND:
        return " It turns light in the dark theme, so the text on it must follow the theme too."
    if by_day < _DARK and by_night > _LIGHT and style.role() is Role.TEXT and stands_on_white(module, style.start):
        return " It turns light in the dark theme, so the bg-white under it must follow the theme too."
    if by_day > _LIGHT and by_night < _DARK and style.role() is Role.TEXT:
        return " It turns dark in the dark theme, so use it only on a fill that follows the theme too."
    return ""


def _what(style: Style, kind: Kind) -> str:
    role = style.role() if kind is Kind.COLOR else None
    return f"{_ROLE_NAMES.get(role or Role.ANY, '')}{kind_name(kind)} token"


def _value_of(token: Token) -> str:
    if token.measure and token.kind in LENGTHS:
        return f"{number_text(token.measure[0])}px"
    return shortened(f"{token.channels}({token.value})" if token.channels else _SCALED.sub(r"\1", token.value), 40)
