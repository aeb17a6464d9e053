"""Findings grouped by rule and by value, commonest first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from dslint.engine.run import normalized
from dslint.model.findings import Finding, Weight


class Replacement(NamedTuple):
    name: str
    # "is" has the same value in every theme, "use" is advice, and "nearest" may be far off.
    relation: str
    # The bare name of the token or component, which `name` spells as its place needs it.
    instead: str
    times: int


class ValueGroup(NamedTuple):
    text: str
    findings: list[Finding]
    files: int
    # A value may need one token as a text colour and another as a background.
    replacements: list[Replacement]


class RuleGroup(NamedTuple):
    rule: str
    weight: Weight
    findings: int
    files: int
    safe_fixes: int
    values: list[ValueGroup]


def by_rule(findings: Iterable[Finding]) -> list[RuleGroup]:
    return [
        RuleGroup(
            group[0].rule,
            group[0].weight,
            len(group),
            _files(group),
            sum(bool(finding.fix and finding.fix.safe) for finding in group),
            by_value(group),
        )
        for group in _grouped(findings, lambda finding: finding.rule)
    ]


def by_value(findings: Iterable[Finding]) -> list[ValueGroup]:
    groups = []
    for group in _grouped(findings, _value):
        advice = Counter(
            (*_replacement(finding), finding.instead) for finding in group if finding.fix or finding.instead
        )
        replacements = [Replacement(*each, times) for each, times in advice.most_common()]
        groups.append(ValueGroup(" ".join(group[0].text.split()), group, _files(group), replacements))
    return groups


def _value(finding: Finding) -> str:
    """`#FFF` is `#fff`, but `Button` is not `button`."""
    return normalized(finding.text) if finding.rule.startswith("literal-") else finding.text


def _replacement(finding: Finding) -> tuple[str, str]:
    if finding.fix is None:
        return finding.instead, "nearest" if finding.rule.startswith(("literal-", "primitive-")) else "use"
    written = finding.fix.text.strip("\"'`")
    return finding.instead if written == f"var({finding.instead})" else written, "is" if finding.fix.safe else "use"


def _grouped(findings: Iterable[Finding], key: Callable[[Finding], str]) -> list[list[Finding]]:
    groups: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[key(finding)].append(finding)
    return [groups[name] for name in sorted(groups, key=lambda name: (-len(groups[name]), name))]


def _files(findings: list[Finding]) -> int:
    return len({finding.span.path for finding in findings})
