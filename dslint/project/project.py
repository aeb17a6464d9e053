"""One project: its settings, its design system, and the linkers that work across its files."""

from functools import cached_property

from dslint.model.expressions import Sheet
from dslint.model.paths import matcher, relative
from dslint.model.properties import is_variable
from dslint.model.skipping import is_skipped
from dslint.model.styles import Style
from dslint.model.system import DesignSystem
from dslint.project.advice import Adviser
from dslint.project.components import Components
from dslint.project.dialects import PLAIN, dialect_of, sx_dialect
from dslint.project.mentions import Mentions
from dslint.project.nearest import TokenSearch
from dslint.project.origins import Found
from dslint.project.spelling import Speller
from dslint.project.styles import StyleFinder
from dslint.project.tailwind import ClassReader
from dslint.project.variables import Variables, variable_uses
from dslint.resolve.evaluate import Evaluator, Term
from dslint.resolve.modules import Module, Modules
from dslint.store.cache import Cache
from dslint.store.files import Files
from dslint.system.settings import read_settings

# What these render has no stylesheet, so no token can be used in it.
_WITHOUT_CSS = ("next/og", "@vercel/og", "satori", "@react-email/", "react-email", "@react-pdf/", "jsx-email")


class Project:
    def __init__(
        self,
        root: str,
        files: Files,
        use_cache: bool = True,
        system_files: Files | None = None,
        added: frozenset[str] = frozenset(),
    ) -> None:
        """`system_files` is the view that the settings and the system are read from, if the code is graded."""
        self.root, self.files, self.added = root, files, added
        self.system_files = system_files or files
        self.cache = Cache(root if use_cache else None)
        self.settings, self.settings_file = read_settings(self.system_files, root)
        self.is_excluded = matcher(root, self.settings.exclude)
        key = f"system {self.system_files.hidden} {system_files is None}"
        self.system = self.cache.remember(key, DesignSystem, self.system_files, self._load_system)
        self.modules = Modules(files, self.cache, self.root)
        self.evaluator = Evaluator(self.modules)
        self.components = Components(self.system, self.evaluator, added)
        self.mentions = Mentions(self.modules, root, self.system.imported_sheets)
        self.variables = Variables(
            self.system, self.mentions, lambda path: self._unfollowed(self.modules.get(path)).styles
        )
        self.search = TokenSearch(self.system.tokens)
        self.classes = ClassReader(self.system.tailwind, self.system.tokens) if self.system.tailwind else None
        self._sx = sx_dialect(self.system.packages)

    def _load_system(self, files: Files) -> DesignSystem:
        from dslint.system.load import load_system
        from dslint.system.sources import Sources

        # Read again through the recording view, so that the cached system depends on the settings.
        settings, settings_file = read_settings(files, self.root)
        return load_system(Sources(self.root, settings, settings_file, Modules(files, self.cache, self.root)))

    @cached_property
    def adviser(self) -> Adviser:
        speller = Speller(self.system.tokens, self.classes, self.modules)
        return Adviser(self.search, speller, self.variables, self.classes, self.settings.system.root_font_size)

    def is_app_code(self, path: str) -> bool:
        is_left_out = is_skipped(relative(path, self.root)) or self.is_excluded(path)
        return not is_left_out and not self.components.is_source(path)

    def is_defined_by(self, path: str) -> bool:
        """True for the settings, and for a file that tokens or docs are read from."""
        return path == self.settings_file.path or path in self.system.token_sources or path in self.system.manifests

    def style_finder(self, follow_helpers: bool = False) -> StyleFinder:
        return StyleFinder(self.evaluator, self.classes, self._sx, follow_helpers)

    def _unfollowed(self, module: Module) -> StyleFinder:
        if "styles" not in module.memo:
            finder = module.memo["styles"] = self.style_finder()
            if not any(each.text.startswith(_WITHOUT_CSS) for each in module.facts.links.specifiers):
                self._find_styles(module, finder)
        found: StyleFinder = module.memo["styles"]
        return found

    def _find_styles(self, module: Module, finder: StyleFinder) -> None:
        for site in module.facts.sites:
            finder.read_site(Term(site, module))
        for element in module.facts.elements:
            if element.props:
                origin = self.components.identify(module, element.tag)[0] if element.tag is not None else None
                library = dialect_of(origin.where) if origin and origin.found is Found.OUTSIDE else PLAIN
                finder.read_element(module, element, library)
        finder.finish()

    def styles_of(self, module: Module) -> tuple[list[Style], StyleFinder]:
        """A file's styles, less its token declarations, with each local variable followed to its property."""
        finder = self._unfollowed(module)
        if not any(is_variable(style.property) for style in finder.styles):
            return finder.styles, finder
        from dslint.system.tokens.css import is_root_block

        blocks = (block for site in module.facts.sites if isinstance(site, Sheet) for block in site.blocks)
        global_ones = {each.start for block in blocks if is_root_block(block) for each in block.declarations}
        uses, styles = variable_uses(finder.styles), []
        for style in finder.styles:
            if not is_variable(style.property):
                styles.append(style)
            elif f"{style.property}:{style.value.text}" not in self.system.token_sources.get(style.path, ()):
                styles.append(self.variables.followed(style, uses, style.named_at.start in global_ones))
        return styles, finder
