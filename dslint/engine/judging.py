"""Runs the written rules that only a model can decide."""

from collections import Counter
from collections.abc import Iterator

from dslint.engine.results import Report
from dslint.judge.evidence import quote_pattern
from dslint.judge.prompts import PROMPT_VERSION, stamp
from dslint.judge.questions import Docket
from dslint.judge.records import read_records, why_advisory
from dslint.judge.rulings import rule_on
from dslint.judge.session import Session
from dslint.model.claims import Claim, Standing
from dslint.model.findings import Finding, Weight
from dslint.model.paths import join, relative
from dslint.model.spans import Lines, Span, byte_length
from dslint.model.words import counted, listed, sentence, shortened
from dslint.project.anchors import scope_at
from dslint.project.project import Project
from dslint.project.rule import Rule

_MOST_FAULT_NOTES = 8


class Judging:
    def __init__(self, project: Project, rules: list[Rule], session: Session, graded: bool) -> None:
        self._project, self._rules = project, {rule.id: rule for rule in rules}
        self._written = [rule.written for rule in rules if rule.written]
        self._judge = session.judge(project, graded)
        self._docket = Docket(project, self._judge)
        records = read_records(project.root, project.system_files)
        reasons = {rule.id: why_advisory(project, self._judge, rule, records) for rule in self._written}
        self._advisory = {name: why for name, why in reasons.items() if why}

    def findings(self, report: Report, targets: list[str], others: list[str]) -> list[Finding]:
        """Adds to the report the claims, and all that stays unchecked. `others` may show a string of the targets."""
        docket, session, named = self._docket, self._judge.session, set(targets)
        pieces = ((path, docket.views.piece(path)) for path in others if docket.views.is_view(path))
        showing = [path for path, piece in pieces if piece and any(span.path in named for span in piece.strings)]
        docket.add(self._written, [*targets, *showing])
        before = session.spent.copy()
        rulings = rule_on(self._judge, docket.questions)
        report.counts.update({f"judge {what}": count for what, count in (session.spent - before).items()})
        faults = [(name, fault.why) for name, fault in docket.faults]
        faults += (
            (question.request.rule, ruling.reason)
            for question, ruling in zip(docket.questions, rulings, strict=True)
            if ruling.verdict is None
        )
        claims = list(dict.fromkeys(claim for ruling in rulings for claim in ruling.claims))
        unchecked = {*self._advisory, *(name for name, _ in faults)}
        report.unchecked += [name for name in self._rules if name in unchecked]
        report.claims += claims
        report.notes += self._notes(faults, claims)
        counting = sorted(self._rules.keys() - self._advisory.keys())
        how = stamp(session.passes, bool(session.reference), self._judge.room, counting)[:8]
        report.judge = f"{self._judge.model} {PROMPT_VERSION} {how}"
        # A component is judged in each view that renders it, and the quotes may differ.
        by_line = {(claim.rule, claim.file, claim.line): claim for claim in reversed(claims) if claim.stands}
        return [self._finding(claim) for claim in by_line.values()]

    def _finding(self, claim: Claim) -> Finding:
        project, rule = self._project, self._rules[claim.rule]
        assert rule.written
        module, is_advisory = project.modules.get(join(project.root, claim.file)), rule.id in self._advisory
        span = _span(module.path, self._docket.views.code(module.path), claim)
        where = f"{relative(rule.written.path, project.root)}:{rule.written.line}"
        problem = sentence(shortened(claim.problem, 400))
        message = f"{sentence(rule.written.text)} The judge: {problem} The rule is in {where}."
        return Finding(
            rule.id,
            Weight.NONE if is_advisory else rule.weight,
            span,
            f"Advisory: {message}" if is_advisory else message,
            module.data[span.start : span.end].decode(errors="replace"),
            scope_at(module, span.start),
            advisory=is_advisory,
        )

    def _notes(self, faults: list[tuple[str, str]], claims: list[Claim]) -> Iterator[str]:
        commonest = Counter(why for _, why in faults).most_common()
        for why, count in commonest[:_MOST_FAULT_NOTES]:
            names = listed(sorted({name for name, each in faults if each == why}), most=3)
            yield f"Not judged: {counted(count, 'question')} on {names}: {why}."
        if rest := sum(count for _, count in commonest[_MOST_FAULT_NOTES:]):
            yield f"Not judged: {counted(rest, 'more question')}, for other reasons."
        if split := len(self._docket.split):
            yield f"Too large for one question, so judged file by file or in parts: {counted(split, 'view')}."
        if claims:
            counts = Counter(claim.status for claim in claims)
            yield f"The judge's claims: {', '.join(f'{counts[each]:,} {each}' for each in Standing if counts[each])}."
        for why in dict.fromkeys(self._advisory.values()):
            names = listed([name for name, each in self._advisory.items() if each == why], most=3)
            yield f"Advisory, and still unchecked: {names}: {why}. See dslint calibrate --help."


def _span(path: str, code: bytes, claim: Claim) -> Span:
    """The quote, or its line if the quote is of text as it is shown."""
    start, end = Lines(code).bounds(claim.line)
    rest, pattern = code[start:].decode(errors="replace"), quote_pattern(claim.quote)
    match = pattern.search(rest) if pattern else None
    if match and (first := start + byte_length(rest[: match.start()])) < end:
        return Span(path, first, first + byte_length(match[0]))
    line = code[start:end]
    return Span(path, end - len(line.lstrip()), start + len(line.rstrip()))
