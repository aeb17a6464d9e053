"""The judge's questions and answers as JSON lines, so that a coding agent can be the judge."""

from collections.abc import Iterable
from typing import Any

import msgspec

from dslint.judge.answers import Answer, schema_of
from dslint.judge.rulings import Question
from dslint.model.errors import DslintError
from dslint.store.versions import check_version

_VERSION = 1


def exported(questions: Iterable[Question]) -> str:
    schema = schema_of(Answer)
    schema["properties"] = {"id": {"type": "string"}, **schema["properties"]}
    schema["required"] = list(schema["properties"])
    lines = (
        {
            "version": _VERSION,
            "id": question.id,
            "rule": question.request.rule,
            "file": question.request.view,
            "instructions": f"{question.request.system}\nWrite the answer on one line, with this question's id.",
            "question": question.request.user,
            "schema": schema,
        }
        for question in questions
    )
    return "".join(msgspec.json.encode(line).decode() + "\n" for line in lines)


def read_answers(text: str, path: str) -> tuple[dict[str, Answer], list[str]]:
    """The answers by id, and what is wrong with the other lines."""
    answers, errors = {}, []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            fields = msgspec.json.decode(line, type=dict[str, Any])
            if "version" in fields:
                check_version(line, _VERSION, path, number)
            if not isinstance(name := fields.get("id"), str):
                raise msgspec.ValidationError("it needs the question's id")
            answers[name] = msgspec.convert(
                {key: fields[key] for key in Answer.__struct_fields__ if key in fields}, Answer
            )
        except (msgspec.DecodeError, RecursionError) as error:
            errors.append(str(DslintError.at(path, number, f"This is not an answer on one line: {error}.")))
    return answers, errors
