"""The files that set a project up: its settings, and the pre-commit entry."""

import json
from collections.abc import Iterable

from dslint.engine.check import open_workspace
from dslint.engine.options import Options
from dslint.engine.selection import Selection
from dslint.model.paths import absolute, parent, relative
from dslint.model.skipping import is_skipped
from dslint.project.project import Project

PRE_COMMIT_FILE = ".pre-commit-config.yaml"
PRE_COMMIT_ENTRY = r"""  - repo: local
    hooks:
      - id: dslint
        name: dslint
        entry: dslint check
        language: system
        files: (?i)\.([jt]sx?|[mc][jt]s|s?css|pcss|html?|vue|svelte|py|mdx?|json5?)$|(^|/)dslint\.toml$
        require_serial: true
"""
_MOST_SOURCES = 6


def find_projects(options: Options) -> Selection:
    """The project of the current folder and all below its root, since settings there would speak for them too."""
    workspace = open_workspace(options)
    try:
        project = workspace.project_for(absolute("."))
        top = project.root if project else absolute(".")
        selection = Selection(workspace, [top])
    finally:
        workspace.close()
    # A project among another's test fixtures is not one to set up.
    for fixture in [each for each in selection.targets if is_skipped(f"{relative(each.root, top)}/")]:
        del selection.targets[fixture]
    return selection


def starter_settings(project: Project) -> str:
    """What was detected is written as comments. As settings it would be a second list, and go stale."""
    system = project.system

    def named(paths: Iterable[str]) -> list[str]:
        inside = (relative(path, project.root) for path in paths)
        return sorted({path.rpartition("node_modules/")[2] for path in inside})

    found = {
        "tokens": named(system.token_sources),
        "components": [*system.packages, *named(system.component_sources)],
        "docs": named(parent(doc.source.path) for doc in system.docs),
    }
    lines = [
        "version = 1",
        '# exclude = ["src/legacy/**"]',
        "",
        "[system]",
        "# dslint finds these by itself on each run. Set a key only to overrule what it finds.",
        *(_commented(key, values) for key, values in found.items()),
        "",
        "[rules]",
        '# native-element = "off"  # or "minor", "major". dslint rules lists them all.',
    ]
    return "".join(f"{line}\n" for line in lines)


def _commented(key: str, values: list[str]) -> str:
    rest = f"  # and {len(values) - _MOST_SOURCES:,} more" if len(values) > _MOST_SOURCES else ""
    return f"# {key} = {json.dumps(values[:_MOST_SOURCES], ensure_ascii=False)}{rest}"
