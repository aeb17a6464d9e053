"""Finds the files that can cause a finding in other files, for a run that is given only those others."""

from dslint.model.expressions import Array, Choice, Number, Object, Template, Text
from dslint.model.languages import SCRIPTS
from dslint.model.paths import basename, parent
from dslint.project.project import Project
from dslint.resolve.modules import Module

_DATA = (Text, Number, Template, Object, Array, Choice)


def _public_names(module: Module, name: str) -> set[str]:
    """What a file that imports this export is sure to mention."""
    stem = basename(module.path).partition(".")[0]
    return {name} if name != "default" else {stem, basename(parent(module.path))} if stem == "index" else {stem}


def constant_users(project: Project, paths: list[str]) -> list[str]:
    """The other files that may put a constant of these files into a style."""
    given = set(paths)
    if len(paths) > 200 and all(
        path in given or not project.is_app_code(path) for path in project.mentions.paths if path.endswith(SCRIPTS)
    ):
        return []
    names: set[str] = set()
    for path in paths:
        module = project.modules.get(path)
        facts = module.facts
        for name, export in facts.links.exports.items():
            slot = facts.top_level.get(export.source) if isinstance(export.source, str) else None
            if slot is not None and (not facts.elements or isinstance(facts.bindings[slot].value, _DATA)):
                names |= _public_names(module, name)
    return [
        path
        for path in project.mentions.naming(names)
        if path not in given and path.endswith(SCRIPTS) and project.is_app_code(path)
    ]
