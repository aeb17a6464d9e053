"""`dslint baseline`."""

import sys

import click

from dslint.engine.baseline import Update
from dslint.engine.freeze import freeze
from dslint.engine.options import Options
from dslint.model.paths import shown
from dslint.model.words import counted
from dslint.report.places import printable
from dslint.shells.cli.common import tell, tell_errors
from dslint.shells.cli.options import engine_options


@click.command("baseline")
@click.argument("paths", nargs=-1)
@click.option("--prune", is_flag=True, help="Drop the entries that were mended, and add none.")
@engine_options()
def command(paths: tuple[str, ...], prune: bool, options: Options) -> None:
    """Accept today's findings, so that check fails only on new ones.

    They go into dslint-baseline.json at each project's root. Commit that file. With PATHS, the entries of other files
    stay as they are.
    """
    updates, report = freeze(paths, options, prune)
    lines = [_sentence(update) for update in updates if update.kept or update.added or update.dropped]
    if not lines and not report.errors:
        lines = ["There is no baseline to prune." if prune else "There are no findings, so no baseline is needed."]
    tell(map(printable, [*lines, *report.notes]))
    tell_errors(report.errors)
    sys.exit(report.exit_code("never"))


def _sentence(update: Update) -> str:
    size = counted(update.kept + update.added, "finding")
    return f"{shown(update.path)} holds {size}: {update.added:,} added, {update.dropped:,} dropped."
