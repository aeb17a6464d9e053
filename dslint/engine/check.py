"""Checks paths against their design systems."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from dslint.engine.options import Options
from dslint.engine.results import Report
from dslint.engine.run import check_files
from dslint.engine.selection import Selection
from dslint.engine.workspace import Workspace, no_system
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


def check(paths: Paths, options: Options, overlay: Overlay | None = None) -> Report:
    workspace = open_workspace(options, overlay)
    try:
        selection = Selection(workspace, paths, options.widen)
        report = Report(notes=selection.notes, errors=selection.errors)
        for project, targets in selection.targets.items():
            check_files(project, list(targets), options, report)
    finally:
        workspace.close()
    report.findings.sort(key=lambda finding: (finding.span, finding.rule))
    report.notes = list(dict.fromkeys(report.notes))
    return report
