"""What the commands share: output, progress and options."""

import os
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any, TextIO

import click

from dslint.model.errors import DslintError
from dslint.store.writing import write_atomically

_QUIET_SECONDS = 0.7

output_option = click.option("--output", "-o", metavar="FILE", help="Write to this file instead of standard output.")
since_option = click.option(
    "--since", metavar="REF", help="Only what is new since this git commit or branch, untracked files included."
)
no_cache_option = click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
rules_dir_option = click.option(
    "--rules-dir",
    multiple=True,
    type=click.Path(exists=True, file_okay=False),
    help="Also run the Python rules in this folder.",
)


def format_option[F: Callable[..., Any]](*formats: str) -> Callable[[F], F]:
    return click.option(
        "--format", "format_", type=click.Choice(formats, case_sensitive=False), default=formats[0], show_default=True
    )


def _color() -> bool | None:
    return False if os.environ.get("NO_COLOR") else True if os.environ.get("FORCE_COLOR") else None


def emit(data: str, output: str | None = None) -> None:
    """Writes data, which is UTF-8 whatever the locale."""
    colored = output is None and (_color() if _color() is not None else sys.stdout and sys.stdout.isatty())
    emit_bytes((data if colored or "\x1b" not in data else click.unstyle(data)).encode(errors="replace"), output)


def emit_bytes(content: bytes, output: str | None) -> None:
    if output is None or output == "-":
        _write_out(content)
    else:
        write_atomically(output, content)


def _discard(stream: TextIO) -> None:
    """Python would try again at exit to write what is left."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _write_out(content: bytes) -> None:
    if sys.stdout is None:
        raise DslintError("Standard output is closed.")
    try:
        click.echo(content, nl=False)
    except OSError as error:
        _discard(sys.stdout)
        # A reader that has seen enough, such as `head`, leaves the verdict as it is.
        if not isinstance(error, BrokenPipeError):
            raise DslintError(f"Standard output cannot be written: {error.strerror}.") from None


def tell(lines: Iterable[str]) -> None:
    """Writes what is not data."""
    for line in lines:
        try:
            click.echo(line, err=True, color=_color())
        except OSError:
            # There is nowhere to say so, and the exit code still holds.
            _discard(sys.stderr)


def tell_errors(errors: Iterable[str]) -> None:
    tell(f"{click.style('error', fg='red', bold=True)}: {error}" for error in errors)


class ProgressLine:
    """One line on a terminal, which appears only if the run is long."""

    def __init__(self, doing: str = "Checking", unit: str = "files") -> None:
        self._doing, self._unit = doing, unit
        self._visible_from = time.monotonic() + _QUIET_SECONDS if sys.stderr and sys.stderr.isatty() else float("inf")

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() >= self._visible_from:
            line = f"{self._doing}: {done:,} of {total:,} {self._unit}" if done < total else ""
            click.echo(f"\r\x1b[K{line}", err=True, nl=False)
