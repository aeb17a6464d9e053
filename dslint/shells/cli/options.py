"""The options of every command that runs rules."""

import functools
from collections.abc import Callable
from typing import Any

import click

from dslint.engine.options import Options
from dslint.shells.cli.common import ProgressLine, no_cache_option

Command = Callable[..., None]


def engine_options(doing: str = "Checking") -> Callable[[Command], Command]:
    """Adds the options, and gives them to the command as one `options` argument."""

    def decorate(command: Command) -> Command:
        @click.option(
            "--rules-dir",
            multiple=True,
            type=click.Path(exists=True, file_okay=False),
            help="Also run the Python rules in this folder.",
        )
        @no_cache_option
        @functools.wraps(command)
        def run(rules_dir: tuple[str, ...], no_cache: bool, **arguments: Any) -> None:
            command(options=Options(not no_cache, ProgressLine(doing), rules_dirs=rules_dir), **arguments)

        return run

    return decorate
