"""Reads a project's design system from where it already lives."""

from dslint.model.system import DesignSystem, Tailwind
from dslint.model.written import Example, WrittenRule
from dslint.system.components import design_workspaces, find_components, read_shadcn
from dslint.system.docs import find_docs, read_component_docs
from dslint.system.root_size import root_font_size
from dslint.system.sources import Sources
from dslint.system.tokens.build import build_tokens
from dslint.system.tokens.load import read_tokens
from dslint.system.tokens.namespaces import find_namespaces
lazy from dslint.system.written.collect import collect


def load_system(sources: Sources) -> DesignSystem:
    shadcn = read_shadcn(sources)
    doc_paths = find_docs(sources)
    docs = read_component_docs(sources, doc_paths)
    packages, component_sources = find_components(sources, shadcn, docs)
    drafts = read_tokens(sources, shadcn.stylesheet, list(design_workspaces(sources).values()))
    rem = root_font_size(sources)
    tokens = build_tokens(drafts.by_name, sources.settings.system, rem)
    theme = drafts.tailwind
    keys = {token.theme_key: name for name, token in tokens.items() if token.theme_key}
    namespaces, open_namespaces = find_namespaces(tokens, drafts.unread)
    written: tuple[WrittenRule, ...] = ()
    examples: tuple[Example, ...] = ()
    if doc_paths or sources.settings.written_rule:
        written, examples = collect(sources, doc_paths, docs)
    return DesignSystem(
        written=written,
        examples=examples,
        tokens=tokens,
        rem=rem,
        token_sources={path: frozenset(found) for path, found in drafts.declarations.items()},
        namespaces=namespaces,
        open_namespaces=open_namespaces,
        imported_sheets=tuple(drafts.imported_sheets),
        tailwind=Tailwind(theme.version, theme.prefix, keys, frozenset(theme.utilities), theme.closed)
        if theme.version
        else None,
        apart=sources.apart,
        packages=tuple(packages),
        component_sources=tuple(component_sources),
        docs=docs,
        manifests=(*sources.manifests, *doc_paths),
        gaps=tuple(sources.gaps),
    )
