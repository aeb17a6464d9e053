"""Narrows the tokens for a place to those whose names say that they are meant for it."""

from dslint.model.styles import Style
from dslint.model.tokens import Kind, Role, Token
from dslint.model.values import Color, Part
from dslint.project.content import draws_charts
from dslint.project.habits import Habits
from dslint.project.likeness import GREY, vividness
from dslint.project.nearest import TokenSearch
from dslint.project.ranking import ALARMS, STATUSES, token_words
from dslint.project.surroundings import Surroundings
from dslint.resolve.modules import Modules

_SCRIM_LIGHTNESS = 0.3
_MIDDLE = 0.5
_NEARLY_WHITE = 0.95
_BRAND = frozenset(("primary", "secondary", "brand"))
_PRIMARY = frozenset(("primary",))
_PAINTED = (Role.TEXT, Role.BACKGROUND, Role.BORDER)
# What lies under a thing, and so shows no change when it is hovered over.
_SURFACES = ("background", "card", "popover")
_LIKES = frozenset("favorite favourite heart like liked starred wishlist".split())
_STATES = STATUSES.union(
    """active alert approve available badge check complete connect done good healthy notice ok online pass pending
    positive ready state toast valid verified warn""".split()
)
_STOPS = ("from", "via", "to")
# What is filled with the primary colour, also where that is a grey.
_PROMINENT = frozenset("active badge btn button checked click link primary progress selected submit".split())


class Purposes:
    def __init__(self, search: TokenSearch, modules: Modules, habits: Habits) -> None:
        self._search, self._modules, self._habits = search, modules, habits

    def around(self, style: Style, part: Part | None) -> Surroundings:
        return Surroundings(self._modules, style, part)

    def suitable(self, tokens: list[Token], style: Style, part: Part | None, replaced: Token | None) -> list[Token]:
        """Those whose purpose fits that of the style."""
        search = self._search
        if isinstance(part, Color) and self._is_data(style, part) and (series := search.series(tokens)):
            return series
        color = part.coordinates if isinstance(part, Color) else replaced.measure if replaced else None
        if search.untied(tokens) is not tokens:
            # White text stands on a strong fill, and most often on the primary one.
            is_white = color is not None and len(color) == 4 and color[0] > _NEARLY_WHITE
            tokens = search.at_home(tokens, self.around(style, part), _PRIMARY if is_white else frozenset())
        if isinstance(part, Color) and color and part.is_black_or_white() and (color[3] < 1 or _has_modifier(style)):
            return search.for_veil(tokens, style.role())
        is_step = replaced is not None and replaced.primitive
        is_brands = replaced is not None and is_step and not _BRAND.isdisjoint(token_words(replaced.name))
        is_grey = color is not None and len(color) == 4 and vividness(color) < GREY
        if style.word and "hover:" in style.word.text and style.role() is Role.BACKGROUND:
            tokens = search.without(tokens, "pages", lambda each: token_words(each.name)[-1] in _SURFACES)
        if is_brands or is_grey or (_is_stop(style, part) and not self.around(style, part).among(STATUSES)):
            tokens = search.without(tokens, "statuses", lambda each: not STATUSES.isdisjoint(token_words(each.name)))
        if replaced is None or not is_step:
            return tokens
        return search.for_veil(tokens, Role.BACKGROUND) if _is_scrim(style, replaced) else search.semantic(tokens)

    def doubts(self, token: Token, style: Style, part: Part | None) -> bool:
        """True for a colour that is only worth offering where it has the very value, in every theme."""
        if token.kind is not Kind.COLOR:
            return False
        purpose = self._search.purposes.intersection(token.purpose)
        if purpose and self.around(style, part).among(purpose) != purpose:
            return True
        if self._is_idle_status(token, style, part):
            return True
        is_accent = _is_grey_accent(token, style.role()) and not self.around(style, part).among(_PROMINENT)
        return is_accent or self._is_for_others(token, style.role())

    def _is_idle_status(self, token: Token, style: Style, part: Part | None) -> bool:
        """A red heart is no error. Nor is any green a success, unless the code around it tells of a state."""
        if STATUSES.isdisjoint(token_words(token.name)):
            return False
        around = self.around(style, part)
        if not ALARMS.isdisjoint(token_words(token.name)):
            return bool(around.among(_LIKES)) and not around.among(STATUSES)
        return isinstance(part, Color) and not around.among(_STATES)

    def assumes_fill(self, token: Token, style: Style, part: Part | None) -> bool:
        """True for the text on the primary colour, where that turns dark with the theme and no such fill is seen."""
        is_dark_too = token.dark_measure is not None and token.dark_measure[0] < _MIDDLE
        return is_dark_too and "primary" in token.ties and not self.around(style, part).among(_PRIMARY)

    def likely(self, tokens: list[Token], style: Style, part: Part | None) -> list[Token]:
        """The colours that raise no doubt."""
        search, role, around = self._search, style.role(), self.around(style, part)
        tokens = search.without(search.named_for(tokens, around), role, lambda each: self._is_for_others(each, role))
        if not around.among(_PROMINENT):
            return search.without(tokens, ("accent", role), lambda each: _is_grey_accent(each, role))
        return tokens

    def named_layers(self, tokens: list[Token], style: Style, part: Part | None) -> list[Token]:
        """The z-indexes whose names come up around the style, as `modal` may, or else all."""
        names = frozenset(token_words(each.name)[-1] for each in tokens if not each.name[-1].isdigit()) - {"index"}
        named = self.around(style, part).among(names)
        return [each for each in tokens if token_words(each.name)[-1] in named] or tokens

    def _is_for_others(self, token: Token, role: Role | None) -> bool:
        """A grey that only ever fills is no colour for text. A brand's or a status's colour may paint anything."""
        return (
            role is not None and role in _PAINTED and _is_grey(token) and self._habits.paints_only_others(token, role)
        )

    def _is_data(self, style: Style, color: Color) -> bool:
        """A strong colour that fills or strokes a part of a chart. Axes and grids are grey."""
        is_strong = color.coordinates is not None and vividness(color.coordinates) >= 1
        return is_strong and style.role() is Role.ANY and draws_charts(self._modules.get(style.path))


def _is_grey(token: Token) -> bool:
    return token.measure is not None and vividness(token.measure) < 1


def _is_grey_accent(token: Token, role: Role | None) -> bool:
    """A black `primary` turns white in the dark theme, which suits a button and no panel."""
    is_accent = token.role is Role.ANY and token_words(token.name)[-1:] == ["primary"]
    return role is Role.BACKGROUND and is_accent and not token.constant and _is_grey(token)


def _is_stop(style: Style, part: Part | None) -> bool:
    """The red in a gradient is seldom an error."""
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
