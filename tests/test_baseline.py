"""The baseline: old findings pass through edits, and new ones do not."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dslint
from dslint.engine.matching import Entry, match

FILE = "dslint-baseline.json"
SHEET = ".a { color: #ff0001; padding: 0.30rem; }\n.b { margin: 0; }\n"
CARD = 'export const Card = () => <p style={{ color: "#ff0002" }} />;\nexport const Other = () => <p />;\n'


@pytest.fixture
def frozen(shop):
    done = shop.write({"src/a.css": SHEET, "src/app/Card.tsx": CARD}).run("baseline")
    assert (done.returncode, done.stderr.splitlines()[0]) == (0, f"{FILE} holds 3 findings: 3 added, 0 dropped.")
    return shop


def rows(folder):
    return {name: [row["text"] for row in each] for name, each in json.loads(folder.read(FILE))["findings"].items()}


def test_the_file_is_sorted_with_a_line_for_each_entry(frozen):
    assert frozen.read(FILE).splitlines()[1:6] == [
        '  "version": 1,',
        '  "findings": {',
        '    "src/a.css": [',
        '      {"rule": "literal-color", "anchor": ".a color", "text": "#ff0001", "count": 1},',
        '      {"rule": "literal-dimension", "anchor": ".a padding", "text": "0.3rem", "count": 1}',
    ]


def test_check_uses_it_unless_told_not_to(frozen):
    done = frozen.run("check")
    assert (done.returncode, "no findings; 3 in the baseline" in done.stderr) == (0, True)
    assert frozen.run("check", "--no-baseline").returncode == 1


def test_it_counts_for_nothing_in_a_score(frozen):
    assert len(dslint.score(".").report.findings) == 3


@pytest.mark.parametrize(
    "files",
    [
        {"src/a.css": "\ufeff.b{margin:0}\r\n\r\n.a {\r\n  padding: .3rem;\r\n  color: #FF0001\r\n}"},
        {"src/a.css": SHEET.replace(".a", ".renamed")},
        {"src/a.css": None, "src/año/b c.css": SHEET},
        {"src/app/Card.tsx": None, "src/Tile.tsx": CARD.replace("Card", "Tile").replace('"', "'")},
        {"src/app/Card.tsx": CARD.splitlines()[1], "src/Split.tsx": CARD.splitlines()[0]},
    ],
    ids=["reformatted", "selector renamed", "file renamed", "file and component renamed", "component moved"],
)
def test_what_survives(frozen, files):
    for name in [name for name, text in files.items() if text is None]:
        (frozen.root / name).unlink()
    frozen.write({name: text for name, text in files.items() if text is not None})
    assert frozen.found() == []
    assert frozen.found(*(name for name, text in files.items() if text is not None)) == []


@pytest.mark.parametrize(
    "files",
    [
        {"src/a.css": SHEET + ".a { color: #ff0001; }"},
        {"src/a.css": SHEET + ".c { color: #ff0001; }"},
        {"src/copy.css": ".a { color: #ff0001; }"},
        {"src/a.css": ".a { padding: 0.3rem; }\n.b { color: #ff0001; }"},
        {"src/a.css": ".a { padding: 0.3rem; }", "src/b.css": ".a { color: #ff0001; }"},
        {"src/a.css": SHEET.replace("color", "background")},
        {"src/a.css": SHEET.replace("#ff0001", "#ff0009")},
    ],
)
def test_a_copied_or_traded_fault_fails(frozen, files):
    assert len(frozen.write(files).found()) == 1


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("main.tsx", 'const a = 1;\nHERE\nrender(<p style={{ color: "#ff0001" }} />);'),
        ("A.vue", '<script setup>\nconst a = 1;\nHERE\n</script>\n<template><p style="color: #ff0001" /></template>'),
        ("A.svelte", "<script>\nconst a = 1;\nHERE\n</script>\n<style>p { color: #ff0001 }</style>"),
        ("page.py", 'from nicegui import ui\na = 1\nHERE\nui.label("a").style("color: #ff0001")'),
    ],
)
def test_a_new_name_above_nameless_code_changes_nothing(shop, name, code):
    assert len(shop.write({f"src/{name}": code.replace("HERE", "")}).found()) == 1
    shop.run("baseline")
    added = "b = 2" if name.endswith(".py") else "const b = 2;"
    assert shop.write({f"src/{name}": code.replace("HERE", added)}).found() == []


def test_deleting_a_file_does_not_pay_for_an_unrelated_one(frozen):
    frozen.write({"src/a.css": SHEET + ".c { color: #ff0003; }"}).run("baseline")
    (frozen.root / "src/a.css").unlink()
    assert frozen.write({"src/b.css": ".z { color: #ff0001; }"}).found() == ["literal-color #ff0001"]


def test_since_leaves_no_entry_over_for_a_copy(frozen):
    frozen.commit().write({"src/a.css": ".a { top: 0; color: #ff0001; }\n" + SHEET})
    report = dslint.check(since="HEAD")
    assert [report.region(finding.span).line for finding in report.findings] == [1]


def test_prune_drops_what_was_mended_and_adds_nothing(frozen):
    frozen.write({"src/a.css": ".a { color: #ff0001; }\n.b { color: #ff0009; }"})
    (frozen.root / "src/app/Card.tsx").rename(frozen.root / "src/Card.tsx")
    assert "1 finding no longer found" in frozen.run("check").stderr
    assert "0 added, 1 dropped" in frozen.run("baseline", "--prune").stderr
    assert rows(frozen) == {"src/Card.tsx": ["#ff0002"], "src/a.css": ["#ff0001"]}


def test_paths_leave_the_entries_of_other_files(frozen):
    frozen.write({"src/a.css": "", "src/app/Card.tsx": ""}).run("baseline", "src/app")
    assert list(rows(frozen)) == ["src/a.css"]


def test_a_run_with_an_error_writes_nothing(frozen):
    before = frozen.read(FILE)
    assert frozen.write({"src/a.css": ""}).run("baseline", ".", "missing").returncode == 2
    assert frozen.read(FILE) == before


def test_clean_code_needs_no_file(shop):
    assert "no baseline is needed" in shop.run("baseline").stderr
    assert not (shop.root / FILE).exists()


def test_it_is_read_as_windows_saves_it(frozen):
    assert frozen.write({FILE: "\ufeff" + frozen.read(FILE).replace("\n", "\r\n")}).found() == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "needs a newer dslint"),
        ('"version": 1,', "", f"{FILE}:1: A baseline needs"),
        ('    "src/a.css"', '<<<<<<< HEAD\n    "src/a.css"', f"{FILE}:4: This is not valid JSON"),
        ('"count": 1', '"count": "many"', f"{FILE}:4: An entry of src/a.css is wrong"),
    ],
)
def test_a_broken_file_is_refused(frozen, old, new, message):
    done = frozen.write({FILE: frozen.read(FILE).replace(old, new)}).run("check")
    assert (done.returncode, message in done.stderr) == (2, True)


def test_each_project_of_a_monorepo_has_its_own(empty):
    for name, color in (("one", "#ff0001"), ("two", "#ff0002")):
        tokens = f":root {{ --{name}-text: {color}; --{name}-bg: #fff; --{name}-border: #ccc; }}"
        files = {"package.json": "{}", "tokens.css": tokens, "a.css": f"a {{ color: {color}; }}"}
        empty.write({f"apps/{name}/{path}": text for path, text in files.items()})
    assert [finding.instead for finding in empty.check().findings] == ["--one-text", "--two-text"]
    empty.run("baseline")
    assert sorted(path.parent.name for path in empty.root.rglob(FILE)) == ["one", "two"]
    assert empty.found() == []


ENTRIES = st.lists(st.builds(Entry, *(st.sampled_from(each) for each in ("fgh", "r", "xy", "abc", "p"))), max_size=12)


@given(ENTRIES, ENTRIES)
def test_an_entry_answers_for_one_finding_of_the_same_fault(old, new):
    places = {(entry.path, scope) for entry in new for scope in (entry.scope, None)}
    pairs = match(old, new, lambda path, scope: (path, scope) in places)
    assert len(set(pairs.values())) == len(pairs)
    assert all(new[index].fault() == old[partner].fault() for index, partner in pairs.items())
    assert len(match(new, new[::-1], lambda *_: True)) == len(new)
