"""Which tokens a style can read: a stylesheet has no theme object, and a script no Sass."""

from collections import Counter

from dslint.model.languages import SCRIPTS
from dslint.model.styles import Carrier, Style
from dslint.model.tokens import Library, Token
from dslint.project.dialects import dialect_of
from dslint.project.habits import Habits
from dslint.project.nearest import Medium, package_of
from dslint.resolve.modules import Modules

_CSS, _SASS = Medium(False, frozenset()), Medium(True, frozenset())
_ANY_SCRIPT = Medium(False, frozenset(Library))
_ANYWHERE = Medium(True, frozenset(Library))
# These hand their theme to their own components and hooks.
_PROVIDED = frozenset((Library.MUI, Library.MANTINE, Library.CHAKRA))
_OTHER_THEME = Medium(False, frozenset(Library) - _PROVIDED)
_OWN_SYSTEM = 12


class Media:
    def __init__(self, tokens: dict[str, Token], modules: Modules, habits: Habits) -> None:
        self._modules = modules
        packages = set(filter(None, map(package_of, tokens.values())))
        unused = frozenset(each for each in packages if len(packages) > 1 and not habits.imports(each))
        self._unused = unused if unused != packages else frozenset()
        counts = Counter(
            each.library for each in tokens.values() if each.is_offered and (each.library or not each.stock)
        )
        self._is_mixed = not _PROVIDED.isdisjoint(counts) and sum(n >= _OWN_SYSTEM for n in counts.values()) > 1

    def of(self, style: Style) -> Medium:
        medium = self._of(style)
        # A library's own styles win over a class, and no class can stand in a script's text of CSS.
        is_classless = style.carrier is Carrier.THEMED or (
            style.carrier is Carrier.CSS and style.path.endswith(SCRIPTS)
        )
        return (
            medium._replace(tailwind=not is_classless, unused=self._unused) if is_classless or self._unused else medium
        )

    def _of(self, style: Style) -> Medium:
        """Beside another system, a library's theme counts only in code that uses that library."""
        if not style.path:
            return _ANYWHERE
        if style.in_stylesheet():
            return _SASS if style.carrier is Carrier.SASS or (style.word and style.path.endswith(".scss")) else _CSS
        if style.carrier is Carrier.CSS and self._has_other_theme(style.named_at.path):
            return _OTHER_THEME
        if not self._is_mixed:
            return _ANY_SCRIPT
        specifiers = self._modules.links(style.named_at.path).specifiers
        used = {style.library} if style.library else {dialect_of(each.text).library for each in specifiers}
        return Medium(False, _ANY_SCRIPT.libraries - (_PROVIDED - used))

    def _has_other_theme(self, path: str) -> bool:
        """The `theme` in a template of styled-components is not the library's."""
        return any(each.text == "styled-components" for each in self._modules.links(path).specifiers)
