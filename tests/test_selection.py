"""Which files are reported on, and against which project's system."""

import pytest

import dslint

BAD = "a { color: #123456 }"


def reported(project, *paths):
    return [finding.span.path.removeprefix(f"{project.root}/") for finding in project.check(*paths).findings]


@pytest.mark.parametrize(
    "name",
    ["dist/a.css", ".next/a.css", "src/a.stories.css", "src/__tests__/a.css", "node_modules/a/a.css", "src/a.min.css"],
)
def test_build_output_tests_and_stories_are_skipped_also_when_named(shop, name):
    shop.write({name: BAD})
    assert reported(shop) == []
    report = shop.check(name)
    assert report.findings == []
    assert any(note.startswith("Not checked") for note in report.notes)


@pytest.mark.parametrize("name", ["src/latest/a.css", "src/builder/a.css", "src/[id]/(a b)/ñ.css", "src/A.CSS"])
def test_similar_names_are_not_skipped(shop, name):
    assert reported(shop.write({name: BAD})) == reported(shop, name) == [name]


def test_a_route_may_have_any_name(shop):
    assert reported(shop.write({"src/app/build/page.tsx": "<p style={{ color: 'red' }} />"}))


@pytest.mark.parametrize("in_git", [False, True])
def test_ignored_and_excluded_files_are_skipped_also_when_named(shop, in_git):
    shop.write({".gitignore": "made/\n", "dslint.toml": 'exclude = ["src/old/**"]'})
    shop.write(dict.fromkeys(["src/made/a.css", "src/old/a.css", "src/a.css"], BAD))
    if in_git:
        shop.commit()
    assert reported(shop) == ["src/a.css"]
    assert reported(shop, "src/made/a.css", "src/made", "src/old/a.css") == []


def test_overlapping_paths_and_links_report_once(shop):
    shop.write({"src/a.css": BAD})
    (shop.root / "src/link.css").symlink_to("a.css")
    assert reported(shop, ".", "src", "./src/a.css", "src/link.css") == ["src/a.css"]


def test_the_systems_source_is_exempt_and_other_css_in_a_token_file_is_not(shop):
    shop.write({"src/components/Card.tsx": "export const Card = () => <p style={{ color: 'red' }} />"})
    shop.write({"src/styles/tokens.css": shop.read("src/styles/tokens.css") + BAD})
    assert reported(shop) == ["src/styles/tokens.css"]


@pytest.mark.parametrize("name", ["src/styles/tokens.css", "docs/components/card.md", "dslint.toml"])
def test_naming_a_file_of_the_system_checks_the_whole_project(shop, name):
    assert reported(shop.write({"dslint.toml": "", "src/a.css": BAD}), name) == ["src/a.css"]


def test_files_that_are_not_ours_pass(shop):
    shop.write({"src/a.css": BAD, "notes.md": "", "a.png": b"\x89"})
    assert shop.check("notes.md", "a.png").exit_code() == 0


def test_languages_that_are_not_read_are_counted(shop):
    assert (
        "Not checked: src/a.styl, in a language that is not read (.styl)."
        in shop.write({"src/a.styl": ""}).check().notes
    )


def test_unsaved_text_stands_in_for_the_disk(shop):
    shop.write({"src/a.css": BAD})
    report = dslint.check(".", unsaved={"src/a.css": "", "src/new.css": "a { color: red }"})
    assert [finding.text for finding in report.findings] == ["red"]


@pytest.fixture
def monorepo(empty):
    empty.write({"package.json": '{ "workspaces": ["apps/*"] }', "apps/api/package.json": "{}", "apps/api/a.ts": ""})
    for name in ("one", "two"):
        tokens = f":root {{ --{name}-color-text: #123456; --{name}-color-bg: #fff; --{name}-color-border: #ddd }}"
        empty.write({f"apps/{name}/package.json": "{}", f"apps/{name}/tokens.css": tokens, f"apps/{name}/a.css": BAD})
    return empty.commit()


def test_each_package_has_its_own_system(monorepo):
    report = monorepo.check()
    assert [finding.fix.text for finding in report.findings] == ["var(--one-color-text)", "var(--two-color-text)"]
    assert "Not checked: apps/api/a.ts, in no project with a design system." in report.notes


def test_the_nearest_settings_win(monorepo):
    monorepo.write({"dslint.toml": '[system]\ntokens = ["apps/one/tokens.css"]'})
    monorepo.write({"apps/two/dslint.toml": '[rules]\nliteral-color = "major"'})
    assert [finding.weight for finding in monorepo.check().findings] == ["minor", "major"]


def test_the_current_folder_does_not_matter(monorepo, monkeypatch):
    expected = monorepo.check("apps/two").findings
    for folder in (monorepo.root / "apps/one", monorepo.root.parent):
        monkeypatch.chdir(folder)
        assert monorepo.check(monorepo.root / "apps/two").findings == expected


def test_a_commit_to_a_package_with_no_system_passes_the_hook(monorepo):
    assert monorepo.run("check", "apps/api").returncode == 2
    done = monorepo.run("check", "apps/api/a.ts")
    assert (done.returncode, "apps/api/a.ts" in done.stderr) == (0, True)


def test_the_root_of_a_monorepo_names_the_projects_to_ask(empty):
    empty.write({"package.json": "{}", "web/package.json": "{}", "web/tokens.css": ":root { --color-ink: #111 }"})
    assert "Run this in web." in empty.run("system").stderr


def test_a_glob_with_too_many_forms_is_named(shop):
    shop.write({"dslint.toml": f'exclude = ["src/old", "{"{a,b}" * 20}"]', "src/a.css": ""})
    done = shop.run("check")
    assert done.returncode == 2
    assert done.stderr.startswith("error: The glob {a,b}{a,b}")


def test_the_code_of_an_apps_docs_pages_is_no_project_of_its_own(shop):
    shop.write({"src/views/docs/components/a.css": ":root { --ink: #111 }", "src/views/b.css": ".b { gap: 8px }"})
    assert shop.found() == ["literal-dimension 8px"]
