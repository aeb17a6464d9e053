"""The baseline: findings that a team has accepted for now, in a file at the project's root."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from dslint.engine.matching import Entry, entry_of, match, places_in
from dslint.engine.results import Report
from dslint.engine.workspace import BASELINE_FILE
from dslint.model.errors import DslintError
from dslint.model.findings import Finding
from dslint.model.paths import join, parent, relative, shown
from dslint.model.words import counted
from dslint.project.anchors import split_anchor
from dslint.project.project import Project
from dslint.store.documents import as_table, read_json
from dslint.store.files import MAX_TEXT_BYTES
from dslint.store.writing import rewrite

FORMAT_VERSION = 1
_MOST_FINDINGS = 1_000_000
_START_AGAIN = "Mend it, or delete the file and run dslint baseline."


class _Row(Struct, forbid_unknown_fields=True):
    rule: str
    anchor: str
    text: str
    count: Annotated[int, Meta(ge=1, le=_MOST_FINDINGS)] = 1


class Update(NamedTuple):
    """What became of one project's baseline, in findings."""

    path: str
    kept: int
    added: int
    dropped: int


class Baseline:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.path = join(project.root, BASELINE_FILE)
        # Read first, so that another run's change between the two reads is noticed.
        self._before = project.files.read(self.path, MAX_TEXT_BYTES)
        self._entries = self._read() if project.files.is_file(self.path) else []

    def drop_accepted(self, report: Report, targets: list[str], old: list[Finding]) -> None:
        """The `old` findings claim their entries first, so that none is left over for a new copy of them."""
        accepted = self._accepted([*old, *report.findings])
        new = [finding for index, finding in enumerate(report.findings, len(old)) if index not in accepted]
        report.counts["in the baseline"] += len(report.findings) - len(new)
        report.findings = new
        if stale := self._stale(accepted, set(targets).__contains__, report.unchecked):
            mended = counted(len(stale), "finding")
            report.notes.append(f"{shown(self.path)} holds {mended} no longer found. Run dslint baseline --prune.")

    def _accepted(self, findings: Sequence[Finding]) -> dict[int, int]:
        """From the index of each finding that it holds to that of the entry. Earlier findings are served first."""
        return match(self._entries, list(map(entry_of, findings)), places_in(self._project)) if self._entries else {}

    def _stale(self, accepted: dict[int, int], is_covered: Callable[[str], bool], unchecked: list[str]) -> set[int]:
        """The entries that match nothing, though a finding in their file would have been seen."""
        seen = {i for i, entry in enumerate(self._entries) if is_covered(entry.path) and entry.rule not in unchecked}
        return seen - set(accepted.values())

    def updated(self, report: Report, is_covered: Callable[[str], bool], prune: bool) -> Draft:
        """Entries follow their findings to a new name. Those of files that were not covered stay as they are."""
        findings = [finding for finding in report.findings if not finding.advisory]
        accepted = self._accepted(findings)
        stale = self._stale(accepted, is_covered, report.unchecked)
        replaced = stale | set(accepted.values())
        entries = [entry for index, entry in enumerate(self._entries) if index not in replaced]
        entries += (entry_of(finding) for index, finding in enumerate(findings) if index in accepted or not prune)
        kept = len(self._entries) - len(stale)
        update = Update(self.path, kept, len(entries) - kept, len(stale))
        is_changed = Counter(entries) != Counter(self._entries)
        return Draft(update, self._before, _encoded(entries, self._project.root) if is_changed else None)

    def _read(self) -> list[Entry]:
        files = self._project.files
        document = as_table(read_json(files, self.path))
        version, by_file = document.get("version"), document.get("findings")
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise DslintError.at(self.path, None, f"This baseline has version {version}, which needs a newer dslint.")
        if version != FORMAT_VERSION or not isinstance(by_file, dict):
            raise DslintError.at(self.path, 1, f'A baseline needs "version": 1 and "findings". {_START_AGAIN}')
        entries: list[Entry] = []
        for name, rows in by_file.items():
            path = join(self._project.root, name)
            try:
                for row in msgspec.convert(rows, list[_Row]):
                    entries += [Entry(path, row.rule, row.text, *split_anchor(row.anchor))] * row.count
                    if len(entries) > _MOST_FINDINGS:
                        raise DslintError.at(
                            self.path, None, f"It holds over {_MOST_FINDINGS:,} findings. {_START_AGAIN}"
                        )
            except msgspec.ValidationError as error:
                line = files.text(self.path).partition(_quoted(name))[0].count("\n") + 1
                problem = str(error).partition(" - at ")[0]
                raise DslintError.at(
                    self.path, line, f"An entry of {name} is wrong: {problem}. {_START_AGAIN}"
                ) from None
        return entries


class Draft(NamedTuple):
    update: Update
    # None if there was no file.
    before: bytes | None
    # None if the file needs no change.
    content: bytes | None

    def write(self) -> None:
        if self.content is not None:
            rewrite(self.update.path, self.before, self.content, [parent(self.update.path)])


def _encoded(entries: Iterable[Entry], root: str) -> bytes:
    """Sorted, with one line an entry, so that a diff shows just what was accepted or mended."""
    rows: dict[str, list[str]] = defaultdict(list)
    for entry, count in sorted(Counter(entries).items()):
        row = _Row(entry.rule, f"{entry.scope} {entry.property}".strip(), entry.text, count)
        rows[relative(entry.path, root)].append(f"      {_quoted(msgspec.structs.asdict(row))}")
    blocks = (f"\n    {_quoted(name)}: [\n" + ",\n".join(lines) + "\n    ]" for name, lines in rows.items())
    text = f'{{\n  "version": {FORMAT_VERSION},\n  "findings": {{{",".join(blocks)}\n  }}\n}}\n'
    # A file name that is not UTF-8 becomes a JSON escape.
    return text.encode(errors="backslashreplace")


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
