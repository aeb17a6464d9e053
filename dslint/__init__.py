"""Checks and scores UI code against a team's own design system."""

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
    since: str | None = None,
    baseline: bool = True,
) -> Report:
    """The findings in these files and folders. `unsaved` maps paths to text that stands in for what is on disk.

    With `since`, a git commit or branch, only what is new since then is reported.
    """
    from dslint.engine import check as engine
    from dslint.engine.options import Options
    from dslint.model.paths import absolute
    from dslint.store.git import as_it_was

    overlay = {absolute(path): text.encode() for path, text in (unsaved or {}).items()}
    named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    before = None if since is None else as_it_was(named or ["."], since)
    return engine.check(named, Options(use_cache=cache), overlay, before, baseline)


def score(path: str | os.PathLike[str], *, cache: bool = True, since: str | None = None) -> Score:
    """The rubric's score for one folder or file, or for what changed in it since a git commit or branch."""
    from dslint.engine import score as engine
    from dslint.engine.change import Change
    from dslint.engine.options import Options
    from dslint.engine.score_change import score_change
    from dslint.store.git import as_it_was

    if since is not None:
        return score_change(path, Options(use_cache=cache), Change(as_it_was([path], since)))
    return engine.score(path, Options(use_cache=cache))
