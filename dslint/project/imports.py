"""Who imports what, found without parsing."""

import re
from collections.abc import Iterable

from dslint.model.languages import PYTHON, PYTHON_MODULE
from dslint.model.paths import basename
from dslint.store.files import Files

_SPECIFIER = re.compile(rb"""(?:from|import\(|require\()\s*["']([^"'\n]+)""")
_PYTHON_IMPORT = re.compile(rb"^[ \t]*(?:lazy[ \t]+)?(?:from|import)[ \t][^(\n]*(?:\([^()]*\))?", re.MULTILINE)

# From the last name in a specifier, or "." for a folder's index, to each importing file and its specifier.
# Any word of a Python import may be a module, so each is a key, with PYTHON_MODULE for the specifier.
type ImportIndex = dict[str, list[tuple[str, str]]]


def index_imports(files: Files, paths: Iterable[str]) -> ImportIndex:
    found: ImportIndex = {}
    for path in paths:
        source = files.read(path) or b""
        if path.endswith(PYTHON):
            for word in set(re.findall(rb"\w+", b" ".join(_PYTHON_IMPORT.findall(source)))):
                found.setdefault(word.decode(), []).append((path, PYTHON_MODULE))
            continue
        for data in set(_SPECIFIER.findall(source)):
            specifier = data.decode(errors="replace")
            name = basename(specifier).partition(".")[0]
            found.setdefault(name if name not in ("", "index") else ".", []).append((path, specifier))
    return found
