"""Comparisons, yes-or-no questions, and a coding agent as the judge."""

# ruff: noqa: F811

import json

import pytest
from judge_helpers import PASS, PAY, SCREEN, app, fail, server  # noqa: F401

from dslint.engine.check import current_project
from dslint.engine.options import Options
from dslint.judge.opinions import Pair, ask_yes_or_no, compare
from dslint.judge.session import Session


@pytest.fixture
def judge(app):
    with current_project(Options()) as project:
        yield Session().judge(project)


def prefers(word):
    def answer(question):
        return {"reason": "Kinder.", "better": "first" if word in question.partition("The second:")[0] else "second"}

    return answer


@pytest.mark.parametrize(
    ("answer", "quote", "expected"),
    [("yes", "breaks  the rule", True), ("yes", "I warned you", None), ("yes", "", None), ("no", "", False)],
)
def test_a_yes_needs_a_quote(judge, server, answer, quote, expected):
    server.answer = {"reason": "So.", "quote": quote, "answer": answer}
    assert ask_yes_or_no(judge, "Does it warn?", "That breaks the rule.").answer is expected


def test_a_pair_is_judged_in_both_orders(judge, server):
    server.answer = prefers("gentle")
    results = compare(judge, [Pair("Be kind.", "gentle", "harsh"), Pair("Be kinder.", "harsh", "gentle")])
    assert [each.winner for each in results] == ["a", "b"]
    assert len(server.requests) == 4


def test_a_taste_for_the_first_is_discarded(judge, server):
    server.answer = {"reason": "It came first.", "better": "first"}
    [result] = compare(judge, [Pair("Be kind.", "gentle", "harsh")])
    assert (result.winner, result.is_inconsistent) == (None, True)


def test_compare_names_the_better_folder(app, server):
    app.write({"src/screens/other/Pay.tsx": SCREEN.replace("You typed it wrong again", "Check the number")})
    server.answer = prefers("Check the number")
    done = app.run("judge", "compare", "src/screens/pay", "src/screens/other")
    assert (done.returncode, done.stdout) == (0, "kind: src/screens/other is better. Kinder.\n")


def exported(app):
    return [json.loads(line) for line in app.run("judge", "export").stdout.splitlines()]


def test_an_agent_answers_the_exported_questions(app, server):
    [question] = exported(app)
    assert (question["rule"], question["file"]) == ("kind", PAY)
    done = app.run("judge", "import", "-", input=json.dumps({"id": question["id"], **fail()}))
    assert done.returncode == 1
    assert f"{PAY}:4:16: major kind: The copy never blames the user. The judge: Say what to do." in done.stdout
    assert exported(app) == []
    assert app.run("check", "--judge", "--judge-model", "agent/unnamed").stdout == done.stdout
    # The configured model is not credited with them.
    assert "no verdict is stored" in app.run("check", "--judge", "--frozen").stderr
    assert server.requests == []


def test_an_agent_s_quotes_are_checked_too(app):
    [question] = exported(app)
    app.write({"answers.jsonl": json.dumps({"id": question["id"], **fail("You fool")})})
    report = json.loads(app.run("judge", "import", "answers.jsonl", "--format", "json").stdout)
    assert (report["findings"], report["unchecked"]) == ([], ["kind"])


def test_an_answer_about_changed_code_is_outdated(app):
    [question] = exported(app)
    app.write({PAY: SCREEN.replace("again", "twice"), "answers.jsonl": json.dumps({"id": question["id"], **fail()})})
    done = app.run("judge", "import", "answers.jsonl")
    assert (done.returncode, done.stdout) == (0, "")
    assert "Stored 0 answers" in done.stderr
    assert "OUTDATED" in done.stderr


def test_a_bad_line_is_named_and_the_rest_are_kept(app):
    [question] = exported(app)
    app.write({"answers.jsonl": f'\ufeff{json.dumps({"id": question["id"], **PASS})}\r\n\r\n{{"id": "x"}}\r\n'})
    done = app.run("judge", "import", "answers.jsonl")
    assert done.returncode == 2
    assert "answers.jsonl:3: This is not an answer" in done.stderr
    assert exported(app) == []
