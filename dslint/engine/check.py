"""Checks paths against their design systems."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from dslint.engine.head_start import HeadStart
from dslint.engine.options import Options
from dslint.engine.results import Report
from dslint.engine.run import check_files
from dslint.engine.selection import Selection
from dslint.engine.workspace import BASELINE_FILE, NoSystem, Workspace, no_system
from dslint.model.paths import absolute, join, shown
from dslint.project.project import Project
from dslint.store.files import Files, Overlay
lazy from dslint.engine.baseline import Baseline
lazy from dslint.engine.change import Change, drop_old, earlier_report

type Paths = Sequence[str | os.PathLike[str]]
# Called after each project with its checked files, and a report whose findings are that project's alone.
type Review = Callable[[Project, list[str], Report], None]


def open_workspace(options: Options, overlay: Overlay | None = None) -> Workspace:
    files = Files(overlay)
    head_start = HeadStart()
    return Workspace(
        files, lambda root: Project(root, files, options.use_cache, before_loading=head_start.begin), head_start
    )


@contextmanager
def current_project(options: Options) -> Iterator[Project]:
    """The project of the current folder."""
    workspace = open_workspace(options)
    try:
        project = workspace.project_for(absolute("."))
        if project is None:
            if below := sorted({shown(each.root) for each in workspace.projects_below(absolute("."))}):
                raise NoSystem(f"This folder has no design system of its own. Run this in {' or '.join(below)}.")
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
    workspace: Workspace | None = None,
) -> Report:
    """`overlay` is how the checked code differs from the disk. With `before`, only what is new since then counts.

    A caller that needs the projects afterwards gives its own `workspace`, opened with that overlay.
    """

    def drop_known(project: Project, targets: list[str], report: Report) -> None:
        old = []
        if before is not None and report.findings:
            faulty = [path for path in targets if path in report.sources]
            old = drop_old(project, report, *earlier_report(project, faulty, options, Change(before, overlay)))
        if use_baseline and project.files.is_file(join(project.root, BASELINE_FILE)):
            Baseline(project).drop_accepted(report, targets, old)

    return check_projects(paths, options, drop_known, workspace or open_workspace(options, overlay))


def check_projects(paths: Paths, options: Options, review: Review, workspace: Workspace | None = None) -> Report:
    workspace = workspace or open_workspace(options)
    try:
        with workspace.head_start.on(map(absolute, paths or ".")):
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
