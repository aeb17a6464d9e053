"""`dslint lsp`."""

import gc
import sys
from contextlib import closing, redirect_stdout

import click

from dslint.engine.options import Options
from dslint.shells.cli.common import no_cache_option, rules_dir_option
lazy from dslint.shells.lsp.server import create_server


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, help="Some editors pass this. It is the only transport.")
@rules_dir_option
@no_cache_option
def command(stdio: bool, rules_dir: tuple[str, ...], no_cache: bool) -> None:
    """Run the language server on standard input and output."""
    server, stdout = create_server(Options(not no_cache, rules_dirs=rules_dir)), sys.stdout.buffer
    # Small collections often, and none of the imports, so that no key waits for a long one.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    # A team's rule that prints must not write into the protocol.
    with closing(server.session), redirect_stdout(sys.stderr):
        server.start_io(sys.stdin.buffer, stdout)
