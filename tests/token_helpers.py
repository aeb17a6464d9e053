"""What the tests of tokens share."""

import json

from dslint.project.project import Project
from dslint.store.files import Files


def system_of(folder):
    return Project(folder.root.as_posix(), Files(), use_cache=False).system


def values_of(folder):
    """Each of the team's tokens with its value in the default theme."""
    return {name: token.value for name, token in system_of(folder).tokens.items() if not token.stock}


def fixes(folder):
    """Each finding's text, what its fix writes, and whether that is safe."""
    return [
        (each.text, each.fix and each.fix.text, bool(each.fix and each.fix.safe)) for each in folder.check().findings
    ]


def manifest(*packages, version="*"):
    return json.dumps({"dependencies": dict.fromkeys(packages, version)})


def naming(*sources):
    return f"[system]\ntokens = {json.dumps(sources)}\n"
