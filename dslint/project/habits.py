"""What the project's code as a whole shows that the team has decided, though no setting says so."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from dslint.model.paths import relative
from dslint.model.skipping import is_skipped
from dslint.model.system import DesignSystem
from dslint.model.tokens import Kind
from dslint.store.files import Files

_MARKUP = r"\.(?:[jt]sx|js|vue|svelte|html)$"
_THEME = r"(?:theme|typography|palette|overrides).*\.[mc]?[jt]sx?$"
_STOCK_STEP = re.compile(rb"(?:bg|text|border)-(?:gray|slate|zinc|neutral|stone|red|green|blue)-\d00")
# With fewer colours than this, a theme cannot stand in for Tailwind's palette.
_WHOLE_PALETTE = 4
# How many files make a habit.
_MANY = 10
_FAR_MORE = 4


class Habits:
    """Each is worked out when a finding first depends on it, from `files`, in which graded code is not seen."""

    def __init__(self, files: Files, root: str, system: DesignSystem) -> None:
        self._files, self._root, self._system = files, root, system
        self._answers: dict[tuple[str, ...], bool] = {}
        # Sentences on what a habit has left unchecked.
        self.notes: dict[str, None] = {}

    def _contents(self, pattern: str) -> Iterator[bytes]:
        for path in self._files.select(self._root, pattern):
            if not is_skipped(relative(path, self._root).replace(".d.", ".")):
                yield self._files.read(path) or b""

    def _holds(self, pattern: str, content: str) -> bool:
        if (pattern, content) not in self._answers:
            self._answers[pattern, content] = any(map(re.compile(content.encode()).search, self._contents(pattern)))
        return self._answers[pattern, content]

    @cached_property
    def lives_on_stock_palette(self) -> bool:
        """True where the theme adds only a brand colour or a ramp, and the app is painted with Tailwind's own."""
        own = (t for t in self._system.tokens.values() if t.kind is Kind.COLOR and t.theme_key and not t.stock)
        if sum(token.general and not token.name.rstrip("')]")[-1].isdigit() for token in own) >= _WHOLE_PALETTE:
            return False
        if len(list(islice(filter(_STOCK_STEP.search, self._contents(_MARKUP)), _MANY))) < _MANY:
            return False
        self.notes["Not checked: Tailwind's stock palette, which the app is built on. Its theme has few colours."] = (
            None
        )
        return True

    def does_without(self, component: str, tag: str, package: str) -> bool:
        """True where a package is installed for other things, and the app styles this control itself."""
        if (component, tag) not in self._answers:
            native, own = (re.compile(rf"<{re.escape(name)}[\s>]".encode()) for name in (tag, component))
            found = [(bool(native.search(data)), bool(own.search(data))) for data in self._contents(_MARKUP)]
            natives, uses = sum(each[0] for each in found), sum(each[1] for each in found)
            self._answers[component, tag] = natives >= max(_MANY, uses * _FAR_MORE)
            if self._answers[component, tag]:
                self.notes[f"Not checked: <{tag}>, since the app seldom uses {component} from {package}."] = None
        return self._answers[component, tag]

    def opts_out_of_types(self, package: str) -> bool:
        """`declare module "kit";` makes tsc accept anything for it."""
        return self._holds(r"\.d\.ts$", rf"""(?m)^declare module ["']{re.escape(package)}["'];?\s*$""")

    def theme_adds(self, component: str, prop: str, value: str) -> bool:
        """Whether a theme may give a library's component this colour or variant."""
        word = re.escape(value)
        is_key = prop.lower().endswith("color") or (prop == "variant" and component in ("Typography", "Link"))
        stated = rf"""\b{re.escape(prop)}\s*(?::|===?)\s*["']{word}["']"""
        return self._holds(_THEME, rf"""{stated}|\b{word}["']?\s*:""" if is_key else stated)
