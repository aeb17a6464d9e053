"""Plants faults in scratch copies of real projects, and counts those that dslint and a grep script find.

Each copy has no dslint settings. Places and names come from TypeScript and from regular expressions, never from dslint.
Faults go at random places in the app's own code, outside the system's source, themes, tests and stories, inline SVG and
inner packages, and only in carriers that the project already uses. A kind is planted only where it is a fault: a length
where there is such a scale, a prop where tsc closes the props. For deprecations, scopes and written rules the copy
gains a comment, a doc or a token file, which may turn existing code into the fault.

Each kind is planted alone, one fault a line. dslint finds a plant if that line has more findings of the right rule than
it had before. The grep script finds it if the line has more matches than before, for whatever reason. It looks for
hex, rgb() and px, for a variable of a colour ramp, and for the tag of each doc with `status: deprecated`.

It needs `npm install` in benchmarks/, and the projects' UI packages installed.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import click
from common import FOLDER, findings, installed, label, scratch_copy, table, workspace_root
from planting.kinds import KINDS, WRITTEN, choose_plants
from planting.plant import planted
from planting.project import Project, read
from planting.written import ID_PREFIX

GREP = r"#[0-9a-f]{3,8}|rgba?\(|[0-9]+px|var\(--[\w-]*color-[a-z]+-[0-9]+\)"


@dataclass
class Outcome:
    project: str
    kind: str
    by_dslint: bool
    by_grep: bool
    description: str


def reported(folder: Path) -> Counter[tuple[str, int, str]]:
    try:
        found = findings(folder)
    except click.ClickException as error:
        click.echo(f"dslint stopped, and so found nothing: {error.message}", err=True)
        return Counter()
    return Counter(
        (str(folder / each["path"]), each["line"], WRITTEN if each["rule"].startswith(ID_PREFIX) else each["rule"])
        for each in found
    )


def grep_script(folder: Path) -> re.Pattern[str]:
    docs = (path for path in folder.glob("docs/components/*.md") if "status: deprecated" in read(path))
    return re.compile("|".join([GREP, *(rf"<{path.stem}\b" for path in docs)]), re.I)


def line_at(file: str, number: int) -> str:
    return read(file).split("\n")[number - 1]


def measure(original: Path, count: int, seed: int) -> Iterator[Outcome]:
    with scratch_copy(original) as folder:
        for settings in {folder / "dslint.toml", workspace_root(folder) / "dslint.toml"}:
            settings.unlink(missing_ok=True)
        # A doc or a token file that git ignores is no part of the system, so what breaks it would be no fault.
        with open(folder / ".gitignore", "a") as ignored:
            ignored.write("\n!/docs/\n!/docs/rules/**\n!/docs/components/**\n!/figma.tokens.json\n")
        project = Project(folder)
        chosen = choose_plants(project, count, seed)
        before, old_grep = reported(folder), grep_script(folder)
        for kind, plants in filter(lambda each: each[1], chosen.items()):
            matches = {line: len(old_grep.findall(line_at(*line))) for line in plants}
            with planted(plants.values()):
                after, grep = reported(folder), grep_script(folder)
                for (file, number), plant in plants.items():
                    text, key = line_at(file, number), (file, number, kind)
                    where = f"{project.relative(file)}:{number} ({plant.form}) {text.strip()[:160]}"
                    by_grep = len(grep.findall(text)) > matches[file, number]
                    yield Outcome(label(original), kind, after[key] > before[key], by_grep, where)


def row(name: str, outcomes: list[Outcome]) -> list[object]:
    counts = sum(each.by_dslint for each in outcomes), sum(each.by_grep for each in outcomes)
    return [name, len(outcomes), *(f"{n:,} ({n / len(outcomes):.1%})" if outcomes else "" for n in counts)]


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=FOLDER)
@click.option("--plants", default=20, show_default=True, type=click.IntRange(1), help="Of each kind in each project.")
@click.option("--seed", default=0, show_default=True)
@click.option("--misses", is_flag=True, help="List the plants that dslint did not find.")
def main(folders: tuple[Path, ...], plants: int, seed: int, misses: bool) -> None:
    installed("typescript")
    outcomes = [outcome for folder in folders for outcome in measure(folder, plants, seed)]
    for title, names in (("Project", map(label, folders)), ("Kind", KINDS)):
        rows = [row(name, [each for each in outcomes if name in (each.project, each.kind)]) for name in names]
        table([title, "Plants", "dslint finds", "grep finds"], [*rows, row("all", outcomes)])
    for each in outcomes:
        if misses and not each.by_dslint:
            click.echo(f"{each.project}: {each.kind}: {each.description}")


if __name__ == "__main__":
    main()
