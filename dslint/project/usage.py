"""Counts what one file takes from the design system."""

from typing import NamedTuple

from dslint.model.spans import Span
from dslint.project.context import Context
from dslint.project.project import Project

# An icon is one element, however many shapes it is drawn with.
_SHAPES = frozenset(
    "path g circle rect line ellipse polygon polyline defs stop use mask clipPath linearGradient radialGradient".split()
)


class Usage(NamedTuple):
    path: str
    # The name at each use of a component.
    components: list[str]
    system_elements: int
    native_elements: int
    # By place, since a constant that reaches styles in many files is written once.
    tokens: dict[Span, str]
    # OKLab and alpha, for each colour that is written out or is a token.
    colors: dict[Span, tuple[float, ...]]


def usage_of(project: Project, path: str) -> Usage:
    context, elements = Context(project, path, {}), project.modules.get(path).facts.elements
    uses = context.component_uses()
    tokens = {use.span(): use.token for use in context.token_uses() if use.token and not use.token.foreign}
    colors = {
        style.span(color): color.coordinates
        for style in context.styles()
        for color in style.colors()
        if color.coordinates
    }
    colors.update((span, token.measure) for span, token in tokens.items() if token.measure and len(token.measure) == 4)
    return Usage(
        path,
        [use.component.name for use in uses],
        sum(use.element is not None for use in uses),
        sum(element.tag is None and element.name not in _SHAPES for element in elements),
        {span: token.name for span, token in tokens.items()},
        colors,
    )
