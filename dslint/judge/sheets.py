"""Label sheets: CSV that people fill in with a spreadsheet. Each row holds its case, so it outlives the code."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dslint.judge.comments import without_comments
from dslint.judge.exhibits import Exhibit, Listing, numbered, parse, render
from dslint.judge.prompts import stamp
from dslint.judge.records import Labeller
from dslint.model.errors import DslintError
from dslint.model.spans import line_at
from dslint.model.written import WrittenRule
from dslint.store.files import Files
from dslint.system.written.wording import plain

# Excel cuts a cell at 32,767 characters.
MOST_CELL_CHARACTERS = 30_000
_VERSION = "1"
_MOST_BYTES = 50_000_000
_COLUMNS = ("case", "rule", "rule_text", "file", "code", "label", "labelled_by", "score", "notes", "version")
_OTHER_NAMES = {"labeled_by": "labelled_by", "regla": "rule", "etiqueta": "label", "codigo": "code", "archivo": "file"}
_LABELS = {
    **dict.fromkeys(("pass", "pasa", "n a", "na", "not applicable", "no aplica"), False),
    **dict.fromkeys(("fail", "falla"), True),
}
_PEOPLE = re.compile(r"(?:person|people|human|personas?|humanos?)\s*(?::|$)", re.IGNORECASE)
_MODEL = re.compile(r"(?:modelo?|agente?|ai|ia|llm)\b", re.IGNORECASE)
# A cell may also start after any separator, if the sheet is opened with the wrong one.
_START, _FORMULA = r"(?:^|(?<=[;,\t\n]))", r"""(?='*"*[=+@-])"""


class Case(NamedTuple):
    id: str
    rule: str
    rule_text: str
    exhibit: Exhibit
    fails: bool
    labelled_by: Labeller
    path: str
    line: int


class GivenScore(NamedTuple):
    file: str
    score: int
    path: str
    line: int


class Sheet(NamedTuple):
    cases: list[Case]
    scores: list[GivenScore]
    # The ids of the cases with no label.
    blank: list[str]


def case_id(rule: str, exhibit: Exhibit) -> str:
    """The same code under another name or layout is the same case. The letter keeps it from being read as a number."""
    code = "".join("".join(line.split()) for listing in exhibit for line in listing.lines.values())
    return f"c{stamp(rule, unicodedata.normalize('NFC', code))[:12]}"


def written(cases: Iterable[tuple[WrittenRule, Exhibit]], delimiter: str) -> bytes:
    """With a BOM, by which Excel knows UTF-8."""
    out = io.StringIO()
    writer = csv.DictWriter(out, _COLUMNS, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for rule, exhibit in cases:
        row = {"case": case_id(rule.id, exhibit), "rule": rule.id, "rule_text": rule.text, "file": exhibit[0].file}
        row |= {"code": render(exhibit), "version": _VERSION}
        writer.writerow({name: re.sub(_START + _FORMULA, "'", cell) for name, cell in row.items()})
    return out.getvalue().encode("utf-8-sig", errors="replace")


def _text(path: str) -> str:
    data = Files().read(path, _MOST_BYTES)
    if data is None or len(data) > _MOST_BYTES:
        raise DslintError.at(path, None, f"The file cannot be read, or is over {_MOST_BYTES // 10**6} MB.")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = line_at(data, error.start)
        raise DslintError.at(path, line, 'The sheet is not UTF-8. Save it as "CSV UTF-8".') from None


def _column(cell: str) -> str:
    name = "_".join(plain(cell.replace("_", " ")).split())
    return _OTHER_NAMES.get(name, name)


def _rows(path: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the header, with its first line. The delimiter is the one that makes a header."""
    lines = list(io.StringIO(_text(path), newline=None))
    headers = (
        (number, delimiter, [_column(cell) for cell in next(csv.reader([line[:5000]], delimiter=delimiter), [])])
        for number, line in enumerate(lines[:50], 1)
        for delimiter in ",;\t|"
    )
    found = next((each for each in headers if {"rule", "code", "label"} <= set(each[2])), None)
    if found is None:
        raise DslintError.at(
            path, 1, "No row names the columns rule, code and label. Start from dslint calibrate sample."
        )
    top, delimiter, names = found
    if twice := next((name for name in _COLUMNS if names.count(name) > 1), None):
        raise DslintError.at(path, top, f"There are two columns called {twice}.")
    reader, line = csv.reader(lines[top:], delimiter=delimiter, strict=True, skipinitialspace=True), top + 1
    try:
        for cells in reader:
            if [_column(cell[:50]) for cell in cells] != names:
                row = {
                    name: re.sub(f"{_START}'{_FORMULA}", "", cell).strip()
                    for name, cell in zip(names, cells, strict=False)
                }
                yield line, dict.fromkeys(_COLUMNS, "") | row
            line = top + reader.line_num + 1
    except csv.Error as error:
        raise DslintError.at(path, line, f"This is not valid CSV: {error}.") from None


def _exhibit(row: dict[str, str]) -> Exhibit:
    """A row that someone added may hold plain code."""
    file = row["file"] or "Case.tsx"
    return parse(row["code"]) or (Listing(file, numbered(without_comments(row["code"].encode(), file))),)


def _labeller(name: str) -> Labeller:
    return "people" if _PEOPLE.match(name) else "model" if _MODEL.match(name) else "unknown"


def _whole_number(cell: str) -> str:
    return re.sub(r"[.,]0+$", "", cell)


def read_sheet(path: str) -> Sheet:
    rows, sheet = list(_rows(path)), Sheet([], [], [])
    # One name anywhere in the column stands for the whole sheet.
    named = {_labeller(row["labelled_by"]) for _, row in rows if row["labelled_by"]}
    everyone: Labeller = next(iter(named)) if len(named) == 1 else "unknown"
    for line, row in rows:
        if _whole_number(row["version"]) not in ("", _VERSION):
            raise DslintError.at(
                path, line, f"This is version {row['version']} of the sheet, and dslint reads {_VERSION}."
            )
        if score := _whole_number(row["score"]):
            if score not in ("0", "1", "2", "3") or not row["file"]:
                raise DslintError.at(
                    path, line, f'A score is 0, 1, 2 or 3, and needs a file. This is "{row["score"]}".'
                )
            sheet.scores.append(GivenScore(row["file"], int(score), path, line))
        if not row["label"]:
            if row["code"]:
                sheet.blank.append(case_id(row["rule"], _exhibit(row)))
            continue
        fails = _LABELS.get(" ".join(re.findall(r"[^\W_]+|\?", row["label"].lower())))
        if fails is None:
            raise DslintError.at(
                path, line, f'The label cannot be "{row["label"]}". Write pass, fail, PASA, FALLA or n/a.'
            )
        if not row["rule"] or not row["code"]:
            raise DslintError.at(path, line, "A labelled row needs its rule and its code.")
        exhibit = _exhibit(row)
        name = case_id(row["rule"], exhibit)
        if re.fullmatch(r"c[0-9a-f]{12}", row["case"]) and row["case"] != name:
            message = (
                "The rule or the code is not as it was drawn. Restore it, or empty the case cell to keep the change."
            )
            raise DslintError.at(path, line, message)
        labelled_by = _labeller(row["labelled_by"]) if row["labelled_by"] else everyone
        sheet.cases.append(Case(name, row["rule"], row["rule_text"], exhibit, fails, labelled_by, path, line))
    return sheet
