"""What rules say, and what the engine makes of it."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from dslint.model.spans import Span


class Weight(StrEnum):
    """What a finding does to the score."""

    MINOR = "minor"
    MAJOR = "major"
    NONE = "none"


class Fix(Struct, frozen=True):
    """New text for a span. A safe fix cannot change what is rendered, in any theme."""

    span: Span
    text: str
    safe: bool


class Related(Struct, frozen=True):
    span: Span
    message: str


class Violation(Struct, frozen=True):
    """`message` says what is wrong, `hint` what to use instead, and `instead` is that thing's bare name."""

    span: Span
    message: str
    hint: str = ""
    fix: Fix | None = None
    instead: str = ""
    related: tuple[Related, ...] = ()


class Finding(Struct, frozen=True):
    rule: str
    weight: Weight
    span: Span
    message: str
    # The source text under the span.
    text: str
    # The selector or top-level name that it is under, and the property: its place, without line numbers.
    anchor: str = ""
    # Stays the same when lines move or the file is reformatted.
    fingerprint: str = ""
    fix: Fix | None = None
    instead: str = ""
    related: tuple[Related, ...] = ()
    # An uncalibrated judge's. It has no weight, and changes neither the exit code nor the score.
    advisory: bool = False


def major_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.weight is not Weight.MAJOR)


class Advice(NamedTuple):
    """The last arguments of a Violation, in order."""

    hint: str = ""
    fix: Fix | None = None
    instead: str = ""
