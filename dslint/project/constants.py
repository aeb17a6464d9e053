"""Follows the constants that carry values to styles, to tell which of them a fix may rewrite."""

from collections import Counter

from msgspec.structs import replace

from dslint.model.expressions import Local, Number, Text
from dslint.model.styles import Rewrite, Style
from dslint.resolve.modules import Module

# The references that lead from a style to its value.
type Route = tuple[tuple[Module, Local], ...]


class Constants:
    def __init__(self) -> None:
        # By the style's index.
        self.routes: dict[int, Route] = {}
        self._in_styles: set[tuple[str, Local]] = set()

    def count_as_styles(self, route: Route) -> None:
        self._in_styles.update((module.path, local) for module, local in route)

    def limit_rewrites(self, styles: list[Style]) -> None:
        """A constant can be rewritten safely only if every reference to it is a style's."""
        in_styles = Counter((path, local.slot) for path, local in self._in_styles)
        for index, route in self.routes.items():
            style = styles[index]
            bindings = [(each.facts.bindings[local.slot], in_styles[each.path, local.slot]) for each, local in route]
            only_styles = all(binding.references == count for binding, count in bindings)
            is_alone = any(isinstance(binding.value, Text | Number) for binding, _ in bindings)
            # A theme path means nothing to another style that shares the constant.
            if style.rewrite is Rewrite.SAFE and (not only_styles or style.library):
                style = replace(style, rewrite=Rewrite.UNSAFE)
            styles[index] = replace(style, is_shared=is_alone and not only_styles)
