"""The version that each stored JSON format carries."""

import msgspec

from dslint.model.errors import DslintError


class Versioned(msgspec.Struct):
    version: int


def check_version(data: bytes | str, known: int, path: str, line: int | None) -> None:
    if (version := msgspec.json.decode(data, type=Versioned).version) != known:
        raise DslintError.at(path, line, f"This is version {version} of the format, and dslint reads version {known}.")
