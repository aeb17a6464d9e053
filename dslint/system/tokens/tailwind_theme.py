"""Puts a project's Tailwind theme together: its CSS, its config, and the stock theme beneath them."""

import re

from dslint.model.paths import basename, parent
from dslint.model.tokens import DEFAULT_THEME
from dslint.system.components import read_shadcn
from dslint.system.sources import Sources
from dslint.system.tailwind import kind_of_key, stock_call
from dslint.system.tokens.daisyui import add_stock_themes
from dslint.system.tokens.drafts import Draft, Drafts
lazy from dslint.system.tokens.tailwind_config import ConfigReader

CONFIG_FILE = r"/tailwind\.config\.[mc]?[jt]s$"
# Tailwind writes no variable for these old keys, nor for those of one word such as `--radius`.
_ONLY_CLASSES = ("--shadow-inner", "--drop-shadow", "--max-width-prose")
# Version 4.2 added these.
_LATE_RAMPS = ("--color-mauve-", "--color-mist-", "--color-olive-", "--color-taupe-")


def read_tailwind(sources: Sources, drafts: Drafts, scripts: list[tuple[str, str, str]], named: list[str]) -> None:
    """`scripts` are what `@config` and `@plugin` name, and `named` the configs that the settings do."""
    tailwind = drafts.tailwind
    # Version 4 reads a config only where its CSS asks for it.
    is_four = tailwind.version == 4 or re.match(r"\D*[4-9]", sources.dependencies.get("tailwindcss", ""))
    configs = named
    if not is_four and not any(directive == "config" for _, directive, _ in scripts):
        configs = named or list(filter(None, [read_shadcn(sources).config])) or sources.detect(CONFIG_FILE)
    scripts = [*scripts, *((parent(path), "config", f"./{basename(path)}") for path in configs)]
    if any(specifier == "daisyui" for *_, specifier in scripts):
        add_stock_themes(sources, drafts)
    if scripts:
        tailwind.version = tailwind.version or (4 if is_four else 3)
        tailwind.entries += len(configs) if tailwind.version == 3 else 0
        reader = ConfigReader(sources, drafts)
        for script in dict.fromkeys(scripts):
            reader.read(*script)
        reader.finish()
    elif tailwind.version == 3:
        tailwind.closed = False
        sources.note_gap("No Tailwind config was found, so no Tailwind class is called unknown.")
    if tailwind.version:
        _add_stock(sources, drafts, tailwind.version)


def _is_early(sources: Sources) -> bool:
    folder = sources.resolver.packages.find(sources.root, "tailwindcss")
    return not folder or str(sources.resolver.packages.manifest(folder).get("version")).startswith(("4.0.", "4.1."))


def _add_stock(sources: Sources, drafts: Drafts, version: int) -> None:
    tailwind = drafts.tailwind
    configured = {draft.theme_key for draft in drafts.by_name.values() if draft.name != draft.theme_key}
    for key, value in tailwind.stock().items():
        if key in configured:
            continue
        draft = drafts.by_name.get(key)
        is_variable = version == 4 and "-" in key[2:].replace("spacing", "spacing-") and key not in _ONLY_CLASSES
        if draft is None or not (draft.theme_key or is_variable):
            name = key if draft is None and is_variable else stock_call(key) if version == 3 else f"theme({key})"
            draft = drafts.by_name[name] = Draft(name, {DEFAULT_THEME: value}, stock=True)
            draft.variable = key if is_variable else None
            draft.foreign = key.startswith(_LATE_RAMPS) and _is_early(sources)
        elif DEFAULT_THEME not in draft.themes:
            draft.stock, draft.themes[DEFAULT_THEME] = True, value
        draft.theme_key = key
    for draft in drafts.by_name.values():
        if draft.theme_key:
            draft.kind, role = kind_of_key(draft.theme_key, version)
            draft.role = role or draft.role
            if tailwind.prefix and version == 4 and draft.variable:
                draft.variable = f"--{tailwind.prefix}{draft.variable[1:]}"
