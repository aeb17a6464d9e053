"""All that a rule may import. docs/custom-rules.md is its manual."""

from msgspec import field

from dslint.model.components import Component, PropApi
from dslint.model.findings import Fix, Related, Violation, Weight
from dslint.model.paths import shown
from dslint.model.settings import Table
from dslint.model.spans import Span
from dslint.model.styles import Carrier, ClassUse, Style, TokenUse
from dslint.model.tokens import SCALES, Kind, Role, Token, kind_name
from dslint.model.values import Color, Part, Quantity, Variable, Word
from dslint.model.words import listed, nearest, sentence, shortened, words
from dslint.project.context import Context
from dslint.project.natives import NativeElement
from dslint.project.rule import Rule, rule
from dslint.project.uses import ComponentUse, Prop

__all__ = [
    "SCALES",
    "Carrier",
    "ClassUse",
    "Color",
    "Component",
    "ComponentUse",
    "Context",
    "Fix",
    "Kind",
    "NativeElement",
    "Part",
    "Prop",
    "PropApi",
    "Quantity",
    "Related",
    "Role",
    "Rule",
    "Span",
    "Style",
    "Table",
    "Token",
    "TokenUse",
    "Variable",
    "Violation",
    "Weight",
    "Word",
    "field",
    "kind_name",
    "listed",
    "nearest",
    "rule",
    "sentence",
    "shortened",
    "shown",
    "words",
]
