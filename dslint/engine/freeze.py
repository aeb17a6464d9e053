"""Writes today's findings into each project's baseline."""

from dslint.engine.baseline import Baseline, Draft, Update
from dslint.engine.check import Paths, check_projects
from dslint.engine.options import Options
from dslint.engine.results import Report
from dslint.model.paths import absolute, within
from dslint.project.project import Project


def freeze(paths: Paths, options: Options, prune: bool = False) -> tuple[list[Update], Report]:
    """With `prune`, nothing is added. A run with errors writes nothing, since it may have missed findings."""
    named, drafts = [absolute(path) for path in paths or ["."]], list[Draft]()

    def draft(project: Project, targets: list[str], report: Report) -> None:
        checked = set(targets)

        def is_covered(path: str) -> bool:
            return path in checked or any(within(path, each) for each in named)

        drafts.append(Baseline(project).updated(report, is_covered, prune))

    report = check_projects(paths, options, draft)
    if report.errors:
        return [], report
    for each in drafts:
        each.write()
    return [each.update for each in drafts], report
