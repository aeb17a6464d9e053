"""Parses values while linking. The parser is imported only when a value may hold something of interest."""

import re
from functools import lru_cache

from dslint.model.values import Value
lazy from dslint.syntax import values

_PLAIN = re.compile(r"0|auto|none|inherit|100%|center|flex|transparent|currentColor")


@lru_cache(maxsize=65536)
def parse_value(text: str) -> Value:
    if _PLAIN.fullmatch(text):
        return Value(text, ())
    return values.parse_value(text)
