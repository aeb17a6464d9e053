"""Checks and scores UI code against a team's own design system."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from dslint.model.errors import DslintError
from dslint.model.version import VERSION

if TYPE_CHECKING:
    from dslint.engine.results import Report
    from dslint.engine.score import Score

__all__ = ["DslintError", "__version__", "check", "score"]
__version__ = VERSION


def check(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] = ".",
    *,
    cache: bool = True,
    unsaved: Mapping[str, str] | None = None,
) -> Report:
    """The findings in these files and folders. `unsaved` maps paths to text that stands in for what is on disk."""
    from dslint.engine import check as engine
    from dslint.engine.options import Options
    from dslint.model.paths import absolute

    overlay = {absolute(path): text.encode() for path, text in (unsaved or {}).items()}
    named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    return engine.check(named, Options(use_cache=cache), overlay)


def score(path: str | os.PathLike[str], *, cache: bool = True) -> Score:
    """The rubric's score for one folder or file."""
    from dslint.engine import score as engine
    from dslint.engine.options import Options

    return engine.score(path, Options(use_cache=cache))
