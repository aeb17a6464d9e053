"""An open file, and its findings as diagnostics."""

from collections.abc import Callable
from dataclasses import dataclass, field

from lsprotocol import types

from dslint.engine.results import UNREADABLE, Report
from dslint.model.findings import Finding, Weight
from dslint.model.spans import Span
from dslint.report.places import printable
from dslint.shells.lsp.text import Text

SOURCE = "dslint"
_SEVERITIES = {
    Weight.MAJOR: types.DiagnosticSeverity.Error,
    Weight.MINOR: types.DiagnosticSeverity.Warning,
    Weight.NONE: types.DiagnosticSeverity.Information,
}

# The location of a span, which may be in another file.
type Locate = Callable[[Span], types.Location]


@dataclass
class Document:
    uri: str
    path: str
    version: int
    text: Text
    findings: list[Finding] = field(default_factory=list)
    diagnostics: list[types.Diagnostic] = field(default_factory=list)
    published_version: int | None = None
    is_broken: bool = False
    # The fingerprints of the findings when the text last parsed, or was opened.
    _trusted: set[str] | None = None

    def take(self, report: Report, locate: Locate) -> bool:
        """While the syntax is broken no new finding appears, since half-typed code is misread. True if it is news."""
        self.is_broken = any(finding.rule == UNREADABLE for finding in report.findings)
        if self._trusted is None or not self.is_broken:
            self._trusted = {finding.fingerprint for finding in report.findings}
        self.findings = [
            each
            for each in report.findings
            if self.span_of(each) and (each.rule == UNREADABLE or each.fingerprint in self._trusted)
        ]
        return self.show([self._diagnostic(finding, locate) for finding in self.findings])

    def show(self, diagnostics: list[types.Diagnostic]) -> bool:
        is_news = self.published_version != self.version or diagnostics != self.diagnostics
        self.diagnostics, self.published_version = diagnostics, self.version
        return is_news

    def span_of(self, finding: Finding) -> Span | None:
        """A view that is broken in another file is shown on the tag that this file adds to it."""
        spans = (finding.span, *(each.span for each in finding.related))
        return next((span for span in spans if span.path == self.path), None)

    def _diagnostic(self, finding: Finding, locate: Locate) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(locate(each.span), printable(each.message)) for each in finding.related
        ]
        return types.Diagnostic(
            range=self.text.range(self.span_of(finding) or finding.span),
            message=printable(finding.message),
            severity=_SEVERITIES[finding.weight],
            code=finding.rule,
            source=SOURCE,
            tags=[types.DiagnosticTag.Deprecated] if finding.rule.startswith("deprecated-") else None,
            related_information=related or None,
        )


def not_checked(why: str) -> types.Diagnostic:
    """Stands on the first line of a file for as long as dslint cannot check it."""
    return types.Diagnostic(
        range=types.Range(types.Position(0, 0), types.Position(0, 0)),
        message=f"This file is not checked. {printable(why)}",
        severity=types.DiagnosticSeverity.Error,
        source=SOURCE,
    )
