"""`dslint init`."""

import os
import shutil
import sys

import click

from dslint.engine.describe import overview
from dslint.engine.options import Options
from dslint.engine.starter import PRE_COMMIT_ENTRY, PRE_COMMIT_FILE, find_projects, starter_settings
from dslint.model.paths import absolute, join, shown
from dslint.model.settings import SETTINGS_FILE
from dslint.model.words import counted
from dslint.project.project import Project
from dslint.report.places import printable
from dslint.report.system import joined, overview_lines
from dslint.shells.agents.install import HOSTS, Installer
from dslint.shells.cli.common import emit, no_cache_option, tell
from dslint.store.files import Files, repository_root
from dslint.store.writing import write_atomically

_NEXT = """
Next:
  dslint check --statistics   what is wrong, commonest first
  dslint check --fix          apply the safe fixes
  dslint baseline             accept the rest, so that only new findings fail
  dslint report               one page on how much of the UI comes from the system"""


@click.command("init")
@click.option(
    "--pre-commit/--no-pre-commit",
    default=None,
    help=f"Write {PRE_COMMIT_FILE} if there is none. By default a terminal is asked, and otherwise it is only shown.",
)
@click.option(
    "--agent",
    "agents",
    multiple=True,
    type=click.Choice(list(HOSTS), case_sensitive=False),
    help="Install the hook, the MCP server and the skills for this coding agent.",
)
@click.option("--github", is_flag=True, help="Write a workflow that checks each pull request.")
@click.option("--action", metavar="OWNER/REPO@REF", help="Where that workflow finds dslint's action.")
@no_cache_option
def command(pre_commit: bool | None, agents: tuple[str, ...], github: bool, action: str | None, no_cache: bool) -> None:
    """Show the design system that was found, and write a short dslint.toml.

    No file is overwritten. In a monorepo, each project with a system gets its own. With --agent or --github, only those
    are installed, and settings that exist are added to.
    """
    selection = find_projects(Options(use_cache=not no_cache))
    if agents or github or action:
        _install(agents, github, action)
        if pre_commit:
            _offer_pre_commit(True)
        return
    for project, targets in selection.targets.items():
        emit(f"{joined(overview_lines(overview(project)))}\n{counted(len(targets), 'file')} to check.\n\n")
        project.apis.save()
        project.cache.close()
    tell(map(printable, [*selection.notes, *map(_write_settings, selection.targets)]))
    if pre_commit is not False:
        _offer_pre_commit(pre_commit)
    tell([_NEXT])


def _install(agents: tuple[str, ...], github: bool, action: str | None) -> None:
    installer = Installer()
    for name in agents:
        installer.add_agent(name)
    if github or action:
        installer.add_workflow(action)
    tell(map(printable, installer.write()))
    if agents and not shutil.which("dslint"):
        tell(["dslint is not on the PATH, where the agent will look for it."])


def _write_settings(project: Project) -> str:
    path = join(project.root, SETTINGS_FILE)
    if os.path.lexists(path):
        return f"{shown(path)} exists, and was left as it is."
    write_atomically(path, starter_settings(project).encode(errors="replace"))
    return f"Wrote {shown(path)}."


def _offer_pre_commit(is_wanted: bool | None) -> None:
    path = join(repository_root(absolute(".")) or absolute("."), PRE_COMMIT_FILE)
    name, can_ask = printable(shown(path)), all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    if b"id: dslint" in (Files().read(path) or b""):
        tell([f"{name} already runs dslint."])
    elif not os.path.lexists(path) and (
        is_wanted or (can_ask and click.confirm(f"Write {name}, to check each commit?", err=True))
    ):
        write_atomically(path, f"repos:\n{PRE_COMMIT_ENTRY}".encode())
        tell([f"Wrote {name}. Turn it on with: pre-commit install"])
    else:
        tell(["", f"To check each commit, add this under repos: in {name}", "", PRE_COMMIT_ENTRY.rstrip()])
