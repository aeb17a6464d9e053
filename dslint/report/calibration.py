"""A calibration, for a terminal and as data."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from dslint.engine.calibration import Calibration, RubricResult, RuleResult
from dslint.judge.kappa import Agreement
from dslint.judge.rulings import Ruling
from dslint.judge.sheets import Case
from dslint.model.paths import shown
from dslint.model.words import counted, shortened
from dslint.report.json import FORMAT_VERSION
from dslint.report.places import printable

_LABELS = {"people": "people's labels", "model": "a model's labels", "unknown": "unsigned labels"}
# An interval that starts below this allows for a judge that is often wrong.
_SHAKY = 0.5


def calibration_text(calibration: Calibration) -> str:
    blocks = [list(_rule(result, calibration.model)) for result in calibration.rules]
    blocks += [list(_rubric(calibration.rubric))] if calibration.rubric else []
    return "\n".join("".join(f"{printable(line)}\n" for line in block) for block in blocks)


def _figures(found: Agreement, name: str) -> Iterator[str]:
    if not found.cases:
        yield f"  {name:<15} undefined: no case was answered"
        return
    yield f"  agreement       {found.agreed} of {found.cases} ({found.agreed / found.cases:.0%})"
    if found.kappa is None or found.interval is None:
        yield f"  {name:<15} undefined: both sides gave every case the same answer. Add cases of the other kind"
    else:
        yield f"  {name:<15} {found.kappa:.2f} (95% interval {found.interval[0]:.2f} to {found.interval[1]:.2f})"


def _rule(result: RuleResult, model: str) -> Iterator[str]:
    record, found = result.record, result.agreement
    yield f"{record.setup.rule}: {model} against {_LABELS[record.labelled_by]}, {counted(len(result.heard), 'case')}"
    yield from _figures(found, "kappa")
    failing = sum(case.fails for case, ruling in result.heard if ruling.verdict)
    yield f"  false alarms    {record.false_alarms} of {found.cases - failing} labelled pass"
    yield f"  misses          {record.misses} of {failing} labelled fail"
    for why, count in Counter(ruling.reason for _, ruling in result.unanswered).most_common():
        yield f"  unanswered      {count}: {why}"
    if not result.is_complete:
        yield "  Not recorded, since some cases were not heard. Run it again: the answers so far are stored."
    elif result.shortfall:
        yield f"  Not calibrated: {result.shortfall}."
    else:
        is_shaky = found.interval is not None and found.interval[0] < _SHAKY
        yield "  Calibrated: its findings count." + " The interval is wide, so label more cases that fail." * is_shaky
    for case, ruling in result.disagreements:
        kind = "miss" if case.fails else "false alarm"
        yield f"  {shown(case.path)}:{case.line}: {kind} in {case.exhibit[0].file}: {shortened(ruling.reason, 400)}"


def _rubric(result: RubricResult) -> Iterator[str]:
    yield f"The rubric against the sheet's scores, {counted(result.agreement.cases, 'path')}"
    yield from _figures(result.agreement, "weighted kappa")
    if not result.is_enough:
        yield "  These are too few cases to rely on."
    for given, score, reasons in result.disagreements:
        yield f"  {shown(given.path)}:{given.line}: {given.file} was given {given.score}, and scores {score}. {reasons}"


def _case_data(case: Case, ruling: Ruling) -> dict[str, Any]:
    return {
        "case": case.id,
        "file": case.exhibit[0].file,
        "label": "fail" if case.fails else "pass",
        "verdict": ruling.verdict,
        "reason": ruling.reason,
    }


def calibration_data(calibration: Calibration) -> dict[str, Any]:
    rules = [
        {
            "rule": result.record.setup.rule,
            "labelled_by": result.record.labelled_by,
            **result.agreement._asdict(),
            "false_alarms": result.record.false_alarms,
            "misses": result.record.misses,
            "recorded": result.is_complete,
            "calibrated": result.is_complete and not result.shortfall,
            "shortfall": result.shortfall,
            "disagreements": [_case_data(*each) for each in result.disagreements],
            "unanswered": [_case_data(*each) for each in result.unanswered],
        }
        for result in calibration.rules
    ]
    rubric = calibration.rubric and {
        **calibration.rubric.agreement._asdict(),
        "enough_cases": calibration.rubric.is_enough,
        "disagreements": [
            {"file": given.file, "given": given.score, "score": score, "reason": reasons}
            for given, score, reasons in calibration.rubric.disagreements
        ],
    }
    return {
        "version": FORMAT_VERSION,
        "model": calibration.model,
        "rules": rules,
        "rubric": rubric,
        "notes": calibration.notes,
    }
