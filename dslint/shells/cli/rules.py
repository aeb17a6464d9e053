"""`dslint rules`."""

import sys
from collections import Counter
from typing import Any

import click

from dslint.engine.check import current_project, open_workspace
from dslint.engine.describe import rule_data
from dslint.engine.options import Options
from dslint.engine.registry import python_rules, rules_for
from dslint.model.errors import DslintError
from dslint.model.paths import absolute, shown
from dslint.model.words import did_you_mean, shortened
from dslint.report.json import encoded
from dslint.report.system import joined
from dslint.shells.cli.common import emit, format_option, no_cache_option, rules_dir_option, tell
lazy from dslint.engine.examples import run_examples


@click.command("rules")
@click.argument("rule_id", metavar="[ID]", required=False)
@click.option("--test", is_flag=True, help="Run the good and bad examples of the docs.")
@format_option("text", "json")
@rules_dir_option
@no_cache_option
def command(rule_id: str | None, test: bool, format_: str, rules_dir: tuple[str, ...], no_cache: bool) -> None:
    """List the rules, explain one, or test the docs' examples."""
    options = Options(not no_cache, rules_dirs=rules_dir)
    workspace = open_workspace(options)
    project = workspace.project_for(absolute("."))
    rules = rules_for(project, options).rules if project else python_rules(options)
    workspace.close()
    if rule_id is not None and rule_id not in rules:
        raise DslintError(f"There is no rule {rule_id}.{did_you_mean(rule_id, rules)}")
    if test:
        _test(rules[rule_id].source if rule_id else None, format_, options)
    listed = [rule_data(rule, project) for rule in rules.values() if rule_id in (None, rule.id)]
    if format_ == "json":
        emit(encoded({"rules": listed}))
    elif rule_id is not None:
        lines = [f"# {rule_id} ({listed[0]['weight']})", "", *rules[rule_id].manual.splitlines()]
        emit(joined(iter(lines)))
    else:
        emit(joined(iter(_table(listed))))


def _table(rules: list[dict[str, Any]]) -> list[str]:
    width = max(len(rule["id"]) for rule in rules if not rule["source"])
    lines = [f"{rule['id']:{width}}  {rule['weight']:5}  {rule['text']}" for rule in rules if not rule["source"]]
    written = [rule for rule in rules if rule["source"]]
    how = {"code": "checked by code", "judge": "checked by the judge, with --judge", None: "not checked"}
    lines += ["", "Written rules:"] if written else []
    for rule in written:
        state = "off" if rule["weight"] == "off" else f"{rule['weight']}, {how[rule['checked_by']]}"
        lines += [f"  {rule['id']}  {rule['source']}  {state}", f"    {shortened(rule['text'], 200)}"]
    return lines


def _test(only_doc: str | None, format_: str, options: Options) -> None:
    with current_project(options) as project:
        outcomes = [each for each in run_examples(project, options) if only_doc in (None, each.path)]
    if format_ == "json":
        emit(encoded({"outcomes": [{**each._asdict(), "path": shown(each.path)} for each in outcomes]}))
    else:
        emit(joined(f"{shown(each.path)}:{each.line}: {each.status}: {each.message}" for each in outcomes))
    counts = Counter(each.status for each in outcomes)
    tell(
        [
            ", ".join(f"{counts[status]} {status}" for status in ("passed", "failed", "skipped")) + "."
            if outcomes
            else "The docs have no examples."
        ]
    )
    sys.exit(int(counts["failed"] > 0))
