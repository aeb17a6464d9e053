"""CSS selectors over elements, as plain data."""

from collections.abc import Iterator

from msgspec import Struct


class Name(Struct, frozen=True, tag=True):
    """A system component such as `Menu.Item`, or a native element."""

    name: str


class Attribute(Struct, frozen=True, tag=True):
    name: str
    operator: str = ""
    value: str = ""
    ignore_case: bool = False


class Class(Struct, frozen=True, tag=True):
    name: str


class Pseudo(Struct, frozen=True, tag=True):
    name: str
    argument: str = ""


class Logic(Struct, frozen=True, tag=True):
    """`:is()`, `:not()` or `:has()`."""

    name: str
    selectors: Selectors


type Test = Name | Attribute | Class | Pseudo | Logic


class Step(Struct, frozen=True, cache_hash=True):
    """Tests of one element, and the combinator that leads to it: " ", ">", "+" or "~". The first step may have none."""

    combinator: str
    tests: tuple[Test, ...]


type Selector = tuple[Step, ...]
type Selectors = tuple[Selector, ...]


def steps_in(selectors: Selectors) -> Iterator[Step]:
    """Every step, those in brackets included."""
    for selector in selectors:
        for step in selector:
            yield step
            for test in step.tests:
                yield from steps_in(test.selectors) if isinstance(test, Logic) else ()


def name_key(name: str) -> str:
    """`Menu.Item` and `MenuItem` are one component."""
    return name.replace(".", "")


def subject_names(selectors: Selectors) -> frozenset[str] | None:
    """The names that a matching element may have, or None if it may have any."""
    names: set[str] = set()
    for selector in selectors:
        options = (
            frozenset([name_key(test.name)]) if isinstance(test, Name) else subject_names(test.selectors)
            for test in selector[-1].tests
            if isinstance(test, Name) or (isinstance(test, Logic) and test.name == "is")
        )
        found = next(filter(None, options), None)
        if found is None:
            return None
        names |= found
    return frozenset(names)
