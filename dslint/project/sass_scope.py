"""Which Sass variables a file can see, and under what namespace."""

import re
from collections.abc import Iterator

from dslint.model.paths import basename
from dslint.resolve.modules import Module, Modules, blocks_of
from dslint.resolve.specifiers import STYLE

_LOAD = re.compile(r"""["']([^"']+)["'](?:\s+as\s+([\w*-]+))?(?:\s+(show|hide)\b([^(]*))?""")
_MOST_FILES = 300


def namespace_for(modules: Modules, path: str, source: str, variable: str) -> str | None:
    """What to write before a variable that `source` declares: `tokens.`, nothing, or None if it is out of scope."""
    module = modules.get(path)
    namespace = module.remember(("sass scope", variable), lambda each: _visible(modules, each, variable)).get(source)
    is_shadowed = namespace == "" and re.search(re.escape(variable).encode() + rb"\s*:", module.data)
    return None if is_shadowed else namespace


def _visible(modules: Modules, module: Module, variable: str) -> dict[str, str]:
    found: dict[str, str] = {}
    pending = [
        (target, namespace) for rule, target, namespace in _loads(modules, module, variable) if rule != "forward"
    ]
    while pending and len(found) < _MOST_FILES:
        target, namespace = pending.pop(0)
        if target not in found:
            found[target] = namespace
            loads = _loads(modules, modules.get(target), variable)
            pending += ((each, namespace) for rule, each, _ in loads if rule != "use")
    return found


def _loads(modules: Modules, module: Module, variable: str) -> Iterator[tuple[str, str, str]]:
    """Each rule that loads a file and passes the variable on as it is, with the file and its namespace."""
    blocks = blocks_of(module)
    for directive in (each for block in blocks if not block.context for each in block.directives):
        rule = directive.name
        loads = _LOAD.findall(directive.parameters.value) if rule in ("use", "forward", "import") else []
        for specifier, alias, choice, names in loads if rule == "import" else loads[:1]:
            target = modules.resolver.resolve(module.folder, specifier, STYLE)
            is_hidden = bool(choice) and (variable in re.findall(r"\$[\w-]+", names)) == (choice == "hide")
            if target and not (rule == "forward" and (alias or is_hidden)):
                name = alias or basename(specifier).partition(".")[0].removeprefix("_")
                yield rule, target, f"{name}." if rule == "use" and name != "*" else ""
