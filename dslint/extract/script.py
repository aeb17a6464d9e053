"""Facts from TypeScript and JavaScript."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace
from tree_sitter import Node

from dslint.extract import bindings, calls, expressions, jsx, statements
from dslint.extract.links import DEFAULT, read_links
from dslint.extract.reader import Handler, Reader
from dslint.extract.suppressions import MARKER, read_suppression
from dslint.model.facts import Export, FileFacts, Problem, Suppression
from dslint.syntax.script import errors, parse_script

HANDLERS = {**expressions.HANDLERS, **bindings.HANDLERS, **statements.HANDLERS, **calls.HANDLERS, **jsx.HANDLERS}
_SUPPRESSION = re.compile(rb"(?:/\*[\s*]*|//[ \t]*)" + MARKER)
_COMMENT = re.compile(rb"/\*.*?\*/|//[^\r\n]*", re.DOTALL)
_FLOW = re.compile(rb"@(?:no)?flow\b")


def read_script(source: bytes, suffix: str) -> FileFacts:
    script = Script(source, parse_script(source, suffix), HANDLERS)
    script.read()
    return script.facts()


class Script:
    """One pass over a module. A component's template is read between `read` and `facts`."""

    def __init__(self, source: bytes, root: Node, handlers: Mapping[str, Handler]) -> None:
        self._source, self._root = source, root
        self.statements = root.named_children
        self.links = read_links(self.statements, source)
        self.reader = Reader(source, handlers)

    def read(self) -> None:
        reader = self.reader
        for name, imported in self.links.imports.items():
            reader.declare(name, 0).value = imported
        bindings.hoist(reader, self.statements)
        for statement in self.statements:
            reader.read(statement)

    def facts(self) -> FileFacts:
        source, root, reader, links = self._source, self._root, self.reader, self.links
        scope = reader.scopes[0]
        if DEFAULT in scope and "default" not in links.exports:
            links = replace(links, exports={**links.exports, "default": Export(DEFAULT)}, complete=False)
        for export in links.exports.values():
            if isinstance(export.source, str) and export.source in scope:
                scope[export.source].pinned = True
        problem = syntax_problem(root, source) or reader.problem
        return FileFacts(
            replace(links, specifiers=(*links.specifiers, *reader.specifiers), complete=links.complete and not problem),
            tuple([draft.freeze() for draft in reader.drafts]),
            {name: draft.slot for name, draft in scope.items()},
            tuple(reader.elements),
            tuple(reader.sites),
            tuple(comment_suppressions(root, source, 0, root.end_byte)) if MARKER in source else (),
            problem,
        )


def syntax_problem(root: Node, source: bytes) -> Problem | None:
    error = next(errors(root), None)
    if error is None:
        return None
    start = error.start_byte
    if _FLOW.search(source, 0, 2000):
        return Problem("Flow's type syntax is not read.", start, start)
    if error.is_missing:
        return Problem(f"Syntax error: {error.type} is missing.", start, start)
    first_line = source[start : error.end_byte].splitlines()[:1]
    return Problem("Syntax error.", start, start + sum(map(len, first_line)))


def comment_suppressions(root: Node, source: bytes, start: int, end: int) -> Iterator[Suppression]:
    for match in _SUPPRESSION.finditer(source, start, end):
        node = root.descendant_for_byte_range(match.start(), match.start() + 2)
        if node is None or not (_opens_comment(node, match.start()) or _is_css_text(node)):
            continue
        comment = _COMMENT.match(source, match.start(), node.end_byte)
        if comment and (suppression := read_suppression(source, *comment.span())):
            yield suppression


def _opens_comment(node: Node, start: int) -> bool:
    return node.type == "comment" and node.start_byte == start


def _is_css_text(node: Node) -> bool:
    """True in a tagged template, and in a template that is an element's child."""
    template = node.parent
    if template is None or template.type != "template_string" or template.parent is None:
        return False
    return template.parent.type in ("call_expression", "jsx_expression")
