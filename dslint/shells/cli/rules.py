"""`dslint rules`."""

import click

from dslint.engine.check import open_workspace
from dslint.engine.options import Options
from dslint.engine.registry import built_in_rules, rules_for
from dslint.model.errors import DslintError
from dslint.model.paths import absolute
from dslint.model.words import did_you_mean
from dslint.project.rule import Rule
from dslint.shells.cli.common import emit


@click.command("rules")
@click.argument("rule_id", metavar="[ID]", required=False)
def command(rule_id: str | None) -> None:
    """List the rules, or explain one."""
    workspace = open_workspace(Options())
    project = workspace.project_for(absolute("."))
    rules = rules_for(project, Options()).rules if project else built_in_rules()
    workspace.close()
    if rule_id is None:
        width = max(map(len, rules))
        emit("".join(f"{rule.id:{width}}  {_weight(rule):5}  {rule.summary}\n" for rule in rules.values()))
    elif rule_id in rules:
        emit(f"# {rule_id} ({_weight(rules[rule_id])})\n\n{rules[rule_id].manual}\n")
    else:
        raise DslintError(f"There is no rule {rule_id}.{did_you_mean(rule_id, rules)}")


def _weight(rule: Rule) -> str:
    return "off" if not rule.enabled else "-" if rule.weight == "none" else rule.weight
