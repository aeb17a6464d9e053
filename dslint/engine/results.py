"""What a run gives back."""

from collections import Counter

from msgspec import Struct, field

from dslint.model.claims import Claim
from dslint.model.findings import Finding, Weight
from dslint.model.spans import Lines, Region, Span
from dslint.project.rule import Rule

UNREADABLE = "unreadable-code"


class Report(Struct):
    findings: list[Finding] = field(default_factory=list)
    # The content that was checked, for each file that a finding points into.
    sources: dict[str, bytes] = field(default_factory=dict)
    rules: dict[str, Rule] = field(default_factory=dict)
    # The projects' root folders.
    roots: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    # Sentences on what was not checked.
    notes: list[str] = field(default_factory=list)
    # One of the systems has no colour tokens.
    lacks_colors: bool = False
    # The ids of written rules that nothing checked.
    unchecked: list[str] = field(default_factory=list)
    # What kept dslint from a part of its job, such as a missing path.
    errors: list[str] = field(default_factory=list)
    # All that a judge claimed, whether or not it became a finding.
    claims: list[Claim] = field(default_factory=list)
    # Identifies the judge, if one was asked: its model, its prompt, and how it was used.
    judge: str | None = None
    _lines: dict[str, Lines] = field(default_factory=dict)

    def lines(self, path: str) -> Lines:
        if path not in self._lines:
            self._lines[path] = Lines(self.sources.get(path, b""))
        return self._lines[path]

    def region(self, span: Span) -> Region:
        """A span's lines and columns."""
        return self.lines(span.path).region(span)

    def exit_code(self, fail_on: str = "minor") -> int:
        if self.errors:
            return 2
        serious = (f for f in self.findings if fail_on == "minor" or f.weight is Weight.MAJOR or f.rule == UNREADABLE)
        return int(fail_on != "never" and any(not finding.advisory for finding in serious))
