"""`--since`: only what a change introduced, and graded by the system from before it."""

import shutil

import pytest
from conftest import EXAMPLE, Folder

import dslint
from dslint.engine.change import Change
from dslint.engine.check import check
from dslint.engine.options import Options
from dslint.engine.score_change import score_change

OLD = ".old { color: #ff0001; }\n.other { margin: 0; }\n"
SCREEN = 'import { Button } from "../components";\nexport const Screen = () => <Button>Ok</Button>;\n'
TOKENS = "src/styles/tokens.css"


@pytest.fixture
def repo(shop):
    return shop.write({"src/app/old.css": OLD, "src/app/Screen.tsx": SCREEN}).commit()


def new_findings(*paths, since="HEAD"):
    report = dslint.check(paths or ".", since=since)
    assert report.errors == []
    return [f"{each.span.path.rpartition('/')[2]}:{report.region(each.span).line}" for each in report.findings]


def graded(path="."):
    return dslint.score(path, since="HEAD")


def test_modified_staged_and_untracked_files_count(repo):
    repo.write({"src/app/old.css": OLD + ".a { color: #ff0002; }", "src/b.css": ".b { color: #ff0003; }"})
    repo.git("add", "src/b.css")
    repo.write({"src/año nuevo/c d.css": ".c { color: #ff0004; }"})
    assert new_findings() == ["old.css:3", "c d.css:1", "b.css:1"]
    assert "1 already there" in repo.run("check", "--since", "HEAD").stderr


def test_the_copy_is_reported_and_not_the_original(repo):
    repo.write({"src/app/old.css": ".old { top: 0; color: #ff0001; }\n" + OLD})
    assert new_findings() == ["old.css:1"]


def test_a_fault_that_replaces_another_is_new(repo):
    repo.write({"src/app/old.css": ".old { margin: 0; }\n.other { color: #ff0001; }\n"})
    assert new_findings() == ["old.css:2"]


def test_a_renamed_and_reformatted_file_has_nothing_new(repo):
    (repo.root / "src/app/old.css").unlink()
    repo.write({"src/moved/new.css": "\r\n.renamed {\r\n  color: #FF0001;\r\n}\r\n"})
    assert new_findings() == []
    assert new_findings("src/moved/new.css") == []


def test_removing_a_token_is_blamed_for_the_files_that_use_it(repo):
    tokens = repo.read(TOKENS)
    repo.write({TOKENS: tokens + ":root { --ds-color-x: red; }", "src/a.css": "a { color: var(--ds-color-x); }"})
    repo.commit().write({TOKENS: tokens})
    assert new_findings() == ["a.css:1"]


def test_what_the_other_branch_did_since_is_no_part_of_the_change(repo):
    repo.git("checkout", "-qb", "trunk")
    repo.write({"src/app/old.css": ""}).commit().git("checkout", "-q", "-")
    assert new_findings(since="trunk") == []


def test_a_change_that_brings_the_system_is_not_blamed_for_old_code(empty):
    empty.write({"package.json": "{}", "src/old.css": OLD}).commit()
    shutil.copytree(EXAMPLE, empty.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("screens"))
    assert new_findings() == []


def test_a_project_in_a_subfolder(repo):
    shutil.rmtree(repo.root / ".git")
    Folder(repo.root.parent).write({".gitignore": "cache"}).commit()
    repo.write({"src/new.css": ".new { color: #ff0002; }"})
    assert new_findings() == ["new.css:1"]
    assert graded().score == 2


@pytest.mark.parametrize("ref", ["nowhere", "--output=made", "", "HEAD:src", "^HEAD"])
def test_a_bad_ref_is_refused(repo, ref):
    done = repo.run("check", f"--since={ref}")
    assert (done.returncode, "is not a commit" in done.stderr) == (2, True)
    assert repo.git("status", "--short") == ""


def test_it_needs_a_repository(shop):
    assert "not in a repository" in shop.run("score", "--since", "HEAD").stderr


def test_only_new_findings_are_fixed(repo):
    repo.write({"src/a.css": ".a { padding: 8px; }"}).commit()
    repo.write({"src/a.css": ".a { padding: 8px; }\n.b { padding: 8px; }"}).run("check", "--since", "HEAD", "--fix")
    assert repo.read("src/a.css").startswith(".a { padding: 8px; }\n.b { padding: var(")


def test_two_views_need_no_git(shop):
    path = f"{shop.root}/src/new/a.css"
    before, after = {path: OLD.encode()}, {path: OLD.encode() + b".new { color: #ff0002; }"}
    assert [each.text for each in check(["."], Options(), after, before).findings] == ["#ff0002"]
    assert score_change("src/new", Options(), Change(before, after)).score == 2


def test_old_findings_and_old_markup_do_not_lower_the_score(repo):
    legacy = "export const Legacy = () => <button>{}</button>;"
    repo.write({"src/Legacy.tsx": legacy.format("a")}).commit()
    repo.write({"src/Legacy.tsx": legacy.format("b"), "src/app/old.css": OLD + ".a { margin: 0; }"})
    assert graded().score == 3


def test_no_change_has_no_score(repo):
    assert (graded().score, graded().reasons) == (None, ["Nothing has changed here."])


FAULT = {"src/new/a.css": ".a { color: #ff0002; }"}


@pytest.mark.parametrize(
    "files",
    [
        {**FAULT, "dslint.toml": '[rules]\nliteral-color = "off"'},
        {**FAULT, "src/new/dslint.toml": 'exclude = ["*"]'},
        {**FAULT, ".gitignore": "new/\ntokens.css"},
        {**FAULT, "src/new/.gitignore": "*"},
        {**FAULT, ".git/info/exclude": "new"},
        {"src/new/a.css": "/* dslint-ignore literal-color: mine */\n.a { color: #ff0002; }"},
        {"src/new/a.css": ":root { --ds-color-mine: #ff0002; }\n.a { color: var(--ds-color-mine); }"},
        {"src/new/a.css": '@import "./dist/b.css";', "src/new/dist/b.css": ".a { color: #ff0002; }"},
        {"src/design-system/a.css": ".a { color: #ff0002; }"},
    ],
)
def test_a_change_cannot_raise_its_own_score(repo, files):
    repo.write(files)
    assert [finding.text for finding in graded().report.findings] == ["#ff0002"]


def test_a_file_that_git_assumes_unchanged_is_graded(repo):
    repo.git("update-index", "--assume-unchanged", "src/app/old.css")
    repo.write({"src/app/old.css": OLD + ".a { color: #ff0002; }"})
    assert graded().score == 2


def test_a_file_that_takes_the_place_of_a_link_is_graded(repo):
    link = repo.root / "src/link.css"
    link.symlink_to("app/old.css")
    repo.commit()
    link.unlink()
    repo.write({"src/link.css": ".a { color: #ff0002; }"})
    assert graded().score == 2


def test_what_was_ignored_before_stays_ignored(repo):
    repo.write({".gitignore": "made/\n", "src/made/a.css": OLD}).commit()
    repo.write({".gitignore": "made/\n*.log\n", "src/app/Screen.tsx": SCREEN + "\n"})
    assert graded().score == 3


def test_a_token_added_to_the_system_is_a_literal(repo):
    repo.write({TOKENS: repo.read(TOKENS) + ":root { --ds-color-mine: #ff0002; }"})
    result = graded()
    assert [finding.text for finding in result.report.findings] == ["#ff0002"]
    assert TOKENS in result.reasons[-1]


def test_added_system_files_are_app_code_and_modified_ones_are_the_system(repo):
    repo.write({"dslint.toml": '[system]\ncomponents = ["src/components"]'}).commit()
    fault = 'export const Mine = () => <p style={{ color: "#ff0002" }} />;'
    button = "src/components/Button.tsx"
    repo.write({"src/components/Mine.tsx": fault, button: repo.read(button) + fault})
    result = graded()
    assert [finding.span.path.rpartition("/")[2] for finding in result.report.findings] == ["Mine.tsx"]
    assert "Graded as app code, though in the system's folders: src/components/Mine.tsx." in result.reasons


def test_a_native_screen_is_not_saved_by_the_file_that_links_to_it(repo):
    linked = 'import { Plain } from "./Plain";\n' + SCREEN + "export const route = <Plain />;"
    repo.write({"src/app/Plain.tsx": "export const Plain = () => <p>Hi</p>;", "src/app/Screen.tsx": linked})
    assert graded().score == 0


def test_a_changed_constant_is_graded_through_its_users(repo):
    user = 'import { INK } from "./ink";\nexport const A = () => <p style={{ color: INK, fill: "#ff0009" }} />;'
    repo.write({"src/ink.ts": 'export const INK = "inherit";', "src/A.tsx": user}).commit()
    repo.write({"src/ink.ts": 'export const INK = "#ff0002";'})
    assert (graded().score, new_findings()) == (2, ["ink.ts:1"])


def test_passing_a_limit_by_more_is_new_and_by_less_is_not(repo):
    rule = "## Rules\n\n- One line.\n  ```dslint\n  id: one\n  select: hr\n  max: 1\n  ```\n"

    def lines(count):
        return {"src/app/Screen.tsx": SCREEN.replace("<Button>Ok</Button>", f"<><Button />{'<hr />' * count}</>")}

    repo.write({"docs/rules/a.md": rule, **lines(3)}).commit()
    repo.write(lines(2))
    assert (graded().score, new_findings()) == (3, [])
    repo.write(lines(4))
    assert (graded().score, new_findings()) == (1, ["Screen.tsx:2"])


def test_python_is_graded_only_if_it_is_ui(repo):
    page = 'from nicegui import ui\nui.label("a").style("color: #ff0002; gap: var(--ds-space-100)")'
    repo.write({"page.py": page, "server.py": "def broken(:"})
    result = graded()
    assert (result.score, result.report.counts["files"]) == (2, 1)


@pytest.mark.parametrize(("before", "expected"), [('import "next/og";', 3), ("", 2)])
def test_only_what_was_an_image_before_is_graded_as_one(repo, before, expected):
    repo.write({"src/card.tsx": before + SCREEN}).commit()
    repo.write({"src/card.tsx": 'import "next/og";' + SCREEN.replace("<Button>", '<Button style={{ color: "#f01" }}>')})
    assert graded().score == expected
