"""Checks paths against their design systems."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress

from dslint.engine.change import Change, split_findings
from dslint.engine.options import Options
from dslint.engine.results import Report
from dslint.engine.run import check_files
from dslint.engine.selection import Selection
from dslint.engine.workspace import Workspace, no_system
from dslint.model.errors import DslintError
from dslint.model.paths import absolute
from dslint.project.project import Project
from dslint.store.files import Files, Overlay

Paths = Sequence[str | os.PathLike[str]]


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


def check(paths: Paths, options: Options, overlay: Overlay | None = None, before: Overlay | None = None) -> Report:
    """`overlay` is how the checked code differs from the disk. With `before`, only what is new since then counts."""
    workspace = open_workspace(options, overlay)
    change = None if before is None else Change(before, overlay)
    try:
        selection = Selection(workspace, paths, options.widen)
        report = Report(notes=selection.notes, errors=selection.errors)
        for project, targets in selection.targets.items():
            done, report.findings = report.findings, []
            check_files(project, list(targets), options, report)
            if change and report.findings:
                old, report.findings = split_findings(
                    project, report, *_earlier(project, list(targets), options, change)
                )
                report.counts["already there"] += len(old)
            report.findings += done
    finally:
        workspace.close()
    report.findings.sort(key=lambda finding: (finding.span, finding.rule))
    report.notes = list(dict.fromkeys(report.notes))
    return report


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
