"""Well-known functions whose arguments are classes or styles."""

import re

CLASS_LISTS = frozenset("cn cx clsx classnames classNames twMerge twJoin tw".split())
CLASS_VARIANTS = frozenset(("cva", "tv"))
STYLED = "styled"
STYLES = frozenset(
    "styled css keyframes createGlobalStyle injectGlobal globalCss makeStyles createStyles createUseStyles".split()
)
# Plain words that are helpers only when they come from these packages.
_BY_PACKAGE = {
    "@vanilla-extract/css": {"style": "css", "styleVariants": "css", "globalStyle": "css"},
    "@vanilla-extract/recipes": {"recipe": "css"},
    "@stylexjs/stylex": {"create": "css"},
    "clsx": {"default": "clsx"},
    "classnames": {"default": "clsx"},
    "styled-components": {"default": STYLED},
    "@emotion/styled": {"default": STYLED},
}
_ALL = CLASS_LISTS | CLASS_VARIANTS | STYLES

# What a declared type must look like for its value to be a style.
STYLE_TYPE = re.compile(r":\s*(?:\w+\.)?CSS(?:Properties|Object)\s*$")


def helper_named(name: str, specifier: str = "", imported: str = "") -> str:
    """The helper that a local name stands for, given the import that binds it. Empty if it is none."""
    if specifier in _BY_PACKAGE and (helper := _BY_PACKAGE[specifier].get(imported)):
        return helper
    return imported if imported in _ALL else name if name in _ALL else ""
