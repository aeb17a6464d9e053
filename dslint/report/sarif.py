"""Findings as SARIF 2.1.0, in the form that GitHub code scanning and VS Code's viewer read."""

import json
import os
import re
from functools import cache
from typing import Any
from urllib.parse import quote

import attr
import sarif_om as om

from dslint.engine.results import Report
from dslint.engine.rubric import LEVELS
from dslint.model.findings import Finding, Weight
from dslint.model.paths import relative
from dslint.model.spans import Span
from dslint.model.version import VERSION
from dslint.project.rule import Rule
from dslint.report.places import base_folder

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# GitHub refuses an upload with more results than this.
MOST_RESULTS = 25_000
_LONGEST_DESCRIPTION = 1024


def sarif(reports: list[Report], properties: dict[str, Any] | None = None) -> str:
    base = base_folder(*reports)
    found = [(report, finding) for report in reports for finding in report.findings]
    notes = [note for report in reports for note in report.notes]
    if len(found) > MOST_RESULTS:
        notes.append(left_out_note(len(found)))
        found = sorted(found, key=lambda pair: pair[1].weight is Weight.MINOR)[:MOST_RESULTS]
    rules = {name: rule for report in reports for name, rule in report.rules.items() if rule.enabled}
    index = {name: position for position, name in enumerate(rules)}
    errors = [error for report in reports for error in report.errors]
    notifications = [
        om.Notification(level=level, message=_message(text))
        for level, texts in (("error", errors), ("warning", dict.fromkeys(notes)))
        for text in texts
    ]
    driver = om.ToolComponent(
        name="dslint", version=VERSION, semantic_version=VERSION, rules=[_rule(rule) for rule in rules.values()]
    )
    run = om.Run(
        tool=om.Tool(driver=driver),
        column_kind="utf16CodeUnits",
        invocations=[
            om.Invocation(execution_successful=not errors, tool_execution_notifications=notifications or None)
        ],
        results=[_result(report, finding, index[finding.rule], base) for report, finding in found],
        properties=properties,
    )
    return json.dumps(om.SarifLog(schema_uri=_SCHEMA, version="2.1.0", runs=[run]), default=_properties) + "\n"


def left_out_note(total: int) -> str:
    return (
        f"GitHub takes {MOST_RESULTS:,} results at most, so {total - MOST_RESULTS:,} were left out, minor ones first."
    )


@cache
def _fields(model: type) -> list[tuple[str, str, Any]]:
    # A result's level is required by GitHub even where it is SARIF's default.
    return [
        (f.name, f.metadata["schema_property_name"], None if f.name == "level" else f.default)
        for f in attr.fields(model)
    ]


def _properties(value: Any) -> dict[str, Any]:
    """sarif-om has no serialiser of its own."""
    held = value.__dict__
    return {
        key: held[name]
        for name, key, default in _fields(value.__class__)
        if held[name] is not None and held[name] != default
    }


def _level(weight: Weight) -> str:
    return "error" if weight is Weight.MAJOR else "warning"


def _rubric(weight: Weight) -> dict[str, int] | None:
    return {"rubricLevel": LEVELS[weight]} if weight in LEVELS else None


def _plain(text: str) -> str:
    """In SARIF `{0}` is a placeholder and `[a](b)` is a link."""
    return re.sub(r"\[([^\[\]]*)\](?=\()", r"\\[\1\\]", re.sub(r"\{(\d+)\}", r"{{\1}}", text))


def _message(text: str) -> Any:
    return om.Message(text=_plain(text))


def _rule(rule: Rule) -> Any:
    summary = rule.summary or rule.id
    why = rule.manual.partition("## Why")[2].strip().partition("\n\n")[0]
    return om.ReportingDescriptor(
        id=rule.id,
        name=rule.id.title().replace("-", ""),
        short_description=om.MultiformatMessageString(text=_plain(summary)[:_LONGEST_DESCRIPTION]),
        full_description=om.MultiformatMessageString(
            text=_plain(" ".join(f"{summary} {why}".split()))[:_LONGEST_DESCRIPTION]
        ),
        help=om.MultiformatMessageString(text=_plain(rule.manual or summary), markdown=rule.manual or None),
        default_configuration=om.ReportingConfiguration(level=_level(rule.weight)),
        properties=_rubric(rule.weight),
    )


def _artifact(span: Span, base: str) -> Any:
    return om.ArtifactLocation(uri=quote(os.fsencode(relative(span.path, base))))


def _region(report: Report, span: Span) -> Any:
    region = report.region(span)
    return om.Region(
        start_line=region.line, start_column=region.column, end_line=region.end_line, end_column=region.end_column
    )


def _location(report: Report, span: Span, base: str, **more: Any) -> Any:
    return om.Location(
        physical_location=om.PhysicalLocation(artifact_location=_artifact(span, base), region=_region(report, span)),
        **more,
    )


def _result(report: Report, finding: Finding, rule_index: int, base: str) -> Any:
    fixes = None
    if fix := finding.fix:
        replacement = om.Replacement(
            deleted_region=_region(report, fix.span), inserted_content=om.ArtifactContent(text=fix.text)
        )
        change = om.ArtifactChange(artifact_location=_artifact(fix.span, base), replacements=[replacement])
        fixes = [
            om.Fix(description=_message(f"Use {fix.text}"), artifact_changes=[change], properties={"safe": fix.safe})
        ]
    related = [
        _location(report, each.span, base, id=n, message=_message(each.message))
        for n, each in enumerate(finding.related, 1)
    ]
    return om.Result(
        rule_id=finding.rule,
        rule_index=rule_index,
        level="note" if finding.advisory else _level(finding.weight),
        message=_message(finding.message),
        locations=[_location(report, finding.span, base)],
        related_locations=related or None,
        partial_fingerprints={"dslint/v1": finding.fingerprint},
        fixes=fixes,
        properties={"advisory": True} if finding.advisory else _rubric(finding.weight),
    )
