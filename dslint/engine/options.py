"""How to run, as the user asked on the command line or in a call."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from dslint.project.rule import Rule

if TYPE_CHECKING:
    from dslint.judge.session import Session

# Called with the number of files that are done, and their total.
type Progress = Callable[[int, int], None]


class Options(Struct, frozen=True):
    use_cache: bool = True
    progress: Progress | None = None
    # Naming a token, doc or settings file checks its whole project.
    widen: bool = True
    # Folders of rules in Python. Only the user names them, never the checked repository.
    rules_dirs: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    # Without it, no model is asked and no connection is opened.
    judge: Session | None = None
