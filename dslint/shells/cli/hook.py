"""`dslint hook`."""

import json
import sys
from contextlib import redirect_stdout, suppress

import click

lazy from dslint.shells.agents.hook import answer


# Exit code 2 would block the agent, so no argument is a usage error, and the engine is imported under the guard.
@click.command("hook", context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
def command() -> None:
    """Answer a hook of Claude Code, Codex or Cursor.

    It reads the host's JSON from standard input, and always exits with 0. dslint init --agent HOST installs it.
    """
    reply = {}
    try:
        if sys.stdin.isatty():
            raise ValueError("it takes a host's JSON on standard input. dslint init --agent HOST installs it")
        with redirect_stdout(sys.stderr):
            reply = answer(sys.stdin.buffer.read())
    except (Exception, SystemExit) as error:
        with suppress(OSError):
            click.echo(f"dslint hook checked nothing: {error}", err=True)
    with suppress(OSError):
        click.echo(json.dumps(reply))
