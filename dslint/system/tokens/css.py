"""Tokens from stylesheets: custom properties under root and theme selectors, and Tailwind's `@theme`."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from dslint.model.errors import DslintError
from dslint.model.expressions import Block, Declaration, Directive, Text, has_hole
from dslint.model.languages import STYLESHEETS
from dslint.model.paths import parent
from dslint.model.spans import Span, byte_length, line_at
from dslint.model.tokens import DEFAULT_THEME
from dslint.resolve.modules import Module, blocks_of
from dslint.resolve.packages import split_specifier
from dslint.resolve.specifiers import STYLE
from dslint.system.known import classes_of_tokenless, is_about_design
from dslint.system.sources import Sources
from dslint.system.tokens import daisyui
from dslint.system.tokens.drafts import Drafts
from dslint.system.tokens.sass import TOKEN_FILE, SassReader, as_css, written_value
from dslint.system.tokens.sass_loops import Loops, is_loop_step

# A stylesheet with none of these has no part in the system, and is not parsed for it.
WORTH_READING = (
    r"--(?<!\[--)(?:[\w-]+\s*:|[\w-]*#\{)|@(?:import|IMPORT|use|forward|theme|tailwind|plugin|config|utility)\b"
)

_ROOT = re.compile(r"(?::(?:where|is|global)\(\s*)?(?::root|:host|html|body)\s*\)?", re.IGNORECASE)
_ON_ROOT = re.compile(r"(?::(?:where|is|global)\(\s*)?(?::root|:host|html|body)(?![\w-])\S*", re.IGNORECASE)
_THEME = re.compile(
    r"theme|(?<![a-z])(?:dark|light|mode|scheme|contrast|oscuro|claro|tema)(?![a-z])|cds--(?:white|g\d+)$",
    re.IGNORECASE,
)
_PAGE_PROPERTIES = ("color-scheme", "color", "background", "background-color", "font-family")
_WHOLE_SYSTEM = 20
_THEME_MIXIN = 8
_MOST_NAMED = 5
_PLAIN_MIXIN = re.compile(r"@(?:define-)?mixin [\w-]+\s*(?:\(\s*\))?")
_TRANSPARENT_RULES = ("@layer", "@mixin", "@define-mixin")


def is_root_block(block: Block) -> bool:
    """True where variables are global: under `:root` and its like, or under a selector that names a theme."""
    selectors = [step for step in block.context if not step.startswith("@")]
    if not selectors:
        return any(step.startswith("@theme") for step in block.context) or _is_theme_mixin(block)
    others = sum(not d.property.startswith(("--", *_PAGE_PROPERTIES)) for d in block.declarations)
    is_mostly_variables = others * 10 <= len(block.declarations)
    if is_mostly_variables and _is_whole_system(block):
        return True
    for selector in selectors[-1].split(","):
        selector = re.sub(r"\[[^\]]*\]", lambda match: match[0].replace(" ", ""), selector).strip()
        if selector.startswith("&") and len(selectors) > 1:
            selector = selectors[-2].split(",")[0].strip() + selector[1:]
        subject = re.split(r"[\s>+~]+(?![^(]*\))", selector)[-1]
        if _ROOT.fullmatch(selector) or _ON_ROOT.fullmatch(subject):
            return True
        if is_mostly_variables and _THEME.search(subject) and _names_a_theme(subject):
            return True
    return False


def _is_theme_mixin(block: Block) -> bool:
    """A mixin that takes no arguments and only sets many variables, for another file to put under its root."""
    variables = sum(each.property.startswith("--") for each in block.declarations)
    is_mixin = len(block.context) == 1 and _PLAIN_MIXIN.fullmatch(block.context[0]) is not None
    return is_mixin and variables >= _THEME_MIXIN and variables * 10 >= len(block.declarations) * 9


def _is_whole_system(block: Block) -> bool:
    """An app that is embedded in other pages keeps its tokens under a class. A component's own share one prefix."""
    if len(block.declarations) < _WHOLE_SYSTEM:
        return False
    stems = {each.property[2:].partition("-")[0] for each in block.declarations if each.property.startswith("--")}
    return "color" in stems and len(stems) > 3


def _names_a_theme(subject: str) -> bool:
    """`.dark` and `[data-theme=dark]` do, but `.btn-dark` and `.card[data-mode=edit]` are parts of a component."""
    first = re.match(r"(?::\w+\()?\.([\w-]+)", subject)
    return first is None or "theme" in first[1].lower() or _THEME.match(first[1]) is not None


def _root_blocks(blocks: list[Block]) -> Iterator[Block]:
    """Each root block, after those of the file's mixins that it includes with no arguments."""
    mixins = {block.context[0].removesuffix("()"): block for block in blocks if len(block.context) == 1}
    for block in filter(is_root_block, blocks):
        for name in (each.parameters.value for each in block.directives if each.name == "include"):
            if mixin := mixins.get(f"@mixin {name.removesuffix('()')}"):
                yield replace(mixin, context=block.context)
        yield block


def root_variables(module: Module) -> Iterator[str]:
    for block in _root_blocks(list(blocks_of(module))):
        yield from (each.property for each in block.declarations if each.property.startswith("--"))


def theme_name(block: Block) -> str:
    steps = [step for step in block.context if not (step.startswith(_TRANSPARENT_RULES) or is_loop_step(step))]
    if not steps:
        return "dark" if "dark" in "".join(block.context).lower() else "".join(block.context).partition(" ")[2]
    if len(steps) == 1 and (
        steps[0].startswith("@theme") or any(_ROOT.fullmatch(s.strip()) for s in steps[0].split(","))
    ):
        return DEFAULT_THEME
    return " ".join(step.split(",")[0] for step in steps if not _ROOT.fullmatch(step))


class StylesheetReader:
    def __init__(self, sources: Sources, drafts: Drafts) -> None:
        self._sources, self._drafts = sources, drafts
        self._is_installed = sources.resolver.is_installed
        self._seen: set[str] = set()
        # For each name and theme, the round in which one of the project's stylesheets set it.
        self._set_in: dict[tuple[str, str], int] = {}
        self._round = 0
        self.sass = SassReader(sources, drafts)
        self._loops = Loops(drafts.by_name)
        self._leftovers: list[tuple[Module, Block, bool]] = []
        # The Tailwind configs and plugins that stylesheets name, as (folder, directive, specifier).
        self.scripts: list[tuple[str, str, str]] = []

    def read(self, path: str, foreign: bool = False, named: bool = False) -> None:
        """Reads a stylesheet and all that it imports. `named` is for one that the settings call a token source."""
        if named and path.endswith(".scss"):
            self.sass.read(path)
        if path in self._seen:
            return
        self._seen.add(path)
        module = self._sources.modules.get(path)
        for specifier in module.facts.links.specifiers:
            # A component also imports code.
            if path.endswith(STYLESHEETS) or specifier.text.endswith(STYLESHEETS):
                self.read_import(module, specifier.text, foreign)
        blocks = list(blocks_of(module))
        roots = list(_root_blocks(blocks)) or (blocks if named else [])
        declaring = [block for block in roots if any(d.property.startswith("--") for d in block.declarations)]
        for block in blocks:
            self._read_tailwind(module, block)
        for block in declaring:
            self._declare(module, block, foreign)
        taken = {id(block.declarations) for block in declaring}
        self._leftovers += ((module, block, foreign) for block in blocks if id(block.declarations) not in taken)
        if self._is_installed(path):
            self._drafts.imported_sheets.append(path)
        if problem := module.facts.problem:
            if named:
                raise DslintError.at(path, line_at(module.data, problem.start), problem.message)
            if declaring:
                self._unread(self._sources.name(path), "has broken syntax")

    def exempt(self, path: str) -> None:
        """Its global variables are definitions, though not of the system's tokens."""
        for block in _root_blocks(list(blocks_of(self._sources.modules.get(path)))):
            values = ((each.property, each.value) for each in block.declarations if each.property.startswith("--"))
            self._drafts.declare(path, *(f"{name}:{value.value}" for name, value in values if isinstance(value, Text)))

    def settle(self) -> None:
        """What is read next may be a stale copy or a skin, so it adds themes and replaces no value of the project's."""
        self._round += 1

    def read_import(self, importer: Module, specifier: str, foreign: bool) -> None:
        if split_specifier(specifier.lstrip("~"))[0] == "tailwindcss":
            return
        path = self._sources.resolver.resolve(importer.folder, specifier, STYLE)
        added = classes_of_tokenless(specifier.lstrip("~"))
        self._drafts.tailwind.utilities.update(added or ())
        if path is None or not path.endswith(STYLESHEETS):
            if added is None and not self._is_installed(importer.path):
                # A package is missing for all its importers, and gets one note.
                name = specifier if specifier.startswith("~/") else specifier.lstrip("~")
                is_package = re.match(r"@\w", name) or split_specifier(name)[0] in self._sources.dependencies
                by = "" if is_package else f" by {self._sources.name(importer.path)}"
                self._unread(name, f"is imported{by} but cannot be read")
        elif self._is_installed(path) and path.endswith(".scss"):
            # A library's Sass builds its variables and classes in loops and mixins.
            self._drafts.unread.append(specifier)
            self._drafts.tailwind.closed = False
            if not foreign and is_about_design(split_specifier(specifier.lstrip("~"))[0]):
                self.sass.read(path, declares=re.search(TOKEN_FILE, path) is not None)
                self.sass.read_overrides(importer)
        elif self._is_installed(path) or self._is_worth_reading(path):
            if self._is_installed(path) and not self._is_installed(importer.path):
                package = split_specifier(specifier.lstrip("~"))[0]
                foreign |= added is not None or not is_about_design(package)
            self.read(path, foreign)

    def _is_worth_reading(self, path: str) -> bool:
        return re.search(WORTH_READING.encode(), self._sources.modules.files.read(path) or b"") is not None

    def _unread(self, name: str, why: str) -> None:
        self._drafts.unread.append(name)
        self._drafts.tailwind.closed = False
        what = f"{name} {why}" if len(set(self._drafts.unread)) <= _MOST_NAMED else "Yet more cannot be read"
        self._sources.note_gap(f"{what}, so what it may define is not called unknown.")

    def finish(self) -> None:
        """A block under any selector is a theme if all that it does is give tokens other values."""
        known = self._drafts.by_name
        for module, block, foreign in self._leftovers:
            names = [d.property for d in block.declarations if d.property not in _PAGE_PROPERTIES]
            overrides = sum(name in known for name in names)
            themed = module.path in self._drafts.declarations or _THEME.search(
                " ".join((module.path.rpartition("/")[2], *block.context))
            )
            if themed and names and all(name.startswith("--") for name in names) and overrides * 2 >= len(names):
                self._declare(module, block, foreign, only_known=True)

    def _declare(self, module: Module, block: Block, foreign: bool, only_known: bool = False) -> None:
        theme = theme_name(block)
        in_theme = bool(block.context) and block.context[-1].startswith("@theme")
        for declaration, name, text in self._variables(module, block):
            if in_theme and text == "initial":
                self._drafts.tailwind.resets.add(name)
            elif not name.startswith("--tw-") and (name in self._drafts.by_name or not only_known):
                source = Span(module.path, declaration.start, declaration.start + byte_length(declaration.property))
                draft = self._drafts.get(name, source, (foreign and not in_theme) or name.startswith("--_"))
                draft.variable = name
                draft.shipped = self._is_installed(module.path)
                draft.foreign |= foreign and self._is_installed(module.path) and draft.source == source
                # `--font-sans: var(--font-sans)` in an inline theme only passes the variable on.
                if text != f"var({name})" or theme not in draft.themes:
                    first = self._round if draft.shipped else self._set_in.setdefault((name, theme), self._round)
                    is_rival = first != self._round and text != draft.themes[theme]
                    draft.themes[f"{theme} in {self._sources.name(module.path)}" if is_rival else theme] = text
                draft.theme_key = name if in_theme else draft.theme_key
                draft.deprecated = draft.deprecated if declaration.deprecated is None else declaration.deprecated

    def _variables(self, module: Module, block: Block) -> Iterator[tuple[Declaration, str, str]]:
        """Each custom property with its name and its value. In a loop, one declaration gives many."""
        if is_loop := any(map(is_loop_step, block.context)):
            self.sass.read(module.path, foreign=True)
        for declaration in block.declarations:
            name, value = declaration.property.replace("\\", ""), declaration.value
            if not name.startswith("--") or not isinstance(value, Text):
                continue
            self._drafts.declare(module.path, f"{declaration.property}:{value.value}")
            if not has_hole(name):
                yield declaration, name, self._value(module, value)
                continue
            self._drafts.unread.append(name.partition("____")[0])
            written = written_value(module, Text(declaration.property, declaration.start)), written_value(module, value)
            for turn in self._loops.unrolled(block.context, *written) if is_loop else ():
                yield declaration, *turn

    def _value(self, module: Module, value: Text) -> str:
        if has_hole(value.value) and module.path.endswith(".scss"):
            self.sass.read(module.path, foreign=True)
            return as_css(written_value(module, value))
        return " ".join(value.value.split())

    def _read_tailwind(self, module: Module, block: Block) -> None:
        tailwind = self._drafts.tailwind
        rule, _, parameters = block.context[-1].partition(" ") if block.context else ("", "", "")
        if rule == "@theme":
            tailwind.version = 4
            self._read_prefix(parameters)
        elif rule == "@plugin" and parameters.strip("\"'") == daisyui.THEME_PLUGIN:
            daisyui.add_theme(self._drafts, module, block)
        elif rule == "@plugin":
            self.scripts.append((parent(module.path), "plugin", parameters.strip("\"'")))
        elif rule == "@utility":
            tailwind.utilities.add(parameters.replace("\\", ""))
        for directive in block.directives:
            self._read_directive(module, directive)

    def _read_directive(self, module: Module, directive: Directive) -> None:
        tailwind, text = self._drafts.tailwind, directive.parameters.value
        if directive.name == "tailwind":
            tailwind.version = tailwind.version or 3
        elif directive.name in ("plugin", "config"):
            self.scripts.append((parent(module.path), directive.name, text.strip("\"'")))
        elif directive.name == "import" and (entry := re.match(r"""(?:url\()?["']~?tailwindcss(/[\w.]+)?["']""", text)):
            part = (entry[1] or "/index").removesuffix(".css")
            if part in ("/base", "/components") or (part == "/utilities" and tailwind.version != 4):
                tailwind.version = tailwind.version or 3
            else:
                tailwind.version = 4
                tailwind.entries += part in ("/index", "/theme")
                self._read_prefix(text)

    def _read_prefix(self, text: str) -> None:
        if prefix := re.search(r"prefix\(\s*([a-z]+)\s*\)", text):
            self._drafts.tailwind.prefix = prefix[1]
