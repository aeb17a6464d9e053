"""Questions that are not about a rule and a view: a yes or no about a text, and which of two is better."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from dslint.judge.answers import Choice, Fault, Shape, YesOrNo
from dslint.judge.evidence import quote_pattern
from dslint.judge.prompts import comparison_request, yes_or_no_request
from dslint.judge.session import Judge

type Winner = Literal["a", "b", "tie"]
_AS_GIVEN: dict[str, Winner] = {"first": "a", "second": "b", "tie": "tie"}
_SWAPPED: dict[str, Winner] = {"first": "b", "second": "a", "tie": "tie"}


class Opinion(NamedTuple):
    # None if there is no usable answer. The reason then says why.
    answer: bool | None
    reason: str
    quote: str = ""


class Pair(NamedTuple):
    criteria: str
    a: str
    b: str


class Preference(NamedTuple):
    # None if there is no usable answer. The reason then says why.
    winner: Winner | None
    reason: str
    # The two orders gave different answers.
    is_inconsistent: bool = False


def ask_yes_or_no(judge: Judge, question: str, text: str) -> Opinion:
    """A yes must quote the text."""
    [found] = judge.ask([yes_or_no_request(question, text)])
    if not isinstance(found, YesOrNo):
        return Opinion(None, _why(found))
    if found.answer == "no":
        return Opinion(False, found.reason)
    pattern = quote_pattern(found.quote)
    if pattern is None or not pattern.search(text):
        return Opinion(None, "The judge said yes, with a quote that is not in the text.")
    return Opinion(True, found.reason, found.quote)


def compare(judge: Judge, pairs: Sequence[Pair]) -> list[Preference]:
    """Each pair is judged in both orders, since models favour a position."""
    orders = [order for criteria, a, b in pairs for order in ((criteria, a, b), (criteria, b, a))]
    answers = judge.ask([comparison_request(*order) for order in orders])
    return list(map(_preference, answers[::2], answers[1::2], strict=True))


def _preference(given: Shape | Fault, swapped: Shape | Fault) -> Preference:
    if not isinstance(given, Choice) or not isinstance(swapped, Choice):
        return Preference(None, _why(swapped if isinstance(given, Choice) else given))
    if _AS_GIVEN[given.better] != _SWAPPED[swapped.better]:
        return Preference(None, "The answer changed with the order, so it is discarded.", is_inconsistent=True)
    return Preference(_AS_GIVEN[given.better], given.reason)


def _why(fault: Shape | Fault) -> str:
    assert isinstance(fault, Fault)
    return f"Not judged: {fault.why}."
