"""Chooses the token for a place: which ones suit it, and which of those is nearest."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from dslint.model.languages import SCRIPTS
from dslint.model.styles import Carrier, Rewrite, Style
from dslint.model.tokens import Kind, Role, Token
from dslint.model.values import Color, Part, Quantity
from dslint.project.habits import Habits
from dslint.project.likeness import PILL_PX, Measure
from dslint.project.media import Media
from dslint.project.nearest import TokenSearch
from dslint.project.opacity import opacity_for
from dslint.project.purposes import Purpose
from dslint.project.ranking import STATUSES, Match, has_other_hue, is_named
from dslint.project.spelling import Speller
from dslint.project.steps import PILL, PIXEL, nearest_multiple
from dslint.project.surroundings import draws_triangle, follows_dark_test, is_centred, mentions_dark
from dslint.project.theme_paths import ThemePaths
from dslint.resolve.modules import Modules

type Nearest = Callable[[list[Token]], Match | None]


class Choice(NamedTuple):
    match: Match | None
    candidates: list[Token]
    # The tokens were compared by their dark values.
    dark: bool
    # The match is the only close one, but its name suggests another use.
    is_doubtful: bool = False


class Chooser:
    def __init__(
        self,
        search: TokenSearch,
        modules: Modules,
        speller: Speller,
        paths: ThemePaths,
        tailwind_step: Token | None,
        habits: Habits,
    ) -> None:
        # A primitive is asked about twice: whether it can be replaced, and by what.
        self._last: tuple[tuple[object, ...], Choice] | None = None
        self.media = Media(search.tokens, modules, habits)
        self._search, self._modules, self._speller = search, modules, speller
        self._paths, self._tailwind_step, self._habits = paths, tailwind_step, habits

    def covers(self, style: Style, part: Part | None, kind: Kind, wanted: Measure | None) -> bool:
        # Tailwind has classes for a pill and for one pixel, which its theme does not list.
        has_class = style.is_whole_class(part) and (kind is Kind.RADIUS or (kind is Kind.SPACE and wanted == (1,)))
        if wanted is not None and not has_class and not self._search.covers(kind, wanted, self.media.of(style)):
            return False
        module, span = self._modules.get(style.path), style.span(part)
        if kind is Kind.BORDER_WIDTH and isinstance(wanted, tuple) and wanted[0] > 3 and draws_triangle(module, span):
            return False
        if kind is Kind.SPACE and isinstance(part, Quantity) and part.number < 0 and is_centred(module, span):
            return False
        candidates = self._candidates(style, part, kind, None)
        if not self._search.untied(candidates):
            candidates = self._search.at_home(candidates, self._purpose(style, part, None).around)
        return self._can_be_written(style, part, candidates)

    def covers_color(self, style: Style, color: Color) -> bool:
        return self._can_be_written(style, color, self._candidates(style, color, Kind.COLOR, style.role()))

    def _can_be_written(self, style: Style, part: Part | None, candidates: list[Token]) -> bool:
        """In a script Tailwind 3 has a class for a whole value, and nothing for a term, a prop or a text of CSS."""
        if not style.path.endswith(SCRIPTS) or style.word or any(each.variable or each.library for each in candidates):
            return bool(candidates)
        is_prop = self._modules.get(style.named_at.path).data.startswith(b"=", style.named_at.end)
        is_apart = is_prop or style.rewrite is not Rewrite.SAFE
        return bool(candidates) and not (is_apart or style.carrier is Carrier.CSS or (part is not None and part.inside))

    def choose(
        self, style: Style, part: Part | None, kind: Kind, wanted: Measure | None, replaced: Token | None
    ) -> Choice:
        """`replaced` is the token that stands there now, if it is no literal."""
        question = (style, part, kind, wanted, replaced)
        if self._last is None or self._last[0] != question:
            self._last = question, self._choose(*question)
        return self._last[1]

    def _choose(
        self, style: Style, part: Part | None, kind: Kind, wanted: Measure | None, replaced: Token | None
    ) -> Choice:
        role, purpose = style.role() if kind is Kind.COLOR else None, self._purpose(style, part, replaced)
        everything = self._candidates(style, part, kind, role)
        candidates = purpose.suitable(everything)
        dark = kind is Kind.COLOR and self._is_for_dark(style, part)
        if wanted is None:
            return Choice(None, candidates, dark)
        nearest = partial(self._search.nearest, role=role, wanted=wanted, is_literal=replaced is None, dark=dark)
        match = nearest(candidates)
        if match and self._habits.never_loads(match.token):
            everything = self._search.without(everything, "unloaded", self._habits.never_loads)
            candidates = purpose.suitable(everything)
            match = nearest(candidates)
        if match and match.certain and candidates is not everything:
            overall = nearest(everything)
            match = match._replace(certain=overall is not None and overall.certain)
        if kind is Kind.COLOR:
            if match and match.remote and purpose.is_data():
                # A red line in a chart of blues marks a limit.
                statuses = self._search.without(everything, "no status", lambda each: not is_named(each, STATUSES))
                if (status := nearest(statuses)) and status.close:
                    return Choice(status._replace(certain=False), statuses, dark, is_doubtful=True)
            if match and (hued := self._in_ramps_hue(match, replaced)):
                nearest = partial(nearest, wanted=hued)
                match = nearest(candidates)
            choice = self._among_colors(Choice(match, candidates, dark), nearest, purpose, style, part)
        elif kind is Kind.Z_INDEX and match and not match.exact:
            choice = Choice(match, purpose.named_layers(candidates), dark)
        elif kind is Kind.Z_INDEX and match and purpose.is_other_layer(match.token):
            choice = Choice(match._replace(certain=False), candidates, dark, is_doubtful=True)
        elif kind in (Kind.SPACE, Kind.RADIUS) and isinstance(wanted, tuple):
            choice = Choice(self._on_scale(match, kind, wanted[0], style, part), candidates, dark)
        else:
            choice = Choice(match, candidates, dark)
        is_in_vain = replaced is None and (choice.match is None or choice.match.remote)
        if is_in_vain and (same := nearest(everything)) and same.exact and same.token.ties:
            return choice._replace(match=same._replace(certain=False), is_doubtful=True)
        return choice

    def _purpose(self, style: Style, part: Part | None, replaced: Token | None) -> Purpose:
        return Purpose(style, part, replaced, self._search, self._modules, self._habits)

    def _in_ramps_hue(self, match: Match, step: Token | None) -> Measure | None:
        """What to look for instead, if the match for a pale or a dark step has missed the hue of its ramp."""
        hued = self._search.in_ramps_hue(step) if step and step.primitive and not match.exact else None
        return hued if hued and match.token.measure and (not match.close or has_other_hue(match.token, hued)) else None

    def _among_colors(
        self, choice: Choice, nearest: Nearest, purpose: Purpose, style: Style, part: Part | None
    ) -> Choice:
        """The nearest colour may give way to one whose name fits better."""
        match, candidates, doubted = choice.match, choice.candidates, None
        if match and not match.exact and purpose.is_needless_alarm(match.token):
            other = nearest(purpose.without_statuses(candidates))
            match = (
                other if other and other.close and purpose.is_red(other.token) and not purpose.doubts(other) else match
            )
        if match and purpose.doubts(match):
            candidates = purpose.likely(candidates) or candidates
            doubted, match = match, nearest(candidates)
        if style.is_whole_class(part) and not (match and match.close):
            match = self._unmapped(match, nearest, purpose, style) or match
        if match and purpose.assumes_fill(match.token):
            doubted = match
        if doubted and doubted.close and (not (match and match.close) or match.token.name == doubted.token.name):
            return Choice(doubted._replace(certain=False), candidates, choice.dark, is_doubtful=True)
        if match and not match.opacity and (opacity := opacity_for(match, style, self._modules)):
            match = match._replace(opacity=opacity, certain=False)
        return Choice(match, candidates, choice.dark)

    def _unmapped(self, best: Match | None, nearest: Nearest, purpose: Purpose, style: Style) -> Match | None:
        """A variable that a class can name, though Tailwind's theme leaves it out."""
        variables = self._search.candidates(
            Kind.COLOR, style.role(), self.media.of(style), "variable", _is_own_variable
        )
        match = nearest(purpose.suitable(variables))
        if match is None or not _is_own_variable(match.token) or self._habits.never_loads(match.token):
            return None
        is_last_hope = best is not None and best.remote and match.close
        return match._replace(certain=False) if (match.exact or is_last_hope) and not purpose.doubts(match) else None

    def _is_for_dark(self, style: Style, part: Part | None) -> bool:
        if style.is_for_dark(part) or not style.path:
            return style.is_for_dark(part)
        module = self._modules.get(style.path)
        # Where the code gives a dark value of its own nearby, this is the light one.
        return follows_dark_test(module, style.start) or (
            self._habits.starts_dark() and not mentions_dark(module, style.start)
        )

    def _candidates(self, style: Style, part: Part | None, kind: Kind, role: Role | None) -> list[Token]:
        place, can_write = self._speller.place(style, part)
        if not style.variable:
            return self._search.candidates(kind, role, self.media.of(style), place, can_write)

        def makes_no_cycle(token: Token) -> bool:
            return can_write(token) and not self._speller.leads_to(token, style.variable)

        return self._search.candidates(kind, role, self.media.of(style), (place, style.variable), makes_no_cycle)

    def _on_scale(self, match: Match | None, kind: Kind, px: float, style: Style, part: Part | None) -> Match | None:
        """A multiple of the scale's step, unless a token of the team's own is as good."""
        in_class = style.is_whole_class(part)
        if kind is Kind.RADIUS and px >= PILL_PX:
            return PILL if in_class else match
        tailwind = self._tailwind_step if kind is Kind.SPACE else None
        themed = None if style.in_stylesheet() or style.carrier is Carrier.CLASS else self._paths.steps.get(kind)
        step = (themed or tailwind) if style.library else (tailwind or themed)
        other = match if match and match.token not in (tailwind, themed) else None
        if step is None or (other and other.exact and other.token.general):
            return match
        if px == 1 and in_class:
            return PIXEL
        # A scale of the team's own replaces the steps in a stylesheet. Keys that it adds to Tailwind's do not.
        if (
            other
            and other.token.general
            and not other.token.stock
            and (other.close or not (in_class or other.token.theme_key))
        ):
            return other
        return nearest_multiple(step, px) or match


def _is_own_variable(token: Token) -> bool:
    return bool(token.variable) and not token.stock
