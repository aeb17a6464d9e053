"""Applies `dslint-ignore` comments."""

from collections import defaultdict

from dslint.model.facts import Suppression
from dslint.model.findings import Finding
from dslint.model.spans import Lines, Span
from dslint.model.words import nearest
from dslint.project.context import IgnoreComment
from dslint.project.rule import Rule
from dslint.resolve.modules import Module


def suppress(module: Module, findings: list[Finding], rules: dict[str, Rule]) -> tuple[set[int], list[IgnoreComment]]:
    """The ids of the findings that one file's comments hide, and what became of each comment."""
    lines = Lines(module.data)
    by_line: dict[tuple[int, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        by_line[lines.number(finding.span.start), finding.rule.lower()].append(finding)
    suppressions = module.facts.suppressions
    comment_lines = {lines.number(each.start) for each in suppressions if _stands_alone(each, lines)}
    known = {name.lower(): rule for name, rule in rules.items()}
    hidden: set[int] = set()
    comments = []
    for suppression in suppressions:
        own, following = lines.number(suppression.start), lines.number(suppression.end) + 1
        while following in comment_lines:
            following += 1
        # A tag that starts on the next line may have its attributes on the lines after it.
        rest = range(following + 1, lines.number(suppression.until) + 1)
        idle = []
        for name in suppression.rules:
            covered = by_line.get((own, name)) or [
                finding for line in (following, *rest) for finding in by_line.get((line, name), ())
            ]
            hidden.update(map(id, covered))
            if not covered and name in known and known[name].enabled:
                idle.append(name)
        misspelt = {name: _meant(name, rules) for name in suppression.rules if name not in known}
        span = Span(module.path, suppression.start, suppression.end)
        comments.append(IgnoreComment(span, suppression.rules, suppression.reason, tuple(idle), misspelt))
    return hidden, comments


def _stands_alone(suppression: Suppression, lines: Lines) -> bool:
    start, end = lines.bounds(lines.number(suppression.start))
    return not (lines.data[start : suppression.start] + lines.data[suppression.end : end]).strip(b"{} \t\r\n")


def _meant(name: str, rules: dict[str, Rule]) -> str:
    match = nearest(name, rules)
    return f"Did you mean {match}?" if match else "Write dslint-ignore RULE: reason."
