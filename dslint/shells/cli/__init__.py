"""The command line. Each command is a module of this package, imported only when it runs."""

import atexit
import gc
import importlib
import os
import sys
from typing import Any
lazy import pkgutil

import click

from dslint.model.errors import DslintError
from dslint.model.version import VERSION
lazy from dslint.shells.cli.common import tell, tell_errors

# A module of this package is a command if it is not one of these.
_NOT_COMMANDS = ("common", "options", "watching")
_FIRST = ("check", "score")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (each.name for each in pkgutil.iter_modules(__path__) if each.name not in _NOT_COMMANDS + _FIRST)
        return [*_FIRST, *names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        is_known = cmd_name in _FIRST or cmd_name in self.list_commands(ctx)
        return importlib.import_module(f"{__name__}.{cmd_name}").command if is_known else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DslintError as error:
            tell_errors([str(error)])
            sys.exit(2)
        except KeyboardInterrupt:
            tell(["\nInterrupted."])
            sys.exit(130)
        except click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError:
            raise
        except Exception as error:
            # Python's own exit code, 1, would read as findings.
            if os.environ.get("DSLINT_DEBUG"):
                raise
            tell_errors([f"dslint failed: {error!r}. DSLINT_DEBUG=1 shows where."])
            sys.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="dslint")
def cli() -> None:
    """Check and score UI code against your own design system.

    The exit code is 0 when clean, 1 with findings, and 2 when dslint could not do its job.
    """


def main() -> None:
    # A run makes millions of small objects and few cycles.
    gc.set_threshold(1_000_000, 20, 100)
    # The system takes the memory back sooner than a last collection would.
    atexit.register(gc.freeze)
    cli(prog_name="dslint")
