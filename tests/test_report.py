"""`dslint report`: what is counted, and the page in a real browser."""

import shutil

import pytest
from conftest import EXAMPLE

from dslint.engine.options import Options
from dslint.engine.survey import Tally, survey
from dslint.report.folders import folder_tree

PAGE = "dslint-report.html"
MARKUP = "</script><img src=x onerror=alert(1)><!--"


@pytest.fixture
def example(empty):
    shutil.copytree(EXAMPLE, empty.root, dirs_exist_ok=True)
    return empty


def test_elements_and_values_are_counted_once_where_they_are_written(shop):
    screen = """import { Button } from "../components"; import { INK } from "./ink";
        export const A = () => <p style={{ color: INK }}><Button /><svg><path /></svg></p>;"""
    sheet = "a { color: var(--ds-color-blue-500); gap: 3px; padding: var(--ds-space-100); display: flex }"
    ink = 'export const INK = "var(--ds-color-text-muted)";'
    shop.write({"src/a/A.tsx": screen, "src/a/B.tsx": screen, "src/a/ink.ts": ink, "src/b/b.css": sheet})
    result = survey(["."], Options())
    [source] = folder_tree(result.files, str(shop.root)).children.values()
    assert {name: folder.tally for name, folder in source.children.items()} == {
        "a": Tally(system_elements=2, native_elements=4, system_values=1),
        "b": Tally(system_values=1, other_values=2, findings=2),
    }
    components = {use.name: (use.times, use.files) for use in result.projects[0].component_uses}
    assert (components["Button"], components["Card"]) == ((2, 2), (0, 0))


def test_a_token_that_only_the_system_uses_is_not_called_unused(shop):
    styled = 'export const Card = () => <p style={{ gap: "var(--ds-space-200)" }} />;'
    shop.write({"src/components/Card.tsx": styled, "src/a.css": "a { color: var(--ds-color-text-muted) }"})
    uses = survey(["."], Options()).projects[0].token_uses
    assert {use.name for use in uses if use.is_indirect and not use.times} == {"--ds-space-200", "--ds-color-gray-500"}


def test_the_page_is_the_same_each_time_and_ignores_the_baseline(example):
    page = example.run("report", "-o", "-").stdout
    example.run("baseline")
    assert example.run("report").returncode == 0
    assert example.read(PAGE) == page
    assert page.startswith("<!doctype html>") and str(example.root) not in page


def test_a_page_left_in_the_project_hides_no_finding(shop):
    shop.write({"src/a.css": "a { color: var(--ds-color-made-up) }"}).run("report", "-o", "src/page.html")
    assert shop.found("src/a.css") == ["unknown-token --ds-color-made-up"]


def test_a_missing_path_writes_no_page(example):
    assert example.run("report", "missing").returncode == 2
    assert not (example.root / PAGE).exists()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def opened(browser, example):
    """Writes the report and opens it. It must raise no error, and ask for nothing else."""
    faults = []

    def open_page(**settings):
        assert example.run("report").returncode == 0
        page = browser.new_page(**settings)
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.on("request", lambda request: request.url.endswith(PAGE) or faults.append(request.url))
        page.goto((example.root / PAGE).as_uri())
        return page

    yield open_page
    assert faults == []


def marked(page):
    return page.locator("#findings mark").all_inner_texts()


@pytest.mark.outside
def test_findings_are_filtered_by_the_form_and_by_links(opened):
    page = opened()
    page.select_option("#findings [name=rule]", "deprecated-component")
    assert marked(page) == ["LegacyInput"]
    page.click('[data-folder="src/screens/perfil/"]')
    assert marked(page) == ["12px", "#6b7280"]
    page.fill("#findings [name=search]", "MUTED")
    assert marked(page) == ["#6b7280"]
    page.click('#literals a:has-text("royalblue")')
    assert marked(page) == ["royalblue"]


@pytest.mark.outside
def test_unused_components_are_listed(opened):
    page = opened()
    page.select_option("#components select", "unused")
    assert "Callout" in page.locator("#components code").all_inner_texts()
    assert "Button" not in page.locator("#components code").all_inner_texts()


@pytest.mark.outside
def test_written_rules_say_how_they_are_checked(example, opened):
    rules = "## Rules\n\n- Never use <input>.\n  ```dslint\n  id: no-input\n  never: input\n  ```\n- Be kind.\n"
    example.write({"docs/rules/forms.md": rules.replace("<input>", "`<input>`")})
    page = opened()
    checked, unchecked = page.locator("#written tr", has_text="docs/rules/forms.md").all_inner_texts()
    assert "<input>" in checked and "never: input" in checked
    assert "Not checked" in unchecked
    page.click('[data-rule="no-input"]')
    assert marked(page) == ["input"]


@pytest.mark.outside
def test_a_long_list_comes_a_page_at_a_time(example, opened):
    example.write({"src/many.css": "a { color: #ff0001; }\n" * 120})
    page = opened()
    page.click('#literals a:has-text("#ff0001")')
    assert (len(marked(page)), page.inner_text("#findings output").split()[0]) == (50, "120")
    page.click("#findings button")
    assert len(marked(page)) == 120
    assert page.is_hidden("#findings button")


@pytest.mark.outside
def test_source_text_stays_text(example, opened):
    tokens = "src/styles/tokens.css"
    example.write(
        {
            'src/"><img src=x>/a.css': f'a {{ color: #ff0001; /* {MARKUP} */ font-family: "{MARKUP}"; }}',
            tokens: example.read(tokens) + f':root {{ --ds-font-family-body: "{MARKUP}", serif; }}',
        }
    )
    page = opened()
    page.click("#tokens button")
    assert page.locator("img").count() == 0
    assert MARKUP in page.inner_text("#findings")
    assert MARKUP in page.inner_text("#tokens")
    assert '"><img src=x>' in page.inner_text("#folders")


@pytest.mark.outside
@pytest.mark.parametrize(("scheme", "is_bright"), [("light", True), ("dark", False)])
def test_it_follows_the_colour_scheme_and_fits_a_phone(opened, scheme, is_bright):
    page = opened(color_scheme=scheme, viewport={"width": 380, "height": 700})
    red = page.evaluate(r"+getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]")
    assert (red > 128) is is_bright
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
