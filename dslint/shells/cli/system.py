"""`dslint system`."""

import click

from dslint.engine.check import current_project
from dslint.engine.describe import look_up, overview
from dslint.engine.options import Options
from dslint.report.json import encoded
from dslint.report.system import joined, lookup_lines, overview_lines
from dslint.shells.cli.common import emit, format_option, no_cache_option


# A token's name starts with two hyphens, as an option does.
@click.command("system", context_settings={"ignore_unknown_options": True})
@click.argument("query", required=False)
@format_option("text", "json")
@no_cache_option
def command(query: str | None, format_: str, no_cache: bool) -> None:
    """Show what was read of the design system, or look something up.

    QUERY is a component (Button), a token (--ds-space-200, bg-primary), a value ('#2f5fe0', 12px), or a part of a
    token's name.
    """
    with current_project(Options(use_cache=not no_cache)) as project:
        data = overview(project) if query is None else look_up(project, query)
    emit(encoded(data) if format_ == "json" else joined(overview_lines(data) if query is None else lookup_lines(data)))
