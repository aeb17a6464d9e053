"""Times dslint beside @shadcn/lint on Oxlint, @lapidist/design-lint and bare parsing, on any folder.

Each figure is the median of whole processes that write JSON, and the tools take turns. Cold is with an empty cache,
warm is the same again and must give the same output, and one file is warm. The peers get exactly the scripts that
dslint checks; peers.py has their settings. They need `npm install` in benchmarks/.

--scale times a scratch copy as it is, and again with nine more copies beside each script. A comment makes each copy
differ, so none is a cache hit, but they repeat each other's classes and values. Memory is the peak of the summed PSS
of all of dslint's processes, sampled every 20 ms in a run that is not timed. It needs Linux.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import chdir, suppress
from functools import partial
from itertools import product
from pathlib import Path

import click
from common import CHECK, FOLDER, HERE, Timing, compile_dslint, machine, median, scratch_copy, table, timed
from peers import design_lint, shadcn_lint
from scripts import checked_scripts, typical_file

from dslint.engine import pool
from dslint.engine.check import check, open_workspace
from dslint.engine.options import Options
from dslint.engine.registry import rules_for
from dslint.engine.results import Report
from dslint.engine.run import Run
from dslint.engine.selection import Selection

POOL_SIZES = (60, 100, 150, 200, 400)
SCALE = 10


def count_findings(output: str) -> int:
    return len(json.loads(output)["findings"])


def compare(scripts: list[str], one: str, runs: int, with_peers: bool) -> None:
    timings: dict[str, list[Timing]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        peers = [shadcn_lint(), design_lint(Path(scratch))] if with_peers else []
        commands = {"dslint, cold": CHECK, "dslint, warm": CHECK, "dslint, one file": [*CHECK, one]}
        counters = dict.fromkeys(commands, count_findings)
        for peer in peers:
            for name, files in ((peer.name, scripts), (f"{peer.name}, one file", [one])):
                commands[name] = [*peer.command, *map(peer.spell, files)]
                counters[name] = partial(peer.count, files=len(files))
        # The tools take turns, so that a change in the machine's load falls on all of them.
        for run in range(runs):
            for name, command in commands.items():
                timings[name].append(timed(command, DSLINT_CACHE_DIR=f"{scratch}/cache{run}"))
            timings["parsing alone"].append(timed([sys.executable, HERE / "parse_only.py"], "\n".join(scripts)))
    if len({each.stdout for name in ("dslint, cold", "dslint, warm") for each in timings[name]}) > 1:
        raise click.ClickException("The warm run's findings differ from the cold run's.")
    rows = []
    for name, samples in timings.items():
        middle, walls = median(samples), [each.wall for each in samples]
        rivals = (median(timings[peer.name + ", one file" * name.endswith("one file")]) for peer in peers)
        ratios = [f"{rival.wall / middle.wall:.1f}" if name.startswith("dslint") else "" for rival in rivals]
        found = counters[name](samples[-1].stdout) if name in counters else ""
        spread = f"{min(walls):.2f} to {max(walls):.2f} s"
        rows.append([name, f"{middle.wall:.2f} s", spread, f"{middle.cpu:.2f} s", found, *ratios])
    table(["Run", "Median", "Range", "CPU", "Findings", *(f"Times faster than {peer.name}" for peer in peers)], rows)
    for peer in peers:
        for warning in sorted({line for each in timings[peer.name] for line in each.stderr.splitlines()}):
            click.echo(f"{peer.name} said: {warning}")


def peak_megabytes(cache: str) -> float:
    """PSS shares out the pages that forked workers have in common, so it can be summed."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(CHECK, env=os.environ | {"DSLINT_CACHE_DIR": cache}, process_group=0, **quiet)
    peak = 0
    while process.poll() is None:
        kilobytes = 0
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError, IndexError):  # It may have just ended.
                if os.getpgid(int(folder.name)) == process.pid:
                    kilobytes += int((folder / "smaps_rollup").read_text().split("\nPss:")[1].split()[0])
        peak = max(peak, kilobytes)
        time.sleep(0.02)
    if process.returncode not in (0, 1):
        raise click.ClickException(f"dslint ended with code {process.returncode}.")
    return peak * 1024 / 1e6


def measure_scale(scripts: list[str], runs: int) -> None:
    rows, first = [], {}
    with scratch_copy(Path.cwd()) as folder, chdir(folder), tempfile.TemporaryDirectory() as caches:
        for times in (1, SCALE):
            for path, number in product(map(Path, scripts), range(1, times)):
                path.with_name(f"copy{number}-{path.name}").write_bytes(path.read_bytes() + b"\n// %d\n" % number)
            for name in ("cold", "warm"):
                samples = [timed(CHECK, DSLINT_CACHE_DIR=f"{caches}/{times}-{run}") for run in range(runs)]
                middle, report = median(samples), json.loads(samples[-1].stdout)
                ratio = middle.wall / first.setdefault(name, middle).wall
                memory = peak_megabytes(f"{caches}/{times}-memory")
                figures = f"{middle.wall:.2f} s", f"{middle.cpu:.2f} s", f"{ratio:.1f}", f"{memory:,.0f} MB"
                rows.append([name, report["counts"]["files"], len(report["findings"]), *figures])
    table(["Run", "Files", "Findings", "Median", "CPU", "Times as long", "Peak memory"], rows)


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
    rows = []
    with tempfile.TemporaryDirectory() as cache:
        os.environ["DSLINT_CACHE_DIR"] = cache
        check(["."], Options())
        modes = list(product((False, True), (sys.maxsize, 0)))
        for size in (size for size in POOL_SIZES if size <= len(scripts)):
            sample = scripts[:: len(scripts) // size][:size]
            rounds = [[time_rules(sample, *mode) for mode in modes] for _ in range(runs)]
            medians = (f"{statistics.median(times) * 1000:.0f} ms" for times in zip(*rounds, strict=True))
            rows.append([size, *medians])
    table(["Files", "Cold, serial", "Cold, pool", "Warm, serial", "Warm, pool"], rows)


@click.command(help=__doc__)
@click.argument("folder", type=FOLDER)
@click.option("--runs", default=3, show_default=True, type=click.IntRange(1))
@click.option("--file", "one", help="The file for the one-file runs, from FOLDER. By default, one of median size.")
@click.option("--peer/--no-peer", "peers", default=True, help="Time the peers too.")
@click.option("--scale", is_flag=True, help="Measure time and memory with ten times the files, instead.")
@click.option("--pool", "for_pool", is_flag=True, help="Measure where the process pool starts to pay, instead.")
def main(folder: Path, runs: int, one: str | None, peers: bool, scale: bool, for_pool: bool) -> None:
    compile_dslint()
    os.chdir(folder)
    scripts = checked_scripts()
    one = one or typical_file(scripts)
    lines = sum(Path(path).read_bytes().count(b"\n") for path in scripts)
    click.echo(f"{len(scripts):,} scripts, {lines:,} lines; one file: {one}\n{machine()}; {runs} runs\n")
    if scale:
        measure_scale(scripts, runs)
    elif for_pool:
        measure_pool(scripts, runs)
    else:
        compare(scripts, one, runs, peers)


if __name__ == "__main__":
    main()
