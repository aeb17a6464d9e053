"""`dslint score`."""

import sys
from functools import partial

import click

from dslint.engine.options import Options
from dslint.engine.score import Score, score_all
from dslint.report.places import printable
from dslint.report.text import scores_text
from dslint.shells.cli.common import (
    emit,
    format_option,
    output_option,
    since_option,
    tell,
    tell_errors,
)
from dslint.shells.cli.options import engine_options
lazy from dslint.engine.change import Change
lazy from dslint.engine.score_change import score_change
lazy from dslint.report.github import scores_markdown
lazy from dslint.report.json import encoded, scores_data
lazy from dslint.report.sarif import sarif
lazy from dslint.store.git import as_it_was


@click.command("score")
@click.argument("paths", nargs=-1)
@format_option("text", "json", "markdown", "sarif")
@output_option
@since_option
@click.option("--min", "least", type=click.IntRange(0, 3), help="Exit with 1 if a score is below this.")
@engine_options("Scoring")
def command(
    paths: tuple[str, ...], format_: str, output: str | None, since: str | None, least: int | None, options: Options
) -> None:
    """Give each path a score from 0 to 3.

    \b
    3  no finding
    2  one or two minor findings
    1  a major finding, or three minor ones
    0  markup that uses nothing of the system
    """
    paths = paths or (".",)
    if since is None:
        results = score_all(paths, options)
    else:
        results = score_all(paths, options, partial(score_change, change=Change(as_it_was(paths, since))))
    emit(_formatted(results, format_), output)
    tell(dict.fromkeys(printable(note) for result in results for note in result.report.notes))
    tell_errors(dict.fromkeys(error for result in results for error in result.report.errors))
    scores = [result.score for result in results]
    sys.exit(2 if None in scores else int(any(number is not None and number < (least or 0) for number in scores)))


def _formatted(results: list[Score], format_: str) -> str:
    if format_ == "text":
        return scores_text(results)
    if format_ == "markdown":
        return scores_markdown(results)
    data = scores_data(results)
    if format_ == "json":
        return encoded(data)
    scores = [{key: value for key, value in result.items() if key != "findings"} for result in data["results"]]
    return sarif([result.report for result in results], {"scores": scores, "versions": data["versions"]})
