"""The recorded calibrations, which decide whether a judge's findings count."""

from typing import Literal

import msgspec
from msgspec import Struct

from dslint.judge.prompts import PROMPT_VERSION
from dslint.judge.questions import rule_stamp
from dslint.judge.session import Judge
from dslint.model.errors import DslintError
from dslint.model.paths import join
from dslint.model.settings import JudgeSettings
from dslint.model.written import WrittenRule
from dslint.project.project import Project
from dslint.store.files import Files
from dslint.store.versions import Versioned, check_version
from dslint.store.writing import write_atomically

CALIBRATION_FILE = "dslint-calibration.json"
_VERSION = 1

type Labeller = Literal["people", "model", "unknown"]


class Setup(Struct, frozen=True, order=True):
    """All that a calibration holds for. A change to any of it voids the calibration."""

    rule: str
    model: str
    prompt: str
    rule_digest: str
    passes: int
    with_reference: bool


class Record(Struct, frozen=True):
    setup: Setup
    labelled_by: Labeller
    # Those that the judge answered.
    cases: int
    kappa: float | None
    false_alarms: int
    misses: int
    # So that the next sample is fresh.
    case_ids: tuple[str, ...]

    def shortfall(self, settings: JudgeSettings) -> str | None:
        """Why the rule stays advisory, as a clause."""
        if self.labelled_by == "model":
            return "the labels are a model's"
        if self.labelled_by == "unknown":
            return 'the sheet does not say who labelled it (write "person: NAME" under labelled_by)'
        if self.cases < settings.min_cases:
            return f"too few cases, {self.cases} of {settings.min_cases}"
        if self.kappa is None:
            return "kappa is undefined"
        return f"kappa is below {settings.min_kappa:g}" if self.kappa < settings.min_kappa else None


class _File(Versioned):
    calibrations: list[Record]


def setup_of(project: Project, judge: Judge, rule: WrittenRule) -> Setup:
    session = judge.session
    return Setup(
        rule.id, judge.model, PROMPT_VERSION, rule_stamp(project, rule), session.passes, bool(session.reference)
    )


def read_records(root: str, files: Files) -> list[Record]:
    path = join(root, CALIBRATION_FILE)
    if not files.is_file(path):
        return []
    try:
        check_version(text := files.text(path), _VERSION, path, None)
        return msgspec.json.decode(text, type=_File).calibrations
    except msgspec.DecodeError as error:
        raise DslintError.at(path, None, f"This is not a calibration record: {error}.") from None


def save_records(root: str, new: list[Record]) -> None:
    path = join(root, CALIBRATION_FILE)
    if Files().real(path) != path:
        raise DslintError.at(path, None, "The calibration record must not be a symbolic link.")
    records = {(record.setup, record.labelled_by): record for record in (*read_records(root, Files()), *new)}
    content = msgspec.json.encode(_File(_VERSION, [records[key] for key in sorted(records)]))
    write_atomically(path, msgspec.json.format(content, indent=2) + b"\n")


def why_advisory(project: Project, judge: Judge, rule: WrittenRule, records: list[Record]) -> str | None:
    """None if the rule's findings count."""
    is_required = judge.session.require_calibration
    if not (judge.settings.require_calibration if is_required is None else is_required):
        return None
    setup = setup_of(project, judge, rule)
    by_people = [record for record in records if record.setup.rule == rule.id and record.labelled_by == "people"]
    if current := next((record for record in by_people if record.setup == setup), None):
        return current.shortfall(judge.settings)
    return (
        "the model, prompt or rule changed since its calibration" if by_people else "not calibrated on people's labels"
    )
