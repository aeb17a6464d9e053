"""Tokens from Sass: top-level variables, and the entries of maps."""

import re
from collections.abc import Iterator

from dslint.model.expressions import Declaration, Text
from dslint.model.paths import basename
from dslint.model.spans import Span, byte_length
from dslint.model.tokens import DEFAULT_THEME
from dslint.resolve.modules import Module, blocks_of
from dslint.resolve.specifiers import STYLE
from dslint.system.sources import Sources
from dslint.system.tokens.drafts import Drafts

# The names that files of tokens go by.
TOKEN_FILE = (
    r"(?i)(?:tokens|variables|vars|colou?rs?|palette|theme|spacing|typography|font-sizes?|radius|shadows)\.scss$"
)
_VARIABLE = re.compile(r"(?:[\w-]+\.)?(\$[\w-]+)")
_MAP_GET = re.compile(r"""map[.-]get\(\s*(?:[\w-]+\.)?(\$[\w-]+)((?:\s*,\s*["']?[\w.-]+["']?)+)\s*\)""")
_DIVISION = re.compile(r"(?:math\.div|divide)\(([^(),]+),([^(),]+)\)")
_ARITHMETIC = re.compile(r"(?:[\d.\s()*/+-]|px|r?em|m?s|var\([^()]*\))+")
_OPERATOR = re.compile(r"[*/+]|\s-\s|-var")
_IS_DEFAULT = re.compile(rb"\s*(?:!global\s*)?!default")
_CONFIGURED = re.compile(r"\swith\s*(\(.*\))", re.DOTALL)
_DEEPEST = 8


def written_value(module: Module, value: Text) -> str:
    """The value with its interpolation, which the facts hold masked."""
    written = module.data[value.start : value.start + byte_length(value.value)].decode(errors="replace")
    return written if "#{" in written and "//" not in written else value.value


def as_css(text: str) -> str:
    """A Sass expression with `var($name)` for each variable, and its arithmetic in `calc()`."""
    text = re.sub(r"#\{([^{}]*)\}", r"\1", " ".join(text.split()))
    text = _DIVISION.sub(r"(\1 /\2)", text)
    text = _MAP_GET.sub(lambda match: "\0".join([match[1], *re.findall(r"[\w.-]+", match[2])]), text)
    text = re.sub(rf"{_VARIABLE.pattern}((?:\0[\w.-]+)*)", r"var(\1\2)", text).replace("\0", ".")
    if _OPERATOR.search(re.sub(r"\(\$[^()]*\)", "", text)) and _ARITHMETIC.fullmatch(text):
        return f"calc({text.replace('-var(', '-1 * var(')})"
    return text


def top_level_variables(module: Module) -> Iterator[Declaration]:
    for block in blocks_of(module):
        if not block.context:
            yield from (each for each in block.declarations if each.property.startswith("$"))


class SassReader:
    def __init__(self, sources: Sources, drafts: Drafts) -> None:
        self._sources, self._drafts = sources, drafts
        self._seen: set[tuple[str, bool]] = set()

    def read(self, path: str, foreign: bool = False, declares: bool = True) -> None:
        """Reads a file and the token files that it loads. Foreign variables only give other tokens their values."""
        if (path, foreign) in self._seen or (path, False) in self._seen:
            return
        self._seen.add((path, foreign))
        module = self._sources.modules.get(path)
        for specifier in module.facts.links.specifiers:
            target = self._sources.resolver.resolve(module.folder, specifier.text, STYLE)
            if target and target.endswith(".scss"):
                is_own = declares and not self._sources.resolver.is_installed(target)
                if is_own or re.search(TOKEN_FILE, target):
                    self.read(target, foreign)
                elif basename(target).lstrip("_") == "index.scss":
                    self.read(target, foreign, declares=False)
        for declaration in top_level_variables(module) if declares else ():
            self._declare(module, declaration, foreign)
        self.read_overrides(module)

    def read_overrides(self, module: Module) -> None:
        """What a file sets for a library: `@use "kit" with (...)`, or variables before its `@import`."""
        known = self._drafts.by_name
        for declaration in top_level_variables(module):
            if declaration.property in known and known[declaration.property].shipped:
                self._declare(module, declaration, known[declaration.property].foreign)
        blocks = blocks_of(module)
        for directive in (each for block in blocks for each in block.directives if each.name in ("use", "forward")):
            configured = _CONFIGURED.search(directive.parameters.value)
            for name, value in _entries(configured[1]) if configured else ():
                if name in known:
                    known[name].themes[DEFAULT_THEME] = as_css(value.removesuffix("!default"))
                    self._drafts.declare(module.path)

    def _declare(self, module: Module, declaration: Declaration, foreign: bool) -> None:
        name, value = declaration.property, declaration.value
        if not isinstance(value, Text):
            return
        self._drafts.declare(module.path, f"{name}:{value.value}")
        is_default = _IS_DEFAULT.match(module.data, value.start + byte_length(value.value)) is not None
        is_installed = self._sources.resolver.is_installed(module.path)
        source = Span(module.path, declaration.start, declaration.start + byte_length(name))
        for keys, text in _leaves((), written_value(module, value)):
            draft = self._drafts.get(".".join([name, *(key.strip("\"'") for key in keys)]), source, foreign)
            css = as_css(text)
            yields = is_default and (is_installed or not draft.shipped)
            if text != "null" and f"var({name})" not in css and not (yields and draft.themes):
                draft.themes[DEFAULT_THEME] = css
            if not draft.themes:
                del self._drafts.by_name[draft.name]
            draft.sass = f"map-get({', '.join([name, *keys])})" if keys else name
            draft.shipped |= is_installed
            # An entry that only repeats a variable is not worth offering beside it.
            is_repeat = bool(keys) and _VARIABLE.fullmatch(text) is not None
            draft.foreign = (draft.foreign and foreign) or is_repeat or name.startswith(("$-", "$_"))
            draft.deprecated = draft.deprecated if declaration.deprecated is None else declaration.deprecated


def _leaves(keys: tuple[str, ...], text: str) -> Iterator[tuple[tuple[str, ...], str]]:
    entries = list(_entries(text)) if len(keys) < _DEEPEST else []
    if not entries:
        yield keys, text
    for key, value in entries:
        if re.fullmatch(r"""["']?[\w.-]+["']?""", key):
            yield from _leaves((*keys, key), value)


def _entries(text: str) -> Iterator[tuple[str, str]]:
    """The keys and values of a map such as `(sm: 4px, md: 8px)`."""
    if not (text.startswith("(") and text.endswith(")")):
        return
    depth, start = 0, 1
    for match in re.finditer(r""""[^"]*"|'[^']*'|[(),]""", text):
        depth += (match[0] == "(") - (match[0] == ")")
        if depth == 0 or (depth == 1 and match[0] == ","):
            key, colon, value = text[start : match.start()].partition(":")
            if colon:
                yield key.strip(), value.strip()
            start = match.end()
