"""The options of every command that runs rules."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import click

from dslint.engine.options import Options
from dslint.shells.cli.common import ProgressLine, no_cache_option, rules_dir_option, tell
lazy from dslint.judge.session import Session

type Command = Callable[..., None]

model_option = click.option("--judge-model", "model", metavar="MODEL", help="Such as local/NAME, over [judge] model.")
reference_option = click.option(
    "--reference", type=click.Path(exists=True), help="Show the judge this solution as one that keeps the rules."
)
_JUDGE_OPTIONS = {
    "model": model_option,
    "passes": click.option("--passes", type=click.IntRange(1, 9), help="Each further pass audits the one before."),
    "frozen": click.option("--frozen", is_flag=True, help="Replay the stored verdicts, with no network."),
    "reference": reference_option,
    "max_requests": click.option("--max-requests", type=click.IntRange(0), help="Send the judge no more than this."),
    "time_limit": click.option(
        "--time-limit", type=click.FloatRange(0, min_open=True), metavar="SECONDS", help="Wait no longer for the judge."
    ),
}


def _with_judge_options(command: Command) -> Command:
    return functools.reduce(lambda done, option: option(done), reversed(_JUDGE_OPTIONS.values()), command)


def _take_judge_choices(arguments: dict[str, Any]) -> dict[str, Any]:
    values = {name: arguments.pop(name) for name in _JUDGE_OPTIONS}
    return {name: value for name, value in values.items() if value is not None and value is not False}


@contextmanager
def _session(choices: dict[str, Any]) -> Iterator[Session]:
    """Says what was spent, however the command ends."""
    session = Session(**choices, progress=ProgressLine("Judging", "questions"))
    try:
        yield session
    finally:
        tell([session.summary()] if session.spent else [])


def session_options(command: Command) -> Command:
    """Adds the judge's options, and gives them to the command as one `session` argument."""

    @_with_judge_options
    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        with _session(_take_judge_choices(arguments)) as session:
            command(session=session, **arguments)

    return run


def engine_options(doing: str = "Checking") -> Callable[[Command], Command]:
    """Adds the options, and gives them to the command as one `options` argument."""

    def decorate(command: Command) -> Command:
        @rules_dir_option
        @no_cache_option
        @click.option("--judge", is_flag=True, help="Have a model judge the written rules that have no check.")
        @_with_judge_options
        @functools.wraps(command)
        def run(rules_dir: tuple[str, ...], no_cache: bool, judge: bool, **arguments: Any) -> None:
            choices = _take_judge_choices(arguments)
            if choices and not judge:
                raise click.UsageError("The judge's options, such as --frozen and --passes, need --judge.")
            with _session(choices) if judge else nullcontext() as session:
                options = Options(not no_cache, ProgressLine(doing), rules_dirs=rules_dir, judge=session)
                command(options=options, **arguments)

        return run

    return decorate
