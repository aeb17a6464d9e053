"""Narrows the tokens for a place to those whose names say that they are meant for it."""

from functools import cached_property

from dslint.model.styles import Style
from dslint.model.tokens import Role, Token
from dslint.model.values import Color, Part
from dslint.project.content import draws_charts
from dslint.project.habits import Habits
from dslint.project.likeness import GREY, hue_apart, vividness
from dslint.project.nearest import TokenSearch
from dslint.project.ranking import ALARMS, STATUSES, Match, is_named, token_words
from dslint.project.surroundings import Surroundings
from dslint.resolve.modules import Modules

_SCRIM_LIGHTNESS = 0.3
_MIDDLE = 0.5
_SAME_RED = 12
_NEARLY_WHITE = 0.95
_BRAND = frozenset(("primary", "secondary", "brand"))
_PRIMARY = frozenset(("primary",))
_PAINTED = (Role.TEXT, Role.BACKGROUND, Role.BORDER)
# What lies under a thing, and so shows no change when it is hovered over.
_SURFACES = ("background", "card", "popover")
_LIKES = frozenset("favorite favourite heart like rating star starred wishlist".split())
_FAILURES = ALARMS.union("alert cancel delete err fail invalid reject remove required trash warning".split())
_STATES = STATUSES.union(
    """alert approve available badge check complete connect done good healthy notice ok online pass pending
    positive ready state toast valid verified warn""".split()
)
_NO_PLACES = frozenset(("index", "base", "min", "max"))
_STOPS = ("from", "via", "to")
# What is filled with the primary colour, also where that is a grey.
_PROMINENT = frozenset("active badge btn button checked click link primary progress selected submit".split())


class Purpose:
    """What one value of a style is for. `replaced` is the token that stands there now, if it is no literal."""

    def __init__(
        self,
        style: Style,
        part: Part | None,
        replaced: Token | None,
        search: TokenSearch,
        modules: Modules,
        habits: Habits,
    ) -> None:
        self._style, self._part, self._search, self._modules, self._habits = style, part, search, modules, habits
        self._role, self._step = style.role(), replaced if replaced and replaced.primitive else None
        measure = part.coordinates if isinstance(part, Color) else replaced.measure if replaced else None
        self._color = measure if measure and len(measure) == 4 else None

    @cached_property
    def around(self) -> Surroundings:
        return Surroundings(self._modules, self._style, self._part)

    def suitable(self, tokens: list[Token]) -> list[Token]:
        """Those that are not plainly for something else."""
        search, style, part, color = self._search, self._style, self._part, self._color
        if self.is_data():
            if series := search.series(tokens):
                return series
            tokens = search.without(tokens, "roles", lambda each: each.role in (Role.TEXT, Role.BORDER))
        if search.untied(tokens) is not tokens:
            # White text stands on a strong fill, and most often on the primary one.
            tokens = search.at_home(
                tokens, self.around, _PRIMARY if color and color[0] > _NEARLY_WHITE else frozenset()
            )
        if color and isinstance(part, Color) and part.is_black_or_white() and (color[3] < 1 or _has_modifier(style)):
            return search.for_veil(tokens, self._role)
        if style.word and "hover:" in style.word.text and self._role is Role.BACKGROUND:
            tokens = search.without(tokens, "pages", lambda each: token_words(each.name)[-1] in _SURFACES)
        if self._is_no_status():
            tokens = self.without_statuses(tokens)
        if self._step is None:
            return tokens
        return search.for_veil(tokens, Role.BACKGROUND) if _is_scrim(style, self._step) else search.semantic(tokens)

    def is_data(self) -> bool:
        """A strong colour that fills or strokes a part of a chart. Axes and grids are grey."""
        is_strong = isinstance(self._part, Color) and self._color is not None and vividness(self._color) >= 1
        return is_strong and self._role is Role.ANY and draws_charts(self._modules.get(self._style.path))

    def _is_no_status(self) -> bool:
        """A grey is none, nor a step of the brand's ramp, and the red in a gradient seldom is."""
        if (self._color and vividness(self._color) < GREY) or (self._step and is_named(self._step, _BRAND)):
            return True
        return _is_stop(self._style, self._part) and not self.around.among(STATUSES)

    def without_statuses(self, tokens: list[Token]) -> list[Token]:
        return self._search.without(tokens, "statuses", lambda each: is_named(each, STATUSES))

    def is_needless_alarm(self, token: Token) -> bool:
        """True for the colour of errors where the code tells of none, so that the brand's own red is likelier."""
        return is_named(token, ALARMS) and not self.around.among(_FAILURES)

    def is_red(self, token: Token) -> bool:
        """Whether it has the wanted red's own hue, which an orange or a pink has not."""
        return bool(self._color and token.measure and hue_apart(token.measure, self._color) < _SAME_RED)

    def doubts(self, match: Match) -> bool:
        """True for a colour whose name suggests another use."""
        token = match.token
        is_same = match.exact and token.constant and self._step is None
        # Any part of a screen may have a grey, or a step of a ramp, by chance. Other colours are the same for a reason.
        if is_same and not _is_grey(token):
            return False
        if (words := self._search.purposes.intersection(token.purpose)) and self.around.among(words) != words:
            return True
        if is_same:
            return False
        if self._is_idle_status(token) or (self._role is Role.SHADOW and token.role in _PAINTED):
            return True
        return (self._is_grey_accent(token) and not self.around.among(_PROMINENT)) or self._is_for_others(token)

    def likely(self, tokens: list[Token]) -> list[Token]:
        """Those that may take the place of a doubted one."""
        search = self._search
        tokens = search.without(search.named_for(tokens, self.around), self._role, self._is_for_others)
        is_prominent = self.around.among(_PROMINENT)
        return tokens if is_prominent else search.without(tokens, ("accent", self._role), self._is_grey_accent)

    def _is_idle_status(self, token: Token) -> bool:
        """A red heart is no error. Nor is any green a success, unless the code around it tells of a state."""
        if not is_named(token, STATUSES):
            return False
        if self.around.among(_LIKES):
            return not self.around.among(STATUSES)
        is_usual = (is_named(token, ALARMS) and not self.is_data()) or (self._step is not None and self._step.stock)
        return not is_usual and not self.around.among(_STATES)

    def _is_grey_accent(self, token: Token) -> bool:
        """A black `primary` may turn white in the dark theme, which suits a button and no panel."""
        is_accent = token.role is Role.ANY and token_words(token.name)[-1:] == ["primary"]
        return self._role is Role.BACKGROUND and is_accent and _is_grey(token)

    def _is_for_others(self, token: Token) -> bool:
        """A grey that only ever fills is no colour for text. A brand's or a status's colour may paint anything."""
        role = self._role
        return (
            role is not None and role in _PAINTED and _is_grey(token) and self._habits.paints_only_others(token, role)
        )

    def assumes_fill(self, token: Token) -> bool:
        """True for the text on the primary colour, where that turns dark with the theme and no such fill is seen."""
        is_dark_too = token.dark_measure is not None and token.dark_measure[0] < _MIDDLE
        return is_dark_too and "primary" in token.ties and not self.around.among(_PRIMARY)

    def is_other_layer(self, token: Token) -> bool:
        """A library's `snackbar` or `banner` has the number of many a layer that is neither."""
        return bool(token.library) and token.stock and not self.around.among(frozenset(token_words(token.name)[-1:]))

    def named_layers(self, tokens: list[Token]) -> list[Token]:
        """The z-indexes whose names come up around the style, as `modal` may, or else all."""
        names = frozenset(token_words(each.name)[-1] for each in tokens if not each.name[-1].isdigit()) - _NO_PLACES
        named = self.around.among(names)
        return [each for each in tokens if token_words(each.name)[-1] in named] or tokens


def _is_grey(token: Token) -> bool:
    return token.measure is not None and vividness(token.measure) < 1


def _is_stop(style: Style, part: Part | None) -> bool:
    utility = style.word.utility if style.word else None
    return (utility is not None and utility.root in _STOPS) or (part is not None and part.inside.endswith("gradient"))


def _has_modifier(style: Style) -> bool:
    return bool(style.word and style.word.utility and "/" in style.word.utility.after)


def _is_scrim(style: Style, step: Token) -> bool:
    """As `bg-gray-900/50` is."""
    color = step.measure
    if not (color and _has_modifier(style)) or style.is_for_dark(None):
        return False
    return style.role() is Role.BACKGROUND and color[0] < _SCRIM_LIGHTNESS and vividness(color) < 1
