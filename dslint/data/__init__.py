"""Tables of facts about outside packages. The scripts in tools/ generate them."""

import os
from typing import TypeVar

import msgspec

T = TypeVar("T")


def read_table(name: str, shape: type[T]) -> T:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.json"), "rb") as file:
        return msgspec.json.decode(file.read(), type=shape)
