"""How many pixels a rem is."""

import re

from dslint.model.expressions import Text
from dslint.model.properties import selects_root
from dslint.resolve.modules import blocks_of
from dslint.system.sources import Sources

_DEFAULT = 16.0
_SETS_IT = r"(?:html|:root|\*)\s*(?:,[^{}]{0,200})?\{[^{}]{0,2000}?(?<![\w-])font-size\s*:"
_SIZE = re.compile(r"(\d+(?:\.\d+)?)(px|%)")


def root_font_size(sources: Sources) -> float:
    """What the settings say, or else what the project's stylesheets agree on."""
    if (stated := sources.settings.system.root_font_size) is not None:
        return stated
    sizes = set()
    for path in sources.detect(r"\.s?css$", _SETS_IT):
        for block in blocks_of(sources.modules.get(path)):
            steps = [step for step in block.context if not step.startswith("@layer")]
            is_root = len(steps) == 1 and selects_root(steps[0])
            for each in block.declarations if is_root else ():
                if each.property == "font-size" and isinstance(each.value, Text):
                    size = _SIZE.fullmatch(each.value.value)
                    sizes.add(float(size[1]) * (_DEFAULT / 100 if size[2] == "%" else 1) if size else _DEFAULT)
    return (sizes.pop() if len(sizes) == 1 else 0) or _DEFAULT
