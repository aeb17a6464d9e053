"""Values that make up a theme which is not read as one of the system's: a skin, a preset, a component's dark twin."""

import re
from collections import Counter
from collections.abc import Iterator

from dslint.model.expressions import Block, Text
from dslint.model.languages import SCRIPTS
from dslint.model.styles import Style
from dslint.model.tokens import names_dark
from dslint.project.dialects import dialect_of
from dslint.resolve.modules import Module, blocks_of

_THEME_FILE = re.compile(r"(?i)(?:themes?|palette)\.\w+$")
_THEME_FOLDER = re.compile(r"[tT]hemes?/[^/]*$")
_LIST_FILE = re.compile(
    r"(?i)/_?(?:(?:\w*[-_.])?(?:colou?rs|palette|tokens|spacing|sizes|typography|variables|vars)\.\w+|root\.scss)$"
)
_NAMED_VALUE = re.compile(rb"""\w["']?\s*[:=]\s*["']?(?:#[0-9a-fA-F]{3}|rgb|hsl|oklch|\d)""")
_SKIN = re.compile(
    r"""(?:\[data-[\w-]*theme=["']?|\.theme-)(?!light|dark|toggle|switch|card|select|picker|button|icon|menu)[a-z]"""
)
_VARIABLE_KEY = re.compile(rb"""["']--[\w-]+["']\s*:""")
# How many rules must set the same variables to be a choice of themes, and how many variables make a script's theme.
_CHOICES, _WHOLE_THEME = 3, 8
# How many named values make a list of tokens, and no scrap.
_WHOLE_LIST = 6
_COLOR = ("#", "rgb", "hsl", "oklch")


def defines_theme(module: Module, root: str, style: Style) -> bool:
    path = module.path.removeprefix(root)
    themed = module.remember("themed", lambda each: set(_themed_declarations(each, path)))
    if style.named_at.path == module.path and style.named_at.start in themed:
        return True
    is_list = _LIST_FILE.search(path) is not None and module.remember("named values", _named_values) >= _WHOLE_LIST
    if not path.endswith(SCRIPTS):
        return style.variable.startswith("$") and (is_list or bool(_THEME_FOLDER.search(path)))
    if style.variable.startswith("--"):
        keys = module.remember("variable keys", lambda each: len(_VARIABLE_KEY.findall(each.data)))
        return bool(_THEME_FILE.search(path) or keys >= _WHOLE_THEME)
    if module.facts.elements or module.facts.sites:
        return False
    uses_library = any(dialect_of(each.text).library for each in module.facts.links.specifiers)
    return is_list or bool(_THEME_FOLDER.search(path) or (uses_library and _THEME_FILE.search(path)))


def _named_values(module: Module) -> int:
    return len(_NAMED_VALUE.findall(module.data))


def _themed_declarations(module: Module, path: str) -> Iterator[int]:
    """Where each starts."""
    blocks = [block for block in blocks_of(module) if block.declarations]
    dark = [names_dark(" ".join(block.context)) for block in blocks]
    twins = _variables([b for b, each in zip(blocks, dark, strict=True) if each])
    twins &= _variables([b for b, each in zip(blocks, dark, strict=True) if not each])
    sets = _variables([block for block in blocks if _only_sets_variables(block)])
    is_theme_file = _THEME_FILE.search(path) is not None
    for block in blocks:
        is_skin = any(map(_SKIN.search, block.context))
        is_mixin = is_theme_file and "".join(block.context[:1]).startswith("@mixin")
        is_choice = is_theme_file and _only_sets_variables(block)
        colors = (d for d in block.declarations if isinstance(d.value, Text) and d.value.value.startswith(_COLOR))
        is_palette = sum(each.property.startswith("--") for each in colors) >= _WHOLE_LIST
        for each in block.declarations:
            is_variable = each.property.startswith("--")
            if is_skin or (
                is_variable
                and (
                    is_mixin or is_palette or each.property in twins or (is_choice and sets[each.property] >= _CHOICES)
                )
            ):
                yield each.start


def _variables(blocks: list[Block]) -> Counter[str]:
    return Counter(each.property for block in blocks for each in block.declarations if each.property.startswith("--"))


def _only_sets_variables(block: Block) -> bool:
    return all(each.property.startswith("--") for each in block.declarations)
