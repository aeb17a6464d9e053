"""Loads rules in Python: from installed packages, and from folders that the user names."""

import importlib
import importlib.util
import os
import pkgutil
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from inspect import cleandoc
from types import ModuleType
lazy import traceback
lazy from importlib.metadata import distributions

from msgspec.structs import replace

from dslint.model.errors import DslintError
from dslint.model.paths import absolute
from dslint.project.rule import Rule

ENTRY_POINTS = "dslint.rules"


def rule_of(module: ModuleType) -> Rule | None:
    found = getattr(module, "check", None)
    if not isinstance(found, Rule):
        return None
    name = module.__name__.rpartition(".")[2].replace("_", "-")
    return replace(found, id=name, manual=cleandoc(module.__doc__ or ""), source=module.__file__ or "")


def rules_in(module: ModuleType) -> list[Rule]:
    """The rule that a module is, or those in a package's modules."""
    inside = (
        each.name for each in pkgutil.iter_modules(getattr(module, "__path__", [])) if not each.name.startswith("_")
    )
    modules = [module, *(importlib.import_module(f"{module.__name__}.{name}") for name in inside)]
    return list(filter(None, map(rule_of, modules)))


@cache
def installed_rules() -> tuple[Rule, ...]:
    # `python -m dslint` puts the checked folder on the path, and what is there is not installed.
    folders = [folder for folder in sys.path if folder and absolute(folder) != absolute(".")]
    if not any(map(_declares_rules, folders)):
        return ()
    points = {
        point.value: point
        for each in distributions(path=folders)
        for point in each.entry_points.select(group=ENTRY_POINTS)
    }
    return tuple(
        rule
        for name, point in sorted(points.items())
        for rule in _loaded(name, partial(importlib.import_module, point.module))
    )


def _declares_rules(folder: str) -> bool:
    """A quick look, since importlib.metadata takes longer to import than one file takes to check."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if name.endswith((".dist-info", ".egg-info")):
                with suppress(OSError), open(f"{folder}/{name}/entry_points.txt", "rb") as file:
                    if f"[{ENTRY_POINTS}]".encode() in file.read():
                        return True
    return False


def folder_rules(folder: str) -> Iterator[Rule]:
    names = sorted(
        name for name in os.listdir(folder) if name.endswith(".py") and not name.startswith(("_", "test_", "conftest"))
    )
    if not names:
        raise DslintError.at(absolute(folder), None, "This folder has no rule: a rule is a .py file.")
    for name in names:
        path = absolute(f"{folder}/{name}")
        yield from _loaded(path, partial(_import_file, path))


def _import_file(path: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"dslint_user_rules.{os.path.basename(path)[:-3]}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _loaded(name: str, load: Callable[[], ModuleType]) -> list[Rule]:
    try:
        rules = rules_in(load())
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == name]
        line = getattr(error, "lineno", None) or next(reversed(lines), None)
        raise DslintError.at(name, line, f"This rule crashed while loading: {error!r}") from None
    if not rules:
        raise DslintError.at(name, None, "This is no rule: it needs a function `check` under `@rule(...)`.")
    return rules
