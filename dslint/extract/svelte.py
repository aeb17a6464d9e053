"""Facts from a Svelte component, of version 4 or 5."""

import re

from tree_sitter import Node

from dslint.extract.component import ComponentReader, together
from dslint.extract.links import pattern_names
from dslint.extract.reader import Reader
from dslint.extract.script import HANDLERS
from dslint.model.expressions import (
    NOTHING,
    TRUE,
    UNKNOWN,
    Array,
    Call,
    Case,
    Choice,
    Entry,
    Expression,
    Fallback,
    Function,
    Global,
    Member,
    Object,
    Spread,
    Template,
    Text,
)
from dslint.model.facts import FileFacts
from dslint.model.tags import pascal
from dslint.syntax.markup import Attribute, Branch, Child, Piece, Tag
from dslint.syntax.svelte import SvelteDocument

_SPECIAL = re.compile(rb"\s*(?:@(\w+)|(\.\.\.)|(?=(?:const|let)\s))\s*")
_SNIPPET = re.compile(rb"\s*([\w$]+)\s*(?:<.*?>\s*)?\((.*)\)\s*", re.DOTALL)
_AWAITED = re.compile(rb"\s(then|catch)(?:\s|$)")
# Brackets and strings, and the `as` or comma that ends an each block's list.
_EACH_MARK = re.compile(rb"""[(\[{]|[)\]}]|"[^"]*+"|'[^']*+'|`[^`]*+`|(?<=[\s)\]])as(?=[\s\[{])|,""")
_TRANSPARENT = ("svelte:fragment", "svelte:boundary", "svelte:head")
_NOT_RENDERED = ("svelte:window", "svelte:document", "svelte:body", "svelte:options")


def read_svelte(source: bytes) -> FileFacts:
    return _Svelte(SvelteDocument(source)).read()


class _Svelte(ComponentReader):
    def __init__(self, document: SvelteDocument) -> None:
        super().__init__(document, {**HANDLERS, "call_expression": self._call})
        self._has_lets = b"let:" in self.source

    def _call(self, reader: Reader, node: Node) -> Expression:
        match call := HANDLERS["call_expression"](reader, node):
            case Call(Global("$props")):
                return self.props
            case Call(Global("$derived"), (value,)) | Call(Member(Global("$derived"), "by"), (Function(result=value),)):
                return value
            case Call(Global("$bindable"), (value,)):
                return Fallback(UNKNOWN, value)
        return call

    def read(self) -> FileFacts:
        reader = self.reader
        for statement in self.script.statements:
            for name in pattern_names(_reactive_target(statement)):
                reader.declare(reader.text(name), name.start_byte)
        self.script.read()
        # In Svelte 4, an exported variable is a prop.
        constants = set(re.findall(rb"\bexport\s+const\s+([\w$]+)", self.source))
        for prop, export in self.script.links.exports.items():
            draft = reader.scopes[0].get(export.source) if isinstance(export.source, str) else None
            if draft and draft.name.encode() not in constants and not isinstance(draft.value, Function):
                is_imported = draft.name in self.script.links.imports
                draft.value = draft.value if is_imported else Fallback(Member(self.props, prop), draft.value)
        markup = [c for c in self.document.children if not (isinstance(c, Tag) and c.name in ("script", "style"))]
        return self.facts(self._fragment(markup))

    def _fragment(self, children: list[Child]) -> Expression:
        return together(self._children(children))

    def _children(self, children: list[Child], props: list[Entry | Spread] | None = None) -> list[Expression]:
        """A snippet among a component's children is one of its `props`."""
        found: list[Expression] = []
        if not children or (len(children) == 1 and isinstance(children[0], Piece) and not children[0].is_code):
            return [self.text(child) for child in children if isinstance(child, Piece)]
        with self.scope:
            snippets = [self._snippet(child) if type(child) is Branch else None for child in children]
            for header in filter(None, snippets):
                self.reader.declare(header[1].decode(), header.start(1)).pinned = True
            for child, snippet in zip(children, snippets, strict=True):
                if snippet and isinstance(child, Branch):
                    name = snippet[1].decode()
                    with self.scope:
                        function = Function(self.bind_parameters(*snippet.span(2)), self._fragment(child.children))
                    self.reader.declare(name, 0).value = function
                    if props is not None and name == "children":
                        found.append(function.result)
                    elif props is not None:
                        props.append(Entry(name, snippet.start(1), function))
                elif props is not None and isinstance(child, Tag) and (slot := self.document.setting(child, "slot")):
                    end = child.start + len(child.name.encode())
                    props.append(Entry(f"slot:{slot}", child.start, self._tag(child), end=end))
                elif (value := self._child(child)) is not NOTHING:
                    found.append(value)
        return found

    def _snippet(self, block: Branch) -> re.Match[bytes] | None:
        return _SNIPPET.fullmatch(self.source, block.start, block.end) if block.name == "snippet" else None

    def _child(self, child: Child) -> Expression:
        if isinstance(child, Tag):
            return self._tag(child)
        if isinstance(child, Branch):
            return self._block(child)
        if not child.is_code:
            return self.text(child)
        special = _SPECIAL.match(self.source, child.start, child.end)
        if special is None:
            return self.value(child.start, child.end)
        if special[1] in (b"const", None):
            start = special.start(1) if special[1] else special.end()
            self.reader.read(self.parse(start, child.end, b"", b""))
            return NOTHING
        value = self.value(special.end(), child.end)
        if special[1] != b"render":
            return UNKNOWN if special[1] == b"html" else NOTHING
        # `{@render children()}` stands for the prop itself.
        return value.callee if isinstance(value, Call) and not value.arguments else value

    def _block(self, block: Branch) -> Expression:
        branches = [block, *block.following]
        if block.name == "if":
            cases = [
                Case(self.test(each.start, each.end) if each.name != "else" else (), self._fragment(each.children))
                for each in branches
            ]
            return Choice((*cases, Case((), NOTHING)) if cases[-1].when else tuple(cases))
        if block.name == "each":
            return self._each(block)
        if block.name != "await":
            self.value(block.start, block.end)
            return self._fragment(block.children)
        at_once = _AWAITED.search(self.source, block.start, block.end)
        self.value(block.start, at_once.start() if at_once else block.end)
        cases = []
        for each in branches:
            with self.scope:
                if each is not block or at_once:
                    self.bind_parameters(at_once.end() if at_once and each is block else each.start, each.end)
                cases.append(Case((f"(@{each.start})",), self._fragment(each.children)))
        return Choice((*cases, Case((), NOTHING)))

    def _each(self, block: Branch) -> Expression:
        """`{#each items as item, index (key)}`, where all after the items is optional."""
        depth, word, comma, key = 0, None, None, block.end
        for mark in _EACH_MARK.finditer(self.source, block.start, block.end):
            sign = mark[0]
            if depth == 0 and sign == b"as":
                word, key = mark, block.end
            elif depth == 0 and sign == b",":
                comma = comma or mark
            elif depth == 0 and sign == b"(" and (word or comma):
                key = min(key, mark.start())
            depth += (sign in b"([{") - (sign in b")]}")
        split = word or comma
        items = self.value(block.start, split.start() if split else block.end)
        start = split.end() if split else key

        def body() -> Expression:
            self.value(key, block.end)
            return self._fragment(block.children)

        loop = self.loop(items if word else UNKNOWN, start, key, body)
        if not block.following:
            return loop
        return Choice((Case((f"(@{block.start})",), loop), Case((), self._fragment(block.following[0].children))))

    def _tag(self, tag: Tag) -> Expression:
        name = tag.name
        is_native = not (name[0].isupper() or "." in name or name.startswith("svelte:"))
        with self.scope:
            for each in tag.attributes if self._has_lets else ():
                if each.name.startswith("let:") and len(each.value or ()) > 1:
                    code = (each.value or ())[1]
                    self.bind_parameters(code.start, code.end)
                elif each.name.startswith("let:"):
                    self.reader.declare(each.name[4:], each.start)
            props = [prop for each in tag.attributes if (prop := self._prop(each))]
            is_raw = name in self.document.raw_text
            children = [] if is_raw else self._children(tag.children, None if is_native else props)
        if name == "slot":
            slot_name = self.document.setting(tag, "name")
            return self.slot(f"slot:{slot_name}" if slot_name else "children", children)
        if name in _TRANSPARENT or name in _NOT_RENDERED:
            return Array(tuple(children))
        if name.startswith("svelte:"):
            chosen = next((each for each in props if isinstance(each, Entry) and each.name == "this"), None)
            rest = [each for each in props if each is not chosen]
            return self.element(name, tag.start, chosen.value if chosen else UNKNOWN, rest, children)
        meaning = Global(pascal(name)) if is_native and "-" in name else None
        return self.element(name, tag.start, meaning if is_native else self.named(name, tag.start), props, children)

    def _prop(self, attribute: Attribute) -> Entry | Spread | None:
        written, start, pieces = attribute.name, attribute.start, attribute.value
        if pieces and len(pieces) == 1 and written and ":" not in written:
            return Entry(written, start, self.text(pieces[0]))
        if not written and pieces:
            return self._braces(pieces[0])
        kind, colon, name = written.partition("|")[0].partition(":")
        at = start + len(kind) + 1
        if not colon or kind not in ("class", "style", "bind", "on", "let"):
            return Entry(written, start, TRUE if pieces is None else self._joined(pieces))
        if kind == "let":
            return None
        value = self._joined(pieces) if pieces else UNKNOWN if kind == "on" else self.named(name, at)
        if kind == "bind":
            self.assigned(value)
            return None if name == "this" else Entry(name, at, UNKNOWN)
        if kind == "on":
            return Entry(f"on:{name}", start, UNKNOWN)
        return Entry(kind, start, Object((Entry(name, at, value),)))

    def _braces(self, code: Piece) -> Entry | Spread | None:
        """`{...rest}`, `{@attach action}`, or `{size}` for `size={size}`."""
        if special := _SPECIAL.match(self.source, code.start, code.end):
            value = self.value(special.end(), code.end)
            return Spread(value) if special[2] else None
        written = self.text(code).value
        start = code.start + len(written) - len(written.lstrip())
        return Entry(written.strip(), start, self.value(code.start, code.end))

    def _joined(self, pieces: tuple[Piece, ...]) -> Expression:
        """Text and code take turns, and text comes first and last."""
        chunks: list[Text] = [self.text(piece) for piece in pieces[::2]]
        holes = [self.value(piece.start, piece.end) for piece in pieces[1::2]]
        if len(chunks) != len(holes) + 1:
            return UNKNOWN
        if len(holes) == 1 and not chunks[0].value and not chunks[1].value:
            return holes[0]
        return Template(tuple(chunks), tuple(holes)) if holes else chunks[0]


def _reactive_target(statement: Node) -> Node | None:
    """What `$: total = a + b` declares."""
    body = statement.child_by_field_name("body") if statement.type == "labeled_statement" else None
    value = body.named_child(0) if body and body.type == "expression_statement" else None
    if value is not None and value.type == "parenthesized_expression":
        value = value.named_child(0)
    target = value.child_by_field_name("left") if value and value.type == "assignment_expression" else None
    return target if target and target.type in ("identifier", "object_pattern", "array_pattern") else None
