"""Works out values such as `calc(0.625rem * 0.8)`."""

import math
from typing import Any

from tinycss2 import parse_component_value_list

_Amount = tuple[float, str]


def evaluate(text: str, rem: float) -> _Amount | None:
    """The number and its unit, or None if the text is not arithmetic. rem becomes px, and s becomes ms."""
    try:
        amount = _sum(parse_component_value_list(text, skip_comments=True), rem)
    except ValueError, ArithmeticError, RecursionError:
        return None
    return amount if math.isfinite(amount[0]) else None


def _sum(tokens: list[Any], rem: float) -> _Amount:
    tokens = [token for token in tokens if token.type != "whitespace"]
    if len(tokens) % 2 == 0:
        raise ValueError
    terms = [_operand(tokens[0], rem)]
    for operator, token in zip(tokens[1::2], tokens[2::2], strict=True):
        (left, left_unit), (right, unit) = terms[-1], _operand(token, rem)
        if operator == "*":
            terms[-1] = (left * right, left_unit or unit)
        elif operator == "/":
            terms[-1] = (left / right, "" if unit == left_unit else left_unit)
        elif operator in ("+", "-"):
            terms.append((right if operator == "+" else -right, unit))
        else:
            raise ValueError
    units = {unit for _, unit in terms if unit}
    if len(units) > 1:
        raise ValueError
    return sum(number for number, _ in terms), "".join(units)


def _operand(token: Any, rem: float) -> _Amount:
    if token.type == "number":
        return token.value, ""
    if token.type == "dimension":
        factor, unit = {"rem": (rem, "px"), "s": (1000, "ms")}.get(token.lower_unit, (1, token.lower_unit))
        return token.value * factor, unit
    if token.type == "() block":
        return _sum(token.content, rem)
    if token.type == "function" and token.lower_name == "calc":
        return _sum(token.arguments, rem)
    raise ValueError
