"""What the design system says about the token or the component under the cursor."""

import re

from lsprotocol import types

from dslint.engine.describe import look_at
from dslint.engine.session import Session
from dslint.model.languages import READ
from dslint.model.paths import suffix
from dslint.report.system import joined, lookup_lines
from dslint.shells.lsp.documents import Document


def hover(session: Session, document: Document, position: types.Position, markdown: bool) -> types.Hover | None:
    project = session.project_of(document.path) if suffix(document.path) in READ else None
    found = project and look_at(project, document.path, document.text.offset(position))
    if not found:
        return None
    span, data = found
    text, kind = joined(lookup_lines(data)), types.MarkupKind.PlainText
    if markdown:
        # In a fence that it cannot close, a team's text is never a link or an image.
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        text, kind = f"{fence}text\n{text}{fence}", types.MarkupKind.Markdown
    return types.Hover(types.MarkupContent(kind, text), document.text.range(span))
