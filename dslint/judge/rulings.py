"""Puts questions to the judge, pass after pass, and says what became of each."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from dslint.judge.answers import Answer, Audit, Fault, Shape
from dslint.judge.evidence import checked
from dslint.judge.exhibits import Exhibit
from dslint.judge.prompts import Request, audit_request
from dslint.judge.session import Judge
from dslint.model.claims import Claim, Standing


class Question(Struct, frozen=True):
    """One rule about one view."""

    request: Request
    exhibit: Exhibit

    @property
    def id(self) -> str:
        return f"{self.request.rule}:{self.request.view}:{self.request.key}"


class Ruling(Struct, frozen=True):
    # None if the rule is unchecked here. The reason then says why, as a clause.
    verdict: Literal["pass", "fail", "not_applicable"] | None
    reason: str
    claims: tuple[Claim, ...] = ()
    can_retry: bool = False


def rule_on(judge: Judge, questions: Sequence[Question]) -> list[Ruling]:
    answers = judge.ask([question.request for question in questions])
    rulings = [_first(judge, question, answer) for question, answer in zip(questions, answers, strict=True)]
    live = [index for index, answer in enumerate(answers) if isinstance(answer, Answer)]
    for number in range(2, judge.session.passes + 1):
        audits = judge.ask([audit_request(questions[i].request, _listed(rulings[i].claims), number) for i in live])
        for index, audit in zip(live, audits, strict=True):
            rulings[index] = _audited(questions[index], rulings[index].claims, audit)
        live = [index for index, audit in zip(live, audits, strict=True) if isinstance(audit, Audit)]
    return rulings


def _first(judge: Judge, question: Question, answer: Shape | Fault) -> Ruling:
    if isinstance(answer, Answer):
        return _decided(question, answer, [])
    assert isinstance(answer, Fault)
    earlier = judge.verdicts.earlier(judge.model, question.request)
    return Ruling(None, answer.why, outdated(question.request.rule, earlier) if earlier else (), answer.can_retry)


def outdated(rule: str, answer: Answer) -> tuple[Claim, ...]:
    """The claims of an answer to a question that has changed since."""
    return tuple(
        Claim(rule, each.file, each.line, each.quote, each.problem, Standing.OUTDATED) for each in answer.claims
    )


def _decided(question: Question, answer: Answer, earlier: list[Claim]) -> Ruling:
    claims = {(claim.file, claim.line, claim.quote): claim for claim in earlier}
    for citation in answer.claims:
        claim = checked(question.request.rule, citation, question.exhibit)
        claims.setdefault((claim.file, claim.line, claim.quote), claim)
    found, stands = tuple(claims.values()), any(claim.stands for claim in claims.values())
    if stands == (answer.verdict == "fail"):
        return Ruling(answer.verdict, answer.reason, found)
    why = "the verdict contradicts the claims" if stands else "the judge failed it with no quote that checks out"
    return Ruling(None, why, _unsettled(found))


def _unsettled(claims: Sequence[Claim]) -> tuple[Claim, ...]:
    return tuple(replace(claim, status=Standing.UNVERIFIED) if claim.stands else claim for claim in claims)


def _listed(claims: Sequence[Claim]) -> list[str]:
    """A claim with no source has no number: it can only be made again, with a right quote."""
    return [
        f"{'Its quote is not in the code:' if claim.status is Standing.UNVERIFIED else f'{number}.'}"
        f" {claim.file}, line {claim.line}, {claim.quote!r}: {claim.problem!r}"
        + (" (an earlier pass found it incorrect)" if claim.status is Standing.INCORRECT else "")
        for number, claim in enumerate(claims, 1)
    ]


def _audited(question: Question, claims: Sequence[Claim], audit: Shape | Fault) -> Ruling:
    if not isinstance(audit, Audit):
        assert isinstance(audit, Fault)
        return Ruling(None, audit.why, _unsettled(claims), audit.can_retry)
    reviews = {review.claim: review for review in audit.reviews}
    result = []
    for number, claim in enumerate(claims, 1):
        review = reviews.get(number)
        if review is None and claim.stands:
            return Ruling(None, "the audit left a claim out", _unsettled(claims))
        if review is None or claim.status is Standing.UNVERIFIED:
            result.append(claim)
        elif review.status == "correct":
            result.append(claim if claim.stands else replace(claim, status=Standing.VERIFIED))
        elif review.status == "incorrect":
            result.append(replace(claim, status=Standing.INCORRECT))
        else:
            result.append(replace(claim, status=Standing.PARTIALLY_CORRECT, problem=review.reason))
    return _decided(question, audit.answer, result)
