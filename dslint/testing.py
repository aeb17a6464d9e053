"""Helps to test a rule that is written in Python."""

import os
import re
from types import ModuleType

from msgspec.structs import replace

from dslint.engine.check import open_workspace
from dslint.engine.examples import check_snippets
from dslint.engine.options import Options
from dslint.engine.plugins import rule_of
from dslint.engine.workspace import no_system
from dslint.model.errors import DslintError
from dslint.model.findings import Finding
from dslint.model.paths import absolute
from dslint.project.rule import Rule


def run_rule(
    module: ModuleType, code: str, *, project: str | os.PathLike[str] = ".", language: str = "tsx"
) -> list[Finding]:
    """What a rule's module finds in a piece of code, against the design system of a folder. Nothing is written."""
    rule = _rule(module)
    found = open_workspace(Options(use_cache=False)).project_for(absolute(project), absolute(project))
    if found is None:
        raise no_system(absolute(project))
    report, _ = check_snippets(found, [(code, f".{language}")], Options(rules=(replace(rule, enabled=True),)))
    if report.errors:
        raise DslintError(report.errors[0])
    return [finding for finding in report.findings if finding.rule == rule.id]


def assert_examples(module: ModuleType, *, project: str | os.PathLike[str] = ".") -> None:
    """Asserts that the rule finds something in each block under its `## Bad`, and nothing under its `## Good`."""
    rule = _rule(module)
    for heading in ("Bad", "Good"):
        section = rule.manual.partition(f"## {heading}\n")[2].partition("\n## ")[0]
        blocks = re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL)
        if not blocks:
            raise AssertionError(f"{rule.id} has no example under ## {heading}.")
        for language, code in blocks:
            messages = [finding.message for finding in run_rule(module, code, project=project, language=language)]
            if bool(messages) != (heading == "Bad"):
                raise AssertionError(
                    f"{rule.id} finds {messages or 'nothing'} in this {heading.lower()} example:\n{code}"
                )


def _rule(module: ModuleType) -> Rule:
    rule = rule_of(module)
    if rule is None:
        raise DslintError(f"{module.__name__} is no rule: it needs a function `check` under `@rule(...)`.")
    return rule
