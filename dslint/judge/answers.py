"""The shapes of a model's answers. In each, the reason comes before the decision."""

from typing import Any, Literal

import msgspec
from msgspec import Struct, inspect


class Shape(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Citation(Shape, frozen=True):
    file: str
    line: int
    quote: str
    problem: str


class Answer(Shape, frozen=True):
    reason: str
    claims: tuple[Citation, ...]
    verdict: Literal["pass", "fail", "not_applicable"]


class Review(Shape, frozen=True):
    claim: int
    reason: str
    status: Literal["correct", "partially_correct", "incorrect"]


class Audit(Shape, frozen=True):
    reviews: tuple[Review, ...]
    answer: Answer


class YesOrNo(Shape, frozen=True):
    reason: str
    quote: str
    answer: Literal["yes", "no"]


class Choice(Shape, frozen=True):
    reason: str
    better: Literal["first", "second", "tie"]


class Fault(Struct, frozen=True):
    """Why a question has no answer, as a clause."""

    why: str
    # It is an outage or a limit, and says nothing of the model.
    can_retry: bool = False


def schema_of(shape: type[Shape]) -> dict[str, Any]:
    """In the subset of JSON Schema that all the back ends enforce. msgspec's own has references and untyped enums."""
    return _schema(inspect.type_info(shape))


def _schema(info: inspect.Type) -> dict[str, Any]:
    match info:
        case inspect.StructType(fields=fields):
            properties = {field.name: _schema(field.type) for field in fields}
            return {
                "type": "object",
                "properties": properties,
                "required": [*properties],
                "additionalProperties": False,
            }
        case inspect.VarTupleType(item_type=item):
            return {"type": "array", "items": _schema(item)}
        case inspect.LiteralType(values=values):
            return {"type": "string", "enum": list(values)}
    return {"type": "integer" if isinstance(info, inspect.IntType) else "string"}


def decoded(text: str | bytes, shape: type[Shape]) -> Shape | Fault:
    try:
        return msgspec.json.decode(text, type=shape)
    except msgspec.DecodeError, UnicodeError, RecursionError:
        return Fault("the answer did not follow the schema")
