"""Reads all of a project's token sources."""

from dslint.model.languages import STYLESHEETS
from dslint.model.paths import join
from dslint.model.tokens import DEFAULT_THEME
from dslint.resolve.packages import split_specifier
from dslint.resolve.specifiers import STYLE
from dslint.system.known import TOKEN_PACKAGE, UI_PACKAGES, classes_of_tokenless
from dslint.system.sources import Sources
from dslint.system.tailwind import kind_of_key
from dslint.system.tokens.css import WORTH_READING, StylesheetReader
from dslint.system.tokens.drafts import Draft, Drafts

_STYLESHEET = r"\.(css|scss|pcss)$"
_TAILWIND_ENTRY = r"""@(?:theme|tailwind|utility|plugin)\b|["']tailwindcss["'/]"""
# Where an application imports its global styles.
_APP_ENTRY = r"^(/[^/]+){0,3}/(main|index|_?app|layout|_*root|providers?|entry[\w.-]*|theme[\w-]*)\.[jt]sx?$"


def read_tokens(sources: Sources, tailwind_entry: str | None, workspace_folders: list[str]) -> Drafts:
    drafts = Drafts()
    stylesheets = StylesheetReader(sources, drafts)
    named = sources.settings.system.tokens
    for entry in named or ():
        in_package = not sources.exists(join(sources.root, entry)) and sources.resolver.resolve(
            sources.root, entry, STYLE
        )
        for path in [in_package] if in_package else sources.expand("tokens", entry, STYLESHEETS):
            stylesheets.read(path, named=True)
    # With tokens named, other stylesheets count only for what Tailwind's classes mean.
    content = WORTH_READING if named is None else _TAILWIND_ENTRY
    found = sources.detect(_STYLESHEET, content)
    found += (path for folder in workspace_folders for path in sources.detect(_STYLESHEET, content, under=folder))
    for path in [tailwind_entry, *found] if tailwind_entry else found:
        stylesheets.read(path, foreign=named is not None)
    for path in sources.detect(_APP_ENTRY, r"""\.s?css["']|import\s*["']""") if named is None else ():
        _read_imported_styles(sources, stylesheets, path)
    stylesheets.finish()
    _finish_tailwind(sources, drafts, stylesheets.scripts)
    return drafts


def _read_imported_styles(sources: Sources, stylesheets: StylesheetReader, path: str) -> None:
    """Follows a script's imports of stylesheets that are outside the project, if their package is about design."""
    module = sources.modules.get(path)
    bound = {imported.specifier for imported in module.facts.links.imports.values()}
    for specifier in (each.text for each in module.facts.links.specifiers):
        if specifier in bound and ".css" not in specifier:
            continue
        package = split_specifier(specifier)[0]
        target = sources.resolver.resolve(module.folder, specifier, STYLE)
        is_about_design = package in UI_PACKAGES or TOKEN_PACKAGE.search(package)
        if (target and not sources.resolver.is_installed(target)) or (
            is_about_design and (target or specifier.endswith(STYLESHEETS))
        ):
            stylesheets.read_import(module, specifier, foreign=False)


def _finish_tailwind(sources: Sources, drafts: Drafts, scripts: list[tuple[str, str, str]]) -> None:
    tailwind = drafts.tailwind
    for _, _, specifier in scripts:
        added = classes_of_tokenless(specifier)
        tailwind.utilities.update(added or ())
        if added is None:
            tailwind.closed = False
            sources.note_gap(f"{specifier} is not read, so no Tailwind class is called unknown.")
    if tailwind.version == 3:
        tailwind.closed = False
    version = tailwind.version or 4
    for key, value in tailwind.stock().items():
        draft = drafts.by_name.get(key)
        is_variable = version == 4 and "-" in key[2:].replace("spacing", "spacing-")
        if draft is None or not (draft.theme_key or is_variable):
            name = key if draft is None and is_variable else f"theme({key})"
            draft = drafts.by_name[name] = Draft(name, {DEFAULT_THEME: value}, stock=True)
            draft.variable = key if is_variable else None
        elif DEFAULT_THEME not in draft.themes:
            draft.stock, draft.themes[DEFAULT_THEME] = True, value
        draft.theme_key = key
    for draft in drafts.by_name.values():
        if draft.theme_key:
            draft.kind, draft.role = kind_of_key(draft.theme_key, version)
            if tailwind.prefix and version == 4 and draft.variable:
                draft.variable = f"--{tailwind.prefix}{draft.variable[1:]}"
