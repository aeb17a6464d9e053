"""Times the baseline, --since and the HTML report on 10,000 findings: python benchmarks/adoption.py

It needs git, and chromium on the PATH.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

EXAMPLE = Path(__file__).parent.parent / "fixtures" / "example"
FILES, FINDINGS_A_FILE = 1_000, 10
RUNS = 5


def write_project(root):
    shutil.copytree(EXAMPLE, root, ignore=shutil.ignore_patterns("screens"))
    for index in range(FILES):
        path = root / f"src/area{index // 100}/screen{index // 5}/sheet{index}.css"
        path.parent.mkdir(parents=True, exist_ok=True)
        colors = ((index * FINDINGS_A_FILE + each) % 2_000 * 8_191 for each in range(FINDINGS_A_FILE))
        path.write_text("".join(f".part{n} {{ color: #{color:06x}; }}\n" for n, color in enumerate(colors)))


def measure(name, action):
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    print(f"{name}: {min(times):.2f} to {max(times):.2f} s")


def main():
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder) / "project"
        write_project(root)
        settings = {"cwd": root, "env": {**os.environ, "DSLINT_CACHE_DIR": f"{folder}/cache"}, "capture_output": True}

        def dslint(*arguments):
            return lambda: subprocess.run([sys.executable, "-m", "dslint", *arguments], check=True, **settings)

        for command in ("init -q", "add -A", "-c user.name=a -c user.email=a@example.com commit -qm Start"):
            subprocess.run(["git", *command.split()], check=True, **settings)
        check, one_file = ("check", "--fail-on=never"), "src/area0/screen0/sheet0.css"
        dslint(*check)()
        measure("check --statistics", dslint(*check, "--statistics"))
        measure("check --since HEAD", dslint("check", "--since=HEAD"))
        measure("check one file", dslint(*check, one_file))
        measure("check one file --since HEAD", dslint("check", one_file, "--since=HEAD"))
        measure("baseline", dslint("baseline"))
        measure("check, with the baseline", dslint("check"))
        measure("check one file, with the baseline", dslint("check", one_file))
        measure("report", dslint("report"))
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

            def open_report():
                page = browser.new_page()
                page.goto((root / "dslint-report.html").as_uri())
                page.wait_for_selector('#findings output:text("10,000 of 10,000")')
                page.evaluate("new Promise(painted => requestAnimationFrame(() => setTimeout(painted)))")
                page.close()

            measure(f"opening the report, {(root / 'dslint-report.html').stat().st_size / 1e6:.1f} MB", open_report)


if __name__ == "__main__":
    main()
