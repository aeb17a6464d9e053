"""What the benchmarks share: scratch copies, timed processes and Markdown tables."""

import compileall
import json
import os
import platform
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import click

HERE = Path(__file__).resolve().parent
# -P keeps a checkout in the current folder from hiding the installed wheel.
DSLINT = [sys.executable, "-P", "-m", "dslint"]
CHECK = [*DSLINT, "check", "--format", "json"]
EXAMPLE = HERE.parent / "fixtures" / "example"
FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


class Timing(NamedTuple):
    wall: float
    cpu: float
    stdout: str = ""
    stderr: str = ""


def stopwatch() -> Callable[[], Timing]:
    """Reads the time since now, and the CPU time of the child processes that have ended since."""
    wall, cpu = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    return lambda: Timing(time.perf_counter() - wall, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu)


def timed(command: Sequence[str | Path], stdin: str = "", **environment: str) -> Timing:
    """Runs a whole process. Exit code 1 with some output means findings, and any other failure is an error."""
    elapsed = stopwatch()
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, env=os.environ | environment)
    timing = elapsed()._replace(stdout=done.stdout, stderr=done.stderr)
    if done.returncode not in (0, 1) or (done.returncode and not done.stdout):
        shown = " ".join(map(str, command[:6]))
        raise click.ClickException(f"{shown} failed:\n{done.stderr[:2000]}{done.stdout[:2000]}")
    return timing


def median(timings: Iterable[Timing]) -> Timing:
    return Timing(*map(statistics.median, zip(*(each[:2] for each in timings), strict=True)))


def compile_dslint() -> None:
    """pip compiles an installed package, and an editable one should start as fast."""
    for package in ("dslint", "dslint.rules"):
        for source in find_spec(package).submodule_search_locations:
            compileall.compile_dir(source, quiet=2)


def machine() -> str:
    load = os.getloadavg()[0]
    return f"{os.cpu_count()} cores at load {load:.1f}, {platform.machine()}, Python {platform.python_version()}"


def commit_all() -> None:
    """Makes the current folder a git repository with one commit."""
    git = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com", "-c", "gc.auto=0"]
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)


def installed(name: str) -> Path:
    """A path in this folder's node_modules."""
    path = HERE / "node_modules" / name
    if not path.exists():
        raise click.ClickException(f"{name} is missing. Run `npm install` in {HERE}.")
    return path


def workspace_root(folder: Path) -> Path:
    """The top of the monorepo that holds the folder, or else the folder."""
    for each in (folder, *folder.parents):
        manifest = each / "package.json"
        if (each / "pnpm-workspace.yaml").exists() or (manifest.exists() and '"workspaces"' in manifest.read_text()):
            return each
    return folder


@contextmanager
def scratch_copy(folder: Path) -> Iterator[Path]:
    """A copy of the folder within a copy of its monorepo. While it lasts, dslint has a cache of its own."""
    top = workspace_root(folder)
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve() / top.name

        def link_packages(source: Path) -> None:
            # One link a package: what a tool writes in node_modules stays here, and a workspace's link leads here.
            (copy / source.relative_to(top)).mkdir(parents=True)
            for entry in source.iterdir():
                real = entry.resolve()
                if entry.name.startswith("@"):
                    link_packages(entry)
                elif entry.name in (".bin", ".pnpm") or not entry.name.startswith("."):
                    is_own = real.is_relative_to(top) and "node_modules" not in real.relative_to(top).parts
                    (copy / entry.relative_to(top)).symlink_to(copy / real.relative_to(top) if is_own else real)

        def left_out(parent: str, names: list[str]) -> set[str]:
            if Path(parent, "node_modules").is_dir():
                link_packages(Path(parent, "node_modules"))
            return {"node_modules", ".git", ".next"}

        shutil.copytree(top, copy, ignore=left_out, dirs_exist_ok=True, ignore_dangling_symlinks=True)
        before = os.environ.copy()
        os.environ["DSLINT_CACHE_DIR"] = f"{scratch}/cache"
        try:
            yield copy / folder.relative_to(top)
        finally:
            os.environ.clear()
            os.environ.update(before)


def findings(folder: Path, *options: str) -> list[dict]:
    """What `dslint check` reports in the folder."""
    done = subprocess.run([*CHECK, *options], cwd=folder, capture_output=True, text=True)
    if done.returncode not in (0, 1) and not done.stdout.startswith("{"):
        raise click.ClickException(done.stderr.strip()[:2000])
    return json.loads(done.stdout)["findings"]


def label(folder: Path) -> str:
    """A short name for a table's row."""
    checkout = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), workspace_root(folder))
    return folder.relative_to(checkout.parent).as_posix()


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    click.echo(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        click.echo(f"| {' | '.join(f'{cell:,}' if isinstance(cell, int) else str(cell) for cell in row)} |")
    click.echo()
