"""What a rule sees: one file, linked against the project and its design system."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct

from dslint.model.components import Component
from dslint.model.facts import Problem
from dslint.model.languages import STYLESHEETS
from dslint.model.settings import Table
from dslint.model.spans import Span
from dslint.model.styles import ClassUse, Style, TokenUse
from dslint.model.system import DesignSystem
from dslint.model.tokens import Kind
from dslint.model.values import Color, Part
from dslint.project.catalog import can_import, is_packaged
from dslint.project.natives import NativeElement, find_natives
from dslint.project.project import Project
from dslint.project.styling import FileStyles
from dslint.project.uses import ComponentUse, InventedUse, find_uses
from dslint.resolve.evaluate import Term
from dslint.system.known import DAISY_CONTROLS, class_prefixes
lazy from dslint.project.advice import Adviser
lazy from dslint.project.further_themes import defines_theme
lazy from dslint.project.given_colors import (
    is_brand_color,
    is_for_contrast,
    is_in_palette,
    is_in_rainbow,
    is_in_run,
    shows_themes,
)
lazy from dslint.project.views.element_styles import Applied, declarations_of, styles_of_wrapper, styles_on
lazy from dslint.project.views.nesting import Never
lazy from dslint.system.written.selectors import parse_selectors


class IgnoreComment(Struct, frozen=True):
    """A `dslint-ignore` comment, with the rules in it that hid nothing and those that do not exist."""

    span: Span
    rules: tuple[str, ...]
    reason: str
    idle: tuple[str, ...]
    # From each name that is no rule to a sentence about what was meant.
    misspelt: dict[str, str]


class Context:
    def __init__(self, project: Project, path: str, options: dict[type, Table]) -> None:
        self.path = path
        self.system: DesignSystem = project.system
        # Filled in for the rules that run last, once the others' findings are known.
        self.ignore_comments: list[IgnoreComment] = []
        self._project, self._options = project, options
        self._styling = project.styling
        self._module = project.modules.get(path)

    def options[Options: Table](self, shape: type[Options]) -> Options:
        """The rule's table in dslint.toml."""
        given = self._options.get(shape)
        return given if isinstance(given, shape) else shape()

    @property
    def advise(self) -> Adviser:
        return self._styling.adviser

    def problem(self) -> Problem | None:
        return self._module.facts.problem

    def has_tokens(self, kind: Kind, stock: bool = True) -> bool:
        """Whether the system has tokens of this kind to offer. `stock` counts Tailwind's defaults."""
        return self._styling.search.has(kind, stock)

    def styles(self) -> list[Style]:
        """Each value that reaches a style of this file. A constant's value may be written in another file."""
        return self._styles.styles

    def classes(self) -> list[ClassUse]:
        return self._styles.classes.all

    @cached_property
    def _styles(self) -> FileStyles:
        return self._styling.of_file(self._module)

    def property_at(self, span: Span) -> str:
        """The property that the value at this place is for, if it is one."""
        index = bisect_right(self._by_place, (span.path, span.start), key=lambda style: (style.path, style.start))
        style = self._by_place[index - 1] if index else None
        return style.property if style and style.path == span.path and span.start < style.span().end else ""

    @cached_property
    def _by_place(self) -> list[Style]:
        return sorted(
            (style for style in self.styles() if style.word is None), key=lambda style: (style.path, style.start)
        )

    def token_uses(self) -> list[TokenUse]:
        """Each variable and theme class, whether or not the system has such a token."""
        return self._styling.token_uses(self._styles, self.classes())

    def doubtful_token_uses(self) -> list[TokenUse]:
        """Those whose token is missing, primitive, deprecated or has scopes. It is much quicker than all of them."""
        return self._doubtful

    @cached_property
    def _doubtful(self) -> list[TokenUse]:
        uses = self._styling.token_uses(self._styles, self._styles.classes.unusual)
        return [use for use in uses if use.token is None or use.token.has_caveat]

    def is_invented(self, use: TokenUse) -> bool:
        """True if it is meant as a token, and neither the system nor anything else in the project defines it."""
        return self._styling.is_invented(use)

    def is_spare(self, part: Part) -> bool:
        """True in the fallback of a defined variable, where it is not shown, or of a name that is itself the fault."""
        return self._styling.is_spare(part)

    def has_stand_in(self, use: TokenUse) -> bool:
        """Whether the system means another token to be used for this primitive. A team that lists its own does."""
        if use.token is None or self._project.settings.system.primitives is not None:
            return True
        habits = self._project.habits
        if use.token.stock:
            is_meant = not (use.token.theme_key and habits.lives_on_stock_palette)
        else:
            is_meant = self._styling.search.has_stand_in(use.token, use.style.role()) and not habits.lives_on_own_ramps
        return is_meant and self.advise.can_replace(use)

    def is_given_color(self, span: Span, color: Color | None = None) -> bool:
        """True for another company's colour, and for one of the hues or themes that users pick or that data does."""
        module = self._project.modules.get(span.path)
        if color is not None and (is_brand_color(module, span, color) or is_for_contrast(module, span, color)):
            return True
        if not self._project.is_graded and (
            shows_themes(module) or is_in_run(module, span) or is_in_palette(module, span, self._module)
        ):
            return True
        return not span.path.endswith(STYLESHEETS) and is_in_rainbow(module, span)

    def defines_theme(self, style: Style) -> bool:
        """True in a theme that the team keeps beside its system. Graded code cannot make itself one."""
        project = self._project
        return not project.is_graded and defines_theme(project.modules.get(style.path), project.root, style)

    def is_literal_shadow(self, style: Style) -> bool:
        """True for a written-out shadow in a system with shadow tokens. It is one fault, colour and all."""
        return self._styling.is_literal_shadow(style)

    def component_uses(self) -> list[ComponentUse]:
        """Each tag of a system component, and each mention such as `styled(Button)`."""
        return self._uses[0]

    def invented_components(self) -> list[InventedUse]:
        return self._uses[1]

    @cached_property
    def _uses(self) -> tuple[list[ComponentUse], list[InventedUse]]:
        return find_uses(self._module, self._project.linkers)

    @cached_property
    def declarations(self) -> list[Applied]:
        """Each property that the file's styles and classes set."""
        return list(declarations_of(self.styles(), self.classes()))

    def styles_on(self, use: ComponentUse) -> list[Applied]:
        """The declarations on one use: from `style`, `sx`, `css`, `styled(X)` and its classes."""
        if use.site is not None:
            return styles_of_wrapper(Term(use.site, self._module), self._styling)
        node = self._project.tree.of(self._module).by_element.get(id(use.element))
        return styles_on(node, self._styling, with_style_props=False).declarations if node else []

    def select(self, selector: str) -> list[Span]:
        """The tags that are sure to match a selector, as `never` takes it."""
        tree = self._project.tree
        return [route[-1].span for route in Never(parse_selectors(selector), tree).find(tree.of(self._module))]

    def native_elements(self, names: Iterable[str]) -> Iterator[NativeElement]:
        return iter(()) if self._project.is_unstyled(self._module) else find_natives(self._module, frozenset(names))

    def component_names(self) -> list[str]:
        return self._project.catalog.names()

    def counterpart(self, name: str) -> str | None:
        """The system's tag for what other libraries call by this name, such as `Dialog.Root` for `Modal`."""
        return self._project.catalog.counterpart(name)

    def tag_of(self, name: str) -> str | None:
        """None for a name that is no current component, such as a type's."""
        return self._project.catalog.tag_of(name)

    def current_component(self, *names: str) -> Component | None:
        """The first of these that the system has, has not deprecated, and that this file could use."""
        found = self._project.catalog.current(names)
        return found if found and can_import(self.path, found) else None

    def is_styled_by_system(self, element: NativeElement) -> bool:
        """True for a control with a library's own class. daisyUI's components are nothing else."""
        system = self.system
        has_daisy = system.tailwind is not None and "--color-base-content" in system.tailwind.theme
        words = element.class_words
        return any(word.startswith(class_prefixes(system.packages)) for word in words) or (
            has_daisy and not DAISY_CONTROLS.isdisjoint(words)
        )

    def does_without(self, component: Component, tag: str) -> bool:
        """True where the team styles this native control itself, and has the component's package for other things."""
        is_chosen = component.doc is not None or self._project.settings.system.components is not None
        if is_chosen or not is_packaged(component):
            return False
        return self._project.habits.does_without(component.name, tag, component.source)

    def source_of(self, component: Component, with_line: bool = True) -> str:
        """Where a component is defined, for a message: its package, or else its file or its doc."""
        return self._project.catalog.source_of(component, with_line)
