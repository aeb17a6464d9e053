"""Measures the judge against labels, and records the result."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from dslint.engine.check import open_workspace
from dslint.engine.hearings import judged_rules
from dslint.engine.options import Options
from dslint.engine.score import score_all
from dslint.judge.answers import Fault
from dslint.judge.kappa import Agreement, agreement
from dslint.judge.questions import Docket, brief
from dslint.judge.records import Labeller, Record, save_records, setup_of
from dslint.judge.rulings import Ruling, rule_on
from dslint.judge.session import Judge, Session
from dslint.judge.sheets import Case, GivenScore, read_sheet
from dslint.model.errors import DslintError
from dslint.model.paths import absolute, join, parent, shown, within
from dslint.model.words import counted, did_you_mean
from dslint.model.written import WrittenRule
from dslint.project.project import Project

# People's labels are never pooled with others.
_BEST_FIRST: tuple[Labeller, ...] = ("people", "unknown", "model")


class RuleResult(NamedTuple):
    record: Record
    agreement: Agreement
    # Why the rule stays advisory.
    shortfall: str | None
    # Each case with the judge's ruling on it.
    heard: list[tuple[Case, Ruling]]

    @property
    def disagreements(self) -> list[tuple[Case, Ruling]]:
        return [(case, each) for case, each in self.heard if each.verdict and case.fails != (each.verdict == "fail")]

    @property
    def unanswered(self) -> list[tuple[Case, Ruling]]:
        return [(case, ruling) for case, ruling in self.heard if ruling.verdict is None]

    @property
    def is_complete(self) -> bool:
        """False if an outage or a limit, and not the model, left a case unanswered."""
        return not any(ruling.can_retry for _, ruling in self.heard)


class RubricResult(NamedTuple):
    agreement: Agreement
    is_enough: bool
    # Each with dslint's score and its reasons.
    disagreements: list[tuple[GivenScore, int, str]]


class Calibration(NamedTuple):
    model: str
    rules: list[RuleResult]
    rubric: RubricResult | None
    notes: list[str]


def calibrate(paths: Sequence[str], session: Session) -> Calibration:
    sheets = [read_sheet(absolute(path)) for path in paths]
    cases, scores = (
        [each for sheet in sheets for each in sheet.cases],
        [each for sheet in sheets for each in sheet.scores],
    )
    if not cases and not scores:
        raise DslintError.at(absolute(paths[0]), None, "No row has a label yet. Write pass or fail under label.")
    blank = sum(len(sheet.blank) for sheet in sheets)
    notes = [f"Left out: {counted(blank, 'case')} with no label."] if blank else []
    with closing(open_workspace(Options())) as workspace:
        found = (workspace.project_for(folder) for folder in (absolute("."), parent(absolute(paths[0]))))
        project = next((each for each in found if each and judged_rules(each)), None)
        if project is None:
            raise DslintError(
                "There is no written rule for the judge here. Run this in the project that the sheet is of."
            )
        rules = {rule.id: rule for rule in judged_rules(project)}
        if stray := next((case for case in cases if case.rule not in rules), None):
            message = f"No rule for the judge is called {stray.rule}.{did_you_mean(stray.rule, rules)}"
            raise DslintError.at(stray.path, stray.line, message)
        groups = {name: _usable([case for case in cases if case.rule == name], rules[name], notes) for name in rules}
        given = _distinct(scores)
        judge = session.judge(project, graded=False)
        results = [_measured(project, judge, rules[name], group) for name, group in groups.items() if group]
        if records := [result.record for result in results if result.is_complete]:
            save_records(project.root, records)
        return Calibration(judge.model, results, _rubric(project, session, given, notes) if given else None, notes)


def _usable(cases: list[Case], rule: WrittenRule, notes: list[str]) -> list[Case]:
    best = min((case.labelled_by for case in cases), key=_BEST_FIRST.index, default=None)
    kept: dict[str, Case] = {}
    for case in (case for case in cases if case.labelled_by == best):
        if (first := kept.setdefault(case.id, case)).fails != case.fails:
            message = f"The same case has the other label at {shown(first.path)}:{first.line}. Settle on one."
            raise DslintError.at(case.path, case.line, message)
    if rest := len(cases) - len(kept):
        notes.append(f"Left out of {rule.id}: {counted(rest, 'row')}, as repeats or as not labelled by people.")
    if any(case.rule_text and case.rule_text.split() != rule.text.split() for case in kept.values()):
        notes.append(f"{rule.id} was reworded after the sheet was drawn. See that the labels still hold.")
    return list(kept.values())


def _measured(project: Project, judge: Judge, rule: WrittenRule, cases: list[Case]) -> RuleResult:
    text, docket = brief(project, rule), Docket(project, judge)
    if isinstance(text, Fault):
        raise DslintError(f"{rule.id} cannot be judged: {text.why}.")
    heard = list(zip(cases, rule_on(judge, [docket.question(rule, text, case.exhibit) for case in cases]), strict=True))
    pairs = [(int(case.fails), int(ruling.verdict == "fail")) for case, ruling in heard if ruling.verdict]
    found = agreement(pairs)
    record = Record(
        setup_of(project, judge, rule),
        cases[0].labelled_by,
        found.cases,
        found.kappa,
        false_alarms=pairs.count((0, 1)),
        misses=pairs.count((1, 0)),
        case_ids=tuple(sorted(case.id for case in cases)),
    )
    return RuleResult(record, found, record.shortfall(judge.settings), heard)


def _distinct(scores: list[GivenScore]) -> list[GivenScore]:
    by_file: dict[str, GivenScore] = {}
    for each in scores:
        if (first := by_file.setdefault(each.file, each)).score != each.score:
            raise DslintError.at(
                each.path, each.line, f"{each.file} has another score at {shown(first.path)}:{first.line}."
            )
    return list(by_file.values())


def _rubric(project: Project, session: Session, given: list[GivenScore], notes: list[str]) -> RubricResult:
    scored = list(_scored(project, session, given))
    if left := len(given) - len(scored):
        notes.append(
            f"Left out of the rubric: {counted(left, 'path')} that is missing, has no score or was not judged."
        )
    found = agreement([(each.score, score) for each, score, _ in scored], categories=4)
    differing = [row for row in scored if row[0].score != row[1]]
    return RubricResult(found, found.cases >= project.settings.judge.min_cases, differing)


def _scored(project: Project, session: Session, given: list[GivenScore]) -> Iterator[tuple[GivenScore, int, str]]:
    """The rubric as it would be if the judge counted, on the code as it is now."""
    options = Options(judge=replace(session, require_calibration=False))
    for each in given:
        path = absolute(join(project.root, each.file.replace("\\", "/")))
        for result in score_all([path] if within(path, project.root) else [], options):
            if result.score is not None and not result.report.unchecked:
                yield each, result.score, " ".join(result.reasons)
