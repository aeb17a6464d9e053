"""Takes the README's picture of the bundled example's report. It needs chromium on the PATH."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from dslint.engine.options import Options
from dslint.engine.survey import survey
from dslint.report.html import html_page

ROOT = Path(__file__).parent.parent

html = html_page(survey([ROOT / "fixtures" / "example"], Options(use_cache=False)))
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1000, "height": 880})
    page.set_content(html)
    page.screenshot(path=ROOT / "docs" / "report.png")
