"""Runs one project's rules over some of its files."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import cast

from msgspec import Struct, field
from msgspec.structs import replace

from dslint.engine.options import Options, Progress
from dslint.engine.pool import map_batches
from dslint.engine.registry import RuleSet, rules_for
from dslint.engine.results import Report
from dslint.engine.suppressions import suppress
from dslint.model.errors import DslintError
from dslint.model.findings import Finding, Violation, Weight
from dslint.model.paths import relative, shown
from dslint.model.spans import Span
from dslint.model.tokens import Kind
from dslint.model.words import counted
from dslint.project.context import Context
from dslint.project.dependents import Dependents
from dslint.project.project import Project
from dslint.project.rule import Rule
from dslint.resolve.modules import Module
from dslint.store.answers import News
from dslint.store.files import digest
lazy from dslint.engine.judging import Judging
lazy from dslint.judge.session import Session
lazy from dslint.project.anchors import scope_at
lazy from dslint.project.views.written import WrittenCheck

_NUMBER = re.compile(r"(?<![#\w])\d*\.\d+")


class Batch(Struct):
    """What a worker sends back."""

    findings: list[Finding] = field(default_factory=list)
    sources: dict[str, bytes] = field(default_factory=dict)
    with_suppressions: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)
    news: list[News] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Run:
    def __init__(
        self, project: Project, rules: RuleSet, is_reported: Callable[[Finding], bool], graded: bool = False
    ) -> None:
        """Ignore comments count for nothing in code that is `graded`."""
        self._project, self._rules, self._is_reported, self._graded = project, rules, is_reported, graded

    def into(
        self,
        report: Report,
        targets: list[str],
        others: list[str],
        progress: Progress | None = None,
        judge: Session | None = None,
    ) -> None:
        """`others` are read only for what they cause in the targets."""
        project, paths = self._project, [*targets, *others]
        self._targets = set(targets)
        total, done = Batch(), 0
        for size, batch in map_batches(self._check_batch, paths, project.cache.close):
            total.findings += batch.findings
            total.sources.update(batch.sources)
            total.with_suppressions += batch.with_suppressions
            total.counts += batch.counts
            total.errors += batch.errors
            total.notes += batch.notes
            project.apis.add(batch.news)
            if progress:
                progress(done := done + size, len(paths))
        total.findings = _merged(total.findings)
        if judge and self._rules.for_judge():
            self._judge(judge, report, total, others)
        elif unchecked := [rule.id for rule in self._rules.for_judge()]:
            report.unchecked += unchecked
            report.notes.append(
                f"Not checked: {counted(len(unchecked), 'written rule')} with no check. dslint rules lists them."
            )
        if not self._graded:
            self._apply_suppressions(total)
        project.apis.save()
        report.findings += _fingerprinted(total.findings, project.root)
        report.sources.update(total.sources)
        report.counts += total.counts + Counter(files=len(targets))
        report.errors += list({error.partition(" on ")[0]: error for error in reversed(total.errors)}.values())
        report.rules.update(self._rules.rules)
        report.roots.append(project.root)
        report.lacks_colors |= not project.styling.search.has(Kind.COLOR)
        report.notes += [*_gaps(project, total.counts), *sorted(set(total.notes))]

    def _judge(self, session: Session, report: Report, total: Batch, others: list[str]) -> None:
        judging = Judging(self._project, self._rules.for_judge(), session, self._graded)
        for finding in filter(self._is_reported, judging.findings(report, sorted(self._targets), others)):
            total.findings.append(finding)
            total.sources[finding.span.path] = self._project.modules.get(finding.span.path).data

    def _check_batch(self, paths: list[str]) -> Batch:
        batch, rules = Batch(), self._rules.enabled(last=False)
        # Reading them all first is faster than taking turns with the rules, and lets other workers use the facts.
        modules = self._project.modules
        with self._project.cache.reading():
            paths = list(filter(modules.get if self._rules.sees_plain_scripts() else modules.get_unless_plain, paths))
        self._project.cache.flush()
        for path in paths:
            context = Context(self._project, path, self._rules.options)
            self._apply(rules, context, batch)
            if path in self._targets:
                uses = [use for use in context.component_uses() if use.element is not None]
                batch.counts["component uses"] += len(uses)
                batch.counts["open uses"] += sum(bool(use.why_open) for use in uses)
                batch.counts["tags"] += len(modules.get(path).facts.elements)
            batch.with_suppressions += [path] if self._project.modules.get(path).facts.suppressions else []
        batch.news, batch.notes = self._project.apis.take_news(), list(self._project.habits.notes)
        self._project.cache.flush()
        return batch

    def _apply(self, rules: list[Rule], context: Context, batch: Batch) -> None:
        for rule in rules:
            try:
                found = [self._finding(rule, violation, context) for violation in rule.check(context)]
            except DslintError:
                raise
            except Exception as error:
                batch.errors.append(f"The rule {rule.id} crashed on {shown(context.path)}: {error!r}")
                continue
            for finding in filter(self._is_reported, found):
                batch.findings.append(finding)
                for span in (finding.span, *(each.span for each in finding.related)):
                    batch.sources[span.path] = self._project.modules.get(span.path).data

    def _finding(self, rule: Rule, violation: Violation, context: Context) -> Finding:
        span = violation.span
        module = self._project.modules.get(span.path)
        return Finding(
            rule.id,
            rule.weight,
            span,
            f"{violation.message} {violation.hint}".strip(),
            module.data[span.start : span.end].decode(errors="replace"),
            f"{scope_at(module, span.start)} {context.property_at(span)}".strip(),
            fix=violation.fix,
            instead=violation.instead,
            related=violation.related,
        )

    def _apply_suppressions(self, total: Batch) -> None:
        by_path: dict[str, list[Finding]] = defaultdict(list)
        for finding in total.findings:
            by_path[finding.span.path].append(finding)
        hidden: set[int] = set()
        ran = {
            name: replace(rule, enabled=False) if rule.needs_judge else rule for name, rule in self._rules.rules.items()
        }
        for path in total.with_suppressions:
            context = Context(self._project, path, self._rules.options)
            covered, context.ignore_comments = suppress(self._project.modules.get(path), by_path[path], ran)
            hidden |= covered
            self._apply(self._rules.enabled(last=True) if path in self._targets else [], context, total)
        total.findings = [finding for finding in total.findings if id(finding) not in hidden]
        total.counts["suppressed"] += len(hidden)


def _gaps(project: Project, counts: Counter[str]) -> Iterator[str]:
    """Sentences on what the system leaves unchecked. They name the project, unless it is the current folder."""
    yield from project.system.gaps
    where = "" if (name := shown(project.root)) == "." or name.startswith("..") else f" in {name}"
    if unknown := counts["open uses"]:
        uses = f"{unknown:,} of {counted(counts['component uses'], 'use')} of system components{where}"
        yield f"Not checked: the props in {uses}, whose types are open. dslint system says why."
    system = project.system
    if counts["tags"] and not (system.packages or system.component_sources or system.docs):
        yield f"No components were found{where}, so props and native elements are not checked."
    if not project.styling.search.has(Kind.COLOR):
        yield f"The system{where} has no colour tokens, so colours are not checked."


def check_files(project: Project, targets: list[str], options: Options, report: Report) -> None:
    """Adds to the report all that is wrong in these files of one project."""
    named, rules = set(targets), rules_for(project, options)

    def is_reported(finding: Finding) -> bool:
        """A view that a file breaks is reported with that file, wherever the tag is."""
        return finding.span.path in named or any(each.span.path in named for each in finding.related)

    others = affected_by(project, targets, rules)
    Run(project, rules, is_reported).into(report, targets, others, options.progress, options.judge)


def affected_by(project: Project, paths: list[str], rules: RuleSet) -> list[str]:
    """The other files that must be read to find all that these files cause."""
    checks = [rule.check for rule in rules.enabled(last=False) if getattr(rule.check, "crosses_files", False)]

    def may_break_others(module: Module) -> bool:
        return any(cast("WrittenCheck", check).may_break_others(module) for check in checks)

    return Dependents(project, paths).find(may_break_others if checks else None)


def _merged(findings: Iterable[Finding]) -> list[Finding]:
    """One finding for a constant that reaches many styles. Its fix is safe only if all of them agree."""
    merged: dict[tuple[str, Span], Finding] = {}
    for finding in sorted(findings, key=lambda each: (each.anchor, each.message)):
        first = merged.setdefault((finding.rule, finding.span), finding)
        if first.fix is not None and finding.fix != first.fix:
            merged[finding.rule, finding.span] = replace(first, fix=finding.fix and replace(first.fix, safe=False))
    # A class that a written rule forbids is one fault, though it may be a literal or a primitive too.
    major = {span for (_, span), finding in merged.items() if finding.weight is Weight.MAJOR}
    return [finding for finding in merged.values() if finding.weight is not Weight.MINOR or finding.span not in major]


def normalized(text: str) -> str:
    """The same for a text before and after a formatter has been at it."""
    text = _NUMBER.sub(lambda match: f"{float(match[0]):g}", text.lower())
    return re.sub(r"""[\s"'`]+""", "", text)


def _fingerprinted(findings: list[Finding], root: str) -> list[Finding]:
    seen: Counter[str] = Counter()
    result = []
    for finding in sorted(findings, key=lambda each: (each.span, each.rule)):
        key = "\0".join((relative(finding.span.path, root), finding.rule, normalized(finding.text), finding.anchor))
        seen[key] += 1
        result.append(replace(finding, fingerprint=f"{digest(key.encode(errors='replace')).hex()[:20]}:{seen[key]}"))
    return result
