import json
import shutil
import signal
import subprocess
import sys
import time

import pytest

OUTPUT = ".sarif/dslint.sarif"


def until(is_done):
    deadline = time.monotonic() + 60
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_sarif_file_follows_the_code_the_system_and_the_settings(shop, tmp_path):
    def results():
        return json.loads(shop.read(OUTPUT))["runs"][0]["results"] if (shop.root / OUTPUT).exists() else None

    log = tmp_path / "log"
    command = [sys.executable, "-m", "dslint", "check", "--watch", "--output", OUTPUT]
    with log.open("w") as stderr, subprocess.Popen(command, stderr=stderr) as watcher:
        try:
            until(lambda: results() == [])
            shop.write({"src/new/deep/a.css": ".a { color: #6b7280 }"})
            until(results)
            assert results()[0]["fixes"][0]["description"]["text"] == "Use var(--ds-color-text-muted)"
            shop.write({"src/new/deep/a.css": ".a { color: var(--ds-color-text-mine) }"})
            until(lambda: [each["ruleId"] for each in results()] == ["unknown-token"])
            shop.write({"dslint.toml": "[rules"})
            until(lambda: "dslint.toml:1" in log.read_text())
            shop.write({"dslint.toml": '[rules]\nunknown-token = "minor"'})
            until(lambda: results()[0]["level"] == "warning")
            shutil.rmtree(shop.root / "src/new")
            until(lambda: results() == [])
        finally:
            watcher.send_signal(signal.SIGINT)
    assert watcher.returncode == 130 and "Traceback" not in log.read_text()


@pytest.mark.parametrize("arguments", [["--fix"], ["--judge"], ["missing/a.css"]])
def test_what_cannot_be_watched_is_refused(shop, arguments):
    assert shop.run("check", "--watch", *arguments).returncode == 2
