"""Gathers a project's rules, built in, added and written, and applies its settings to them."""

import importlib
from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from dslint.engine.options import Options
from dslint.engine.plugins import folder_rules, installed_rules, rules_in
from dslint.model.errors import DslintError
from dslint.model.findings import Weight
from dslint.model.paths import relative, shown
from dslint.model.settings import Table
from dslint.model.words import did_you_mean
from dslint.model.written import WrittenRule
from dslint.project.project import Project
from dslint.project.rule import Rule
lazy from dslint.project.views.validation import validate
lazy from dslint.project.views.written import WrittenCheck

_LEVELS = ("off", "minor", "major")


@cache
def built_in_rules() -> dict[str, Rule]:
    # Loaded by name, since the folder is `rules` in the checkout and `dslint.rules` once installed.
    return {rule.id: rule for rule in rules_in(importlib.import_module("dslint.rules"))}


def python_rules(options: Options) -> dict[str, Rule]:
    rules = dict(built_in_rules())
    for rule in (
        *installed_rules(),
        *(each for folder in options.rules_dirs for each in folder_rules(folder)),
        *options.rules,
    ):
        if rules.setdefault(rule.id, rule).source != rule.source:
            raise DslintError(f"{shown(rule.source)}: The id {rule.id} is taken. Give this file another name.")
    return rules


class RuleSet(NamedTuple):
    """A project's rules by id, those that are off included, and their options."""

    rules: dict[str, Rule]
    options: dict[type, Table]

    def enabled(self, last: bool) -> list[Rule]:
        """Those that code runs."""
        return [rule for rule in self.rules.values() if rule.enabled and rule.last is last and not rule.needs_judge]

    def sees_plain_scripts(self) -> bool:
        """Whether a rule may find something in a script with no markup and no styles."""
        others = (rule for rule in self.enabled(last=False) if rule.id not in built_in_rules())
        return any(not rule.written or not rule.written.check or rule.written.check.never_import for rule in others)

    def for_judge(self) -> list[Rule]:
        return [rule for rule in self.rules.values() if rule.enabled and rule.needs_judge]


def rules_for(project: Project, how: Options) -> RuleSet:
    rules = python_rules(how)
    for written in project.system.written:
        if written.id.lower() in rules:
            line = written.keys["id"][1] if "id" in written.keys else written.line
            raise DslintError.at(
                written.path, line, f"The id {written.id} is taken by a rule in Python. Give this rule another."
            )
        rules[written.id] = _as_rule(written, project)
    options: dict[type, Table] = {}
    file = project.settings_file
    for name, setting in project.settings.rules.items():
        if name not in rules:
            raise file.error(f"There is no rule {name}.{did_you_mean(name, rules)}", "rules", name)
        rule = rules[name]
        table: dict[str, Any] = {"weight": setting} if isinstance(setting, str) else dict(setting)
        level = table.pop("weight", None)
        if level is not None and (level := str(level).lower()) not in _LEVELS:
            raise file.error(f'{name} cannot be "{level}".{did_you_mean(level, _LEVELS)}', "rules", name)
        given = file.convert(table, rule.options or Table, "rules", name)
        if rule.options:
            options[rule.options] = given
        weight = Weight(level) if level in ("minor", "major") else rule.weight
        rules[name] = replace(rule, enabled=level != "off", weight=weight)
    return RuleSet(rules, options)


def _as_rule(written: WrittenRule, project: Project) -> Rule:
    keys = "".join(f"{key}: {value}\n" for key, (value, _) in written.keys.items() if key not in ("id", "text"))
    manual = f"{written.text}\n\nWritten in {relative(written.path, project.root)}." + (
        f"\n\n```dslint\n{keys}```" if keys else ""
    )
    rule = Rule(lambda _: (), Weight.MAJOR, id=written.id, manual=manual, source=written.path, written=written)
    if written.check is None:
        return rule
    validate(written, project)
    return replace(rule, check=WrittenCheck(written, project))
