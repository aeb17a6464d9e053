"""The examples in each rule's docstring are true, and the rule reference is up to date."""

import re
import runpy
from pathlib import Path

import pytest

from dslint.engine.registry import built_in_rules

RULES = built_in_rules()


def findings_in_example(project, rule, heading):
    language, code = re.search(rf"## {heading}\n.*?```(\w+)\n(.*?)```", rule.manual, re.DOTALL).groups()
    if not rule.enabled:
        project.write({"dslint.toml": f'[rules]\n{rule.id} = "{rule.weight}"'})
    return {finding.rule for finding in project.write({f"src/example.{language}": code}).check().findings}


@pytest.mark.parametrize("name", RULES)
def test_the_bad_example_breaks_the_rule(shop, name):
    assert name in findings_in_example(shop, RULES[name], "Bad")


@pytest.mark.parametrize("name", RULES)
def test_the_good_example_breaks_none(shop, name):
    assert findings_in_example(shop, RULES[name], "Good") == set()


def test_the_reference_is_up_to_date():
    generator = runpy.run_path(str(Path(__file__).parent.parent / "tools" / "generate_rule_reference.py"))
    assert generator["PAGE"].read_text(encoding="utf-8") == generator["reference"](), "Run `make docs`."
