"""What a rule sees: one file, linked against the project and its design system."""

from bisect import bisect_right
from functools import cached_property
from typing import TypeVar

from msgspec import Struct

from dslint.model.components import ComponentUse
from dslint.model.expressions import has_hole
from dslint.model.facts import Problem
from dslint.model.settings import Table
from dslint.model.spans import Span
from dslint.model.styles import Carrier, ClassUse, Style, TokenUse
from dslint.model.system import DesignSystem
from dslint.model.tokens import Kind
from dslint.model.values import Part, Quantity, Value, Variable
from dslint.project.advice import Adviser
from dslint.project.project import Project
from dslint.system.known import RUNTIME_PREFIXES

Options = TypeVar("Options", bound=Table)
_NO_VALUE = Value("", ())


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
        self._module = project.modules.get(path)

    def options(self, shape: type[Options]) -> Options:
        """The rule's table in dslint.toml."""
        given = self._options.get(shape)
        return given if isinstance(given, shape) else shape()

    @property
    def advise(self) -> Adviser:
        return self._project.adviser

    def problem(self) -> Problem | None:
        return self._module.facts.problem

    def has_tokens(self, kind: Kind, stock: bool = True) -> bool:
        """Whether the system has tokens of this kind to offer. `stock` counts Tailwind's defaults."""
        return self._project.search.has(kind, stock)

    def styles(self) -> list[Style]:
        """Each value that reaches a style of this file. A constant's value may be written in another file."""
        return self._styles[0]

    def classes(self) -> list[ClassUse]:
        return self._styles[1]

    @cached_property
    def _styles(self) -> tuple[list[Style], list[ClassUse]]:
        styles, finder = self._project.styles_of(self._module)
        return styles, finder.classes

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
        return self._token_uses

    @cached_property
    def _token_uses(self) -> list[TokenUse]:
        tokens, uses = self._project.variables.tokens, []
        for style in self.styles():
            for part in style.value.parts:
                if isinstance(part, Variable):
                    uses.append(TokenUse(part.text, tokens.get(part.text), style, part))
        for word in self.classes():
            utility, span = word.utility, word.span
            if utility is not None and (utility.token is not None or utility.unknown):
                style = Style(utility.property, _NO_VALUE, span.path, span.start, Carrier.CLASS, span, word=word)
                uses.append(TokenUse(word.text, utility.token, style))
        return uses

    def is_invented(self, use: TokenUse) -> bool:
        """True if it is meant as a token, and neither the system nor anything else in the project defines it."""
        if use.token is not None:
            return False
        if isinstance(use.part, Variable):
            return self._project.variables.is_invented(use.part)
        utility = use.style.word.utility if use.style.word else None
        return utility is not None and not self._project.mentions.defines_class(f"{utility.root}-{utility.key}")

    def is_spare(self, part: Part) -> bool:
        """True in the fallback of a token, where a literal is never shown, or of a name that is itself the fault."""
        name = part.fallback_of
        if not name:
            return False
        variables = self._project.variables
        is_librarys = name.startswith(tuple(RUNTIME_PREFIXES))
        return name in variables.tokens or is_librarys or variables.is_invented(Variable(name, 0, 0, "", "", True))

    def is_literal_shadow(self, style: Style) -> bool:
        """True for a written-out shadow in a system with shadow tokens. It is one fault, colour and all."""
        parts = style.value.parts
        if style.kind() is not Kind.SHADOW or not self.has_tokens(Kind.SHADOW, stock=style.carrier is Carrier.CLASS):
            return False
        is_dynamic = has_hole(style.value.text) or any(isinstance(part, Variable) for part in parts)
        lengths = [part for part in parts if isinstance(part, Quantity) and not part.inside]
        # With no offset and no blur it is a ring, which is drawn with a colour token.
        return not is_dynamic and len(lengths) >= 2 and any(part.number for part in (lengths[:3] + lengths[4:]))

    def component_uses(self) -> list[ComponentUse]:
        return self._component_uses

    @cached_property
    def _component_uses(self) -> list[ComponentUse]:
        return list(self._project.components.uses(self._module))
