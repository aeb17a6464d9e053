"""A project's styles, classes and tokens, linked file by file."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from dslint.model.expressions import UNKNOWN, Text, has_hole
from dslint.model.facts import Element
from dslint.model.languages import STYLESHEETS
from dslint.model.properties import is_variable
from dslint.model.styles import Carrier, ClassUse, Rewrite, Style, TokenUse
from dslint.model.system import DesignSystem
from dslint.model.tokens import Kind
from dslint.model.values import Part, Value, Variable
from dslint.project.classes import Classes
from dslint.project.components import Components
from dslint.project.dialects import PLAIN, Dialect, dialect_of, sx_dialect
from dslint.project.habits import Habits
from dslint.project.mentions import Mentions
from dslint.project.nearest import TokenSearch
from dslint.project.origins import Found
from dslint.project.styles import StyleFinder
from dslint.project.tailwind import ClassReader
from dslint.project.theme_paths import ThemePaths
from dslint.project.unstyled import loads_no_stylesheet
from dslint.project.variables import Variables, variable_uses
from dslint.resolve.evaluate import Evaluator, Term
from dslint.resolve.modules import Module, blocks_of
from dslint.system.known import RUNTIME_PREFIXES
lazy from dslint.project.advice import Adviser
lazy from dslint.system.tokens.css import is_root_block

_NO_VALUE = Value("", ())


class FileStyles(NamedTuple):
    styles: list[Style]
    classes: Classes
    accessors: Sequence[Style] = ()


class Styling:
    def __init__(
        self,
        system: DesignSystem,
        evaluator: Evaluator,
        components: Components,
        mentions: Mentions,
        habits: Habits,
        is_unstyled: Callable[[Module], bool],
        is_graded: bool,
    ) -> None:
        self._system, self._evaluator, self._components, self._mentions = system, evaluator, components, mentions
        self._habits, self._is_unstyled, self._is_graded = habits, is_unstyled, is_graded
        self._sx = sx_dialect(system.packages)
        self.variables = Variables(system, mentions, self._styles_with)
        self._paths = ThemePaths(system.tokens)
        self.search = TokenSearch(system.tokens)
        self.classes = ClassReader(system.tailwind, system.tokens) if system.tailwind else None

    @cached_property
    def adviser(self) -> Adviser:
        return Adviser(
            self.search,
            self._evaluator.modules,
            self.variables,
            self._paths,
            self.classes,
            self._system.rem,
            self._habits,
        )

    def finder(self, follow_helpers: bool = False) -> StyleFinder:
        return StyleFinder(self._evaluator, self.classes, self._paths, self._sx, self._is_graded, follow_helpers)

    def library_of(self, module: Module, element: Element) -> Dialect:
        origin = self._components.identify(module, element.tag)[0] if element.tag is not None else None
        return dialect_of(origin.where) if origin and origin.found is Found.OUTSIDE else PLAIN

    def _found(self, module: Module) -> FileStyles:
        return module.remember("styles", self._find)

    def _find(self, module: Module) -> FileStyles:
        finder = self.finder()
        if not self._is_unstyled(module):
            for site in module.facts.sites:
                finder.read_site(Term(site, module))
            specifiers = (*self._system.packages, *(each.text for each in module.facts.links.specifiers))
            is_themed = any(dialect_of(each).is_themed for each in specifiers)
            for element in module.facts.elements:
                if element.props:
                    finder.read_element(module, element, self.library_of(module, element) if is_themed else PLAIN)
            finder.finish(module)
        styles = self._undeclared(finder.styles)
        if loads_no_stylesheet(module):
            styles = [replace(s, rewrite=Rewrite.UNSAFE) if s.rewrite is Rewrite.SAFE else s for s in styles]
        return FileStyles(styles, finder.classes, finder.accessors)

    def _styles_with(self, path: str, variable: str) -> list[Style]:
        """At least those of a file's styles that use a variable. Of a stylesheet, only such blocks are read."""
        module = self._evaluator.modules.get(path)
        if not path.endswith(STYLESHEETS):
            return self._found(module).styles
        finder = self.finder()
        for block in blocks_of(module):
            texts = (*(each.value for each in block.declarations), *(each.parameters for each in block.directives))
            if any(not isinstance(text, Text) or variable in text.value for text in texts):
                finder.read_block(Term(UNKNOWN, module), block)
        return self._undeclared(finder.styles)

    def _undeclared(self, styles: list[Style]) -> list[Style]:
        """A constant that a theme is made from is a token's declaration, wherever else it is used."""
        sources = self._system.token_sources
        return [style for style in styles if f":{style.value.text}" not in sources.get(style.path, ())]

    def of_file(self, module: Module) -> FileStyles:
        """A file's styles, less its token declarations, with each local variable followed to its property."""
        found = self._found(module)
        if not any(is_variable(style.property) for style in found.styles):
            return found
        declaring = (block for block in blocks_of(module) if any(is_variable(d.property) for d in block.declarations))
        global_ones = {each.start for block in declaring if is_root_block(block) for each in block.declarations}
        uses, styles = variable_uses(found.styles), []
        for style in found.styles:
            if not is_variable(style.property):
                styles.append(style)
            elif f"{style.property}:{style.value.text}" not in self._system.token_sources.get(style.path, ()):
                styles.append(self.variables.followed(style, uses, style.named_at.start in global_ones))
        return found._replace(styles=styles)

    def token_uses(self, found: FileStyles, classes: list[ClassUse]) -> list[TokenUse]:
        tokens, uses = self.variables.tokens, []
        for style in found.styles:
            for part in style.value.parts:
                if isinstance(part, Variable):
                    uses.append(TokenUse(part.text, tokens.get(part.text), style, part))
        if self._paths.exist:
            uses += filter(None, (self._paths.use_in(style) for style in found.styles if style.library))
            uses += filter(None, map(self._paths.accessed, found.accessors))
        for word in classes:
            utility, span = word.utility, word.span
            if utility is not None and (utility.token is not None or utility.unknown):
                style = Style(utility.property, _NO_VALUE, span.path, span.start, Carrier.CLASS, span, word=word)
                uses.append(TokenUse(word.text, utility.token, style))
        return uses

    def is_invented(self, use: TokenUse) -> bool:
        if use.token is not None:
            return False
        if isinstance(use.part, Variable):
            return self.variables.is_invented(use.part)
        if use.style.library:
            return self._paths.is_invented(use.style, self._mentions.defines_key)
        utility = use.style.word.utility if use.style.word else None
        return utility is not None and not self._mentions.defines_class(f"{utility.root}-{utility.key}")

    def is_spare(self, part: Part) -> bool:
        name = part.fallback_of
        if not name:
            return False
        is_known = name in self.variables.tokens or has_hole(name) or name.startswith(tuple(RUNTIME_PREFIXES))
        if is_known or self.variables.is_invented(Variable(name, 0, 0, "", "", True)):
            return True
        return self._mentions.defines_variable(name)

    def is_literal_shadow(self, style: Style) -> bool:
        return style.is_plain_shadow() and self.adviser.has_values(style, Kind.SHADOW)
