"""Says which token to use in a place, spelt as that place needs it, and offers the edit."""

from typing import NamedTuple

from dslint.model.findings import Fix
from dslint.model.styles import MATH, Carrier, Rewrite, Style, TokenUse, Utility
from dslint.model.tokens import Kind, Role, Token
from dslint.model.values import Color, Part, Quantity, number_text
from dslint.model.words import listed, nearest, shortened
from dslint.project.nearest import Match, Measure, TokenSearch
from dslint.project.spelling import Speller
from dslint.project.tailwind import ClassReader
from dslint.project.variables import Variables

_KIND_NAMES = {Kind.COLOR: "colour", Kind.SPACE: "spacing", Kind.Z_INDEX: "z-index"}
_PILL = 500
_ROLE_NAMES = {Role.TEXT: "text ", Role.BACKGROUND: "background ", Role.BORDER: "border "}


class Advice(NamedTuple):
    """The last arguments of a Violation, in order."""

    hint: str = ""
    fix: Fix | None = None
    instead: str = ""


def kind_name(kind: Kind) -> str:
    return _KIND_NAMES.get(kind, kind.value.replace("-", " "))


class Adviser:
    def __init__(
        self, search: TokenSearch, speller: Speller, variables: Variables, classes: ClassReader | None, rem: float
    ) -> None:
        self._search, self._speller, self._variables, self._classes, self._rem = (
            search,
            speller,
            variables,
            classes,
            rem,
        )

    def for_literal(self, style: Style, part: Part | None, kind: Kind) -> Advice:
        """Advice for one part of a value, or with no part for all of it."""
        wanted: Measure | None = style.value.text
        if isinstance(part, Color):
            wanted = part.coordinates
        elif isinstance(part, Quantity):
            number = part.number if kind is Kind.Z_INDEX else abs(part.number)
            wanted = (number * {"rem": self._rem, "s": 1000}.get(part.unit, 1),)
        elif kind is Kind.FONT_WEIGHT:
            wanted = (700.0,)
        negative = isinstance(part, Quantity) and part.number < 0 and kind is not Kind.Z_INDEX
        return self._advise(style, part, kind, wanted, negative)

    def for_primitive(self, use: TokenUse) -> Advice:
        assert use.token
        advice = self._advise(use.style, use.part, use.token.kind, use.token.measure, replaced=use.token)
        return (
            advice
            if use.token.constant or advice.fix is None
            else advice._replace(fix=Fix(advice.fix.span, advice.fix.text, False))
        )

    def for_deprecated(self, use: TokenUse, successor: Token) -> Advice:
        assert use.token
        same = successor.themes == use.token.themes
        written = self._speller.write(successor, use.style, use.part, replaced=use.token)
        fix = self._fix(use.style, use.part, written, same) if not successor.primitive else None
        return Advice(f"Use {written or successor.name}.", fix, successor.name)

    def for_unknown(self, use: TokenUse) -> Advice:
        style = use.style
        if use.part is None and style.word and style.word.utility:
            return self._for_unknown_class(style, style.word.utility)
        kinds = {Kind.COLOR if style.role() else None, style.kind()} - {None}
        offered = {
            name: token
            for name, token in self._variables.tokens.items()
            if not (token.primitive or token.foreign or token.deprecated is not None) and name[0] == use.name[0]
        }
        fitting = [
            name for name, token in offered.items() if token.kind in kinds and token.role in (Role.ANY, style.role())
        ]
        meant = nearest(use.name, offered, 2) or nearest(use.name, fitting)
        if meant is None:
            fitting.sort(key=lambda name: (offered[name].stock, not offered[name].general))
            return Advice(f"The system has {listed(fitting, most=6)}." if fitting else "")
        span = style.span(use.part) if not style.is_whole_class(use.part) else None
        return Advice(f"Did you mean {meant}?", Fix(span, meant, False) if span else None, meant)

    def _for_unknown_class(self, style: Style, utility: Utility) -> Advice:
        classes = self._classes
        assert classes
        tokens = {
            key: token
            for key, token in classes.keys(utility.root).items()
            if not token.primitive and token.deprecated is None and not token.foreign
        }
        limit = 1 if len(utility.key) < 5 else None
        if (
            not utility.key[0].isdigit()
            and len(utility.key) > 2
            and (key := nearest(utility.key, [*tokens, *classes.keywords(utility.root)], limit))
        ):
            meant = classes.written(utility, key, utility.negative)
            return Advice(f"Did you mean {meant}?", Fix(style.span(), meant, False), meant)
        # A key such as `md` or `13` is meant as a size, and any other as a colour.
        wants_color = len(utility.key) > 3 and not utility.key[0].isdigit()
        head = utility.key.partition("-")[0]

        def rank(key: str) -> tuple[bool, bool, bool, float]:
            token = tokens[key]
            apart = (
                abs(float(key) - float(utility.key))
                if (key + utility.key).replace(".", "").isdecimal()
                and key.count(".") < 2
                and utility.key.count(".") < 2
                and utility.key != "."
                else token.stock
            )
            return (
                not key.startswith(head + "-") and key != head,
                (token.kind is Kind.COLOR) != wants_color,
                not token.general,
                apart,
            )

        names = [classes.written(Utility(root=utility.root), key) for key in sorted(tokens, key=rank)]
        return Advice(f"The theme has {listed(names, most=6)}." if names else "")

    def _advise(
        self,
        style: Style,
        part: Part | None,
        kind: Kind,
        wanted: Measure | None,
        negative: bool = False,
        replaced: Token | None = None,
    ) -> Advice:
        role = style.role() if kind is Kind.COLOR else None
        what = f"{_ROLE_NAMES.get(role or Role.ANY, '')}{kind_name(kind)} token"
        place, can_write = self._speller.place(style, part)
        candidates = self._search.candidates(kind, role, place, can_write)
        if style.variable:
            candidates = self._search.candidates(
                kind,
                role,
                (place, style.variable),
                lambda token: can_write(token) and not self._speller.leads_to(token, style.variable),
            )
        match = self._search.nearest(candidates, role, wanted, replaced is None) if wanted is not None else None
        if kind is Kind.SPACE and isinstance(wanted, tuple):
            match = self._with_steps(match, wanted[0], style, part)
        if kind is Kind.RADIUS and isinstance(wanted, tuple) and wanted[0] >= _PILL and style.is_whole_class(part):
            match = Match(
                Token("full", kind, {"": "a pill"}, stock=True, theme_key="--radius-full"), False, True, False
            )
        if match is None:
            names = [self._speller.write(token, style, part) or token.name for token in candidates[:6]]
            return Advice(f"Use a {what}, such as {listed(names, 'or')}." if names else "")
        token = match.token
        alpha = (
            wanted[3]
            if isinstance(wanted, tuple) and kind is Kind.COLOR and token.measure and token.measure[3] == 1
            else 1
        )
        written = self._speller.write(token, style, part, negative, alpha, replaced)
        name, value = written or token.name, self._value_of(token)
        if match.exact:
            hint = f"Use {name}, which has {'the same value' if token.constant else 'this value in the default theme'}."
        elif match.close:
            hint = f"The nearest {what} is {name} ({value})."
        else:
            hint = f"No {what} is close: the nearest is {name} ({value})."
        safe = match.certain and self._speller.is_safe(token, style, part)
        return Advice(hint, self._fix(style, part, written, safe) if match.close else None, token.name)

    def _with_steps(self, match: Match | None, px: float, style: Style, part: Part | None) -> Match | None:
        """Tailwind 4's spacing is any multiple of one step. Halves are offered only at the small end."""
        step = self._classes.step if self._classes else None
        if (
            step is None
            or not step.measure
            or not step.measure[0]
            or (match and match.exact and match.token is not step)
        ):
            return match
        steps = px / step.measure[0]
        rounded = max(0.5, round(steps * 2) / 2) if steps < 4 else round(steps)
        exact = abs(rounded - steps) < 1e-6
        if px == 1 and style.is_whole_class(part):
            return Match(
                Token("px", Kind.SPACE, {"": "1px"}, (1.0,), stock=True, theme_key="--spacing-px"), True, True, True
            )
        if (
            match
            and match.token is not step
            and not match.token.stock
            and (match.close or not style.is_whole_class(part))
        ):
            return match
        size, key = rounded * step.measure[0], number_text(rounded)
        multiple = Token(
            f"calc(var({step.variable}) * {key})",
            Kind.SPACE,
            {"": f"{number_text(size)}px"},
            (size,),
            step.constant,
            stock=step.stock,
            theme_key=f"--spacing-{key}",
        )
        return Match(multiple, exact, True, exact and step.constant)

    def _value_of(self, token: Token) -> str:
        if token.measure and token.kind in (Kind.SPACE, Kind.RADIUS, Kind.FONT_SIZE, Kind.BORDER_WIDTH, Kind.SIZE):
            return f"{number_text(token.measure[0])}px"
        return shortened(f"{token.channels}({token.value})" if token.channels else token.value, 40)

    def _fix(self, style: Style, part: Part | None, written: str | None, safe: bool) -> Fix | None:
        if written is None or style.rewrite is Rewrite.NEVER or not _can_hold_variable(style, part, written):
            return None
        return Fix(style.span(part), self._speller.quoted(written, style), safe and style.rewrite is Rewrite.SAFE)


def _can_hold_variable(style: Style, part: Part | None, written: str) -> bool:
    """Sass and unknown functions compute with their arguments before any variable has a value."""
    if part is None or not isinstance(part, Color | Quantity) or style.is_whole_class(part):
        return True
    if style.carrier is Carrier.CLASS and isinstance(part, Quantity):
        return not part.inside and " " not in written
    in_css = (
        not part.inside
        or part.inside in MATH
        or part.inside.endswith(("gradient", "color-mix", "light-dark", "drop-shadow"))
    )
    return (in_css and not style.value.computed) or (
        written.lstrip("-").startswith("$") and style.carrier is Carrier.SASS
    )
