"""`dslint mcp`."""

import os
from importlib.util import find_spec

import click

from dslint.engine.options import Options
from dslint.model.errors import DslintError
from dslint.model.paths import absolute
from dslint.shells.cli.common import no_cache_option, rules_dir_option
lazy from dslint.shells.agents.mcp import create_server


@click.command("mcp")
@click.argument("folder", default=".", type=click.Path(exists=True, file_okay=False))
@rules_dir_option
@no_cache_option
def command(folder: str, rules_dir: tuple[str, ...], no_cache: bool) -> None:
    """Serve the design system of FOLDER to a coding agent, over MCP."""
    if find_spec("mcp") is None:
        raise DslintError("dslint mcp needs the mcp extra. In dslint's folder, run: pip install '.[mcp]'")
    options = Options(not no_cache, rules_dirs=tuple(map(absolute, rules_dir)))
    os.chdir(folder)
    create_server(options).run()
