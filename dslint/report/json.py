"""Findings and scores as JSON."""

import json
from typing import Any

import msgspec

from dslint.engine.results import Report
from dslint.model.findings import Finding
from dslint.model.paths import shown
from dslint.model.spans import Span
from dslint.model.version import VERSION
lazy from dslint.engine.score import Score

FORMAT_VERSION = 1


def encoded(value: object) -> str:
    return msgspec.json.format(json.dumps(value, ensure_ascii=False).encode(errors="replace"), indent=2).decode() + "\n"


def located(report: Report, span: Span) -> dict[str, Any]:
    region = report.region(span)
    return {
        "path": shown(span.path),
        "line": region.line,
        "column": region.column,
        "end_line": region.end_line,
        "end_column": region.end_column,
    }


def finding_data(report: Report, finding: Finding) -> dict[str, Any]:
    fix = finding.fix
    place = located(report, finding.span)
    return {
        "rule": finding.rule,
        "weight": finding.weight.value,
        **({"advisory": True} if finding.advisory else {}),
        **place,
        "text": finding.text,
        "message": finding.message,
        "fix": fix
        and {"text": fix.text, "safe": fix.safe, **(place if fix.span == finding.span else located(report, fix.span))},
        "related": [{**located(report, each.span), "message": each.message} for each in finding.related],
        "fingerprint": finding.fingerprint,
    }


def report_data(report: Report) -> dict[str, Any]:
    return {**run_data(report), "findings": [finding_data(report, finding) for finding in report.findings]}


def run_data(report: Report) -> dict[str, Any]:
    return {
        "version": FORMAT_VERSION,
        "counts": {"files": 0, **dict(sorted(report.counts.items()))},
        "unchecked": report.unchecked,
        "notes": report.notes,
        "errors": report.errors,
        **_claims(report),
        "versions": {"dslint": VERSION, **({"judge": report.judge} if report.judge else {})},
    }


def _claims(report: Report) -> dict[str, Any]:
    return {"claims": msgspec.to_builtins(report.claims)} if report.judge else {}


def score_data(result: Score) -> dict[str, Any]:
    return {
        "path": shown(result.path),
        "score": result.score,
        "reasons": result.reasons,
        "findings": [finding_data(result.report, finding) for finding in result.report.findings],
        "unchecked": result.report.unchecked,
        "notes": result.report.notes,
        **_claims(result.report),
    }


def scores_data(results: list[Score]) -> dict[str, Any]:
    """Where the paths are of several projects, a version lists each of their digests."""
    keys = dict.fromkeys(key for result in results for key in result.versions)
    versions = {
        key: "+".join(sorted({v for result in results if (v := result.versions.get(key))})) or None for key in keys
    }
    return {"version": FORMAT_VERSION, "results": [score_data(result) for result in results], "versions": versions}
