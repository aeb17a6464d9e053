"""Checks paths against their design systems."""

import os
from collections.abc import Sequence

from msgspec import Struct

from dslint.engine.registry import rules_for
from dslint.engine.results import Report
from dslint.engine.run import Progress, Run
from dslint.engine.selection import Selection
from dslint.engine.workspace import Workspace
from dslint.project.dependents import constant_users
from dslint.project.project import Project
from dslint.store.files import Files, Overlay

Paths = Sequence[str | os.PathLike[str]]


class Options(Struct, frozen=True):
    use_cache: bool = True
    progress: Progress | None = None
    # Naming a token, doc or settings file checks its whole project.
    widen: bool = True


def open_workspace(options: Options, overlay: Overlay | None = None) -> Workspace:
    files = Files(overlay)
    return Workspace(files, lambda root: Project(root, files, options.use_cache))


def check(paths: Paths, options: Options, overlay: Overlay | None = None) -> Report:
    workspace = open_workspace(options, overlay)
    try:
        selection = Selection(workspace, paths, options.widen)
        report = Report(notes=selection.notes, errors=selection.errors)
        for project, targets in selection.targets.items():
            _check_project(project, list(targets), options, report)
    finally:
        workspace.close()
    report.findings.sort(key=lambda finding: (finding.span, finding.rule))
    report.notes = list(dict.fromkeys(report.notes))
    return report


def _check_project(project: Project, targets: list[str], options: Options, report: Report) -> None:
    named = set(targets)
    run = Run(project, rules_for(project), lambda finding: finding.span.path in named)
    run.into(report, targets, constant_users(project, targets), options.progress)
