"""Reads dslint.toml, and says where it is wrong."""

import re
import unicodedata
from typing import Any
lazy import tomllib

import msgspec

from dslint.model.errors import DslintError
from dslint.model.paths import join
from dslint.model.settings import SETTINGS_FILE, Settings
from dslint.model.words import did_you_mean
from dslint.store.documents import as_table
from dslint.store.files import Files

_TYPE_NAMES = {
    "array": "a list",
    "str": "text in quotes",
    "object": "a table",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
}


class TomlFile:
    """A TOML file that can point at its own lines."""

    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        self.table = _parsed(path, text) if text else {}

    def offset(self, *trail: str) -> int:
        """Where the last of these keys or strings is, each looked for after the one before."""
        position = 0
        for step in trail:
            pattern = re.compile(rf"^[^#\n]*?(?<![\w-])({re.escape(step)})(?![\w-])", re.MULTILINE)
            matches = pattern.finditer(self.text, self.text.rfind("\n", 0, position) + 1)
            position = next((match.start(1) for match in matches if match.start(1) >= position), position)
        return position

    def error(self, message: str, *trail: str) -> DslintError:
        return DslintError.at(self.path, self.text.count("\n", 0, self.offset(*trail)) + 1, message)

    def convert[T](self, value: Any, shape: type[T], *trail: str) -> T:
        try:
            return msgspec.convert(value, shape)
        except msgspec.ValidationError as error:
            message, keys = explain(error, shape)
            raise self.error(message, *trail, *keys) from None


def _parsed(path: str, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise DslintError.at(path, None, "The TOML is nested too deeply.") from None
    except ValueError as error:
        raise _not_toml(path, text, str(error)) from None


def _not_toml(path: str, text: str, error: str) -> DslintError:
    problem, place = error.partition(" (at ")[0], re.search(r"line (\d+), column (\d+)", error)
    if place is None:
        return DslintError.at(path, text.rstrip().count("\n") + 1, f"This is not valid TOML: {problem}.")
    # A no-break space or a curly quote looks right on the screen.
    found = text.replace("\r\n", "\n").split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
    named = "" if found.isascii() and found.isprintable() else f" It stops at {found!a}"
    named += f", a {unicodedata.name(found, 'control character').lower()}." if named else ""
    return DslintError.at(path, int(place[1]), f"This is not valid TOML: {problem}.{named}")


def explain(error: msgspec.ValidationError, shape: type) -> tuple[str, list[str]]:
    """A sentence for users, and the keys that lead to the fault."""
    problem, _, place = str(error).partition(" - at `$")
    keys = re.findall(r"\.([\w-]+)", place)
    expected = msgspec.inspect.type_info(shape)
    for key in keys:
        expected = next((field.type for field in _fields(expected) if field.encode_name == key), expected)
    if unknown := re.match(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        known = [field.encode_name for field in _fields(expected)]
        return f"Unknown key {unknown[1]}.{did_you_mean(unknown[1], known)}", [*keys, unknown[1]]
    if missing := re.match(r"Object missing required field `(.*)`", problem):
        return f"The key {missing[1]} is missing.", keys
    name = keys[-1] if keys else "This"
    if problem.startswith("Invalid enum value"):
        options = getattr(expected, "types", (expected,))
        allowed = [str(value) for option in options for value in getattr(option, "values", ())]
        return f"{name} cannot be {problem[19:]}.{did_you_mean(problem[19:].strip(chr(39)), allowed)}", keys
    problem = re.sub(r"`([^`]*)`", lambda match: " or ".join(_type_names(match[1])), problem)
    return f"{name} is wrong: {problem[0].lower()}{problem[1:]}.", keys


def _type_names(union: str) -> list[str]:
    return [_TYPE_NAMES.get(name, name) for name in union.split(" | ") if name != "null"]


def _fields(info: Any) -> tuple[msgspec.inspect.Field, ...]:
    return tuple(getattr(getattr(info, "item_type", info), "fields", ()))


def read_settings(files: Files, root: str) -> tuple[Settings, TomlFile]:
    path = join(root, SETTINGS_FILE)
    file = TomlFile(path, files.text(path) if files.is_file(path) else "")
    # msgspec's error would not say which rule it is about.
    for name, setting in as_table(file.table.get("rules")).items():
        if not isinstance(setting, str | dict):
            raise file.error(f'{name} must be "off", "minor", "major" or a table of options.', "rules", name)
    return file.convert(file.table, Settings), file
