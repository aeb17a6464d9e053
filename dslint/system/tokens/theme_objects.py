"""Finds the theme objects in scripts, and reads those of vanilla-extract and plain exported ones."""

import re
from collections.abc import Iterator
from functools import partial

from dslint.model.errors import DslintError
from dslint.model.expressions import Call, Entry, Function, Local, Member, Object
from dslint.model.helpers import THEME_LIBRARIES
from dslint.model.spans import line_at
from dslint.model.tokens import DEFAULT_THEME, Library
from dslint.resolve.data import Data, DataReader, Opaque, Scalar, Table, from_json, merged, unread_in
from dslint.resolve.evaluate import Evaluator, Term
from dslint.resolve.modules import Module
from dslint.system.sources import Sources
from dslint.system.tokens.chakra import add_chakra, add_panda
from dslint.system.tokens.drafts import Drafts
from dslint.system.tokens.mantine import add_mantine
from dslint.system.tokens.modes import holds_in
from dslint.system.tokens.mui import add_mui
from dslint.system.tokens.scripts import described, leaves, set_value

# The package that brings each library, its reader, and the parts of a theme that hold tokens.
_LIBRARIES = {
    Library.MUI: (("@mui/material", "@material-ui/core"), add_mui, ("palette", "colorSchemes")),
    Library.MANTINE: (("@mantine/core",), add_mantine, ("colors",)),
    Library.CHAKRA: (("@chakra-ui/react",), add_chakra, ("theme", "colors", "semanticTokens")),
    Library.PANDA: (("@pandacss/dev",), add_panda, ("theme",)),
}

# What MUI's `extendTheme` implies.
_WITH_VARIABLES = Table(cssVariables=Scalar(("true",)))
# Mantine needs no call: a theme is any object of this type, or what a function returns as one.
_TYPED_THEME = re.compile(rb"(?:const|function) (\w+)(?:\s*=?\s*\([^()]{0,400}\))?:\s*MantineThemeOverride\b")
_PROVIDERS = {Library.CHAKRA: "ChakraProvider", Library.MANTINE: "MantineProvider"}
_NEVER_ENTERED = ("@chakra-ui/", "@mantine/", "@pandacss/dev", "@vanilla-extract/", "@mui/material/styles")


class ThemeReader:
    def __init__(self, sources: Sources, drafts: Drafts) -> None:
        self._sources, self._drafts = sources, drafts
        self._evaluator = Evaluator(sources.modules, _may_enter)
        self._reader = DataReader(self._evaluator, self._known)
        self._themes: dict[Library, list[Table]] = {}
        self._open: set[Library] = set()

    def _known(self, term: Term) -> Data:
        """A library's own default theme is added beneath the team's, so it adds nothing where it is named."""
        name = self._evaluator.callee_name(term.at(Call(term.node, (), 0)))
        return Table() if name in ("defaultConfig", "defaultBaseConfig", "DEFAULT_THEME") else None

    def read(self, path: str, named: bool = False) -> None:
        module = self._sources.modules.get(path)
        if named and (problem := module.facts.problem):
            raise DslintError.at(path, line_at(module.data, problem.start), problem.message)
        calls = [site for site in module.facts.sites if isinstance(site, Call) and site.helper in THEME_LIBRARIES]
        for call in calls:
            self._drafts.declare(path)
            library = THEME_LIBRARIES[call.helper]
            if library is Library.VANILLA_EXTRACT:
                self._read_vanilla_extract(Term(call, module), call)
                continue
            term = Term(call, module)
            for theme in self._mui_themes(term) if library is Library.MUI else [self._reader.read(term)]:
                self._add_theme(library, theme)
        for name in _TYPED_THEME.findall(module.data) if not calls else ():
            if (slot := module.facts.top_level.get(name.decode())) is not None:
                self._drafts.declare(path)
                term = Term(module.facts.bindings[slot].value, module)
                made = self._evaluator.apply(term, []) if isinstance(term.node, Function) else term
                self._add_theme(Library.MANTINE, self._reader.read(made))
        for element in (each for each in module.facts.elements if each.name == _PROVIDERS[Library.MANTINE]):
            for prop in element.props if not calls else ():
                if isinstance(prop, Entry) and prop.name == "theme" and isinstance(prop.value, Object):
                    self._drafts.declare(path)
                    self._add_theme(Library.MANTINE, self._reader.read(Term(prop.value, module)))
        if named and not calls:
            self._read_exports(module)

    def _mui_themes(self, call: Term) -> list[Data]:
        """One for each mode, where conditions on the mode choose its values."""
        themes = [self._reader.read(call)]
        stated = themes[0].at("palette", "mode") if isinstance(themes[0], Table) else None
        if stated is not None and not (isinstance(stated, Scalar) and len(stated.values) == 1):
            in_mode = {mode: self._read_in(mode, call) for mode in ("light", "dark")}
            if in_mode["light"] != in_mode["dark"]:
                themes = [merged(each, from_json({"palette": {"mode": mode}})) for mode, each in in_mode.items()]
        is_extended = self._evaluator.callee_name(call).endswith("extendTheme")
        return [merged(_WITH_VARIABLES, each) for each in themes] if is_extended else themes

    def _read_in(self, mode: str, term: Term) -> Data:
        evaluator = Evaluator(self._sources.modules, _may_enter, partial(holds_in, mode))
        return DataReader(evaluator, self._known).read(term)

    def _add_theme(self, library: Library, theme: Data) -> None:
        table = theme if isinstance(theme, Table) else Table()
        parts = (opaque for key in _LIBRARIES[library][2] for opaque in unread_in(table.get(key)))
        unread = theme if isinstance(theme, Opaque) else table.unread or next(parts, None)
        if unread:
            self._open.add(library)
            self._note(unread)
        themes = self._themes.setdefault(library, [])
        table.unread = unread
        if not any(_is_base_of(table, other) for other in themes):
            themes[:] = [*(other for other in themes if not _is_base_of(other, table)), table]

    def _note(self, unread: Opaque) -> None:
        self._sources.note_gap(f"{described(self._sources, unread)} cannot be evaluated, so tokens may be missing.")

    def _read_vanilla_extract(self, term: Term, call: Call) -> None:
        """The tokens are the last argument, and a contract before them may give their CSS names."""
        arguments = [each for each in call.arguments if not isinstance(self._reader.read(term.at(each)), Scalar)]
        if not arguments:
            return
        contract = self._evaluator.options(term.at(arguments[0]))[0] if len(arguments) > 1 else term
        is_global = self._evaluator.callee_name(contract) == "createGlobalThemeContract"
        stated = self._reader.arguments(contract) if is_global else []
        names = stated[0] if len(stated) == 1 and isinstance(stated[0], Table) else Table()
        tokens = self._reader.read(term.at(arguments[-1]))
        for opaque in unread_in(tokens):
            self._note(opaque)
        owner = _name_holding(contract)
        for keys, value in leaves(tokens):
            draft = self._drafts.get(".".join((owner, *keys)), None)
            draft.library, draft.label = Library.VANILLA_EXTRACT, ".".join(keys)
            draft.variable = f"--{names.text(*keys).removeprefix('--')}" if names.text(*keys) else None
            theme = f"theme {len(draft.themes) + 1}" if draft.themes else DEFAULT_THEME
            set_value(self._sources, self._drafts, draft, theme, value)

    def _read_exports(self, module: Module) -> None:
        """A file that the settings name, and that exports its tokens as constants or as a theme's options."""
        self._drafts.declare(module.path)
        for name, data in self._exports(module):
            library = next((each for each in _LIBRARIES if self._is_used(each)), None)
            if library and isinstance(data, Table) and any(key in data for key in _LIBRARIES[library][2]):
                self._add_theme(library, data)
                continue
            for keys, value in leaves(data, (name,)):
                if isinstance(value, Scalar):
                    label = ".".join(keys[:-1] if keys[-1] in ("value", "$value") and len(keys) > 1 else keys)
                    draft = self._drafts.get(label, None)
                    draft.library, draft.unit = Library.PLAIN, "px"
                    set_value(self._sources, self._drafts, draft, DEFAULT_THEME, value)

    def _exports(self, module: Module) -> Iterator[tuple[str, Data]]:
        exports = module.facts.links.exports
        for name in self._evaluator.exports.names(module.path)[0] or ["default"]:
            local = exports[name].source if name in exports else name
            shown = name if name != "default" else local if isinstance(local, str) and local != name else "theme"
            yield shown, self._reader.read(self._evaluator.exported(module.path, name))

    def _is_used(self, library: Library) -> bool:
        # Joy's apps install Material for its icons, and Joy's theme has other keys.
        is_joy = library is Library.MUI and "@mui/joy" in self._sources.dependencies
        return not is_joy and any(package in self._sources.dependencies for package in _LIBRARIES[library][0])

    def _has_bare_provider(self, library: Library) -> bool:
        """A provider that is given no theme shows that the default one is all there is."""
        name = _PROVIDERS.get(library)
        return bool(name and self._sources.detect(r"/(main|index|_?app|layout|root|providers?)\.[jt]sx?$", f"<{name}>"))

    def finish(self, with_defaults: bool) -> None:
        """`with_defaults` adds the default theme of a library that the project uses with no theme of its own."""
        for library, (_, add, _) in _LIBRARIES.items():
            if library in self._themes or (with_defaults and self._is_used(library)):
                # One of which nothing could be read, such as a provider's copy of its prop, is not the default.
                themes = sorted(self._themes.get(library, []), key=lambda each: not each)
                add(
                    self._sources,
                    self._drafts,
                    themes,
                    library not in self._open and (bool(themes) or self._has_bare_provider(library)),
                )


def _may_enter(specifier: str) -> bool:
    return not specifier.startswith(_NEVER_ENTERED)


def _is_base_of(theme: Table, other: Table) -> bool:
    """Themes are often built in two calls, and the first is then no theme of its own."""
    same_mode = theme.text("palette", "mode") == other.text("palette", "mode")
    return same_mode and not theme.unread and merged(other, theme) == other


def _name_holding(term: Term) -> str:
    """The name that code reaches a theme's variables by: `vars` in `const [themeClass, vars] = createTheme(...)`."""
    node = term.node.target if isinstance(term.node, Member) else term.node
    for binding in term.module.facts.bindings:
        if binding.value in (node, Member(node, "1")) and not isinstance(binding.value, Local):
            return binding.name
    return "vars"
