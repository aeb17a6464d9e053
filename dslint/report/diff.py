"""Planned fixes as a unified diff that `git apply` takes."""

import difflib
import io
import os

from dslint.engine.fixes import Change
from dslint.model.paths import shown


def unified_diff(changes: dict[str, Change]) -> bytes:
    lines: list[bytes] = []
    for path, change in changes.items():
        name = os.fsencode(shown(path)) + (b"\t" if " " in shown(path) else b"")
        before, after = (io.BytesIO(data).readlines() for data in (change.before, change.after))
        for line in difflib.diff_bytes(difflib.unified_diff, before, after, b"a/" + name, b"b/" + name):
            lines.append(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n")
    return b"".join(lines)
