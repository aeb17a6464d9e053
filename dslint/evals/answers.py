"""Scores a model's reply, for harnesses in which the model answers with code and edits no files."""

import os

from markdown_it import MarkdownIt

from dslint.engine.change import Change
from dslint.engine.options import Options
from dslint.engine.score import Score
from dslint.engine.score_change import score_change
from dslint.model.languages import READ, STYLESHEETS
from dslint.model.paths import absolute, suffix

_LONG_NAMES = {"typescript": ".ts", "javascript": ".js", "react": ".jsx"}


def score_answer(answer: str, file: str | os.PathLike[str]) -> Score:
    """The score that the reply's code would get as this new file of a project. Nothing is written.

    Each fenced block of code is graded, and a reply with no fence is taken as code.
    """
    path = absolute(file)
    fences = [token for token in MarkdownIt().parse(answer) if token.type == "fence"]
    stem, ending = path.removesuffix(suffix(path)), suffix(path)
    files: dict[str, bytes] = {} if fences else {path: answer.encode(errors="replace")}
    for number, fence in enumerate(fences):
        language = (fence.info.lower().replace(":", " ").split() or [ending[1:]])[0]
        kind = _LONG_NAMES.get(language, f".{language}")
        if kind in READ:
            # A model's `ts` or `js` often holds JSX, so a script is read as the file's own kind.
            kind = kind if (kind in STYLESHEETS) != (ending in STYLESHEETS) else ending
            name = f"{stem}{kind}" if f"{stem}{kind}" not in files else f"{stem}{number}{kind}"
            files[name] = fence.content.encode(errors="replace")
    files.setdefault(path, b"")
    return score_change(os.path.dirname(path), Options(), Change(dict.fromkeys(files), files))
