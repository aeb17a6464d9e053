"""Checks paths against their design systems."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress

from dslint.engine.baseline import Baseline
from dslint.engine.change import Change, split_findings
from dslint.engine.options import Options
from dslint.engine.results import Report
from dslint.engine.run import check_files
from dslint.engine.selection import Selection
from dslint.engine.workspace import Workspace, no_system
from dslint.model.errors import DslintError
from dslint.model.findings import Finding
from dslint.model.paths import absolute, shown
from dslint.model.words import counted
from dslint.project.project import Project
from dslint.store.files import Files, Overlay

Paths = Sequence[str | os.PathLike[str]]
# Called after each project with its checked files, and a report whose findings are that project's alone.
Review = Callable[[Project, list[str], Report], None]


def open_workspace(options: Options, overlay: Overlay | None = None) -> Workspace:
    files = Files(overlay)
    return Workspace(files, lambda root: Project(root, files, options.use_cache))


@contextmanager
def current_project(options: Options) -> Iterator[Project]:
    """The project of the current folder."""
    workspace = open_workspace(options)
    try:
        project = workspace.project_for(absolute("."))
        if project is None:
            raise no_system(absolute("."))
        yield project
        project.apis.save()
    finally:
        workspace.close()


def check(
    paths: Paths,
    options: Options,
    overlay: Overlay | None = None,
    before: Overlay | None = None,
    use_baseline: bool = True,
) -> Report:
    """`overlay` is how the checked code differs from the disk. With `before`, only what is new since then counts."""
    change = None if before is None else Change(before, overlay)

    def drop_known(project: Project, targets: list[str], report: Report) -> None:
        old: list[Finding] = []
        if change and report.findings:
            old, report.findings = split_findings(project, report, *_earlier(project, targets, options, change))
            report.counts.update({"already there": len(old)} if old else {})
        if use_baseline:
            _drop_accepted(Baseline(project), targets, old, report)

    return check_projects(paths, options, drop_known, overlay)


def check_projects(paths: Paths, options: Options, review: Review, overlay: Overlay | None = None) -> Report:
    workspace = open_workspace(options, overlay)
    try:
        selection = Selection(workspace, paths, options.widen)
        report, findings = Report(notes=selection.notes, errors=selection.errors), []
        for project, targets in selection.targets.items():
            report.findings = []
            check_files(project, list(targets), options, report)
            review(project, list(targets), report)
            findings += report.findings
    finally:
        workspace.close()
    report.findings = sorted(findings, key=lambda finding: (finding.span, finding.rule))
    report.notes = list(dict.fromkeys(report.notes))
    return report


def _drop_accepted(baseline: Baseline, targets: list[str], old: list[Finding], report: Report) -> None:
    """The `old` findings claim their entries first, so that none is left over for a new copy of them."""
    if not baseline.exists:
        return
    accepted = baseline.accepted([*old, *report.findings])
    new = [finding for index, finding in enumerate(report.findings, len(old)) if index not in accepted]
    report.counts["in the baseline"] += len(report.findings) - len(new)
    report.findings = new
    if stale := baseline.stale(accepted, set(targets).__contains__):
        mended = counted(len(stale), "finding")
        report.notes.append(f"{shown(baseline.path)} holds {mended} no longer found. Run dslint baseline --prune.")


def _earlier(now: Project, targets: list[str], options: Options, change: Change) -> tuple[Project, Report]:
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
