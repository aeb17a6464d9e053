"""`dslint check`."""

import sys
from collections.abc import Callable
from functools import partial

import click

from dslint.engine.check import check
from dslint.engine.options import Options
from dslint.engine.results import Report
from dslint.model.words import counted
from dslint.report.text import findings_text, summary
from dslint.shells.cli.common import (
    emit,
    emit_bytes,
    format_option,
    output_option,
    since_option,
    tell,
    tell_errors,
)
from dslint.shells.cli.options import engine_options
lazy from dslint.engine.fixes import plan_fixes, write_changes
lazy from dslint.report.diff import unified_diff
lazy from dslint.report.github import annotations
lazy from dslint.report.json import encoded, report_data
lazy from dslint.report.sarif import MOST_RESULTS, left_out_note, sarif
lazy from dslint.report.statistics import statistics_data, statistics_text
lazy from dslint.shells.cli.watching import watch_files
lazy from dslint.store.git import as_it_was

_MANY = 100


@click.command("check")
@click.argument("paths", nargs=-1)
@format_option("text", "json", "sarif", "github")
@output_option
@since_option
@click.option("--watch", is_flag=True, help="Check again whenever a file changes, until interrupted.")
@click.option("--statistics", is_flag=True, help="Group the findings by rule and by value, commonest first.")
@click.option("--no-baseline", is_flag=True, help="Report, or fix, the findings in the baseline too.")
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
    watch: bool,
    statistics: bool,
    no_baseline: bool,
    fix: bool,
    unsafe_fixes: bool,
    diff: bool,
    fail_on: str,
    options: Options,
) -> None:
    """Report what breaks the design system.

    PATHS choose what to report. The whole project is read as needed.
    """
    is_default = click.get_current_context().get_parameter_source("format_") is click.core.ParameterSource.DEFAULT
    if is_default and (output or "").lower().endswith(".sarif"):
        format_ = "sarif"
    if statistics and (diff or format_ not in ("text", "json")):
        raise click.UsageError("--statistics is written as text or JSON, and cannot go with --diff.")
    checker, show = partial(_checker, paths, options, since, no_baseline), partial(_show, format_, output, statistics)
    if watch:
        if fix or unsafe_fixes or diff or options.judge:
            raise click.UsageError("--watch cannot go with --fix, --unsafe-fixes, --diff or --judge.")
        watch_files(paths, options, output, lambda: show(checker()()))
    run = checker()
    if fix or unsafe_fixes or diff:
        changes, report = plan_fixes(run, unsafe_fixes)
        if diff:
            emit_bytes(unified_diff(changes), output)
            total = sum(change.fixes for change in changes.values())
            where = counted(len(changes), "file")
            tell([f"Would mend {counted(total, 'finding')} in {where}, and leave {len(report.findings):,}."])
            tell_errors(report.errors)
            sys.exit(max(report.exit_code(fail_on), int(bool(changes) and fail_on != "never")))
        write_changes(changes, report)
    else:
        report = run()
    show(report)
    sys.exit(report.exit_code(fail_on))


def _checker(paths: tuple[str, ...], options: Options, since: str | None, no_baseline: bool) -> Callable[..., Report]:
    before = None if since is None else as_it_was(paths or ["."], since)
    return partial(check, paths, options, before=before, use_baseline=not no_baseline)


def _show(format_: str, output: str | None, statistics: bool, report: Report) -> None:
    emit((_statistics if statistics else formatted)(report, format_), output)
    tell(summary(report))
    if len(report.findings) > _MANY and format_ == "text" and not statistics:
        tell(["--statistics groups these. dslint baseline accepts them, so that only new ones fail."])
    tell_errors(report.errors)


def _statistics(report: Report, format_: str) -> str:
    return encoded(statistics_data(report)) if format_ == "json" else statistics_text(report)


def formatted(report: Report, format_: str) -> str:
    if format_ == "json":
        return encoded(report_data(report))
    if format_ == "sarif":
        tell([left_out_note(len(report.findings))] if len(report.findings) > MOST_RESULTS else [])
        return sarif([report])
    if format_ == "github":
        return annotations(report)
    return findings_text(report)
