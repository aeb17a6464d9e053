"""A rule is a value: a function from a context to violations, with a weight and a manual."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from dslint.model.findings import Violation, Weight
from dslint.model.settings import Table
from dslint.model.written import WrittenRule
from dslint.project.context import Context

type Check = Callable[[Context], Iterable[Violation]]


class Rule(Struct, frozen=True):
    check: Check
    weight: Weight
    enabled: bool = True
    options: type[Table] | None = None
    # It runs once the other rules' findings are known.
    last: bool = False
    # The registry fills these in from the rule's module.
    id: str = ""
    manual: str = ""
    # The file that it is written in.
    source: str = ""
    written: WrittenRule | None = None

    @property
    def needs_judge(self) -> bool:
        return self.written is not None and self.written.check is None

    @property
    def summary(self) -> str:
        return " ".join(self.manual.partition("\n\n")[0].split())


def rule(
    weight: Weight, *, enabled: bool = True, options: type[Table] | None = None, last: bool = False
) -> Callable[[Check], Rule]:
    """Makes a module's `check` function a rule. Its id is the module's name, and its manual the module's docstring."""
    return lambda check: Rule(check, weight, enabled, options, last)
