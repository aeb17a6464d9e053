"""Runs the steps of action.yml as a runner would, with stand-ins for the two steps that need GitHub."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from dslint.shells import action

ROOT = Path(__file__).parent.parent
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
MINOR = ".a { color: #6b7280 }\n"
MAJOR = ".b { color: var(--ds-color-text-mine) }\n"


class Runner:
    def __init__(self, folder, inputs=None, upload="success", source=None):
        """With no `source`, the dslint under test stands in for the one that the action installs."""
        self.temp = folder.root.parent / "runner"
        self.temp.mkdir(exist_ok=True)
        self.log, self.uploaded, self.code = "", None, 0
        given = {name: spec["default"] for name, spec in ACTION["inputs"].items()} | (inputs or {})
        self.values = {f"inputs.{name}": value for name, value in given.items()}
        for step in ACTION["runs"]["steps"]:
            name, outputs = step["id"], {}
            if self.code or not self._holds(step.get("if")):
                continue
            if name == "python":
                outputs = {"python-path": sys.executable}
            elif name == "upload":
                self.uploaded = {key: self._filled(value) for key, value in step["with"].items()}
                self.values["steps.upload.outcome"] = upload
            elif name == "install" and source is None:
                outputs = {"python": sys.executable, "folder": str(self.temp)}
            else:
                outputs = self._run(step, folder, source)
            self.values |= {f"steps.{name}.outputs.{key}": value for key, value in outputs.items()}
        self.outputs = {name: self._filled(spec["value"]) for name, spec in ACTION["outputs"].items()}
        self.summary = (self.temp / "summary").read_text()

    def _filled(self, text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: self.values.get(match[1], ""), text)

    def _holds(self, condition):
        tests = (re.fullmatch(r"(\S+) ([!=])= '(.*)'", each) for each in condition.split(" && ")) if condition else ()
        return all((self.values.get(test[1], "") == test[3]) == (test[2] == "=") for test in tests)

    def _run(self, step, folder, source):
        assert "${{" not in step["run"]
        (self.temp / "output").write_text("")
        variables = {name: self._filled(value) for name, value in step["env"].items()} | {
            "GITHUB_OUTPUT": str(self.temp / "output"),
            "GITHUB_STEP_SUMMARY": str(self.temp / "summary"),
            "GITHUB_ACTION_PATH": str(source),
            "RUNNER_TEMP": str(self.temp),
        }
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        where = folder.root / self._filled(step.get("working-directory", "."))
        done = subprocess.run(command, cwd=where, env=os.environ | variables, capture_output=True, text=True)
        assert "Traceback" not in done.stderr
        self.log, self.code = self.log + done.stdout, done.returncode
        return dict(line.split("=", 1) for line in (self.temp / "output").read_text().splitlines())

    def results(self):
        return json.loads(Path(self.uploaded["sarif_file"]).read_text())["runs"][0]["results"]


def test_findings_are_uploaded_before_the_job_fails(shop):
    shop.write({"src/a/a.css": MINOR, "click.py": "raise SystemExit('the checked code was run')"}).commit()
    run = Runner(shop, {"working-directory": "src", "paths": "a\n"})
    assert run.code == 1 and run.uploaded["category"] == "dslint/src" and "::warning" not in run.log
    assert run.results()[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "src/a/a.css"
    assert (run.outputs["findings"], run.outputs["score"]) == ("1", "2") and "| a | 2" in run.summary
    assert Runner(shop, {"fail-on": "major"}).code == 0
    assert Runner(shop, {"fail-on": "never", "score": "src/a", "min-score": "3"}).code == 1


@pytest.mark.parametrize("options", [{"upload": "failure"}, {"inputs": {"upload": "false"}}])
def test_without_code_scanning_the_findings_are_annotations(shop, options):
    run = Runner(shop.write({"src/a.css": MINOR * 14 + MAJOR}), **options)
    assert (run.code, run.log.count("\n::error file=src/a.css,line=15"), run.log.count("\n::warning ")) == (1, 1, 10)
    assert "left out 4 findings" in run.log


def test_a_monorepo_with_no_system_at_its_root_passes(empty):
    package = {"package.json": "{}", "a.css": ":root { --ds-color-text: #111111 }", "A.tsx": "export const A = 1;"}
    run = Runner(empty.write({f"apps/web/{name}": text for name, text in package.items()}).commit())
    assert (run.code, run.results()) == (0, []) and "Error" not in run.summary


def test_a_change_has_a_category_of_its_own(shop):
    shop.write({"src/a.css": MAJOR}).commit().write({"src/a.css": MAJOR + MINOR})
    run = Runner(shop, {"since": "HEAD"})
    assert run.uploaded["category"] == "dslint/since" and [each["ruleId"] for each in run.results()] == [
        "literal-color"
    ]


@pytest.mark.parametrize("name", ["paths", "since", "fail-on", "min-score"])
def test_a_bad_input_stays_text_and_nothing_is_uploaded(shop, name):
    run = Runner(shop.commit(), {name: '--fix"; touch ran; $(touch ran)\n::error::<img>'})
    assert (run.code, run.uploaded) == (2, None) and not (shop.root / "ran").exists()
    assert "Error" in run.summary and "<img>" not in run.summary and "\n::" not in run.log


@pytest.mark.parametrize(("limit", "value"), [("MOST_ALERTS", 3), ("MOST_BYTES", 12_000)])
def test_past_the_limits_the_major_findings_stay(shop, monkeypatch, limit, value):
    monkeypatch.setattr(action, limit, value)
    data, (note,) = action.limited_sarif(shop.write({"src/a.css": MINOR * 2000 + MAJOR}).check())
    results = json.loads(data)["runs"][0]["results"]
    assert results[0]["level"] == "error" and f"left out {2001 - len(results):,} findings" in note


@pytest.mark.outside
def test_the_action_installs_dslint_from_its_own_checkout(shop, tmp_path):
    left_out = shutil.ignore_patterns(".*", "node_modules", "build", "*.egg-info", "__pycache__")
    source = shutil.copytree(ROOT, tmp_path / "the action", ignore=left_out)
    run = Runner(shop.write({"src/a.css": MAJOR}), source=source)
    assert run.code == 1 and [each["ruleId"] for each in run.results()] == ["unknown-token"]


@pytest.mark.outside
@pytest.mark.parametrize("arguments", [["--github"], ["--action", "./action"]])
def test_the_workflow_passes_actionlint(shop, arguments):
    shop.write({"action/action.yml": (ROOT / "action.yml").read_text()}).commit()
    assert shop.run("init", *arguments).returncode == 0
    done = subprocess.run(["actionlint"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
