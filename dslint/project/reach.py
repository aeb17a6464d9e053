"""Whether some code builds on the design system at all."""

from typing import NamedTuple

from dslint.model.expressions import Sheet
from dslint.model.languages import STYLESHEETS
from dslint.project.context import Context
from dslint.project.origins import Found
from dslint.project.project import Project


class Reach(NamedTuple):
    has_markup: bool
    has_styles: bool
    uses_system: bool


def reach(project: Project, paths: list[str]) -> Reach:
    """Follows the app's own components and stylesheets from these files."""
    system = project.system
    # Tailwind's defaults are the system only where the team has added nothing to them.
    stock_counts = all(token.stock or token.foreign for token in system.tokens.values()) and not (
        system.component_sources or system.packages
    )
    given = [project.modules.get(path).facts for path in paths]
    has_markup = any(facts.elements for facts in given)
    has_styles = any(
        not isinstance(site, Sheet) or any(b.declarations or b.directives for b in site.blocks)
        for facts in given
        for site in facts.sites
    )
    pending, seen = list(paths), set(paths)
    while pending:
        module = project.modules.get(pending.pop())
        context = Context(project, module.path, {})
        tokens = (use.token for use in context.token_uses() if use.token)
        if context.component_uses() or any(not token.foreign and (stock_counts or not token.stock) for token in tokens):
            return Reach(has_markup, has_styles, True)
        imported = (
            project.modules.resolver.resolve(module.folder, each.text) for each in module.facts.links.specifiers
        )
        reached = {
            path for path in imported if path and path.endswith(STYLESHEETS) and path not in system.token_sources
        }
        for element in module.facts.elements:
            origin, component = project.components.identify(module, element.tag) if element.tag else (None, None)
            if component is not None:
                return Reach(has_markup, has_styles, True)
            if origin is not None:
                reached.update(term.module.path for term in origin.wrappers)
                reached.update([origin.term.module.path] if origin.found is Found.APP and origin.term else [])
        pending += reached - seen
        seen |= reached
    return Reach(has_markup, has_styles, False)
