"""The rubric: from findings to a score of 0 to 3."""

from collections import Counter
from collections.abc import Iterable

from dslint.engine.results import UNREADABLE
from dslint.model.findings import Finding, Weight
from dslint.model.paths import shown
from dslint.model.words import counted, listed
from dslint.project.reach import Reach

RUBRIC_VERSION = 1
# The best score that is left with a finding of each weight.
LEVELS = {Weight.MINOR: 2, Weight.MAJOR: 1}


def grade(findings: list[Finding], reach: Reach, minor_limit: int) -> tuple[int | None, list[str]]:
    """The score, None if there is none, and the reasons."""
    if unreadable := [finding for finding in findings if finding.rule == UNREADABLE]:
        return None, [f"{shown(finding.span.path)} is unreadable. {finding.message}" for finding in unreadable]
    if not reach.has_markup and not reach.has_styles:
        return None, ["There is no UI here."]
    major = [finding for finding in findings if finding.weight is Weight.MAJOR]
    minor = [finding for finding in findings if finding.weight is Weight.MINOR]
    reasons = [
        f"{counted(len(group), f'{name} finding')}: {_by_rule(group)}."
        for name, group in (("major", major), ("minor", minor))
        if group
    ]
    if reach.has_markup and not reach.uses_system:
        if reach.missing:
            reasons.insert(0, f"What it imports from {listed(reach.missing)} was not found, and so does not count.")
        return 0, ["It renders markup, and reaches no component or token of the system.", *reasons]
    if major or len(minor) >= minor_limit:
        return 1, reasons
    if minor:
        return 2, reasons
    return 3, ["No finding that counts." if any(finding.advisory for finding in findings) else "No finding."]


def _by_rule(findings: Iterable[Finding]) -> str:
    counts = Counter(finding.rule for finding in findings).most_common()
    return listed([rule if count == 1 else f"{rule} ({count:,})" for rule, count in counts])
