"""Turns one file's bytes into facts. Nothing here sees another file, so facts can be cached by content."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE

from msgspec.structs import replace

from dslint.model.facts import FileFacts, Links, Problem
from dslint.model.frameworks import is_python_ui
from dslint.model.languages import MAX_FILE_BYTES, MAX_NESTING, PAGES, PYTHON, STYLESHEETS, TooDeep
from dslint.syntax import TooBroken
lazy from dslint.extract.html import read_html
lazy from dslint.extract.python_ui import read_python
lazy from dslint.extract.script import read_script
lazy from dslint.extract.stylesheet import read_stylesheet
lazy from dslint.extract.svelte import read_svelte
lazy from dslint.extract.vue import read_vue

_NOT_UTF8 = "The file is not UTF-8. Save it as UTF-8."


def extract(data: bytes, suffix: str) -> FileFacts:
    if suffix == PYTHON and not is_python_ui(data):
        return FileFacts(Links(complete=False))
    if len(data) > MAX_FILE_BYTES:
        return FileFacts.unread(
            Problem(f"The file is larger than {MAX_FILE_BYTES // 10**6} MB, the most that is read.")
        )
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in data[:2]:
        return FileFacts.unread(Problem(_NOT_UTF8))
    if data.startswith(BOM_UTF8):
        data = (b"\n\n\n" if suffix == PYTHON else b"   ") + data[3:]
    try:
        data.decode()
    except UnicodeDecodeError as error:
        # Each bad byte becomes one "?", so that the rest is still checked.
        facts = extract(data.decode(errors="surrogateescape").encode(errors="replace"), suffix)
        return replace(facts, problem=Problem(_NOT_UTF8, error.start, error.end))
    try:
        return _read(data, suffix)
    except (TooDeep, RecursionError) as error:
        offset = error.offset if isinstance(error, TooDeep) else 0
        message = f"The code is nested more than {MAX_NESTING} levels deep, the most that is read."
        return FileFacts.unread(Problem(message, offset, offset))
    except TooBroken:
        return FileFacts.unread(Problem("The file has too many syntax errors to be read."))


def _read(data: bytes, suffix: str) -> FileFacts:
    if suffix in STYLESHEETS:
        return read_stylesheet(data)
    if suffix in PAGES:
        return read_html(data)
    if suffix == ".vue":
        return read_vue(data)
    if suffix == ".svelte":
        return read_svelte(data)
    if suffix == PYTHON:
        return read_python(data)
    return read_script(data, suffix)
