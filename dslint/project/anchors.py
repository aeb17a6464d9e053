"""Names a place in a file without line numbers, so that a finding can be known again after an edit."""

import re
from bisect import bisect_right

from dslint.model.languages import COMPONENTS, PAGES, STYLESHEETS
from dslint.resolve.modules import Module, blocks_of

NO_SCOPE = "-"
# Code that is under no name must not take the one above it, or adding a constant there would make its findings new.
_BLOCK_END = re.compile(rb"</(?:script|style)\b", re.IGNORECASE)
_STATEMENT = re.compile(rb"\n(?=[\w$.]+\(|[\w$]+\.[\w$.]+ *=|(?:with|if|for) )")


def scopes(module: Module) -> list[tuple[int, str]]:
    """Where each selector or top-level declaration starts, in order."""
    return module.remember("scopes", _scopes)


def _scopes(module: Module) -> list[tuple[int, str]]:
    facts = module.facts
    found = [(facts.bindings[slot].start, name) for name, slot in facts.top_level.items() if facts.bindings[slot].start]
    is_markup, is_sheet = module.path.endswith(COMPONENTS + PAGES), module.path.endswith(STYLESHEETS)
    if not is_sheet:
        ends = (_BLOCK_END if is_markup else _STATEMENT).finditer(module.data)
        found += ((end.start() if is_markup else end.end(), NO_SCOPE) for end in ends)
    for block in blocks_of(module) if is_markup or is_sheet else ():
        name = re.sub(r"""[\s"']+""", "", "/".join(block.context)).lower() or NO_SCOPE
        found += ((each.start, name) for each in block.declarations)
        found += ((each.parameters.start, name) for each in block.directives)
    return [(0, NO_SCOPE), *sorted(found)]


def scope_at(module: Module, offset: int) -> str:
    found = scopes(module)
    index = bisect_right(found, offset, key=lambda scope: scope[0])
    return found[index - 1][1]


def split_anchor(anchor: str) -> tuple[str, str]:
    """The scope, which holds no space, and the property."""
    scope, _, property_ = anchor.partition(" ")
    return scope, property_
