"""A survey as one HTML page that needs nothing else.

The template escapes what it is given. Long lists go in as JSON, which the script shows a page at a time, as text.
"""

import posixpath
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from dslint.engine.results import Report
from dslint.engine.statistics import by_value
from dslint.engine.survey import LITERAL_RULES, ProjectSurvey, Survey, Use
from dslint.model.findings import Finding
from dslint.model.paths import absolute, basename, relative
from dslint.model.tokens import Kind, Token
from dslint.model.version import VERSION
from dslint.model.words import counted, shortened
from dslint.report.folders import folder_tree
from dslint.report.pages import asset, templates_of
from dslint.report.places import printable
from dslint.report.text import excerpt

type Row = dict[str, Any]

_MOST_LITERALS = 25
_LONGEST_VALUE = 400


def html_page(survey: Survey) -> str:
    report = survey.report
    top = posixpath.commonpath(report.roots or [absolute(".")])
    labels = {root: relative(root, top) if len(report.roots) > 1 else "" for root in report.roots}
    literals = [row for each in survey.projects for row in _literals(each, survey, labels[each.root])]
    lists = {
        "findings": [_finding(report, finding, top) for finding in report.findings],
        "components": [_use(use, labels[each.root]) for each in survey.projects for use in each.component_uses],
        "tokens": [
            {**_use(use, labels[each.root]), **_token(each.tokens[use.name])}
            for each in survey.projects
            for use in each.token_uses
        ],
    }
    script = asset("report.js")
    environment = templates_of("dslint.report")
    environment.filters.update(number="{:,}".format, counted=counted, share=_share, shortened=shortened)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return (
        environment.get_template("report.html")
        .render(
            title=basename(top),
            version=VERSION,
            report=report,
            tree=folder_tree(survey.files, top),
            literals=sorted(literals, key=lambda row: -row["times"])[:_MOST_LITERALS],
            literal_count=len(literals),
            deprecated=by_value(finding for finding in report.findings if finding.rule.startswith("deprecated-")),
            written=[row for each in survey.projects for row in _written(each, top)],
            rules=Counter(finding.rule for finding in report.findings).most_common(),
            weights=Counter(finding.weight.value for finding in report.findings),
            lists=lists,
            style=asset("report.css"),
            script=script,
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        )
        .lstrip()
    )


def _share(part: int, rest: int) -> int | None:
    """A whole percentage that is 0 or 100 only if that is exact."""
    if not part or not rest:
        return 100 if part else 0 if rest else None
    return min(99, max(1, round(100 * part / (part + rest))))


def _css_color(coordinates: tuple[float, ...] | None) -> str:
    """Made from numbers, so that no text of the project ends up in a style."""
    return "oklab({:.4f} {:.4f} {:.4f} / {:.3f})".format(*coordinates) if coordinates else ""


def _token(token: Token) -> Row:
    color = _css_color(token.measure) if token.kind is Kind.COLOR else ""
    return {"kind": token.kind.value, "value": shortened(token.value, 48), "color": color}


def _use(use: Use, project: str) -> Row:
    status = "used" if use.times else "indirect" if use.is_indirect else "unused"
    counts = {"times": use.times, "files": use.files}
    return {"name": use.name, "project": project, "status": status, "deprecated": use.is_deprecated, **counts}


def _literals(project: ProjectSurvey, survey: Survey, label: str) -> Iterator[Row]:
    for group in by_value(finding for finding in project.findings if finding.rule in LITERAL_RULES):
        nearest = next(iter(group.replacements), None)
        token = project.tokens.get(nearest.instead) if nearest else None
        yield {
            "text": group.text,
            "project": label,
            "color": _css_color(survey.colors.get(group.findings[0].span)),
            "times": len(group.findings),
            "files": group.files,
            "safe": sum(bool(finding.fix and finding.fix.safe) for finding in group.findings),
            "nearest": nearest.name if nearest else "",
            "token": _token(token) if token else None,
        }


def _written(project: ProjectSurvey, top: str) -> Iterator[Row]:
    counts = Counter(finding.rule for finding in project.findings)
    for rule in project.written:
        assert rule.written
        keys = (f"{key}: {value}" for key, (value, _) in rule.written.keys.items() if key not in ("id", "text"))
        yield {
            "id": rule.id,
            "text": rule.written.text,
            "source": f"{relative(rule.written.path, top)}:{rule.written.line}",
            "check": "\n".join(keys) if rule.enabled and not rule.needs_judge else "",
            "is_off": not rule.enabled,
            "findings": counts[rule.id],
        }


def _finding(report: Report, finding: Finding, top: str) -> Row:
    return {
        "rule": finding.rule,
        "weight": finding.weight.value,
        "path": printable(relative(finding.span.path, top)),
        "line": report.region(finding.span).line,
        "text": shortened(finding.text, _LONGEST_VALUE),
        "message": printable(finding.message),
        "code": excerpt(report, finding.span),
    }
