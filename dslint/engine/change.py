"""A change as two views of the disk, and the findings that it introduced."""

from collections.abc import Iterable
from contextlib import closing, suppress
from functools import cached_property

from dslint.engine.matching import Entry, entry_of, match, places_in
from dslint.engine.options import Options
from dslint.engine.results import Report
from dslint.engine.run import check_files, normalized
from dslint.model.errors import DslintError
from dslint.model.findings import Finding
from dslint.model.languages import READ
from dslint.model.paths import suffix, within
from dslint.project.project import Project
from dslint.store.files import Files, Overlay

# How much of a finding's line tells it from its twins, in bytes on each side.
_CONTEXT = 200


class Change:
    """Each overlay says how its view differs from the disk, so either side, or neither, may be the disk itself."""

    def __init__(self, before: Overlay, after: Overlay | None = None) -> None:
        self.before, self.after = Files(before), Files(after)

    @cached_property
    def _paths(self) -> list[str]:
        return sorted({*self.before.overlay, *self.after.overlay})

    @cached_property
    def added(self) -> list[str]:
        return [path for path in self._paths if self.after.is_file(path) and not self.before.is_file(path)]

    @cached_property
    def removed(self) -> list[str]:
        return [path for path in self._paths if self.before.is_file(path) and not self.after.is_file(path)]

    @cached_property
    def modified(self) -> list[str]:
        """Line endings do not count, since git may convert them on checkout."""

        def content(files: Files, path: str) -> bytes:
            return (files.read(path) or b"").replace(b"\r\n", b"\n")

        kept = (path for path in self._paths if self.before.is_file(path) and self.after.is_file(path))
        return [path for path in kept if content(self.before, path) != content(self.after, path)]

    def origins(self, then: Project, paths: Iterable[str]) -> list[str]:
        """The files of the old view that the code in these files may have come from."""
        others = (path for path in (*self.removed, *self.modified) if within(path, then.root) and suffix(path) in READ)
        return list(dict.fromkeys([*filter(self.before.is_file, paths), *filter(then.is_app_code, others)]))


def earlier_report(now: Project, targets: list[str], options: Options, change: Change) -> tuple[Project, Report]:
    """The project before the change, and its findings. Today's system stands in if it had none, or a broken one."""

    def checked(then: Project) -> tuple[Project, Report]:
        report = Report()
        with closing(then.cache):
            check_files(then, change.origins(then, targets), options, report)
        return then, report

    with suppress(DslintError):
        if (then := Project(now.root, change.before, options.use_cache)).system.found:
            return checked(then)
    return checked(Project(now.root, change.before, options.use_cache, change.after))


def drop_old(now: Project, report: Report, then: Project, earlier: Report) -> list[Finding]:
    """Takes out of the report the findings that the earlier one had, and returns them."""
    known = match(_entries(earlier), _entries(report), places_in(now), places_in(then))
    known = {i: old for i, old in known.items() if not _is_worse(report.findings[i], earlier.findings[old], report)}
    old = [finding for index, finding in enumerate(report.findings) if index in known]
    report.findings = [finding for index, finding in enumerate(report.findings) if index not in known]
    report.counts.update({"already there": len(old)} if old else {})
    return old


def _is_worse(finding: Finding, before: Finding, report: Report) -> bool:
    """A limit is one finding however far it is passed, with each match as a related place."""
    written = report.rules[finding.rule].written
    has_limit = written is not None and written.check is not None and written.check.max is not None
    return has_limit and len(finding.related) > len(before.related)


def _entries(report: Report) -> list[Entry]:
    entries = []
    for finding in report.findings:
        lines, offset = report.lines(finding.span.path), finding.span.start
        start, end = lines.bounds(lines.number(offset))
        line = lines.data[max(start, offset - _CONTEXT) : min(end, offset + _CONTEXT)]
        entries.append(entry_of(finding, normalized(line.decode(errors="replace"))))
    return entries
