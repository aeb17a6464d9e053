"""Finds and reads all of a project's token sources."""

import re
from functools import cached_property

from dslint.model.globs import matcher
from dslint.model.languages import CODE_FILES, COMPONENTS, PAGES, SCRIPTS, STYLESHEETS
from dslint.model.paths import basename, join, parent
from dslint.model.skipping import why_not_ours
from dslint.resolve.packages import split_specifier
from dslint.resolve.specifiers import STYLE
from dslint.store.documents import as_strings, as_table, read_manifest
from dslint.system.known import SHIPPED_TOKENS, THEME_PACKAGES, is_about_design, is_scoped_kit
from dslint.system.sources import Sources
from dslint.system.tokens.carbon import wear_chosen_themes
from dslint.system.tokens.css import WORTH_READING, StylesheetReader, root_variables
from dslint.system.tokens.drafts import Drafts
from dslint.system.tokens.sass import TOKEN_FILE, top_level_variables
from dslint.system.tokens.tailwind_theme import CONFIG_FILE, read_tailwind
lazy from dslint.system.tokens.design_md import read_design_md
lazy from dslint.system.tokens.json_tokens import JsonTokens
lazy from dslint.system.tokens.theme_objects import ThemeReader

_DATA = (".json", ".json5", ".jsonc", ".tokens", ".yaml", ".yml")
_STYLESHEET = r"\.(css|scss|pcss)$"
_TAILWIND_ENTRY = r"""@(?:theme|tailwind|utility|plugin)\b|["']tailwindcss["'/]"""
_TAILWIND_FOUR = rb"""@import ["']tailwindcss["']"""
# Where an application imports its global styles.
_APP_ENTRY = r"^(/[^/]+){0,3}/(main|index|_?app|layout|_*root|providers?|entry[\w.-]*|theme[\w-]*)\.[jt]sx?$"
_ROOT_COMPONENT = r"^(/[^/]+){0,2}/(app|\+?_*layout|layouts/default)\.(vue|svelte)$"
_SURE_JSON = r"\.tokens(\.json5?)?$"
# "Token" also means a credential or a coin, so these count only if they look like design tokens.
_LIKELY_JSON = r"/(design-)?tokens(/.*)?\.json5?$|[./]resolver\.json$"
_JSON_MARKS = r'\$value|"resolutionOrder"|tokenSetOrder|selectedTokenSets|"type":\s*"(color|spacing)"'
_THEME_CALL = r"create(?:Global|Mui)?Theme|extendTheme|createSystem|defineConfig|MantineThemeOverride|<MantineProvider"
_APP_THEME = rf"(?i)/themes?/|themes?\.[jt]sx?$|{_APP_ENTRY}"
_STYLE_DICTIONARY = r"/(sd\.|style-dictionary\.)?config\.json5?$"
_SASS_THEME = r"/(theme|tokens)/_[^/]*\.scss$"
# With fewer variables, a Sass file is one stylesheet's own constants.
_SASS_SCALE = 3
_SMALL_SYSTEM = 40


def read_tokens(sources: Sources, tailwind_entry: str | None, workspace_folders: list[str]) -> Drafts:
    loader = _Loader(sources, workspace_folders)
    named = sources.settings.system.tokens
    if named is None:
        loader.detect(tailwind_entry)
    else:
        loader.read_named(named, tailwind_entry)
    return loader.drafts


class _Loader:
    def __init__(self, sources: Sources, workspace_folders: list[str]) -> None:
        self.drafts = Drafts()
        self._sources, self._folders = sources, workspace_folders
        self._stylesheets = StylesheetReader(sources, self.drafts)

    @cached_property
    def _themes(self) -> ThemeReader:
        return ThemeReader(self._sources, self.drafts)

    def _find(self, pattern: str, content: str | None = None) -> list[str]:
        """Files of the project, and of the design packages in its workspace."""
        return [path for under in (None, *self._folders) for path in self._sources.detect(pattern, content, under)]

    def read_named(self, entries: tuple[str, ...], tailwind_entry: str | None) -> None:
        sources = self._sources
        by_entry = {entry: self._expand(entry) for entry in entries}
        paths = list(dict.fromkeys(path for found in by_entry.values() for path in found))
        configs = [path for path in paths if re.search(CONFIG_FILE, path)]
        scripts = [path for path in paths if path.endswith(SCRIPTS) and path not in configs]
        for path in paths:
            if path.endswith(STYLESHEETS + COMPONENTS + PAGES):
                self._stylesheets.read(path, named=True)
        # With tokens named, other stylesheets count only for what Tailwind's classes mean.
        for path in filter(None, [tailwind_entry, *self._find(_STYLESHEET, _TAILWIND_ENTRY)]):
            self._stylesheets.read(path, foreign=True)
        self._read_json([path for path in paths if path.lower().endswith(_DATA)], find_build=True)
        self._read_design_docs([path for path in paths if path.lower().endswith(".md")])
        for path in scripts:
            self._themes.read(path, named=True)
        if scripts:
            self._themes.finish(with_defaults=False)
        read_tailwind(sources, self.drafts, self._stylesheets.scripts, configs)
        if paths and not self.drafts.by_name:
            entry = next(entry for entry, found in by_entry.items() if found)
            raise sources.settings_file.error(f'"{entry}" holds no tokens that dslint can read.', "tokens", entry)

    def _expand(self, entry: str) -> list[str]:
        sources = self._sources
        if not sources.exists(join(sources.root, entry)) and (
            exported := sources.resolver.resolve(sources.root, entry, STYLE)
        ):
            return [exported]
        found = sources.expand("tokens", entry, (*STYLESHEETS, *_DATA, *SCRIPTS, ".md"))
        # A folder or a bare `*` also holds build scripts and notes, so there the likeliest kind of file wins.
        plain = [path for path in found if path.endswith(STYLESHEETS + _DATA) and basename(path) != "package.json"]
        return plain or found

    def detect(self, tailwind_entry: str | None) -> None:
        sources = self._sources
        if tailwind_entry:
            self._stylesheets.read(tailwind_entry)
        for path in sources.detect(_APP_ENTRY, r"""\.s?css["']|import\s*["']"""):
            self._read_imported_styles(path)
        for path in sources.detect(_ROOT_COMPONENT, r""":root|\.s?css["']"""):
            self._read_imported_styles(path)
            if next(root_variables(sources.modules.get(path)), None):
                self._stylesheets.read(path)
        self._read_missing_packages()
        reached = set(self.drafts.by_name)
        is_three = self.drafts.tailwind.version == 3
        for path in sorted(self._find(_STYLESHEET, WORTH_READING), key=lambda each: "themes/" in sources.name(each)):
            self._stylesheets.settle()
            # Beside the tokens that the app loads, a library's copy or a file that is served as it is has its own.
            name, data = sources.name(path), sources.files.read(path) or b""
            if is_three and re.search(_TAILWIND_FOUR, data):
                # It is left over, since the app's own entry is for version 3.
                self._stylesheets.exempt(path)
            elif not reached or not (name.startswith("public/") or why_not_ours(name, data)):
                self._stylesheets.read(path)
            elif name.startswith("public/"):
                self._stylesheets.exempt(path)
        for draft in self.drafts.by_name.values() if reached else ():
            # Tailwind's config may give the same keys.
            draft.unreached = draft.name not in reached and not (draft.shipped or draft.theme_key)
        self._read_shipped()
        if "--cds-background" in self.drafts.by_name:
            wear_chosen_themes(sources, self.drafts)
        self._read_json([*self._find(_SURE_JSON), *self._find(_LIKELY_JSON, _JSON_MARKS)])
        self._read_design_docs(sources.detect(r"^(/docs)?/DESIGN\.md$", r"[\r\n](colors|typography|rounded|spacing):"))
        if not THEME_PACKAGES.isdisjoint(sources.dependencies):
            # The first theme is the default one, which a theme for one corner of the app must not be.
            found = self._find(r"\.[mc]?[jt]sx?$", _THEME_CALL)
            for path in sorted(found, key=lambda each: not re.search(_APP_THEME, f"/{sources.name(each)}")):
                self._themes.read(path)
            self._themes.finish(with_defaults=True)
        read_tailwind(sources, self.drafts, self._stylesheets.scripts, [])
        # Beside a larger system, a team's own Sass variables are more likely copies than its source.
        own = sum(not (draft.stock or draft.foreign or draft.shipped) for draft in self.drafts.by_name.values())
        for path in self._find(f"{TOKEN_FILE}|{_SASS_THEME}") if own < _SMALL_SYSTEM else ():
            if len(list(top_level_variables(sources.modules.get(path)))) >= max(_SASS_SCALE, own * 3):
                self._stylesheets.sass.read(path)

    def _read_imported_styles(self, path: str) -> None:
        """Follows a script's imports of stylesheets that are outside the project, if their package is about design."""
        resolver, module = self._sources.resolver, self._sources.modules.get(path)
        bound = {imported.specifier for imported in module.facts.links.imports.values()}
        for specifier in (each.text for each in module.facts.links.specifiers):
            if specifier in bound and ".css" not in specifier:
                continue
            target = resolver.resolve(module.folder, specifier, STYLE)
            if target and target.endswith(CODE_FILES):
                continue
            if (target and not resolver.is_installed(target)) or (
                is_about_design(split_specifier(specifier)[0]) and (target or specifier.endswith(STYLESHEETS))
            ):
                self._stylesheets.read_import(module, specifier, foreign=False)

    def _read_missing_packages(self) -> None:
        """Any script may import the styles of a design package that is not installed, and those may define anything."""
        sources = self._sources
        for name in sources.dependencies:
            if is_scoped_kit(name) and sources.resolver.packages.find(sources.root, name) is None:
                for path in sources.detect(r"\.[jt]sx?$", rf"""import ["']{re.escape(name)}/[^"']*\.css""")[:1]:
                    self._read_imported_styles(path)

    def _read_shipped(self) -> None:
        """A well-known package's variables are there wherever its styles are loaded, which may be out of sight."""
        resolver = self._sources.resolver
        for package, (sample, specifiers) in SHIPPED_TOKENS.items():
            if package in self._sources.dependencies and sample not in self.drafts.by_name:
                folder = resolver.packages.find(self._sources.root, package)
                for path in (resolver.resolve(folder, specifier, STYLE) for specifier in specifiers if folder):
                    if path:
                        self._stylesheets.read(path)

    def _read_json(self, paths: list[str], find_build: bool = False) -> None:
        """Reads JSON tokens after the CSS that is built from them, which gives their real names."""
        sources, prefix = self._sources, ""
        configs = self._find(_STYLE_DICTIONARY, '"platforms"') if paths or not find_build else []
        for path in configs:
            config, folder = read_manifest(sources.files, path), parent(path)
            is_source = matcher(folder, as_strings(config.get("include")) + as_strings(config.get("source")))
            paths = paths if find_build else [*filter(is_source, self._find(r"\.json5?$")), *paths]
            for platform in map(as_table, as_table(config.get("platforms")).values()):
                outputs = platform.get("files")
                for output in map(as_table, outputs if isinstance(outputs, list) else ()):
                    if output.get("format") == "css/variables":
                        prefix = str(platform.get("prefix", ""))
                        built = join(folder, f"{platform.get('buildPath', '')}{output.get('destination')}")
                        if sources.files.is_file(built):
                            self._stylesheets.read(built)
        if not paths:
            self._stylesheets.finish()
            return
        tokens = JsonTokens(sources, list(dict.fromkeys(paths)), prefix)
        for path in self._find(_STYLESHEET, r"--[\w-]+\s*:") if find_build else ():
            if tokens.is_built_into(root_variables(sources.modules.get(path))):
                self._stylesheets.read(path)
        self._stylesheets.finish()
        tokens.add_to(self.drafts)

    def _read_design_docs(self, paths: list[str]) -> None:
        for path in paths:
            read_design_md(self._sources, self.drafts, path)
