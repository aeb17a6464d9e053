"""Whether some code builds on the design system at all."""

from typing import NamedTuple

from dslint.model.expressions import Sheet
from dslint.model.languages import STYLESHEETS
from dslint.project.context import Context
from dslint.project.origins import Found, Origin
from dslint.project.project import Project
from dslint.resolve.packages import split_specifier


class Reach(NamedTuple):
    has_markup: bool
    has_styles: bool
    uses_system: bool
    # The imports of tags that lead nowhere, and might have led to the system.
    missing: tuple[str, ...] = ()


def reach(project: Project, paths: list[str]) -> Reach:
    """Follows the app's own components and stylesheets from these files."""
    system, stock_counts = project.system, _stock_counts(project)
    given = [project.modules.get(path).facts for path in paths]
    has_markup = any(facts.elements for facts in given)
    has_styles = any(
        not isinstance(site, Sheet) or any(b.declarations or b.directives for b in site.blocks)
        for facts in given
        for site in facts.sites
    )
    pending, seen, missing = list(paths), set(paths), set[str]()
    while pending:
        module = project.modules.get(pending.pop())
        context = Context(project, module.path, {})
        if context.component_uses() or _own_tokens(context, stock_counts):
            return Reach(has_markup, has_styles, True)
        # With no native markup, an invented component is a fault in using the system, and not a failure to use it.
        if context.invented_components() and all(each.tag for facts in given for each in facts.elements):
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
            if origin is not None and origin.found is Found.OUTSIDE and _is_missing(project, origin):
                missing.add(origin.where)
            if origin is not None:
                reached.update(term.module.path for term in origin.wrappers)
                reached.update([origin.term.module.path] if origin.found is Found.APP and origin.term else [])
        pending += reached - seen
        seen |= reached
    return Reach(has_markup, has_styles, False, tuple(sorted(missing)))


def _is_missing(project: Project, origin: Origin) -> bool:
    resolver, package = project.modules.resolver, split_specifier(origin.where)[0]
    is_declared = package in resolver.packages.dependencies(project.root)
    return not (is_declared or resolver.resolve(origin.folder, origin.where))


def reach_of_change(now: Project, paths: list[str], then: Project, origins: list[str]) -> Reach:
    """Markup that was already there neither earns a 0, nor saves a new screen from one by linking to it."""
    whole = reach(now, paths)
    if _elements(now, paths) <= _elements(then, origins):
        return whole._replace(uses_system=True)
    added = [path for path in paths if path in now.added]
    if not _elements(now, added):
        return whole
    modified = [path for path in paths if path not in now.added]
    uses_more = _system_uses(now, modified) > _system_uses(then, modified)
    return whole._replace(uses_system=uses_more or reach(now, added).uses_system)


def _elements(project: Project, paths: list[str]) -> int:
    return sum(len(project.modules.get(path).facts.elements) for path in paths)


def _system_uses(project: Project, paths: list[str]) -> int:
    contexts, stock_counts = (Context(project, path, {}) for path in paths), _stock_counts(project)
    return sum(len(context.component_uses()) + _own_tokens(context, stock_counts) for context in contexts)


def _own_tokens(context: Context, stock_counts: bool) -> int:
    tokens = (use.token for use in context.token_uses() if use.token)
    return sum(not token.foreign and (stock_counts or not token.stock) for token in tokens)


def _stock_counts(project: Project) -> bool:
    """Tailwind's defaults are the system only where the team has added nothing to them."""
    system = project.system
    has_components = system.component_sources or system.packages
    return not has_components and all(token.stock or token.foreign for token in system.tokens.values())
