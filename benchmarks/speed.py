"""Times dslint beside @shadcn/lint on Oxlint and bare parsing, on any folder. README.md here has the method."""

import compileall
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import product
from pathlib import Path

import click
import dslint.rules

from dslint.engine import pool
from dslint.engine.check import check, open_workspace
from dslint.engine.options import Options
from dslint.engine.registry import rules_for
from dslint.engine.results import Report
from dslint.engine.run import Run
from dslint.engine.selection import Selection
from dslint.model.languages import SCRIPTS

HERE = Path(__file__).resolve().parent
OXLINT = HERE / "node_modules" / ".bin" / "oxlint"
DSLINT = [sys.executable, "-m", "dslint", "check", "--format", "json"]
PEER = [str(OXLINT), "--config", str(HERE / "oxlintrc.json"), "--disable-nested-config", "--format", "json"]
POOL_SIZES = (60, 100, 150, 200, 400)

peer_warnings: set[str] = set()


def timed(command: list[str], stdin: str = "", **environment: str) -> tuple[float, str]:
    """The wall time of a whole process, and its output."""
    start = time.perf_counter()
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, env=os.environ | environment)
    seconds = time.perf_counter() - start
    if done.returncode not in (0, 1) or (done.returncode and not done.stdout.startswith("{")):
        raise click.ClickException(f"{command[0]} failed:\n{done.stdout[:2000]}{done.stderr[:2000]}")
    if command[0] == PEER[0]:
        peer_warnings.update(done.stderr.splitlines())
    return seconds, done.stdout


def checked_scripts() -> list[str]:
    """The scripts that `dslint check` reports on in the current folder."""
    targets = Selection(open_workspace(Options(use_cache=False)), ["."]).targets
    return [os.path.relpath(path) for paths in targets.values() for path in paths if path.endswith(SCRIPTS)]


def typical_file(scripts: list[str]) -> str:
    """The file with markup that is of median size."""
    by_size = sorted([path for path in scripts if path.endswith("x")] or scripts, key=os.path.getsize)
    return by_size[len(by_size) // 2]


def compare(scripts: list[str], one: str, runs: int, with_peer: bool) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    outputs: dict[str, str] = {}
    # The tools take turns, so that a change in the machine's load falls on all of them.
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as cache:
            commands = {"dslint, cold": DSLINT, "dslint, warm": DSLINT, "dslint, one file": [*DSLINT, one]}
            if with_peer:
                # The peer is given exactly the scripts that dslint checks.
                commands |= {"peer": [*PEER, *scripts], "peer, one file": [*PEER, one]}
            for name, command in commands.items():
                seconds, outputs[name] = timed(command, DSLINT_CACHE_DIR=cache)
                times[name].append(seconds)
        times["parsing alone"].append(timed([sys.executable, str(HERE / "parse_only.py")], "\n".join(scripts))[0])
    if outputs["dslint, cold"] != outputs["dslint, warm"]:
        raise click.ClickException("The warm run's findings differ from the cold run's.")
    click.echo("| Run | Median | Range | Findings | Times faster than the peer |\n|---|---|---|---|---|")
    for name, samples in times.items():
        median = statistics.median(samples)
        peer = times.get("peer, one file" if "one file" in name else "peer")
        ratio = f"{statistics.median(peer) / median:.1f}" if peer and name.startswith("dslint") else ""
        data = json.loads(outputs.get(name, "{}"))
        found = f"{len(data.get('findings', data.get('diagnostics'))):,}" if data else ""
        click.echo(f"| {name} | {median:.2f} s | {min(samples):.2f} to {max(samples):.2f} s | {found} | {ratio} |")
    for warning in sorted(peer_warnings):
        click.echo(f"\nThe peer said: {warning}")


def time_rules(sample: list[str], use_cache: bool, threshold: int) -> float:
    """The time of the part of a check that the pool shares out."""
    pool.POOL_FROM = threshold
    workspace = open_workspace(Options(use_cache=use_cache))
    targets = Selection(workspace, sample, widen=False).targets
    start = time.perf_counter()
    for project, paths in targets.items():
        Run(project, rules_for(project, Options()), lambda _: True).into(Report(), list(paths), [])
    seconds = time.perf_counter() - start
    workspace.close()
    return seconds


def measure_pool(scripts: list[str], runs: int) -> None:
    """Times evenly spread samples, with the pool forced off and on."""
    click.echo("| Files | Cold, serial | Cold, pool | Warm, serial | Warm, pool |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["DSLINT_CACHE_DIR"] = cache
        check(["."], Options())
        modes = list(product((False, True), (sys.maxsize, 0)))
        for size in (size for size in POOL_SIZES if size <= len(scripts)):
            sample = scripts[:: len(scripts) // size][:size]
            rounds = [[time_rules(sample, *mode) for mode in modes] for _ in range(runs)]
            medians = (f"{statistics.median(times) * 1000:.0f} ms" for times in zip(*rounds, strict=True))
            click.echo(f"| {size} | {' | '.join(medians)} |")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False))
@click.option("--runs", default=3, show_default=True, type=click.IntRange(1))
@click.option("--file", "one", help="The file for the one-file runs, from FOLDER. By default, one of median size.")
@click.option("--peer/--no-peer", default=True, help="Time the peer too. It needs `npm install` in benchmarks/.")
@click.option("--pool", "for_pool", is_flag=True, help="Measure where the process pool starts to pay, instead.")
def main(folder: str, runs: int, one: str | None, peer: bool, for_pool: bool) -> None:
    if peer and not for_pool and not OXLINT.exists():
        raise click.ClickException(f"Run `npm install` in {HERE}, or give --no-peer.")
    # pip compiles an installed package, and an editable one should start as fast.
    for source in (*dslint.__path__, *dslint.rules.__path__):
        compileall.compile_dir(source, quiet=1)
    os.chdir(folder)
    try:
        scripts = checked_scripts()
    except dslint.DslintError as error:
        raise click.ClickException(str(error)) from None
    if not scripts:
        raise click.ClickException("There is no script to check here.")
    one = one or typical_file(scripts)
    lines = sum(Path(path).read_bytes().count(b"\n") for path in scripts)
    click.echo(f"{len(scripts):,} scripts, {lines:,} lines; one file: {one}")
    click.echo(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}; {runs} runs\n")
    if for_pool:
        measure_pool(scripts, runs)
    else:
        compare(scripts, one, runs, peer)


if __name__ == "__main__":
    main()
