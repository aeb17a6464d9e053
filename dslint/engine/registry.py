"""Loads rules, and applies a project's settings to them."""

import importlib
import pkgutil
from functools import cache
from inspect import cleandoc
from types import ModuleType
from typing import Any, NamedTuple

from msgspec.structs import replace

from dslint.engine.options import Options
from dslint.model.findings import Weight
from dslint.model.settings import Table
from dslint.model.words import did_you_mean
from dslint.project.project import Project
from dslint.project.rule import Rule

_LEVELS = ("off", "minor", "major")


def rule_of(module: ModuleType) -> Rule | None:
    found = getattr(module, "check", None)
    if not isinstance(found, Rule):
        return None
    return replace(
        found, id=module.__name__.rpartition(".")[2].replace("_", "-"), manual=cleandoc(module.__doc__ or "")
    )


@cache
def built_in_rules() -> dict[str, Rule]:
    # Loaded by name, since the folder is `rules` in the checkout and `dslint.rules` once installed.
    package = importlib.import_module("dslint.rules")
    modules = (importlib.import_module(f"dslint.rules.{each.name}") for each in pkgutil.iter_modules(package.__path__))
    return {rule.id: rule for rule in map(rule_of, modules) if rule}


class RuleSet(NamedTuple):
    """A project's rules by id, those that are off included, and their options."""

    rules: dict[str, Rule]
    options: dict[type, Table]

    def enabled(self, last: bool) -> list[Rule]:
        return [rule for rule in self.rules.values() if rule.enabled and rule.last is last]


def rules_for(project: Project, how: Options) -> RuleSet:
    rules = dict(built_in_rules())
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
