"""The GitHub action's check step: one run gives the SARIF, the annotations, the job summary and the verdict.

Inputs come as environment variables, so no shell ever reads them.
"""

import gzip
import os
import sys
from collections.abc import Mapping
from functools import partial

from click import unstyle
from msgspec.structs import replace

from dslint.engine.change import Change
from dslint.engine.check import check
from dslint.engine.options import Options
from dslint.engine.results import Report
from dslint.engine.score import Score, score_all
from dslint.engine.score_change import score_change
from dslint.model.errors import DslintError
from dslint.model.findings import Weight, major_first
from dslint.model.paths import absolute, join, relative
from dslint.model.words import counted
from dslint.report.github import annotations, scores_markdown
from dslint.report.places import base_folder, markdown_text, printable
from dslint.report.sarif import sarif
from dslint.report.text import summary
from dslint.store.git import as_it_was
from dslint.store.writing import write_atomically

# Code scanning keeps this many results of an upload, and refuses one that is larger than this when gzipped.
MOST_ALERTS = 5_000
MOST_BYTES = 10_000_000
# A step shows this many errors, and as many warnings.
MOST_ANNOTATIONS = 10
_CHOICES = {"fail-on": ("minor", "major", "never"), "min-score": ("", "0", "1", "2", "3"), "upload": ("true", "false")}


def limited_sarif(report: Report) -> tuple[bytes, list[str]]:
    """A file that code scanning takes whole, and a sentence about what that left out."""
    ranked, most = major_first(report.findings), MOST_ALERTS
    while True:
        left_out = f"Code scanning's limits left out {counted(len(ranked[most:]), 'finding')}, minor ones first."
        notes = [left_out] if ranked[most:] else []
        data = sarif([replace(report, findings=ranked[:most], notes=report.notes + notes)]).encode()
        if not most or len(gzip.compress(data)) < MOST_BYTES:
            return data, notes
        most = min(most, len(ranked)) // 2


def limited_annotations(report: Report) -> str:
    major = [finding for finding in report.findings if finding.weight is Weight.MAJOR]
    others = [finding for finding in report.findings if finding.weight is not Weight.MAJOR]
    kept = major[:MOST_ANNOTATIONS] + others[:MOST_ANNOTATIONS]
    text = annotations(replace(report, findings=kept))
    if left_out := len(report.findings) - len(kept):
        limit = f"GitHub shows {MOST_ANNOTATIONS} annotations of each level"
        text += f"::notice title=dslint::{limit}, which left out {counted(left_out, 'finding')}.\n"
    return text


class Step:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = environment

    def _input(self, name: str) -> str:
        value = self._environment.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()
        if name in _CHOICES and value not in _CHOICES[name]:
            raise DslintError(
                f"The input {name} cannot be {value!r}. It takes {', '.join(filter(None, _CHOICES[name]))}."
            )
        return value

    def _paths(self, name: str) -> list[str]:
        return [line.strip() for line in self._input(name).splitlines() if line.strip()]

    def _append(self, variable: str, text: str) -> None:
        with open(self._environment[variable], "a", encoding="utf-8", errors="replace") as file:
            file.write(text)

    def _output(self, name: str, value: object) -> None:
        self._append("GITHUB_OUTPUT", f"{name}={printable(str(value))}\n")

    def _tell(self, lines: list[str]) -> None:
        """To the summary and the log. The runner obeys a line that starts with `::`, or that holds `##[`."""
        self._append("GITHUB_STEP_SUMMARY", "".join(f"{markdown_text(line)}\n\n" for line in lines))
        sys.stdout.writelines(f"dslint: {printable(line).replace('##[', '## [')}\n" for line in lines)

    def run(self) -> None:
        """The verdict is an output, and a later step fails with it, so that the findings are uploaded first."""
        self._append("GITHUB_STEP_SUMMARY", "## dslint\n\n")
        try:
            code = self._check()
        except DslintError as error:
            self._tell([f"Error: {' '.join(str(error).split())}"])
            code = 2
        self._output("exit-code", code)

    def _check(self) -> int:
        fail_on, least, upload = map(self._input, _CHOICES)
        paths, since, options = self._paths("paths") or ["."], self._input("since"), Options()
        graded = self._paths("score") or paths
        before = as_it_was([*paths, *graded], since) if since else None
        report = check(paths, options, before=before)
        if before is None:
            scores = score_all(graded, options)
        else:
            scores = score_all(graded, options, partial(score_change, change=Change(before)))
        folder = self._environment["DSLINT_RESULTS"]
        data, left_out = limited_sarif(report)
        write_atomically(join(folder, "dslint.sarif"), data)
        write_atomically(join(folder, "annotations.txt"), limited_annotations(report).encode(errors="replace"))
        errors = dict.fromkeys([*report.errors, *(error for each in scores if least for error in each.report.errors)])
        self._tell([*map(unstyle, summary(report)), *left_out, *(f"Error: {error}" for error in errors)])
        self._append("GITHUB_STEP_SUMMARY", scores_markdown(scores))
        self._output("sarif-file", join(folder, "dslint.sarif"))
        self._output("category", self._category(report, bool(since)))
        # The upload of a run that is incomplete would close the alerts that it missed.
        self._output("upload", str(upload == "true" and not report.errors).lower())
        self._output("findings", len(report.findings))
        self._output("score", "" if (lowest := _lowest(scores)) is None else lowest)
        # A score decides nothing unless a minimum is set: the root of a monorepo may have none.
        is_too_low = bool(least) and any(_is_below(each, int(least)) for each in scores)
        return 2 if errors else max(report.exit_code(fail_on), int(is_too_low))

    def _category(self, report: Report, is_partial: bool) -> str:
        """An upload closes its category's other alerts, so each folder, and a run over a change, has its own."""
        folder = relative(absolute("."), base_folder(report))
        category = self._input("category") or ("dslint" if folder == "." else f"dslint/{folder}")
        return f"{category}/since" if is_partial else category


def _lowest(scores: list[Score]) -> int | None:
    return min((each.score for each in scores if each.score is not None), default=None)


def _is_below(result: Score, least: int) -> bool:
    """Code with no UI has no score and passes. Code that has none because it cannot be read does not."""
    return bool(result.report.findings) if result.score is None else result.score < least


if __name__ == "__main__":
    Step(os.environ).run()
