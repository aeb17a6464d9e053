"""Writes docs/rules.md from the rules' docstrings. `make docs` runs it."""

import re
from pathlib import Path

from dslint.engine.registry import built_in_rules
from dslint.project.rule import Rule

PAGE = Path(__file__).parent.parent / "docs" / "rules.md"
_OPENING = """\
# Rules

<!-- Generated from the docstrings in rules/ by `make docs`. -->

`dslint rules` lists the rules with your project's weights, and `dslint rules ID` explains one. The examples use the
system in [fixtures/example](../fixtures/example), and run as tests. [Settings](settings.md) turn a rule off or change
its weight.

| Rule | Weight | Finds |
|---|---|---|
"""


def _weight(rule: Rule) -> str:
    return rule.weight if rule.enabled else f"{rule.weight}, off by default"


def reference() -> str:
    rules = built_in_rules().values()
    rows = (f"| [`{rule.id}`](#{rule.id}) | {_weight(rule)} | {rule.summary} |\n" for rule in rules)
    sections = (f"\n## {rule.id}\n\n{re.sub('(?m)^## ', '### ', rule.manual)}\n" for rule in rules)
    return "".join((_OPENING, *rows, *sections))


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
