"""Code actions: a finding's fix, an ignore comment for it, and all the safe fixes at once."""

import re
from collections.abc import Iterator

from lsprotocol import types

from dslint.engine.session import Session
from dslint.extract import extract
from dslint.model.findings import Finding, Weight
from dslint.model.languages import SCRIPTS
from dslint.model.paths import suffix
from dslint.model.spans import Span
from dslint.model.words import shortened
from dslint.report.places import printable
from dslint.shells.lsp.documents import Document

QUICK_FIX = "quickfix"
FIX_ALL = "source.fixAll.dslint"
_COMMENTS = ("/* %s */", "{/* %s */}", "<!-- %s -->", "# %s ")
# Finding the right comment takes a parse, so a selection of the whole file gets only the first few.
_MOST_IGNORES = 5


def code_actions(session: Session, document: Document, params: types.CodeActionParams) -> Iterator[types.CodeAction]:
    def is_wanted(kind: str) -> bool:
        return not params.context.only or any(f"{kind}.".startswith(f"{_value(each)}.") for each in params.context.only)

    if is_wanted(QUICK_FIX):
        yield from _quick_fixes(document, params.range)
    if is_wanted(FIX_ALL) and any(finding.fix and finding.fix.safe for finding in document.findings):
        yield from _fix_all(document, session.fixed(document.path))


def _value(kind: types.CodeActionKind | str) -> str:
    return kind.value if isinstance(kind, types.CodeActionKind) else kind


def _action(document: Document, title: str, kind: str, span: Span, text: str) -> types.CodeAction:
    edit = types.WorkspaceEdit(changes={document.uri: [types.TextEdit(document.text.range(span), text)]})
    return types.CodeAction(printable(title), kind=kind, edit=edit)


def _quick_fixes(document: Document, selected: types.Range) -> Iterator[types.CodeAction]:
    start, end = document.text.offset(selected.start), document.text.offset(selected.end)
    here = [
        (finding, diagnostic)
        for finding, diagnostic in zip(document.findings, document.diagnostics, strict=False)
        if finding.span.path == document.path and finding.span.start <= end and start <= finding.span.end
    ]
    for finding, diagnostic in here:
        if (fix := finding.fix) and fix.span.path == document.path:
            title = f"Use {shortened(fix.text)}" if fix.text else f"Remove {shortened(finding.text)}"
            action = _action(document, title if fix.safe else f"{title} (suggestion)", QUICK_FIX, fix.span, fix.text)
            action.diagnostics, action.is_preferred = [diagnostic], fix.safe
            yield action
    lines = {(document.text.line_bounds(each.span.start), each.rule): (each, shown) for each, shown in here}
    for finding, diagnostic in list(lines.values())[:_MOST_IGNORES]:
        if finding.weight is not Weight.NONE and (comment := _ignore_comment(document, finding)):
            action = _action(document, f"Ignore {finding.rule} on this line", QUICK_FIX, *comment)
            action.diagnostics = [diagnostic]
            yield action


def _ignore_comment(document: Document, finding: Finding) -> tuple[Span, str] | None:
    """A line to put above the finding, in the first form that is read as a comment there. Inside a string none is.

    The reason is left for the author, and unused-suppression asks for it until it is written.
    """
    data, ending = document.text.data, suffix(document.path)
    start, end = document.text.line_bounds(finding.span.start)
    indent = re.split(r"[^ \t]", data[start:end].decode(), maxsplit=1)[0]
    line_end = "\r\n" if b"\r\n" in data else "\n"
    before = extract(data, ending)
    for form in ("// %s ", *_COMMENTS) if ending in SCRIPTS else _COMMENTS:
        line = indent + form % f"dslint-ignore {finding.rule}:" + line_end
        after = extract(data[:start] + line.encode() + data[start:], ending)
        if len(after.suppressions) > len(before.suppressions) and after.problem is None:
            return Span(document.path, start, start), line
    return None


def _shared_start(one: str, other: str) -> int:
    differences = (index for index, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differences, min(len(one), len(other)))


def _fix_all(document: Document, fixed: bytes) -> Iterator[types.CodeAction]:
    """One edit, from the first change to the last, so that the cursor and the folds around it stay."""
    old, new = document.text.data.decode(), fixed.decode()
    if old != new:
        head = _shared_start(old, new)
        tail = _shared_start(old[head:][::-1], new[head:][::-1])
        span = Span(document.path, len(old[:head].encode()), len(old[: len(old) - tail].encode()))
        yield _action(document, "Apply all of dslint's safe fixes", FIX_ALL, span, new[head : len(new) - tail])
