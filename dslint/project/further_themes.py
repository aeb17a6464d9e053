"""Values that make up a theme which is not read as one of the system's: a skin, a preset, a component's dark twin."""

import re
from collections import Counter
from collections.abc import Iterator

from dslint.model.expressions import Block, Declaration, Text
from dslint.model.languages import SCRIPTS
from dslint.model.styles import Style
from dslint.model.tokens import names_dark, names_skin
from dslint.model.values import COLOR_STARTS
from dslint.project.dialects import dialect_of
from dslint.resolve.modules import Module, blocks_of

_THEME_FILE = re.compile(r"(?i)(?:themes?|palette)\.\w+$")
_THEME_FOLDER = re.compile(r"[tT]hemes?/[^/]*$")
_LIST_FILE = re.compile(
    r"(?i)/_?(?:(?:\w*[-_.])?(?:colou?rs|palette|tokens|spacing|sizes|typography|variables|vars)\.\w+|root\.scss)$"
)
_NAMED_VALUE = re.compile(rb"""\w["']?\s*[:=]\s*["']?(?:#[0-9a-fA-F]{3}|rgb|hsl|oklch|\d)""")
_SASS_STEP = re.compile(r"\$[\w-]+-\d+")
_VARIABLE_KEY = re.compile(rb"""["']--[\w-]+["']\s*:""")
# How many rules must set the same variables to be a choice of themes, and how many variables make a script's theme.
_CHOICES, _WHOLE_THEME = 3, 8
# How many named values make a list of tokens, and no scrap.
_WHOLE_LIST = 6


def defines_theme(module: Module, root: str, style: Style) -> bool:
    path = module.path.removeprefix(root)
    themed = module.remember("themed", lambda each: set(_themed_declarations(each, path)))
    if style.named_at.path == module.path and style.named_at.start in themed:
        return True
    if path.endswith(SCRIPTS) and style.variable.startswith("--"):
        return module.remember("variable theme", lambda each: _sets_a_theme(each, path))
    may_be_listed = path.endswith(SCRIPTS) or style.variable.startswith("$")
    return may_be_listed and module.remember("token list", lambda each: _lists_tokens(each, path))


def _sets_a_theme(script: Module, path: str) -> bool:
    return _THEME_FILE.search(path) is not None or len(_VARIABLE_KEY.findall(script.data)) >= _WHOLE_THEME


def _lists_tokens(module: Module, path: str) -> bool:
    if path.endswith(SCRIPTS):
        if module.facts.elements or module.facts.sites:
            return False
        if _THEME_FILE.search(path) and any(dialect_of(each.text).library for each in module.facts.links.specifiers):
            return True
    is_list = _LIST_FILE.search(path) is not None and len(_NAMED_VALUE.findall(module.data)) >= _WHOLE_LIST
    return is_list or _THEME_FOLDER.search(path) is not None


def _themed_declarations(module: Module, path: str) -> Iterator[int]:
    """Where each starts."""
    blocks = [block for block in blocks_of(module) if block.declarations]
    dark = [names_dark(" ".join(block.context)) for block in blocks]
    twins = _variables([b for b, each in zip(blocks, dark, strict=True) if each])
    twins &= _variables([b for b, each in zip(blocks, dark, strict=True) if not each])
    sets = _variables([block for block in blocks if _only_sets_variables(block)])
    is_theme_file = _THEME_FILE.search(path) is not None
    for block in blocks:
        is_skin = any(map(names_skin, block.context))
        is_mixin = is_theme_file and "".join(block.context[:1]).startswith("@mixin")
        is_choice = is_theme_file and _only_sets_variables(block)
        is_palette = (
            sum(each.property.startswith("--") and _is_color(each) for each in block.declarations) >= _WHOLE_LIST
        )
        steps = [each for each in block.declarations if _SASS_STEP.fullmatch(each.property) and _is_color(each)]
        yield from (each.start for each in steps if len(steps) >= _WHOLE_LIST)
        for each in block.declarations:
            is_variable = each.property.startswith("--")
            if is_skin or (
                is_variable
                and (
                    is_mixin or is_palette or each.property in twins or (is_choice and sets[each.property] >= _CHOICES)
                )
            ):
                yield each.start


def _is_color(declaration: Declaration) -> bool:
    return isinstance(declaration.value, Text) and declaration.value.value.startswith(COLOR_STARTS)


def _variables(blocks: list[Block]) -> Counter[str]:
    return Counter(each.property for block in blocks for each in block.declarations if each.property.startswith("--"))


def _only_sets_variables(block: Block) -> bool:
    return all(each.property.startswith("--") for each in block.declarations)
