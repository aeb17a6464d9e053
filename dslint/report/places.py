"""How reports name files, and keep users' text from acting as anything else."""

import re

from dslint.engine.results import Report
from dslint.model.paths import absolute, within
from dslint.store.files import repository_root

_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def base_folder(*reports: Report) -> str:
    """What GitHub's paths start from: the repository's root, also when the project is a folder in it."""
    current = absolute(".")
    roots = [root for report in reports for root in report.roots]
    first = roots[0] if roots else current
    is_related = all(within(root, current) for root in roots)
    return repository_root(current if is_related and repository_root(current) else first) or (
        current if is_related else first
    )


def printable(text: str) -> str:
    """Text from the checked code, with nothing in it that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)


def markdown_text(text: str) -> str:
    """Text that stays text in a Markdown table, and mentions nobody."""
    return re.sub(
        r"([\\`*_{}\[\]<>|~&$!#@])",
        lambda match: f"&#{ord(match[1])};" + "&#8203;" * (match[1] == "@"),
        printable(text),
    )
