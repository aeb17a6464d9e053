"""Each output format, through the command line."""

import json
import os

import pytest

from dslint.report import sarif

NAME = "src/[id]/a b,ñ.css"
FILES = {NAME: "\ufeff/* 😀 */ a { color: #6b7280 }\r\nb { color: var(--ds-color-text-nope) }"}


@pytest.fixture
def faulty(shop):
    return shop.write(FILES)


def test_text_has_a_code_frame_and_a_summary_on_stderr(faulty):
    done = faulty.run("check")
    first, code, marks = done.stdout.splitlines()[:3]
    assert first.startswith(f"{NAME}:1:21: minor literal-color: #6b7280")
    # The emoji is one character, and two cells wide.
    assert marks.index("^^^^^^^ fix: var(--ds-color-text-muted)") == code.index("#") + 1
    assert "2 findings (1 major, 1 minor)" in done.stderr
    assert "the system's own source" in done.stderr


@pytest.mark.parametrize(("variable", "colored"), [("", False), ("FORCE_COLOR", True), ("NO_COLOR", False)])
def test_colour(faulty, variable, colored):
    plain = {key: value for key, value in os.environ.items() if not key.endswith("_COLOR")}
    assert ("\x1b[" in faulty.run("check", env=plain | {variable or "A": "1"}).stdout) is colored


@pytest.mark.parametrize("format_", ["text", "github"])
def test_code_cannot_speak_to_the_terminal(shop, format_):
    shop.write({"src/a\x1b]0;b\x07.css": "a { color: red } /* \x1b]0;b\x07 */"})
    output = shop.run("check", "--format", format_).stdout
    assert "literal-color" in output
    assert "\x1b" not in output


def test_json(faulty):
    data = json.loads(faulty.run("check", "--format", "json").stdout)
    first = data["findings"][0]
    assert [first[key] for key in ("path", "line", "column", "end_column", "text")] == [NAME, 1, 21, 28, "#6b7280"]
    assert (first["fix"]["text"], first["fix"]["safe"]) == ("var(--ds-color-text-muted)", True)
    assert data["errors"] == []


def test_github_annotations_put_major_findings_first(faulty):
    major, minor = faulty.run("check", "--format", "github").stdout.splitlines()
    assert major.startswith("::error file=src/[id]/a b%2Cñ.css,line=2,")
    assert minor.startswith("::warning file=src/[id]/a b%2Cñ.css,line=1,endLine=1,col=21,endColumn=28,")


def test_sarif(faulty):
    faulty.git("init", "-q", "..")
    assert faulty.run("check", "--format", "sarif", "--output", "out/a.sarif").stdout == ""
    [run] = json.loads(faulty.read("out/a.sarif"))["runs"]
    assert run["columnKind"] == "utf16CodeUnits"
    assert [(r["level"], r["properties"]["rubricLevel"]) for r in run["results"]] == [("warning", 2), ("error", 1)]
    assert run["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "project/src/%5Bid%5D/a%20b%2C%C3%B1.css"},
        "region": {"startLine": 1, "startColumn": 21, "endLine": 1, "endColumn": 28},
    }
    assert all(run["tool"]["driver"]["rules"][r["ruleIndex"]]["id"] == r["ruleId"] for r in run["results"])


def test_a_clean_sarif_run_has_an_empty_list(shop):
    assert json.loads(sarif.sarif([shop.check()]))["runs"][0]["results"] == []


def test_sarif_keeps_major_results_when_there_are_too_many(faulty, monkeypatch):
    monkeypatch.setattr(sarif, "MOST_RESULTS", 1)
    [run] = json.loads(sarif.sarif([faulty.check()]))["runs"]
    assert [result["level"] for result in run["results"]] == ["error"]
    assert "left out" in json.dumps(run["invocations"])


def test_fingerprints_survive_formatting_and_tell_twins_apart(shop):
    def fingerprints(css):
        return [finding.fingerprint for finding in shop.write({"src/a.css": css}).check().findings]

    before = fingerprints("a{color:#ABC;color:#ABC}")
    assert len(set(before)) == 2
    assert fingerprints("\n\na {\n  color: #abc;\n  color: #abc;\n}") == before


@pytest.mark.parametrize(("level", "code"), [("minor", 1), ("major", 0), ("never", 0)])
def test_fail_on(shop, level, code):
    assert shop.write({"src/a.css": "a { color: red }"}).run("check", "--fail-on", level).returncode == code


def test_score_formats(faulty):
    def output(format_):
        return faulty.run("score", "src/[id]", "--format", format_).stdout

    assert output("text").startswith("src/[id]: 1\n")
    assert "| src/&#91;id&#93; | 1 |" in output("markdown")
    data = json.loads(output("json"))
    assert {"path", "score", "reasons", "findings", "unchecked"} <= data["results"][0].keys()
    assert {"dslint", "rules", "system", "judge"} <= data["versions"].keys()
    assert json.loads(output("sarif"))["runs"][0]["properties"]["scores"][0]["score"] == 1


def test_rules_lists_and_explains(empty):
    assert "unreadable-code" in empty.run("rules").stdout
    assert "## Why" in empty.run("rules", "literal-color").stdout
    assert "Did you mean literal-color?" in empty.run("rules", "literal-colour").stderr
