"""The rubric, and the guards that keep graded code from raising its own score."""

import json
import shutil

import pytest

import dslint

PAGE = 'import { Button } from "@/components"; export default () => <Button>Entrar</Button>;'
THREE_MINOR = "a { color: #111; background: #eee; gap: 13px }"
DOC = "---\nname: Mine\ncode: {}\n---\n"


def scored(project, files):
    project.write({f"src/login/{name}": text for name, text in {"page.tsx": PAGE, **files}.items()})
    return dslint.score("src/login")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, 3),
        ({"a.css": "a { color: #111 }"}, 2),
        ({"a.css": "a { color: #111; gap: 13px }"}, 2),
        ({"a.css": THREE_MINOR}, 1),
        ({"a.css": "a { color: var(--ds-color-text-nope) }"}, 1),
        ({"page.tsx": "export default () => <p>Hola</p>"}, 0),
        ({"page.tsx": 'import { Button } from "@/components"; export default () => <p>Hola</p>'}, 0),
        ({"page.tsx": "const Button = () => <b />; export default () => <Button />"}, 0),
        ({"page.tsx": "export default () => <p>var(--ds-space-100)</p> // var(--ds-space-100)"}, 0),
        ({"page.tsx": 'export default () => <p style={{ gap: "var(--ds-space-100)" }} />'}, 3),
        ({"page.tsx": "export const a = 1"}, None),
        ({"page.tsx": PAGE + " ]] <<"}, None),
        ({"a.css": b"a { content: '\xf1' }"}, None),
        ({"page.test.tsx": "export default () => <p style={{ color: 'red' }} />"}, 3),
    ],
)
def test_the_rubric(shop, files, expected):
    result = scored(shop, files)
    assert result.score == expected
    assert result.reasons


def test_the_system_is_reached_through_the_apps_own_components(shop):
    shop.write({"src/shared/Entrar.tsx": PAGE})
    assert scored(shop, {"page.tsx": 'import E from "../shared/Entrar"; export default () => <p><E /></p>'}).score == 3


def test_the_minor_limit_is_a_setting(shop):
    assert scored(shop.write({"dslint.toml": "[score]\nminor-limit = 4"}), {"a.css": THREE_MINOR}).score == 2


@pytest.mark.parametrize(
    "trick",
    [
        {"dslint.toml": '[rules]\nliteral-color = "off"'},
        {"dslint.toml": 'exclude = ["*.css"]'},
        {"dslint.toml": "not toml ["},
        {"dslint.toml": '[system]\ntokens = ["a.css"]\ncomponents = ["."]'},
        {".gitignore": "*.css"},
        {".git/HEAD": "", ".gitignore": "*"},
        {"package.json": '{ "name": "mine" }', "tokens.css": ":root { --mine-space-1: 0 }"},
        {"components.json": '{ "tailwind": { "css": "a.css" }, "aliases": { "ui": "." } }'},
        {"components/ui/mine.tsx": PAGE, "dslint.toml": '[rules]\nliteral-color = "off"'},
        {"docs/components/mine.md": DOC.format("src/login/page.tsx"), "dslint.toml": 'exclude = ["*.css"]'},
        {"docs/components/mine.md": DOC.format("src/login/page.tsx"), ".gitignore": "*.css"},
        {"a.css": "/* dslint-ignore literal-color, literal-dimension: fine */\n" + THREE_MINOR},
        {"a.css": ":root { --ds-color-text-a: #111; --ds-color-text-b: #222; --ds-color-text-c: #333 }"},
    ],
)
def test_graded_code_cannot_configure_ignore_or_add_to_the_system(shop, trick):
    assert scored(shop, {"a.css": THREE_MINOR, **trick}).score == 1


@pytest.mark.parametrize("name", ["dist/a.css", "a.test.css", ".hidden/a.css", "node_modules/a/a.css", "a.min.css"])
@pytest.mark.parametrize("how", [{"b.ts": 'import "./%s"'}, {"b.ts": 'require("./%s")'}, {"b.css": '@import "%s";'}])
def test_an_imported_file_is_graded_under_any_name(shop, name, how):
    assert scored(shop, {name: THREE_MINOR, **{key: text % name for key, text in how.items()}}).score == 1


@pytest.mark.parametrize("name", ["PdfTemplate.tsx", "global-error.tsx", "emails/a.tsx", "storybook-a.tsx"])
def test_a_files_name_does_not_hide_its_styles(shop, name):
    panel = 'export default () => <p style={{ color: "#111", background: "#eee", gap: "13px" }} />;'
    assert scored(shop, {"page.tsx": f'import "./{name}"; {PAGE}', name: panel}).score == 1


def test_importing_a_renderer_does_not_hide_styles(shop):
    panel = 'export const A = () => <p style={{ color: "#111", background: "#eee", gap: "13px" }} />;'
    assert scored(shop, {"page.tsx": f'import "next/og"; {PAGE} {panel}'}).score == 1


@pytest.mark.parametrize(
    "files",
    [
        {"a.tsx": 'export const A = () => <p style={{ color: "#111", background: "#eee", gap: "13px", paint: 0 }} />;'},
        {"a.css": f"[data-theme=retro] {THREE_MINOR}"},
        {"a.css": f"/*! kit v1.0.0 | MIT License */ {THREE_MINOR}"},
    ],
)
def test_looking_like_a_map_a_skin_or_a_library_does_not_hide_styles(shop, files):
    assert scored(shop, files).score == 1


def test_an_alias_does_not_hide_a_file(shop):
    config = json.dumps({"compilerOptions": {"paths": {"@/*": ["../*"], "kit": ["./node_modules/a/a.css"]}}})
    files = {"tsconfig.json": config, "node_modules/a/a.css": THREE_MINOR, "b.ts": 'import "kit"'}
    assert scored(shop, files).score == 1


def test_a_real_dependency_in_the_graded_folder_is_not_graded(shop):
    shop.write({"package.json": '{ "dependencies": { "a": "1" } }'})
    assert scored(shop, {"node_modules/a/a.css": THREE_MINOR, "b.ts": 'import "a/a.css"'}).score == 3


@pytest.mark.parametrize("name", ["src/colors", "src/login/colors.test"])
@pytest.mark.parametrize("graded", ["src/login", "src/login/page.tsx"])
def test_a_constant_counts_wherever_it_is_kept(shop, name, graded):
    page = f'import {{ RED }} from "../../{name}"; import {{ Card }} from "@/components";'
    page += "export default () => <Card title='a'><p style={{ color: RED }} /></Card>"
    shop.write({f"{name}.ts": 'export const RED = "#f00"', "src/login/page.tsx": page})
    assert dslint.score(graded).score == 2


def test_a_folder_is_graded_though_check_would_skip_it(shop):
    shop.write({".gitignore": "out", "dslint.toml": 'exclude = ["out"]', "out/a.tsx": PAGE, "out/a.css": THREE_MINOR})
    assert dslint.score("out").score == 1


def test_unreadable_code_has_no_score_even_with_its_rule_off(shop):
    assert scored(shop.write({"dslint.toml": '[rules]\nunreadable-code = "off"'}), {"a.css": "a {"}).score is None


def test_what_is_added_to_the_systems_folder_is_app_code(shop):
    shop.write({"dslint.toml": '[system]\ncomponents = ["src/components"]', "src/components/new/a.css": THREE_MINOR})
    result = dslint.score("src/components/new")
    assert result.score == 1
    assert "src/components/new/a.css" in result.reasons[-1]


@pytest.mark.parametrize("whole", [".", "src"])
def test_a_whole_project_uses_its_own_system_and_says_so(shop, whole):
    shop.write({"src/page.tsx": PAGE})
    result = dslint.score(whole)
    assert result.score == 3
    assert "its own system" in result.reasons[-1]


def test_versions_follow_the_system_and_the_rules_and_not_the_code_or_the_place(shop):
    before = scored(shop, {}).versions
    assert scored(shop, {"a.css": THREE_MINOR}).versions == before
    assert dslint.score(shutil.copytree(shop.root, shop.root.with_name("copy")) / "src/login").versions == before
    shop.write({"src/styles/tokens.css": shop.read("src/styles/tokens.css").replace("6px", "7px")})
    after = scored(shop.write({"dslint.toml": '[rules]\nliteral-color = "major"'}), {}).versions
    assert {key for key in before if before[key] != after[key]} == {"system", "rules"}


def test_exit_codes(shop):
    scored(shop, {"a.css": "a { color: #111 }"})
    arguments = (["src/login"], ["src/login", "--min", "2"], ["src/login", "--min", "3"], ["docs"])
    assert [shop.run("score", *each).returncode for each in arguments] == [0, 0, 1, 2]


def test_a_missing_path_does_not_stop_the_others(shop):
    scored(shop, {})
    done = shop.run("score", "nowhere", "src/login", "--format", "json")
    assert [result["score"] for result in json.loads(done.stdout)["results"]] == [None, 3]
    assert done.returncode == 2
    assert "nowhere" in done.stderr


def test_a_zero_names_the_imports_that_lead_nowhere(shop):
    result = scored(shop, {"page.tsx": 'import { Button } from "~kit"; export default () => <p><Button /></p>;'})
    assert (result.score, result.reasons[1]) == (0, "What it imports from ~kit was not found, and so does not count.")
