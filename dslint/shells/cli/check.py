"""`dslint check`."""

import sys

import click

from dslint.engine.check import check
from dslint.engine.options import Options
from dslint.engine.results import Report
from dslint.model.words import counted
from dslint.report.text import findings_text, summary
from dslint.shells.cli.common import (
    emit,
    format_option,
    output_option,
    since_option,
    tell,
    tell_errors,
)
from dslint.shells.cli.options import engine_options
from dslint.store.writing import write_atomically


@click.command("check")
@click.argument("paths", nargs=-1)
@format_option("text", "json", "sarif", "github")
@output_option
@since_option
@click.option("--fix", is_flag=True, help="Apply the safe fixes.")
@click.option("--unsafe-fixes", is_flag=True, help="Apply the suggestions too, which may change how things look.")
@click.option("--diff", is_flag=True, help="Show the fixes as a diff, and write nothing.")
@click.option(
    "--fail-on",
    type=click.Choice(["minor", "major", "never"]),
    default="minor",
    show_default=True,
    help="The least weight that gives exit code 1.",
)
@engine_options()
def command(
    paths: tuple[str, ...],
    format_: str,
    output: str | None,
    since: str | None,
    fix: bool,
    unsafe_fixes: bool,
    diff: bool,
    fail_on: str,
    options: Options,
) -> None:
    """Report what breaks the design system.

    PATHS choose what to report. The whole project is read as needed.
    """
    before = None
    if since is not None:
        from dslint.store.git import as_it_was

        before = as_it_was(paths or ["."], since)
    if fix or unsafe_fixes or diff:
        from dslint.engine.fixes import plan_fixes, write_changes

        changes, report = plan_fixes(lambda overlay: check(paths, options, overlay, before), unsafe_fixes)
        if diff:
            from dslint.report.diff import unified_diff

            write_atomically(output, unified_diff(changes)) if output else click.echo(unified_diff(changes), nl=False)
            total = sum(change.fixes for change in changes.values())
            where = counted(len(changes), "file")
            tell([f"Would mend {counted(total, 'finding')} in {where}, and leave {len(report.findings):,}."])
            tell_errors(report.errors)
            sys.exit(max(report.exit_code(fail_on), int(bool(changes) and fail_on != "never")))
        write_changes(changes, report)
    else:
        report = check(paths, options, before=before)
    emit(formatted(report, format_), output)
    tell(summary(report))
    tell_errors(report.errors)
    sys.exit(report.exit_code(fail_on))


def formatted(report: Report, format_: str) -> str:
    if format_ == "json":
        from dslint.report.json import encoded, report_data

        return encoded(report_data(report))
    if format_ == "sarif":
        from dslint.report.sarif import MOST_RESULTS, left_out_note, sarif

        tell([left_out_note(len(report.findings))] if len(report.findings) > MOST_RESULTS else [])
        return sarif([report])
    if format_ == "github":
        from dslint.report.github import annotations

        return annotations(report)
    return findings_text(report)
