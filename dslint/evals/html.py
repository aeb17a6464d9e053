"""A run as one HTML page, with no script. The template escapes what it is given."""

from collections.abc import Iterator

from dslint.evals import run_report
from dslint.evals.folder import DIFF, LOG, MESSAGE
from dslint.evals.summary import Summary
from dslint.model.version import VERSION
from dslint.report.pages import asset, templates_of
from dslint.report.places import printable

_MOST_LINES = 1500
_LONGEST_LINE = 1000
_MARKS = {"+": "added", "-": "removed", "@": "hunk"}


def html_page(summary: Summary) -> str:
    environment = templates_of("dslint.evals")
    environment.filters.update(lines=_lines, marked=_marked, score=run_report.score_text)
    environment.filters.update(history=run_report.history, why=run_report.why)
    page = environment.get_template("run.html").render(
        summary=summary,
        sections=run_report.sections(summary),
        text=summary.run.text,
        kinds={"diff": DIFF, "message": MESSAGE, "log": LOG},
        shared_style=asset("report.css"),
        version=VERSION,
    )
    # Left in the project, a page that quotes an unknown variable would pass for its definition.
    head, tag, body = page.partition("<body>")
    return head + tag + body.replace("--", "-&#45;")


def _lines(text: str) -> list[str]:
    lines = text.replace("\r\n", "\n").rstrip("\n").split("\n")
    shown = [printable(line[:_LONGEST_LINE]) + "..." * (len(line) > _LONGEST_LINE) for line in lines[:_MOST_LINES]]
    return shown + [f"... The run's folder has the other {len(lines) - _MOST_LINES:,} lines."] * (
        len(lines) > len(shown)
    )


def _marked(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each line of a diff with its class, less git's bookkeeping."""
    in_header = False
    for line in lines:
        in_header = line.startswith("diff --git ") or (in_header and not line.startswith(("@@", "...")))
        if line.startswith("diff --git "):
            yield "file", line.rpartition(" b/")[2]
        elif not in_header:
            yield _MARKS.get(line[:1], ""), line
        elif line.startswith(("new file", "deleted file", "GIT binary")):
            yield "hunk", line.partition(" mode")[0]
