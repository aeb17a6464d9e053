"""Label sheets, kappa, and when a judge's findings start to count."""

# ruff: noqa: F811

import csv
import io
import json
import math
import re
import shutil
import warnings

import pytest
from conftest import EXAMPLE
from hypothesis import given, settings
from hypothesis import strategies as st
from judge_helpers import PASS, PAY, RULE, SCREEN, app, fail, judged, server  # noqa: F401
from judge_helpers import settings as toml

from dslint import DslintError
from dslint.engine.calibration import calibrate
from dslint.engine.sampling import draw
from dslint.judge.kappa import agreement
from dslint.judge.session import Session
from dslint.judge.sheets import read_sheet, written
from dslint.report.calibration import calibration_text


@pytest.mark.outside
@settings(max_examples=200)
@given(st.data(), st.sampled_from([2, 4]))
def test_kappa_agrees_with_scikit_learn(data, categories):
    from sklearn.metrics import cohen_kappa_score

    answer = st.integers(0, categories - 1)
    pairs = data.draw(st.lists(st.tuples(answer, answer), min_size=1, max_size=80))
    with warnings.catch_warnings(action="ignore"):
        weights = "quadratic" if categories == 4 else None
        expected = cohen_kappa_score(*zip(*pairs, strict=True), labels=list(range(categories)), weights=weights)
    assert agreement(pairs, categories).kappa == (None if math.isnan(expected) else pytest.approx(expected, abs=1e-12))


def test_the_interval_narrows_with_more_cases():
    table = [(1, 1)] * 20 + [(1, 0)] * 5 + [(0, 1)] * 10 + [(0, 0)] * 15
    few, many = agreement(table), agreement(table * 20)
    assert few.kappa == many.kappa == pytest.approx(0.4)
    assert few.interval[0] < many.interval[0] < 0.4 < many.interval[1] < few.interval[1]
    assert agreement([(0, 0), (1, 1)] * 2).interval[0] < 0.5


def sharp(question):
    """Fails what says "wrong"."""
    found = re.search(r"File: (\S+)\n(?:.*\n)*?(\d+)\| .*wrong", question)
    return fail("it wrong", int(found[2]), found[1]) if found else PASS


def rows_of(data, delimiter=","):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def saved(rows, **dialect):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


@pytest.fixture
def rows(app, server):
    """Fifty cases that a person has labelled as the judge will."""
    server.answer = sharp
    texts = [f"Línea {n}: you got it {'wrong' if n % 3 else 'right'}" for n in range(70)]
    app.write({f"src/cases/C{n}.tsx": f"export const C = () => <p>{text}</p>;\n" for n, text in enumerate(texts)})
    app.write({"dslint.toml": toml("")})
    drawn = rows_of(written(draw(["src/cases"], Session(), (), 50, [], 0).cases, ","))
    return [row | {"label": "fail" if "wrong" in row["code"] else "pass", "labelled_by": "person: QA"} for row in drawn]


def report_on(app, rows, **choices):
    app.write({"labels.csv": saved(rows)})
    return calibration_text(calibrate(["labels.csv"], Session(**choices)))


def counts(**choices):
    report = judged(PAY, **choices)
    return report.exit_code() == 1 and report.unchecked == []


def test_people_s_labels_make_the_findings_count(app, rows):
    assert not counts()
    assert "kappa           1.00" in report_on(app, rows)
    assert counts()
    assert not counts(model="local/other")
    assert not counts(passes=2)
    report_on(app, [row | {"labelled_by": "model: m"} for row in rows])
    assert counts()


@pytest.mark.parametrize(
    "change", [{"docs/voice.md": "Be brief."}, {"docs/rules/copy.md": RULE.replace("user", "buyer")}]
)
def test_a_changed_rule_voids_the_calibration(app, rows, change):
    report_on(app, rows)
    app.write(change)
    assert any("changed since its calibration" in note for note in judged(PAY).notes)
    assert not counts()


def test_a_changed_prompt_voids_the_calibration(app, rows, monkeypatch):
    report_on(app, rows)
    monkeypatch.setattr("dslint.judge.records.PROMPT_VERSION", "another")
    assert not counts()


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda rows: [row | {"labelled_by": "model: m"} for row in rows], "the labels are a model's"),
        (lambda rows: [row | {"labelled_by": ""} for row in rows], "does not say who"),
        (lambda rows: [row | {"labelled_by": "Sonnet"} for row in rows], "does not say who"),
        (lambda rows: [*rows[1:], rows[0] | {"labelled_by": "model: m"}], "too few cases, 49 of 50"),
        (lambda rows: rows[:25] * 2, "too few cases, 25 of 50"),
        (lambda rows: [row for row in rows if row["label"] == "fail"], "undefined"),
        (lambda rows: [row | {"label": "pass"} for row in rows[:20]] + rows[20:], "kappa is below 0.7"),
    ],
)
def test_what_does_not_lift_the_advisory_status(app, rows, edit, said):
    assert said in report_on(app, edit(rows))
    assert not counts()


def test_a_change_cannot_bring_its_own_calibration(app, rows):
    (app.root / PAY).unlink()
    app.commit().write({PAY: SCREEN})
    report_on(app, rows)
    assert app.run("score", "src/screens/pay", "--judge").stdout.startswith("src/screens/pay: 1\n")
    assert app.run("score", "--judge", "--since", "HEAD").stdout.startswith(".: 3, with 1 written rule unchecked")


def test_each_disagreement_has_the_judge_s_reason(app, rows):
    blamed, kind = (next(row for row in rows if row["label"] == label) for label in ("fail", "pass"))
    blamed["label"], kind["label"] = "pass", "fail"
    text = report_on(app, rows)
    assert f"false alarm in {blamed['file']}: It blames." in text
    assert f"miss in {kind['file']}: It is kind." in text
    assert "48 of 50 (96%)" in text


def test_an_outage_does_not_replace_a_calibration(app, rows):
    report_on(app, rows)
    (app.root / "dslint-verdicts.jsonl").unlink()
    assert "Not recorded" in report_on(app, rows, max_requests=3)
    assert counts()


def test_scores_give_a_weighted_kappa(app, rows):
    app.write({"src/Good.tsx": SCREEN.replace("../../", "./").replace("wrong", "right")})
    blank = dict.fromkeys(rows[0], "")
    given = {PAY: "1", "src/Good.tsx": "2.0", "src/cases/C0.tsx": "0"}
    text = report_on(app, [blank | {"file": file, "score": score} for file, score in given.items()])
    assert "weighted kappa  0.86" in text
    assert "too few cases" in text
    assert "src/Good.tsx was given 2, and scores 3" in text


def test_a_sample_is_blind_and_fresh_and_overwrites_nothing(app, rows, server):
    report_on(app, rows)
    asked = len(server.requests)
    assert app.run("calibrate", "sample").returncode == 2
    done = app.run("calibrate", "sample", "-o", "next.csv", "--semicolons")
    fresh = rows_of((app.root / "next.csv").read_bytes(), ";")
    assert (len(fresh), "Fewer than the 50" in done.stderr, len(server.requests)) == (21, True, asked)
    assert {row["case"] for row in fresh}.isdisjoint(row["case"] for row in rows)
    assert {row["label"] + row["notes"] for row in fresh} == {""}


def test_no_cell_is_a_formula(app):
    app.write(
        {
            "=cmd.tsx": "export const A = () => <p>a;=1+1,@b;'=2</p>;\n",
            "docs/rules/copy.md": RULE.replace("The", "+The"),
        }
    )
    cases = draw(["=cmd.tsx"], Session(), (), None, [], 0).cases
    data = written(cases, ",")
    assert not re.search(r'[;,\n]"*[=+@-]', data.decode())
    app.write({"labels.csv": saved([row | {"label": "pass"} for row in rows_of(data)])})
    assert [case.exhibit for case in read_sheet("labels.csv").cases] == [cases[0][1]]


@pytest.mark.parametrize(("delimiter", "encoding"), [(";", "utf-8-sig"), ("\t", "utf-16"), (",", "utf-8")])
def test_sheets_are_read_as_spreadsheets_save_them(app, rows, delimiter, encoding):
    typed = [row | {"label": {"pass": " Pasa", "fail": "FALLA "}[row["label"]], "labelled_by": ""} for row in rows]
    typed[0]["labelled_by"] = "Persona: QA"
    typed.insert(3, dict.fromkeys(rows[0], ""))
    app.write({"labels.csv": f"Etiquetas\r\n\r\n{saved(typed, delimiter=delimiter)}\r\n".encode(encoding)})
    found = [(case.id, case.fails, case.labelled_by) for case in read_sheet("labels.csv").cases]
    assert found == [(row["case"], row["label"] == "fail", "people") for row in rows]


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ({"label": "maybe"}, "The label cannot be"),
        ({"score": "4"}, "A score is"),
        ({"code": "<p>Other</p>"}, "not as it was drawn"),
        ({"rule": "kynd", "case": ""}, "Did you mean kind"),
        ({"version": "2"}, "version 2"),
    ],
)
def test_a_wrong_cell_is_named_by_its_line(app, rows, cell, said):
    with pytest.raises(DslintError, match=f"labels.csv:6: .*{said}"):
        report_on(app, [rows[0], rows[1] | cell])


def test_the_example_gives_a_report_with_one_command(empty, server):
    shutil.copytree(EXAMPLE, empty.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("dslint-*"))
    done = empty.run("calibrate", "calibration/voice.csv", "--judge-model", "local/m", "--format", "json")
    [result] = json.loads(done.stdout)["rules"]
    assert (done.returncode, result["cases"], result["labelled_by"], result["calibrated"]) == (0, 60, "model", False)
    assert (result["kappa"], result["false_alarms"], result["misses"]) == (0, 0, 30)
