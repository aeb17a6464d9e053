"""Reads JSON and YAML, with errors that name the file and line."""

import re
from contextlib import suppress
from typing import Any

import msgspec
lazy import pyjson5
lazy import yaml

from dslint.model.errors import DslintError
from dslint.store.files import Files

FRONTMATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_MAX_YAML_NODES = 200_000
_MAX_YAML_CHARACTERS = 20_000_000
_DEEPEST = 100


def read_json(files: Files, path: str) -> Any:
    """JSON5, which covers JSON and the comments and trailing commas of tsconfig."""
    text = files.text(path)
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(text)
    try:
        return pyjson5.decode(text, maxdepth=_DEEPEST)
    except pyjson5.Json5NestingTooDeep:
        raise DslintError.at(path, None, "The JSON is nested too deeply.") from None
    except pyjson5.Json5DecoderException as error:
        offset = re.search(r"near (\d+)", error.message or "")
        line = text.count("\n", 0, int(offset[1]) - 1) + 1 if offset else None
        found = getattr(error, "character", None)
        why = f": {found!r} is unexpected" if found else "" if text.strip() else ": the file is empty"
        raise DslintError.at(path, line, f"This is not valid JSON{why}.") from None


def read_manifest(files: Files, path: str) -> dict[str, Any]:
    """Another tool's JSON file, which is empty if it is missing."""
    if not files.is_file(path) or not files.text(path).strip():
        return {}
    return as_table(read_json(files, path))


def as_table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_strings(value: Any) -> list[str]:
    """One string, or the strings in a list."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]


def read_yaml(text: str, path: str, first_line: int = 1) -> Any:
    """Every scalar stays a string, so `no` and `010` mean what they say."""
    try:
        depth = 0
        for count, event in enumerate(yaml.parse(text, yaml.BaseLoader)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST or count > _MAX_YAML_NODES:
                raise DslintError.at(path, first_line, "The YAML is too large or too deeply nested.")
        value = yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None) or "unreadable text"
        line = first_line + (mark.line if mark else 0)
        raise DslintError.at(path, line, f"This is not valid YAML: {problem}.") from None
    pending, count, size = [value], 0, 0
    while pending:
        if (count := count + 1) > _MAX_YAML_NODES:
            raise DslintError.at(path, first_line, f"The YAML's aliases expand to over {_MAX_YAML_NODES:,} values.")
        item = pending.pop()
        size += len(item) if isinstance(item, str) else sum(map(len, item)) if isinstance(item, dict) else 0
        if size > _MAX_YAML_CHARACTERS:
            raise DslintError.at(
                path, first_line, f"The YAML's aliases expand to over {_MAX_YAML_CHARACTERS // 10**6} MB."
            )
        pending += item.values() if isinstance(item, dict) else item if isinstance(item, list) else ()
    return value


def plain_spacing(text: str) -> str:
    """Text pasted from a wiki has no-break spaces, after which a bullet is no bullet and a key no key."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def read_frontmatter(text: str, path: str) -> dict[str, Any]:
    """A Markdown file's frontmatter, with its keys in lower case."""
    match = FRONTMATTER.match(text := plain_spacing(text))
    if match is None:
        return {}
    table = as_table(read_yaml(match[1], path, text.count("\n", 0, match.start(1)) + 1))
    return {str(key).lower(): value for key, value in table.items()}
