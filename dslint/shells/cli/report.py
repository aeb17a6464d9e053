"""`dslint report`."""

import sys

import click

from dslint.engine.options import Options
from dslint.engine.survey import survey
from dslint.model.words import counted
from dslint.report.places import printable
from dslint.shells.cli.common import emit, tell, tell_errors
from dslint.shells.cli.options import engine_options
lazy from dslint.report.html import html_page


@click.command("report")
@click.argument("paths", nargs=-1)
@click.option(
    "--output",
    "-o",
    metavar="FILE",
    default="dslint-report.html",
    show_default=True,
    help="Where to write the page, or - for standard output.",
)
@engine_options()
def command(paths: tuple[str, ...], output: str, options: Options) -> None:
    """Write one HTML page on how much of the UI comes from the design system.

    It holds lines of your source, and the findings in a baseline too. Findings do not change the exit code.
    """
    result = survey(paths, options)
    report = result.report
    if report.roots or not report.errors:
        emit(html_page(result), output)
        size = f"{counted(report.counts['files'], 'file')}, {counted(len(report.findings), 'finding')}"
        tell(map(printable, [f"Wrote {'the report' if output == '-' else output}: {size}.", *report.notes]))
    tell_errors(report.errors)
    sys.exit(report.exit_code("never"))
