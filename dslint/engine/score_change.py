"""Scores what a change introduced, by the system and the settings from before it."""

import os

from dslint.engine.change import Change, drop_old
from dslint.engine.options import Options
from dslint.engine.results import UNREADABLE, Report
from dslint.engine.run import affected_by
from dslint.engine.score import Score, graded_report, grading_rules, may_hold_ui, scored, with_imports
from dslint.engine.workspace import Workspace, no_system
from dslint.model.errors import DslintError
from dslint.model.languages import NOT_READ, READ
from dslint.model.paths import absolute, parent, relative, shown, suffix, within
from dslint.model.skipping import is_skipped
from dslint.model.words import listed
from dslint.project.project import Project
from dslint.project.reach import reach_of_change


def score_change(path: str | os.PathLike[str], options: Options, change: Change) -> Score:
    graded, before, after = absolute(path), change.before, change.after
    if not after.is_file(graded) and not after.is_folder(graded):
        raise DslintError(f"{os.fspath(path)}: No such file or directory.")
    added = frozenset(change.added)
    changed = [each for each in (*change.added, *change.modified) if within(each, graded)]
    workspace = Workspace(before, lambda root: Project(root, after, options.use_cache, before, added))
    try:
        now = _project_of(workspace, graded, changed)
        then = Project(now.root, before, options.use_cache, before)
        paths = _graded_files(now, graded, changed)
        targets = [each for each in paths if suffix(each) in READ]
        origins, rules = change.origins(then, targets), grading_rules(now, options)
        # A changed constant is a finding only through the files that put it into a style.
        users = affected_by(now, targets, rules)
        report = graded_report(now, rules, targets, users, options)
        if report.findings:
            old_users = [each for each in users if before.is_file(each) and each not in origins]
            _drop_old(now, report, then, graded_report(then, grading_rules(then, options), origins, old_users, options))
        reach = reach_of_change(now, targets, then, [each for each in origins if within(each, graded)])
        result = scored(
            now, graded, paths, report, rules, reach._replace(has_styles=reach.has_styles or bool(report.findings))
        )
        then.cache.close()
    finally:
        workspace.close()
    if not changed:
        result.reasons[:] = ["Nothing has changed here."]
    touched = [
        each
        for each in (*change.modified, *change.removed)
        if now.is_defined_by(each) or now.components.is_source(each)
    ]
    if touched:
        result.reasons.append(f"Graded by the system from before these changed: {listed(list(map(shown, touched)))}.")
    return result


def _project_of(workspace: Workspace, graded: str, changed: list[str]) -> Project:
    """The project whose code changed, which in a monorepo may be below the graded folder."""
    folder = graded if workspace.files.is_folder(graded) else parent(graded)
    code = (path for path in changed if suffix(path) in READ)
    homes = {path: workspace.project_for(parent(path), folder) for path in code}
    projects = {project.root: project for path, project in homes.items() if project and project.is_app_code(path)}
    if len(projects) > 1:
        roots = listed(sorted(map(shown, projects)))
        raise DslintError(f"The change is in several projects, each with its own system. Name each of them: {roots}.")
    project = next(iter(projects.values()), None) or workspace.project_for(folder, folder)
    if project is None:
        raise no_system(graded)
    return project


def _graded_files(project: Project, graded: str, changed: list[str]) -> list[str]:
    top = graded if within(graded, project.root) else project.root

    def is_left_out(path: str) -> bool:
        is_excluded = project.is_excluded(path) and (top == project.root or not project.is_excluded(top))
        return path != graded and (is_skipped(relative(path, top)) or is_excluded or not within(path, top))

    code = [path for path in changed if suffix(path) in READ | NOT_READ and not project.components.is_source(path)]
    found = [path for path in code if not is_left_out(path) and may_hold_ui(project.files, path)]
    imported = set(with_imports(project, found, top)) if len(found) < len(code) else set(found)
    return [path for path in code if path in imported]


def _drop_old(now: Project, report: Report, then: Project, earlier: Report) -> None:
    """A file that was unreadable before may still hide anything, so that finding stays."""
    earlier.findings = [finding for finding in earlier.findings if finding.rule != UNREADABLE]
    drop_old(now, report, then, earlier)
