"""What the judge is asked, what becomes of its claims, and what is stored."""

# ruff: noqa: F811

import json
import re
import shutil

import pytest
from judge_helpers import PASS, PAY, RULE, SCREEN, app, fail, judged, server, settings  # noqa: F401

from dslint import DslintError
from dslint.judge.comments import without_comments

VERDICTS = "dslint-verdicts.jsonl"


def scored(app, *arguments):
    return json.loads(app.run("score", "--judge", "--format", "json", *arguments).stdout)


def test_a_question_holds_the_view_its_text_and_the_evidence(app, server):
    app.write(
        {
            "docs/rules/copy.md": RULE + "\nIncorrect:\n\n```tsx\n<p>Your fault</p>\n```\n",
            PAY: 'import { Row } from "./Row";\nimport { HELLO } from "./config";\n'
            "export const Pay = () => <div><p>{HELLO}</p><Row /></div>;\n",
            "src/screens/pay/Row.tsx": "export const Row = () => <p>Caf&eacute;</p>;\n",
            "src/screens/pay/config.ts": 'export const HELLO = "Good day", KEY = "private";\n',
            "solution/Pay.tsx": "export const Pay = () => <p>A model answer</p>;\n",
        }
    )
    judged(PAY, reference="solution")
    [question] = server.questions()
    for part in ("never blames", "what to do", "Your fault", "1: Café", "3: Good day", "A model answer"):
        assert part in question
    assert "private" not in question


def test_rules_that_code_decides_are_never_asked(app, server):
    app.write({"docs/rules/copy.md": RULE.replace("guide: docs/voice.md", "never-text: wrong")})
    assert (len(judged().findings), server.requests) == (1, [])


def test_a_component_s_rule_is_asked_where_it_is_used(app, server):
    doc = "---\nname: Card\ncode: src/ui/Card.tsx\n---\n# Card\n\n## Rules\n\n- Holds one subject.\n"
    app.write({"docs/components/card.md": doc, "src/Plain.tsx": "export const Plain = () => <p>Hi</p>;\n"})
    judged()
    assert [PAY in each for each in server.questions() if "one subject" in each] == [True]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (
            "a.tsx",
            "\ufeff// GONE\nconst a = <a href='//kept'>{/* GONE */}// kept</a>; styled.a`/* GONE */ x: url(//kept)`",
        ),
        ("a.scss", "/* GONE */ a { b: url(//kept); c: '/* kept */' } // GONE"),
        ("a.html", "<!-- GONE -->{# GONE #}<p>// kept</p><script>// GONE\n</script><style>/* GONE */</style>"),
        (
            "a.vue",
            '<template><!-- GONE --><p :a="1 /* GONE */">{{ b /* GONE */ }} kept</p></template><script>//GONE</script>',
        ),
        ("a.svelte", "<script>/* GONE */</script>{#if a /* GONE */}<p b={/* GONE */ 1}>kept</p>{/if}<!-- GONE -->"),
        ("a.py", '"""GONE é"""\ndef f():\n    "GONE"\n    return "# kept"  # GONE\n'),
        ("a.py", '"GONE"\nlazy import b\nc = [*d for d in "kept"]\n"GONE" "GONE"\n'),
    ],
)
def test_comments_are_left_out(name, code):
    result = without_comments(code.encode(), name)
    assert (len(result), result.count(b"GONE"), result.count(b"kept")) == (len(code.encode()), 0, code.count("kept"))


@pytest.mark.parametrize("how", ["gitignore", "global ignore", "link"])
def test_what_is_ignored_or_outside_is_never_sent(app, server, tmp_path, monkeypatch, how):
    secret = "export const Row = () => <p>private</p>;\n"
    app.write({PAY: 'import { Row } from "./Row";\nexport const Pay = () => <div><Row /></div>;\n'}).commit()
    if how == "link":
        (tmp_path / "Row.tsx").write_text(secret)
        (app.root / "src/screens/pay/Row.tsx").symlink_to(tmp_path / "Row.tsx")
    else:
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
        app.write(
            {"src/screens/pay/Row.tsx": secret, ".gitignore" if how == "gitignore" else "../git/ignore": "Row.tsx"}
        )
    [result] = scored(app, "src/screens/pay")["results"]
    assert server.requests
    assert "private" not in json.dumps(server.requests)
    assert result["unchecked"] == ["kind"]


def test_an_ignored_guide_is_never_sent(app, server):
    app.write({".gitignore": "voice.md\n"})
    report = judged()
    assert (server.requests, report.unchecked, "docs/voice.md" in " ".join(report.notes)) == ([], ["kind"], True)


def test_a_large_view_is_split_and_no_line_is_lost(app, server):
    rows = "".join(f"<p>Sentence number {n}.</p>\n" for n in range(400))
    app.write({PAY: f"export const Pay = () => <div>\n{rows}</div>;\n"})
    report = judged()
    assert len(server.requests) > 1
    assert sorted(map(int, re.findall(r"<p>Sentence number (\d+)", "".join(server.questions())))) == list(range(400))
    assert (report.unchecked, "in parts: 1 view" in " ".join(report.notes)) == ([], True)


def test_a_line_that_cannot_fit_is_reported(app):
    app.write({PAY: f"export const Pay = () => <p>{'word ' * 5000}</p>;\n"})
    report = judged()
    assert (report.unchecked, "does not fit" in " ".join(report.notes)) == (["kind"], True)


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (fail("typed   it\nwrong"), "VERIFIED"),
        (fail(file="Pay.tsx"), "VERIFIED"),
        (fail(line=9), "PARTIALLY CORRECT"),
        (fail("Card", line=3), "UNVERIFIED"),
        (fail("<"), "UNVERIFIED"),
        (fail(file="docs/voice.md", quote="Say what happened", line=1), "UNVERIFIED"),
        (fail("a comment", line=6), "UNVERIFIED"),
    ],
)
def test_a_quote_is_held_against_the_file(app, server, answer, status):
    app.write({PAY: SCREEN + "// a comment\n"})
    server.answer = answer
    report = judged()
    assert [claim.status for claim in report.claims] == [status]
    assert [report.region(each.span).line for each in report.findings] == ([] if status == "UNVERIFIED" else [4])


def audit(status, answer):
    return {"reviews": [{"claim": 1, "reason": "Looked again.", "status": status}] if status else [], "answer": answer}


@pytest.mark.parametrize(
    ("first", "second", "statuses", "findings", "unchecked"),
    [
        (fail(), audit("correct", {**fail(), "claims": []}), ["VERIFIED"], 1, []),
        (fail(), audit("partially_correct", fail()), ["PARTIALLY CORRECT"], 1, []),
        (fail(), audit("incorrect", PASS), ["INCORRECT"], 0, []),
        (PASS, audit(None, fail()), ["VERIFIED"], 1, []),
        (fail("You fool"), audit("correct", {**fail(), "claims": []}), ["UNVERIFIED"], 0, ["kind"]),
        (fail(), audit(None, PASS), ["UNVERIFIED"], 0, ["kind"]),
        (fail(), 400, ["UNVERIFIED"], 0, ["kind"]),
    ],
)
def test_a_second_pass_audits_the_first(app, server, first, second, statuses, findings, unchecked):
    server.answer = lambda question: second if "Pass 2." in question else first
    report = judged(passes=2)
    assert ([each.status for each in report.claims], len(report.findings), report.unchecked) == (
        statuses,
        findings,
        unchecked,
    )


def test_stored_verdicts_replay_in_another_checkout(app, server, tmp_path, monkeypatch):
    server.answer = fail()
    [found] = judged().findings
    copy = shutil.copytree(app.root, tmp_path / "copy")
    for name in (PAY, VERDICTS, "docs/voice.md"):
        (copy / name).write_bytes(b"\xef\xbb\xbf" + (copy / name).read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.chdir(copy)
    monkeypatch.delenv("DSLINT_JUDGE_URL")
    assert [(each.text, each.fingerprint) for each in judged(frozen=True).findings] == [(found.text, found.fingerprint)]


@pytest.mark.parametrize("change", [{PAY: SCREEN.replace("again", "twice")}, {"docs/voice.md": "Be brief.\n"}])
def test_a_change_outdates_a_stored_verdict(app, server, change):
    server.answer = fail()
    judged()
    app.write(change)
    report = judged(frozen=True)
    assert (report.findings, report.unchecked, report.claims[0].status) == ([], ["kind"], "OUTDATED")


def test_a_damaged_store(app, server):
    app.write({VERDICTS: '{"version":1,"model":"lo'})
    judged()
    assert judged(frozen=True).unchecked == []
    for line, message in (("<<<<<<< HEAD", ":1: This line is not"), ('{"version":2}', ":1: This is version 2")):
        app.write({VERDICTS: line})
        with pytest.raises(DslintError, match=message):
            judged()


def test_an_uncalibrated_judge_is_advisory(app, server):
    app.write({"dslint.toml": settings("")})
    server.answer = fail()
    done = app.run("check", "--judge")
    assert (done.returncode, "kind: Advisory: " in done.stdout, "(1 advisory)" in done.stderr) == (0, True, True)
    assert (
        json.loads(app.run("check", "--judge", "--format", "sarif").stdout)["runs"][0]["results"][0]["level"] == "note"
    )
    assert app.run("check", "--judge", "--format", "github").stdout.startswith("::notice ")
    before = scored(app, "src/screens/pay")
    [result] = before["results"]
    assert (result["score"], result["unchecked"], result["findings"][0]["advisory"]) == (3, ["kind"], True)
    app.write({"dslint.toml": settings()})
    after = scored(app, "src/screens/pay")
    assert (after["results"][0]["score"], after["results"][0]["unchecked"]) == (1, [])
    assert before["versions"]["judge"] != after["versions"]["judge"]


def test_an_ignore_comment_hides_a_finding_but_not_from_the_score(app, server):
    app.write({PAY: SCREEN.replace("</Card>;", "</Card>; // dslint-ignore kind: legal wording")})
    server.answer = fail()
    assert judged().findings == []
    assert scored(app, "src/screens/pay")["results"][0]["score"] == 1


def test_a_change_cannot_bring_its_own_verdicts(app, server):
    app.write({PAY: SCREEN.replace("You typed it wrong again.", "Hello")}).commit().write({PAY: SCREEN})
    judged()
    server.answer = lambda question: fail() if "wrong again" in question else PASS
    assert scored(app, "--since", "HEAD", "--frozen")["results"][0]["unchecked"] == ["kind"]
    assert scored(app, "--since", "HEAD")["results"][0]["score"] == 1


def test_since_leaves_out_what_was_already_there(app, server):
    server.answer = fail()
    app.commit().write({PAY: SCREEN + "export const more = 1;\n"})
    done = app.run("check", "--judge", "--since", "HEAD")
    assert (done.returncode, "1 already there" in done.stderr) == (0, True)


def test_a_run_without_the_judge_keeps_its_baseline_entries(app, server):
    server.answer = fail()
    app.run("baseline", "--judge")
    assert "no longer found" not in app.run("check").stderr
    app.run("baseline", "--prune")
    assert judged().counts["in the baseline"] == 1
