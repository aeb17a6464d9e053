"""Tables of facts about outside packages. The scripts in tools/ generate them."""

import os

import msgspec


def read_table[T](name: str, shape: type[T]) -> T:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.json"), "rb") as file:
        return msgspec.json.decode(file.read(), type=shape)
