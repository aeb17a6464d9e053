"""Findings as GitHub Actions annotations, and scores as Markdown for a job summary or a comment."""

from dslint.engine.results import Report
from dslint.engine.score import Score
from dslint.model.findings import Weight
from dslint.model.paths import relative, shown
from dslint.report.places import base_folder, markdown_text, printable
from dslint.report.text import place, score_line

_MOST_LISTED = 50


def _escaped(text: str, is_property: bool = False) -> str:
    text = printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
    return text.replace(":", "%3A").replace(",", "%2C") if is_property else text


def annotations(report: Report) -> str:
    base, lines = base_folder(report), []
    # GitHub shows only the first few of each level, and then no more.
    for finding in sorted(report.findings, key=lambda each: each.weight is not Weight.MAJOR):
        region = report.region(finding.span)
        where = {"file": relative(finding.span.path, base), "line": region.line, "endLine": region.end_line}
        if region.line == region.end_line:
            where |= {"col": region.column, "endColumn": region.end_column}
        properties = ",".join(
            f"{key}={_escaped(str(value), True)}" for key, value in {**where, "title": f"dslint {finding.rule}"}.items()
        )
        level = "notice" if finding.advisory else "error" if finding.weight is Weight.MAJOR else "warning"
        lines.append(f"::{level} {properties}::{_escaped(finding.message)}\n")
    return "".join(lines)


def scores_markdown(results: list[Score]) -> str:
    lines = ["| Path | Score | Why |", "|---|---|---|"]
    lines += (
        f"| {markdown_text(shown(each.path))} | {score_line(each)} | {markdown_text(' '.join(each.reasons))} |"
        for each in results
    )
    found = [(each.report, finding) for each in results for finding in each.report.findings]
    found.sort(key=lambda pair: pair[1].weight is not Weight.MAJOR)
    if found:
        lines += ["", "| Place | Rule | Finding |", "|---|---|---|"]
        for report, finding in found[:_MOST_LISTED]:
            cells = (place(report, finding.span), finding.rule, finding.message)
            lines.append(f"| {' | '.join(map(markdown_text, cells))} |")
    if len(found) > _MOST_LISTED:
        lines += ["", f"And {len(found) - _MOST_LISTED:,} more."]
    return "\n".join(lines) + "\n"
