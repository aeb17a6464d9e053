"""Measures what each language costs per byte, against TSX, on real files.

Usage: python benchmarks/languages.py FOLDER...

It times the reading of each file into facts, which is the only step that differs by language. The time is this
process's own, on one core, and the best of three rounds.
"""

import sys
import time
from collections import defaultdict
from pathlib import Path

from dslint.extract import extract
from dslint.model.frameworks import is_python_ui
from dslint.model.languages import PYTHON, RECURSION_LIMIT

SUFFIXES = (".tsx", ".vue", ".svelte", ".html", PYTHON)
ROUNDS = 3


def collect(folders: list[str]) -> dict[str, list[bytes]]:
    found = defaultdict(list)
    for path in (path for folder in folders for path in Path(folder).rglob("*")):
        if path.suffix in SUFFIXES and "node_modules" not in path.parts and path.is_file():
            data = path.read_bytes()
            if path.suffix != PYTHON or is_python_ui(data):
                found[path.suffix].append(data)
    return found


def measure(files: list[bytes], suffix: str) -> tuple[float, int]:
    """The seconds that all the files take, and how many are unreadable."""
    start = time.process_time()
    unreadable = sum(extract(data, suffix).problem is not None for data in files)
    return time.process_time() - start, unreadable


def main() -> None:
    sys.setrecursionlimit(RECURSION_LIMIT)
    found = collect(sys.argv[1:])
    if ".tsx" not in found:
        sys.exit("Give folders with the files to measure, and some TSX to compare them with.")
    print("| Language | Files | MB | Unreadable | ns a byte | Against TSX |\n|---|--:|--:|--:|--:|--:|")
    costs = {}
    for suffix in filter(found.get, SUFFIXES):
        files = found[suffix]
        size = sum(map(len, files))
        seconds, unreadable = min(measure(files, suffix) for _ in range(ROUNDS))
        cost = costs[suffix] = seconds / size * 1e9
        ratio = cost / costs[".tsx"]
        print(f"| `{suffix}` | {len(files):,} | {size / 1e6:.1f} | {unreadable} | {cost:,.0f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
