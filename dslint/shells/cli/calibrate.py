"""`dslint calibrate`."""

import os
import sys

import click

from dslint.model.errors import DslintError
from dslint.model.words import counted
from dslint.report.places import printable
from dslint.shells.cli.common import emit, format_option, output_option, tell
from dslint.shells.cli.options import model_option, session_options
from dslint.store.writing import write_atomically
lazy from dslint.engine.calibration import calibrate
lazy from dslint.engine.sampling import draw
lazy from dslint.judge.session import UNNAMED_AGENT, Session
lazy from dslint.judge.sheets import written
lazy from dslint.report.calibration import calibration_data, calibration_text
lazy from dslint.report.json import encoded


class _MeasureByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_sheet = bool(args) and args[0] not in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, ["measure", *args] if is_sheet else args)


@click.group("calibrate", cls=_MeasureByDefault, subcommand_metavar="SHEET... | COMMAND [ARGS]...")
def command() -> None:
    """Measure the judge against people's labels.

    \b
    dslint calibrate sample      draws cases into labels.csv, for people to label
    dslint calibrate labels.csv  measures the judge against them, and records it

    The judge's findings are advisory until a rule reaches kappa 0.7 on 50 cases that people labelled.
    """


@command.command("measure")
@click.argument("sheets", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
@format_option("text", "json")
@output_option
@session_options
def measure(sheets: tuple[str, ...], format_: str, output: str | None, session: Session) -> None:
    """Judge the cases in SHEETS, and report the agreement. The word measure may be left out."""
    result = calibrate(sheets, session)
    emit(encoded(calibration_data(result)) if format_ == "json" else calibration_text(result), output)
    tell(map(printable, result.notes))
    sys.exit(0 if all(rule.is_complete for rule in result.rules) else 2)


@command.command("sample")
@click.argument("paths", nargs=-1)
@click.option("--output", "-o", default="labels.csv", show_default=True, metavar="FILE")
@click.option("--count", type=click.IntRange(50, 200), help="How many cases. By default, enough for each rule.")
@click.option("--rule", "rules", multiple=True, metavar="ID", help="Draw for this rule only.")
@click.option(
    "--exclude", multiple=True, type=click.Path(exists=True, dir_okay=False), help="Leave out this sheet's cases."
)
@click.option("--semicolons", is_flag=True, help="For a spreadsheet that writes decimals with a comma.")
@click.option("--seed", default=0, help="Another number gives another draw.")
@model_option
def sample(
    paths: tuple[str, ...],
    output: str,
    count: int | None,
    rules: tuple[str, ...],
    exclude: tuple[str, ...],
    semicolons: bool,
    seed: int,
    model: str | None,
) -> None:
    """Draw fresh cases from PATHS into a sheet for people to label. No model is asked."""
    if os.path.isfile(output):
        raise DslintError(f"{output} exists, and may hold labels. Give another --output, and --exclude {output}.")
    drawn = draw(paths, Session(model, default_model=UNNAMED_AGENT), rules, count, exclude, seed)
    content = written(drawn.cases, ";" if semicolons else ",")
    emit(content.decode()) if output == "-" else write_atomically(output, content)
    tell(
        [
            f"Wrote {counted(len(drawn.cases), 'case')} to {output}.",
            *map(printable, drawn.notes),
            'Write pass or fail under label, and "person: NAME" under labelled_by.',
            f"Then run dslint calibrate {output}.",
        ]
    )
