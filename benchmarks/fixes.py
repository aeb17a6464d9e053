"""Checks that `dslint check --fix` and `--unsafe-fixes` keep projects compiling. It exits with 1 if either does not.

On a scratch copy, the project's own tsc runs before and after each kind of fix, on tsconfig.json and the projects that
it references. An error is new if its file has more errors with that code than before, so a project need not start
clean, and lines may move. Each changed SCSS file is compiled too, if the project has sass. Changed JavaScript and CSS,
which tsc may not read, must still parse: dslint must find no new unreadable code. Fixes are counted as the findings
that went away.

A real project offers few fixes, so --plants first adds faults in styles, as recall.py does. The project needs a full
install, and --plants needs `npm install` in benchmarks/.
"""

import re
import subprocess
import sys
from contextlib import AbstractContextManager
from pathlib import Path

import click
import pyjson5
from common import FOLDER, findings, label, scratch_copy, table
from planting.kinds import choose_plants
from planting.plant import planted
from planting.project import Project

_FIXED_KINDS = ("literal-color", "literal-dimension", "literal-value", "primitive-token", "unknown-token")
_ERROR = re.compile(r"^(?:(.+?)\(\d+,\d+\): )?error (TS\d+): .*", re.M)
# Each error's text, by its file and its code.
type Errors = dict[tuple[str, str], list[str]]


def package(folder: Path, name: str) -> Path | None:
    return next((path for each in (folder, *folder.parents) if (path := each / "node_modules" / name).exists()), None)


def type_errors(folder: Path) -> Errors:
    tsc, config = package(folder, "typescript/bin/tsc"), folder / "tsconfig.json"
    if tsc is None or not config.exists():
        raise click.ClickException(f"{folder.name} has no installed typescript, or no tsconfig.json.")
    errors: Errors = {}
    for project in (config, *(each["path"] for each in pyjson5.loads(config.read_text()).get("references", ()))):
        command = ["node", "--max-old-space-size=8192", tsc, "--project", project, "--noEmit", "--pretty", "false"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        found = list(_ERROR.finditer(done.stdout))
        # After a fault in its options or in syntax tsc checks no types, and so could not show a new error.
        stopped = next((each[0] for each in found if _stops_tsc(*each.groups())), None)
        if done.returncode and not found:
            raise click.ClickException(f"tsc failed in {folder.name}:\n{done.stdout[:1000]}{done.stderr[:1000]}")
        if stopped:
            errors["", "stopped"] = [stopped]
        for each in found:
            errors.setdefault((each[1], each[2]), []).append(each[0])
    return errors


def _stops_tsc(file: str | None, code: str) -> bool:
    return file is None or file.endswith(".json") or re.fullmatch(r"TS1(00[0-9]|109|128|136|161)", code) is not None


def sass_errors(folder: Path, sheets: list[Path]) -> Errors:
    sass, errors = package(folder, "sass/sass.js"), {}
    for sheet in sheets if sass else ():
        command = ["node", sass, "--quiet", "--load-path", sass.parent.parent, "--load-path", folder, sheet]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            errors[str(sheet), done.stderr.partition("\n")[0]] = [f"{sheet.name}: {done.stderr[:400]}"]
    return errors


def unreadable(found: list[dict]) -> Errors:
    broken = (each for each in found if each["rule"] == "unreadable-code")
    return {(each["path"], each["rule"]): [f"{each['path']}: {each['message']}"] for each in broken}


def add_faults(folder: Path, count: int) -> AbstractContextManager[None]:
    chosen = choose_plants(Project(folder), count, seed=0) if count else {}
    return planted(plant for kind in _FIXED_KINDS for plant in chosen.get(kind, {}).values())


def measure(original: Path, plants: int) -> tuple[list[list[object]], list[str]]:
    """A row for each kind of fix, and the new errors."""
    rows, faults = [], []
    with scratch_copy(original) as folder, add_faults(folder, plants):
        found, old_types = findings(folder), type_errors(folder)
        if stopped := old_types.get(("", "stopped")):
            raise click.ClickException(f"tsc checks no types in {label(original)}: {stopped[0]}")
        paths = {folder / each["fix"]["path"] for each in found if each.get("fix")}
        sources = {path: path.read_bytes() for path in paths}
        for options in (["--fix"], ["--fix", "--unsafe-fixes"]):
            findings(folder, *options)
            changed = [path for path, data in sources.items() if path.read_bytes() != data]
            sheets = [path for path in changed if path.suffix == ".scss"]
            left = findings(folder)
            after = (type_errors(folder) if changed else {}) | sass_errors(folder, sheets) | unreadable(left)
            for path in changed:
                path.write_bytes(sources[path])
            old_sass = sass_errors(folder, sheets)
            before = old_types | old_sass | unreadable(found)
            new = [text for key, texts in after.items() for text in texts[len(before.get(key, ())) :]]
            faults += [f"{label(original)}, {options[-1]}: {text}" for text in new]
            compiled = len(sheets) - len(old_sass) if package(folder, "sass") else 0
            counts = len(found) - len(left), len(changed), f"{compiled} of {len(sheets)}"
            rows.append([label(original), f"`{options[-1]}`", *counts, sum(map(len, old_types.values())), len(new)])
    return rows, faults


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=FOLDER)
@click.option("--plants", default=0, type=click.IntRange(0), help="Of each kind in each project.")
def main(folders: tuple[Path, ...], plants: int) -> None:
    rows, faults = [], []
    for folder in folders:
        try:
            more_rows, more_faults = measure(folder, plants)
        except click.ClickException as error:
            more_rows, more_faults = [], [f"Not measured: {error.message}"]
        rows += more_rows
        faults += more_faults
    table(["Project", "Option", "Fixes", "Files changed", "SCSS compiled", "Type errors before", "New errors"], rows)
    click.echo("\n".join(faults))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
