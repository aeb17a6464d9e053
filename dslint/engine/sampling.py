"""Draws fresh cases for people to label."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from dslint.engine.check import Paths
from dslint.engine.hearings import dockets, judged_rules
from dslint.judge.exhibits import Exhibit, render
from dslint.judge.records import read_records
from dslint.judge.session import Session
from dslint.judge.sheets import MOST_CELL_CHARACTERS, case_id, read_sheet
from dslint.model.errors import DslintError
from dslint.model.paths import absolute, shown
from dslint.model.words import counted, listed
from dslint.model.written import WrittenRule

LEAST_CASES, MOST_CASES = 50, 200


class Sample(NamedTuple):
    cases: list[tuple[WrittenRule, Exhibit]]
    notes: list[str]


def draw(
    paths: Paths, session: Session, names: tuple[str, ...], count: int | None, seen: Sequence[str], seed: int
) -> Sample:
    """No verdict is looked at. A case is fresh if no recorded calibration and none of the `seen` sheets has it."""
    sheets = [read_sheet(absolute(path)) for path in seen]
    used = {name for sheet in sheets for name in (*sheet.blank, *(case.id for case in sheet.cases))}
    pools: dict[str, dict[str, Exhibit]] = {}
    rules: dict[str, WrittenRule] = {}
    roots, too_long, needed = [], 0, LEAST_CASES
    for project, _, docket in dockets(paths, session, names):
        roots.append(shown(project.root))
        needed = project.settings.judge.min_cases
        rules |= {rule.id: rule for rule in judged_rules(project, names)}
        used.update(name for record in read_records(project.root, project.files) for name in record.case_ids)
        for question in docket.questions:
            rule, exhibit = question.request.rule, question.exhibit
            if len(render(exhibit)) > MOST_CELL_CHARACTERS:
                too_long += 1
            elif (name := case_id(rule, exhibit)) not in used:
                pools.setdefault(rule, {})[name] = exhibit
    if len(roots) > 1:
        raise DslintError(f"A sheet is about one project. Name one of these: {listed(roots, 'or')}.")
    if not pools:
        raise DslintError("There is no fresh case here for a rule that needs the judge. dslint rules lists the rules.")
    # A tenth more than is needed, since the judge may leave some unanswered.
    total = count or min(MOST_CASES, max(LEAST_CASES, needed * 11 // 10 * len(pools)))
    share, left = max(needed * 11 // 10, -(-total // len(pools))), total
    sample, short = Sample([], []), []
    for rule in sorted(pools, key=lambda name: -len(pools[name])):
        chosen = random.Random(seed).sample(sorted(pools[rule]), min(share, left, len(pools[rule])))
        sample.cases.extend((rules[rule], pools[rule][name]) for name in chosen)
        left -= len(chosen)
        short += [f"{rule} ({len(chosen)})"] if len(chosen) < needed else []
    if short:
        sample.notes.append(
            f"Fewer than the {needed} cases that a calibration needs: {listed(short, most=5)}."
            " Draw a sheet with --rule, or add rows of your own."
        )
    if too_long:
        sample.notes.append(f"Left out: {counted(too_long, 'case')} too long for a spreadsheet's cell.")
    return sample
