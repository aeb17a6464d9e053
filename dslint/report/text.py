"""Findings for a terminal: each with its code, and a summary that says what was not checked."""

from collections import Counter
from collections.abc import Iterator
from unicodedata import combining, east_asian_width

from click import style

from dslint.engine.results import Report
from dslint.model.findings import Finding, Weight
from dslint.model.paths import shown
from dslint.model.spans import Span
from dslint.model.words import counted, listed
from dslint.report.places import printable
lazy from dslint.engine.score import Score

_COLORS = {Weight.MAJOR: "red", Weight.MINOR: "yellow", Weight.NONE: "magenta"}
_SCORE_COLORS = {3: "green", 2: "yellow", 1: "red", 0: "red", None: "magenta"}
# How much of a long line is shown before and after the span, in bytes.
_MARGIN = 60


def place(report: Report, span: Span) -> str:
    region = report.region(span)
    return printable(f"{shown(span.path)}:{region.line}:{region.column}")


def findings_text(report: Report) -> str:
    return "".join(f"{line}\n" for finding in report.findings for line in _finding(report, finding))


def _finding(report: Report, finding: Finding) -> Iterator[str]:
    color = _COLORS[finding.weight]
    label = finding.rule if finding.weight is Weight.NONE else f"{finding.weight} {finding.rule}"
    where, what = style(place(report, finding.span), bold=True), style(label, fg=color, bold=True)
    yield f"{where}: {what}: {printable(finding.message)}"
    number = str(report.lines(finding.span.path).number(finding.span.start))
    before, inside, after = excerpt(report, finding.span)
    gutter = " " * len(number)
    if before or inside or after:
        yield f"  {style(f'{number} |', dim=True)} {before}{inside}{after}"
        fix = finding.fix
        note = f" {'fix' if fix.safe else 'suggestion'}: {printable(fix.text)}" if fix else ""
        marks = style("^" * max(1, _width(inside)) + note, fg=color)
        yield f"  {style(f'{gutter} |', dim=True)} {' ' * _width(before)}{marks}"
    for related in finding.related:
        yield f"  {gutter} = {place(report, related.span)}: {printable(related.message)}"
    yield ""


def excerpt(report: Report, span: Span) -> tuple[str, str, str]:
    """The span's first line, in three parts: before it, in it and after it."""
    lines = report.lines(span.path)
    start, end = lines.bounds(lines.number(span.start))
    stop = min(span.end, end, span.start + 2 * _MARGIN)

    def text(first: int, last: int) -> str:
        return printable(lines.data[first:last].decode(errors="ignore").rstrip("\r\n").replace("\t", "  "))

    before = text(max(start, span.start - _MARGIN), span.start)
    is_cut = bool(lines.data[start : max(start, span.start - _MARGIN)][-200:].strip())
    after = text(stop, min(end, stop + _MARGIN)).rstrip() + "..." * (end - stop > _MARGIN + 2)
    return "..." + before if is_cut else before.lstrip(), text(span.start, stop), after


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)


def summary(report: Report) -> Iterator[str]:
    findings, counts = report.findings, report.counts
    weights = Counter(finding.weight for finding in findings)
    parts = [f"{weights[weight]:,} {weight}" for weight in (Weight.MAJOR, Weight.MINOR) if weights[weight]]
    advisory = sum(finding.advisory for finding in findings)
    parts += [f"{advisory:,} advisory"] if advisory else []
    if parts and (other := weights[Weight.NONE] - advisory):
        parts.append(f"{other:,} other")
    found = (
        counted(len(findings), "finding") + (f" ({', '.join(parts)})" if parts else "") if findings else "no findings"
    )
    aside = [
        f"{counts[key]:,} {key}" for key in ("fixed", "suppressed", "in the baseline", "already there") if counts[key]
    ]
    line = f"Checked {counted(counts['files'], 'file')}: {found}{f'; {listed(aside)}' if aside else ''}."
    yield style(line, bold=True, fg=None if findings else "green")
    fixes = Counter(finding.fix.safe for finding in findings if finding.fix)
    offers = [f"--fix mends {fixes[True]:,}"] if fixes[True] else []
    offers += [f"--unsafe-fixes applies {counted(fixes[False], 'suggestion')}"] if fixes[False] else []
    if offers:
        yield f"{'; '.join(offers)}."
    yield from (printable(note) for note in report.notes)


def score_line(result: Score) -> str:
    number = "no score" if result.score is None else str(result.score)
    unchecked = len(result.report.unchecked)
    return number + (
        f", with {counted(unchecked, 'written rule')} unchecked" if unchecked and result.score is not None else ""
    )


def scores_text(results: list[Score]) -> str:
    lines = []
    for result in results:
        report = result.report
        number = style(score_line(result), fg=_SCORE_COLORS[result.score], bold=True)
        lines.append(f"{style(printable(shown(result.path)), bold=True)}: {number}")
        lines += (f"  {printable(reason)}" for reason in result.reasons)
        lines += (f"  {place(report, each.span)}: {each.rule}: {printable(each.message)}" for each in report.findings)
        lines.append("")
    return "\n".join(lines)
