"""daisyUI 5, a Tailwind plugin that keeps its themes as CSS."""

from dslint.model.expressions import Block, Text
from dslint.model.spans import Span, byte_length
from dslint.model.tokens import DEFAULT_THEME
from dslint.resolve.modules import Module, blocks_of
from dslint.system.sources import Sources
from dslint.system.tokens.drafts import Drafts

THEME_PLUGIN = "daisyui/theme"


def add_theme(drafts: Drafts, module: Module, block: Block) -> None:
    """The colours of one theme. The first theme to be added is the default one."""
    values = {
        each.property: each.value.value.strip("\"'") for each in block.declarations if isinstance(each.value, Text)
    }
    name = "dark" if values.get("color-scheme") == "dark" else values.get("name", "light")
    for each in block.declarations:
        if each.property.startswith("--color-") and each.property in values:
            draft = drafts.get(each.property, Span(module.path, each.start, each.start + byte_length(each.property)))
            draft.variable = draft.theme_key = each.property
            draft.themes.setdefault(name if draft.themes else DEFAULT_THEME, values[each.property])
        drafts.declare(module.path, f"{each.property}:{values.get(each.property)}")


def add_stock_themes(sources: Sources, drafts: Drafts) -> None:
    folder = sources.resolver.packages.find(sources.root, "daisyui")
    for path in (f"{folder}/theme/{name}.css" for name in ("light", "dark") if folder):
        module = sources.modules.get(path)
        for block in blocks_of(module):
            add_theme(drafts, module, block)
