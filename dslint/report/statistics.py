"""Findings as a to-do list: by rule, and then by value."""

from collections.abc import Iterator
from typing import Any

from click import style

from dslint.engine.results import Report
from dslint.engine.statistics import RuleGroup, ValueGroup, by_rule
from dslint.model.findings import Weight
from dslint.model.words import counted, shortened
from dslint.report.json import run_data
from dslint.report.places import printable
from dslint.report.text import place

_MOST_VALUES = 10
_MOST_REPLACEMENTS = 3


def statistics_text(report: Report) -> str:
    return "".join(f"{line}\n" for group in by_rule(report.findings) for line in _rule_lines(report, group))


def _rule_lines(report: Report, group: RuleGroup) -> Iterator[str]:
    weight = "" if group.weight is Weight.NONE else f" ({group.weight})"
    fixable = f"; --fix mends {group.safe_fixes:,}" if group.safe_fixes else ""
    size = f"{counted(group.findings, 'finding')} in {counted(group.files, 'file')}"
    yield f"{style(printable(group.rule), bold=True)}{weight}: {size}{fixable}"
    for value in group.values[:_MOST_VALUES]:
        advice = _advice(value) or f"first at {place(report, value.findings[0].span)}"
        yield printable(
            f"  {shortened(value.text, 50) or '(the file)'}, {counted(len(value.findings), 'time')}, {advice}"
        )
    if rest := group.values[_MOST_VALUES:]:
        yield f"  and {counted(len(rest), 'more value')}, {counted(sum(len(each.findings) for each in rest), 'time')}"
    yield ""


def _advice(value: ValueGroup) -> str:
    return "; ".join(
        f"{each.relation} {each.name}" + (f" ({each.times:,})" if each.times < len(value.findings) else "")
        for each in value.replacements[:_MOST_REPLACEMENTS]
    )


def statistics_data(report: Report) -> dict[str, Any]:
    rules = [
        {**group._asdict(), "weight": group.weight.value, "values": list(map(_value_data, group.values))}
        for group in by_rule(report.findings)
    ]
    return {**run_data(report), "statistics": rules}


def _value_data(value: ValueGroup) -> dict[str, Any]:
    replacements = [each._asdict() for each in value.replacements]
    return {"text": value.text, "findings": len(value.findings), "files": value.files, "replacements": replacements}
