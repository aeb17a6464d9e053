"""Changes that can make a finding go away without mending it, which whoever reviews the work should hear of."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress

from dslint.engine.change import Change
from dslint.engine.workspace import BASELINE_FILE, Workspace
from dslint.extract import extract
from dslint.extract.suppressions import MARKER
from dslint.model.errors import DslintError
from dslint.model.facts import Suppression
from dslint.model.languages import READ
from dslint.model.paths import basename, parent, shown, suffix
from dslint.model.settings import SETTINGS_FILE
from dslint.model.spans import line_at
from dslint.model.words import listed, shortened
from dslint.project.project import Project
from dslint.store.files import Files

_BY_NAME = {BASELINE_FILE: "dslint's baseline of accepted findings", SETTINGS_FILE: "dslint's settings"}


def notices(change: Change, paths: list[str], workspace: Workspace) -> Iterator[str]:
    """About those of the paths that the change touched. `workspace` is the disk as it is now."""
    touched = {*change.added, *change.modified, *change.removed}
    with closing(Workspace(change.before, lambda root: Project(root, change.before))) as earlier:
        for path in filter(touched.__contains__, paths):
            what = _BY_NAME.get(basename(path)) or _part_of_system(path, change, workspace, earlier)
            if what:
                yield f"{shown(path)} was {'removed' if path in change.removed else 'changed'}. It holds {what}."
            yield from _new_suppressions(path, change)


def _part_of_system(path: str, change: Change, now: Workspace, earlier: Workspace) -> str | None:
    def project_in(workspace: Workspace) -> Project | None:
        with suppress(DslintError):
            return workspace.project_for(parent(path), parent(path))
        return None

    project = project_in(earlier if path in change.removed else now)
    if project is None or not project.is_defined_by(path):
        return None
    if path not in project.system.token_sources:
        return "a part of the design system's docs or set-up"
    # A stylesheet with tokens has other rules too, which anyone may change.
    then = project_in(earlier) if path in change.modified else None
    declared = project.system.token_sources[path]
    is_same = then is not None and declared and then.system.token_sources.get(path) == declared
    return None if is_same else "design tokens"


def _suppressions(path: str, files: Files) -> tuple[Suppression, ...]:
    data = (files.read(path) or b"") if suffix(path) in READ else b""
    return extract(data, suffix(path)).suppressions if MARKER in data else ()


def _new_suppressions(path: str, change: Change) -> Iterator[str]:
    if not (now := _suppressions(path, change.after)):
        return
    # A comment that came along with a renamed file is not new.
    origins = [path, *(change.removed if path in change.added else ())]
    old = Counter((each.rules, each.reason) for origin in origins for each in _suppressions(origin, change.before))
    for each in now:
        old[each.rules, each.reason] -= 1
        if old[each.rules, each.reason] < 0:
            line = line_at(change.after.read(path) or b"", each.start)
            reason = f'with the reason "{shortened(each.reason, 100)}"' if each.reason else "with no reason"
            yield f"{shown(path)}:{line} has a new dslint-ignore for {listed(each.rules) or 'no rule'}, {reason}."
