"""What the project's code as a whole shows that the team has decided, though no setting says so."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice

from dslint.model.paths import join, parent, relative
from dslint.model.properties import color_role
from dslint.model.skipping import is_skipped
from dslint.model.system import DesignSystem
from dslint.model.tokens import Kind, Role, Token
from dslint.store.files import Files
from dslint.system.known import GLOBAL_PREFIXES

_MARKUP = r"\.(?:[jt]sx|js|vue|svelte|html)$"
_THEME = r"(?:theme|typography|palette|overrides|recipe).*\.[mc]?[jt]sx?$"
_THEMING = r"(?:theme|colou?r|appearance|brand|design).*\.(?:[jt]sx?|vue|svelte)$"
_LOADERS = r"\.(?:[mc]?[jt]sx?|vue|svelte|astro|html|s?css|less|json)$"
_SHEET_NAME = re.compile(rb"""["'(]([\w@~$./-]{1,200}\.s?css)\b|@(?:use|import|forward) ["']([\w@~$./-]+)""")
_SET_PROPERTY = re.compile(rb"""setProperty\(\s*["'`](--\w[\w-]*)(?:["'`]|(\$\{))""")
_STYLED = r"\.(?:[jt]sx|vue|svelte|s?css)$"
_SHEETS = r"\.(?:s?css|vue|svelte)$"
_PAINTS = re.compile(
    rb"(?<![\w$-])(color|(?:background|border|outline)[a-z-]*+)\s*:[^;{}$\n]{0,80}?(--[\w-]+|\$[\w-]+)"
)
_ENTRY = (
    r"(?i)^(?:/[^/]+){0,3}/(?:main|index|_?app|_document|layout|_*root|\w*-?(?:providers?|context))"
    r"\.(?:[jt]sx|html|scss)$|/theme(?:/index|/config)?\.[jt]sx?$"
)
_STARTS_DARK = (
    r"""<(?:html|body)\s[^<>]{0,300}?(?:class|className|data-[\w-]*(?:theme|scheme))=["'](?:[^"']*\s)?dark["'\s]"""
    r"""|(?:(?:default|forced?)(?:Theme|ColorScheme|Mode)|initialColorMode|appearance)\s*[=:]\s*["']dark["']"""
    r"""|[tT]heme\b[^\n]{0,60}?(?:\|\||\?\?)\s*["']dark["']"""
    r"""|(?m:^document\.documentElement\.classList\.add\(["']dark["'])"""
    r"""|(?m:^(?:\*|:root|html|body)\s*\{\s*@include [\w.]*theme\([\w.]*\$g(?:90|100))"""
    r"""|<GlobalTheme theme=["']g(?:90|100)"""
)
_COLOR_USE = re.compile(rb"((?<=\()--[\w-]++|\$[\w-]++(?!\s*:))|(?:bg|text|border)-([\w-]+)")
_STEP_PATH = re.compile(rb"""\.(?<=[a-z]\.)(?:50|\d00)["']|grey\[\d""")
_STOCK_STEP = re.compile(rb"(?:bg|text|border)-(?:gray|slate|zinc|neutral|stone|red|green|blue)-\d00")
# With fewer colours than this, a theme cannot stand in for Tailwind's palette.
_WHOLE_PALETTE = 4
# How many files make a habit.
_MANY = 10
_FAR_MORE = 4
_SEVERAL = 3
_SAMPLED = 300


class Habits:
    """Each is worked out when a finding first depends on it, from `files`, in which graded code is not seen."""

    def __init__(self, files: Files, root: str, system: DesignSystem) -> None:
        self._files, self._root, self._system = files, root, system
        self._holds, self._is_named = cache(self._holds_anywhere), cache(self._is_named_anywhere)
        self.does_without = cache(self._does_without)
        # Sentences on what a habit has left unchecked.
        self.notes: dict[str, None] = {}

    def leaves(self, what: str) -> None:
        self.notes[f"Not checked: {what}."] = None

    def _contents(self, pattern: str, about: int | None = None) -> Iterator[bytes]:
        """With `about`, of roughly that many files, evenly spread."""
        paths = self._files.select(self._root, pattern)
        for path in paths[:: max(1, len(paths) // about) if about else 1]:
            if not is_skipped(relative(path, self._root).replace(".d.", ".")):
                yield self._files.read(path) or b""

    def _holds_anywhere(self, pattern: str, content: str) -> bool:
        return any(map(re.compile(content.encode()).search, self._contents(pattern)))

    @cached_property
    def uses_stock_palette(self) -> bool:
        return _are_many(filter(_STOCK_STEP.search, self._contents(_MARKUP)))

    @cached_property
    def lives_on_stock_palette(self) -> bool:
        """True where the theme adds only a brand colour or a ramp, and the app is painted with Tailwind's own."""
        own = (t for t in self._system.tokens.values() if t.kind is Kind.COLOR and t.theme_key and not t.stock)
        if sum(token.general and not token.name.rstrip("')]")[-1].isdigit() for token in own) >= _WHOLE_PALETTE:
            return False
        if not self.uses_stock_palette:
            return False
        self.leaves("Tailwind's stock palette, which the app is built on. Its theme has few colours")
        return True

    @cached_property
    def _ramp_uses(self) -> tuple[int, Counter[bool | None]]:
        """How many files use a step of the team's ramps, and how often steps and other colours are used."""
        colors = (each for each in self._system.tokens.values() if each.kind is Kind.COLOR and not each.stock)
        names = (
            (name, t) for t in colors for name in (t.variable, t.sass, (t.theme_key or "").removeprefix("--color-"))
        )
        is_step = {name.encode(): token.primitive for name, token in names if name}
        uses: Counter[bool | None] = Counter()
        files = 0
        for data in self._contents(_STYLED, _SAMPLED):
            found = [is_step.get(variable or key) for variable, key in _COLOR_USE.findall(data)]
            uses.update(found)
            files += True in found
        return files, uses

    def uses_ramps(self, step: Token) -> bool:
        """Whether many files use steps of the same sort: a theme object's, or variables and classes."""
        return self._uses_step_paths if step.path else self._ramp_uses[0] >= _MANY

    @cached_property
    def _uses_step_paths(self) -> bool:
        return _are_many(filter(_STEP_PATH.search, self._contents(_MARKUP, _SAMPLED)))

    @cached_property
    def lives_on_own_ramps(self) -> bool:
        """True where the steps of the team's ramps are what the app is painted with, and semantic colours are rare."""
        uses = self._ramp_uses[1]
        if self._ramp_uses[0] < _MANY or uses[True] < uses[False] * _FAR_MORE:
            return False
        self.leaves("the steps of the system's ramps, which the app is built on")
        return True

    def paints_only_others(self, token: Token, role: Role) -> bool:
        """True for a colour whose name gives it no role, and which the stylesheets use in other roles alone."""
        if token.role is not Role.ANY or token.stock or token.theme_key:
            return False
        uses = self._roles.get(token.variable or token.sass or "", Counter())
        return uses.total() >= _SEVERAL and not uses[role]

    @cached_property
    def _roles(self) -> dict[str, Counter[Role | None]]:
        roles: dict[str, Counter[Role | None]] = defaultdict(Counter)
        for data in self._contents(_SHEETS, _SAMPLED):
            for name, variable in _PAINTS.findall(data):
                roles[variable.decode()][color_role(name.decode())] += 1
        return roles

    def never_loads(self, token: Token) -> bool:
        """True for a variable of a stylesheet that nothing imports or links, beside others that the app does load."""
        return token.unreached and token.source is not None and not self._is_named(token.source.path)

    def _is_named_anywhere(self, sheet: str) -> bool:
        return any(_names_sheet(*each, sheet) for each in self._sheet_mentions)

    @cached_property
    def _sheet_mentions(self) -> list[tuple[str, str]]:
        """Each string that may name a stylesheet, with the folder that it is written in."""
        files = self._files
        return [
            (parent(path), (named or loaded).decode())
            for path in files.select(self._root, _LOADERS)
            for named, loaded in _SHEET_NAME.findall(files.read(path) or b"")
        ]

    def starts_dark(self) -> bool:
        """True for an app that is dark unless its user chooses otherwise."""
        return self._has_dark_values and self._holds(_ENTRY, _STARTS_DARK)

    @cached_property
    def _has_dark_values(self) -> bool:
        return any(token.dark_measure for token in self._system.tokens.values())

    def _does_without(self, component: str, tag: str, package: str) -> bool:
        """True where a package is installed for other things, and the app styles this control itself."""
        native, own = (re.compile(rf"<{re.escape(name)}[\s>]".encode()) for name in (tag, component))
        # Vue's packages need no import.
        source = b"" if package in GLOBAL_PREFIXES else package.encode()
        natives = uses = 0
        for data in self._contents(_MARKUP):
            natives += bool(native.search(data))
            uses += source in data and bool(own.search(data))
        if does_without := natives >= max(_MANY, uses * _FAR_MORE):
            self.leaves(f"<{tag}>, since the app seldom uses {component} from {package}")
        return does_without

    def imports(self, word: str) -> bool:
        """Whether a script takes something from a package with this word in its name, or a sheet uses its variables."""
        scope = {"mui": "mui|material-ui", "bootstrap": "bootstrap|reactstrap"}.get(word, word)
        variable = "bs" if word == "bootstrap" else word
        return self._holds(_MARKUP + r"|\.(?:ts|s?css)$", rf"""from ["'][@\w/-]*(?:{scope})|var\(--{variable}-""")

    def opts_out_of_types(self, package: str) -> bool:
        """`declare module "kit";` makes tsc accept anything for it."""
        return self._holds(r"\.d\.ts$", rf"""(?m)^declare module ["']{re.escape(package)}["'];?\s*$""")

    @property
    def has_recipes(self) -> bool:
        """Chakra's types list what the team's recipes add only after `chakra typegen`."""
        return "@chakra-ui/react" in self._system.packages

    def recipe_adds(self, prop: str) -> bool:
        return self.has_recipes and self._holds(_THEME, rf"variants:\s*\{{\s*{re.escape(prop)}:")

    def is_set_in_code(self, token: Token) -> bool:
        """True for a variable that a script sets as the app runs."""
        return f"{token.variable};".startswith(self._set_in_code)

    @cached_property
    def _set_in_code(self) -> tuple[str, ...]:
        """Each name with a semicolon after it, and the start of each name that a template builds."""
        found = {each for data in self._contents(_THEMING) for each in _SET_PROPERTY.findall(data)}
        return tuple(name.decode() + ";" * (not hole) for name, hole in found)

    def is_apart(self, path: str) -> bool:
        """True in what is built apart from the app, and for the stylesheet that v0 leaves behind."""
        if path == f"{self._root}/styles/globals.css" and self._files.is_file(f"{self._root}/app/globals.css"):
            if is_left := not self._is_named(path):
                self.leaves("styles/globals.css, which nothing loads")
            return is_left
        if is_apart := path.startswith(self._system.apart):
            self.leaves("the styles of a widget or an extension that is built apart from the app")
        return is_apart

    def theme_adds(self, component: str, prop: str, value: str) -> bool:
        """Whether a theme may give a library's component this colour or variant. A recipe has each as a key."""
        word = re.escape(value)
        is_key = (
            self.has_recipes
            or prop.lower().endswith("color")
            or (prop == "variant" and component in ("Typography", "Link"))
        )
        stated = rf"""\b{re.escape(prop)}\s*(?::|===?)\s*["']{word}["']"""
        return self._holds(_THEME, rf"""{stated}|\b{word}["']?\s*:""" if is_key else stated)


def _are_many(files: Iterator[bytes]) -> bool:
    return len(list(islice(files, _MANY))) == _MANY


def _names_sheet(folder: str, specifier: str, path: str) -> bool:
    """An alias is taken to name any file whose path ends as it does."""
    named, own = (re.sub(r"(?<=/)_(?=[^/]*$)|(?:/_?index)?\.s?css$", "", each) for each in (f"/{specifier}", path))
    if specifier.startswith("."):
        return join(folder, named[1:]) == own
    return own.endswith(re.sub(r"^/(?:[@~$][\w-]*)?(?=/)", "", named))
