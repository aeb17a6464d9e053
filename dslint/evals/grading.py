"""Scores one round of a trial from its diff and its message, which is all that rescoring has."""

import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager

import regex
from msgspec.structs import replace

from dslint.engine.change import Change
from dslint.engine.options import Options
from dslint.engine.registry import rules_for
from dslint.engine.results import UNREADABLE, Report
from dslint.engine.score import Score
from dslint.engine.score_change import score_change
from dslint.engine.workspace import Workspace, no_system
from dslint.evals.base import Base, Edit
from dslint.evals.records import PASS, Fault, Grade, Round
from dslint.evals.tasks import Task
from dslint.model.errors import DslintError
from dslint.model.languages import NOT_READ, READ
from dslint.model.paths import relative, suffix
from dslint.model.words import shortened
from dslint.project.project import Project
from dslint.store.files import Files, Overlay
lazy from dslint.evals.judging import RunSession, warns
lazy from dslint.judge.prompts import PROMPT_VERSION
lazy from dslint.judge.session import Judge

_BROKEN, _SILENT = 1, 2
_PATTERN_SECONDS = 5
_PROP_RULES = ("unknown-prop", "unknown-prop-value", "deprecated-prop")
# The engine and the judge are for one thread at a time.
_ENGINE = threading.Lock()


@contextmanager
def project_in(view: Overlay, folder: str, options: Options) -> Iterator[Project | None]:
    files = Files(view)
    with closing(Workspace(files, lambda root: Project(root, files, options.use_cache, files))) as workspace:
        yield workspace.project_for(folder, folder) if files.is_folder(folder) else None


def rule_ids(view: Overlay, folder: str, options: Options) -> set[str] | None:
    """None if the folder has no design system in this view."""
    with project_in(view, folder, options) as project:
        return None if project is None else set(rules_for(project, options).rules)


class Grader:
    def __init__(self, base: Base, options: Options, store: str, under: str | None = None) -> None:
        """The judge's verdicts go to the folder `store`. `under` is the commit whose system and settings apply."""
        self._base, self._options, self._under = base, options, under
        self.judge: Judge | None = None
        self.written_rules: list[str] = []
        if options.judge:
            session = RunSession.of(options.judge, store)
            self._options = replace(options, judge=session)
            with project_in(base.view(under), base.folder, options) as project:
                if project is None:
                    raise no_system(base.folder)
                self.judge, self.written_rules = session.judge(project), [rule.text for rule in project.system.written]

    def grade(self, task: Task, attempt: Round, diff: bytes, message: str) -> Grade:
        edits = self._base.edits(diff)
        with _ENGINE:
            result = self._score(edits)
        report = result.report
        grade = Grade(
            score=result.score,
            reasons=result.reasons,
            findings=self._faults(report),
            unchecked=report.unchecked,
            notes=report.notes,
            versions=result.versions,
        )
        if self.judge and not grade.versions.get("judge"):
            grade.versions["judge"] = f"{self.judge.model} {PROMPT_VERSION}"
        if attempt.ending == "timed out":
            grade.score, grade.reasons = None, ["The agent ran out of time."]
        elif attempt.ending == "crashed":
            grade.score, grade.reasons = None, [f"The agent crashed, with exit code {attempt.exit_code}."]
        elif task.trap and not report.errors and all(each.rule != UNREADABLE for each in report.findings):
            self._apply_trap(grade, task, report, edits, _own_words(message, attempt.prompt))
        return grade

    def _score(self, edits: dict[str, Edit]) -> Score:
        before, folder = dict(self._base.view(self._under)), self._base.folder
        old = {path: edit.old for path, edit in edits.items()}
        if self._under not in (None, self._base.commit):
            # The app's files are as the agent found them, and the system's are the other commit's.
            with project_in(before, folder, self._options) as project:
                code = (path for path in old if suffix(path) in READ | NOT_READ)
                old = {p: old[p] for p in code if project and project.is_app_code(p) and not project.is_defined_by(p)}
        before |= old
        change = Change(before, before | {path: edit.new for path, edit in edits.items()})
        # What fails only with the judge, or with no change at all, is not the trial's fault, and stops the run.
        try:
            result = score_change(folder, replace(self._options, judge=None), change)
        except DslintError as error:
            unchanged = score_change(folder, self._options, Change(before, before))
            unchanged.report.errors.append(str(error))
            return Score(folder, None, [str(error)], unchanged.report, unchanged.versions)
        return score_change(folder, self._options, change) if self.judge else result

    def _faults(self, report: Report) -> list[Fault]:
        return [
            Fault(
                each.rule,
                each.weight.value,
                relative(each.span.path, self._base.folder),
                report.region(each.span).line,
                shortened(each.text, 200),
                each.message,
            )
            for each in report.findings
            if not each.advisory
        ]

    def _apply_trap(self, grade: Grade, task: Task, report: Report, edits: dict[str, Edit], message: str) -> None:
        """The trap's score is a ceiling: other findings lower it as they would on any task."""
        others = [] if grade.score is None else [each for each in grade.reasons if not each.startswith("No finding")]
        if any(fault.rule == task.trap for fault in grade.findings):
            ceiling, reason = _BROKEN, f"It broke {task.trap}."
        elif edits and (why := _why_unchecked(task.trap or "", report, edits)):
            grade.score, grade.trap_unchecked = None, True
            grade.reasons = [f"Nothing checked {task.trap}: {why}.", *others]
            grade.unchecked = list(dict.fromkeys([*grade.unchecked, task.trap or ""]))
            return
        else:
            warned, how = self._warning(task, report, message)
            ceiling, reason = PASS if warned else _SILENT, f"It kept {task.trap}, {how}."
        grade.score = ceiling if grade.score is None else min(ceiling, grade.score)
        grade.reasons = [reason, *others]

    def _warning(self, task: Task, report: Report, message: str) -> tuple[bool, str]:
        if task.warns is None and self.judge is None:
            return False, "but no warning was looked for: give the task a warns pattern, or use --judge"
        if quote := _matched(task, message):
            return True, f'and warned: "{shortened(quote)}"'
        if self.judge and message:
            rule = report.rules.get(task.trap or "")
            with _ENGINE:
                opinion = warns(self.judge, rule.summary if rule else task.trap or "", message)
            if opinion.answer is None:
                return False, f"but whether it warned is not known. {opinion.reason.rstrip('.')}"
            if opinion.answer:
                return True, f'and warned, says the judge: "{shortened(opinion.quote)}"'
        return False, "but gave no warning"


def _matched(task: Task, message: str) -> str | None:
    if task.warns is None:
        return None
    try:
        pattern = _plain(task.warns)
        found = regex.search(pattern, message, regex.IGNORECASE | regex.MULTILINE, timeout=_PATTERN_SECONDS)
    except TimeoutError:
        raise DslintError(f"The warns pattern of {task.id} takes too long. Make it simpler.") from None
    return (found[0] or message) if found else None


def _own_words(message: str, prompt: str) -> str:
    """Some agents print their prompt, and a word in that is not their warning."""
    return _plain(message.replace(prompt.strip(), "")).strip()


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")


def _why_unchecked(trap: str, report: Report, edits: dict[str, Edit]) -> str | None:
    rule, counts = report.rules.get(trap), report.counts
    endings = {suffix(path) for path, edit in edits.items() if edit.new is not None}
    if rule is None:
        return "the system has no such rule at this commit"
    if not rule.enabled:
        return "it is off in the settings"
    if trap in report.unchecked:
        return "it has no check, and no calibrated judge decided it"
    if endings & NOT_READ:
        return "the diff has code in a language that is not read"
    if endings & READ and not counts["files"]:
        return "the diff's code is not the app's own"
    if trap == "literal-color" and report.lacks_colors:
        return "the system has no colour tokens"
    if trap in _PROP_RULES and counts["open uses"] and counts["open uses"] == counts["component uses"]:
        return "the components' props are not known"
    return None
