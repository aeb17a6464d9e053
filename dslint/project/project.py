"""One project: its settings, its design system, and the linkers that work across its files."""

from collections.abc import Callable
from functools import cached_property

from dslint.model.globs import matcher
from dslint.model.languages import CODE_FILES
from dslint.model.paths import relative, suffix
from dslint.model.skipping import is_skipped
from dslint.model.system import DesignSystem
from dslint.project.apis import Apis
from dslint.project.catalog import Catalog
from dslint.project.components import Components
from dslint.project.habits import Habits
from dslint.project.imports import ImportIndex, index_imports
from dslint.project.mentions import Mentions
from dslint.project.styling import Styling
from dslint.project.unstyled import renders_without_css
from dslint.project.uses import Linkers
from dslint.resolve.evaluate import Evaluator
from dslint.resolve.modules import Module, Modules
from dslint.store.cache import Cache
from dslint.store.files import Files
from dslint.system.settings import read_settings
lazy from dslint.project.views.tree import Tree
lazy from dslint.system.load import load_system
lazy from dslint.system.sources import Sources


class Project:
    def __init__(
        self,
        root: str,
        files: Files,
        use_cache: bool = True,
        system_files: Files | None = None,
        added: frozenset[str] = frozenset(),
        before_loading: Callable[[Project], None] = lambda _: None,
    ) -> None:
        """`system_files` is the view that the settings and the system are read from, if the code is graded."""
        self.root, self.files, self.added = root, files, added
        self.system_files, self._before_loading = system_files or files, before_loading
        self.cache = Cache(root if use_cache else None)
        self.settings, self.settings_file = read_settings(self.system_files, root)
        self.is_excluded = matcher(root, self.settings.exclude)
        key = f"{self.system_files.hidden} {system_files is None}"
        self.system = self.cache.remember(f"system {key}", DesignSystem, self.system_files, self._load_system)
        self.apis = Apis(root, self.system_files, self.cache, key)
        # Files that are being edited, which nothing that outlives a `link` may read.
        self.drafts: frozenset[str] = frozenset()
        self.is_graded = system_files is not None
        self.habits = Habits(self.system_files, root, self.system)
        modules = Modules(files, self.cache, root)
        self.link(modules, Mentions(modules, root, self.system.imported_sheets))

    def link(self, modules: Modules, mentions: Mentions) -> None:
        """Starts the linkers afresh, so that they remember nothing of the code as it was."""
        self.modules, self.mentions = modules, mentions
        self.evaluator = Evaluator(modules)
        self.components = Components(self.system, self.evaluator, self.apis, self.root, self.added)
        self.catalog = Catalog(self.system, self.components, modules, self.root)
        self.linkers = Linkers(
            self.components, self.evaluator, self.habits, self.settings.system.complete_props, self.is_graded
        )
        self.styling = Styling(
            self.system, self.evaluator, self.components, mentions, self.habits, self.is_unstyled, self.is_graded
        )
        self.__dict__.pop("tree", None)

    def _load_system(self, files: Files) -> DesignSystem:
        self._before_loading(self)
        # Read again through the recording view, so that the cached system depends on the settings.
        settings, settings_file = read_settings(files, self.root)
        return load_system(Sources(self.root, settings, settings_file, Modules(files, self.cache, self.root)))

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.evaluator, self.components)

    @cached_property
    def app_scripts(self) -> frozenset[str]:
        """The app's files that can import others."""
        return frozenset(filter(self.is_app_script, self.mentions.paths))

    def is_app_script(self, path: str) -> bool:
        return suffix(path) in CODE_FILES and self.is_app_code(path)

    @cached_property
    def imports(self) -> ImportIndex:
        """Those of the app's scripts, less the drafts."""
        return index_imports(self.files, self.app_scripts - self.drafts)

    def is_app_code(self, path: str) -> bool:
        is_left_out = is_skipped(relative(path, self.root)) or self.is_excluded(path)
        return not is_left_out and not self.components.is_source(path)

    def is_unstyled(self, module: Module) -> bool:
        """True for what renders without the app's stylesheets. Graded code cannot make itself so."""
        if not self.is_graded and self.habits.is_apart(module.path):
            return True
        return module.remember("unstyled", lambda m: renders_without_css(m, self.root) and self._was_unstyled(m.path))

    def _was_unstyled(self, path: str) -> bool:
        if not self.is_graded:
            return True
        trusted = Modules(self.system_files, Cache(None), self.root)
        return self.system_files.is_file(path) and renders_without_css(trusted.get(path), self.root)

    def is_defined_by(self, path: str) -> bool:
        """True for the settings, and for a file that tokens or docs are read from."""
        return path == self.settings_file.path or path in self.system.token_sources or path in self.system.manifests
