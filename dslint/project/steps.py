"""Scales that are any multiple of one step: Tailwind 4's spacing, and MUI's spacing and radius."""

from dslint.model.tokens import Kind, Token
from dslint.model.values import number_text
from dslint.project.ranking import Match

# Tailwind's classes that need no theme.
PIXEL = Match(Token("px", Kind.SPACE, {"": "1px"}, (1.0,), stock=True, theme_key="--spacing-px"), True, True, True)
PILL = Match(Token("full", Kind.RADIUS, {"": "a pill"}, stock=True, theme_key="--radius-full"), False, True, False)


def nearest_multiple(step: Token, px: float) -> Match | None:
    """Fractions are offered only at the small end."""
    if not step.measure or step.measure[0] <= 0:
        return None
    steps = px / step.measure[0]
    rounded = max(0.5, round(steps * 2) / 2) if steps < 4 else round(steps)
    rounded = max(0.25, round(steps * 4) / 4) if step.library and steps < 1 else rounded
    size, key, exact = rounded * step.measure[0], number_text(rounded), abs(rounded - steps) < 1e-6
    multiple = Token(
        _name(step, key),
        step.kind,
        {"": f"{number_text(size)}px"},
        (size,),
        constant=step.constant,
        stock=step.stock,
        library=step.library,
        path=key if step.library else None,
        sealed=step.sealed,
        theme_key=None if step.library else f"--spacing-{key}",
    )
    return Match(multiple, exact, abs(size - px) <= max(1, px / 3), exact and step.constant)


def _name(step: Token, key: str) -> str:
    if step.variable:
        return f"calc(var({step.variable}) * {key})"
    if step.kind is Kind.SPACE:
        return f"{step.name}({key})"
    return step.name if key == "1" else f"{step.name} * {key}"
