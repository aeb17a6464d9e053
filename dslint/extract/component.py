"""What Vue and Svelte files share: scripts, style blocks, and a template whose code is read in the scripts' scope.

The file's default export is a function from its props to its template, as a React component is.
"""

import re
from collections.abc import Callable, Iterator, Mapping

from msgspec.structs import replace
from tree_sitter import Node

from dslint.extract.bindings import bind, changed
from dslint.extract.links import DEFAULT, leading_comment
from dslint.extract.reader import Draft, Handler
from dslint.extract.script import Script, comment_suppressions, syntax_problem
from dslint.extract.stylesheet import read_stylesheet
from dslint.extract.suppressions import MARKER, markup_suppressions
from dslint.model.expressions import (
    UNKNOWN,
    Array,
    Call,
    Case,
    Choice,
    Entry,
    Expression,
    Fallback,
    Function,
    Index,
    Local,
    Markup,
    Member,
    Spread,
    Text,
)
from dslint.model.facts import Element, Export, FileFacts, Specifier, Suppression
from dslint.model.languages import STYLE_LANGUAGES
from dslint.syntax.comments import deprecation
from dslint.syntax.markup import ComponentDocument, Piece
from dslint.syntax.script import Fragments, code_children, parse_script

_PATH = re.compile(rb"\s*(?!(?:true|false|null|undefined|this)\b)([A-Za-z_$][\w$]*)((?:\.[A-Za-z_$][\w$]*)*)\s*")
# A comment before one of these is about the component as a whole.
_ABOUT_COMPONENT = re.compile(rb"import\b|export\s+default\b|define(?:Options|Props)\b|withDefaults\b")


class _Scope:
    """`with` it, names are declared in a new scope. A class is several times quicker than contextlib, for each tag."""

    def __init__(self, scopes: list[dict[str, Draft]]) -> None:
        self._scopes = scopes

    def __enter__(self) -> None:
        self._scopes.append({})

    def __exit__(self, *_: object) -> None:
        self._scopes.pop()


class ComponentReader:
    """A subclass reads its language's template."""

    def __init__(self, document: ComponentDocument, handlers: Mapping[str, Handler]) -> None:
        self.document, self.source = document, document.source
        self.script = Script(self.source, parse_script(*document.script()), handlers)
        self.reader = self.script.reader
        draft = self.reader.unnamed(0)
        draft.pinned = True
        self.props = Local(draft.slot, 0)
        self.scope = _Scope(self.reader.scopes)
        self._fragments = Fragments(self.source)
        self._suppressions: list[Suppression] = []

    def facts(self, template: Expression) -> FileFacts:
        reader, document = self.reader, self.document
        # The script's own `export default` is only the component's options.
        draft = reader.scopes[0][DEFAULT] = reader.unnamed(0, DEFAULT)
        draft.value = Function((self.props.slot,), template)
        sheets = list(self._sheets())
        facts = self.script.facts()
        links = facts.links
        return replace(
            facts,
            links=replace(
                links,
                exports={**links.exports, "default": Export(DEFAULT, self._deprecation())},
                specifiers=(*links.specifiers, *(each for sheet in sheets for each in sheet.links.specifiers)),
            ),
            sites=(*facts.sites, *(site for sheet in sheets for site in sheet.sites)),
            suppressions=(
                *facts.suppressions,
                *self._suppressions,
                *markup_suppressions(document),
                *(each for sheet in sheets for each in sheet.suppressions),
            ),
            problem=next(filter(None, (document.problem, facts.problem, *(each.problem for each in sheets))), None),
        )

    def _sheets(self) -> Iterator[FileFacts]:
        for tag in self.document.blocks("style"):
            language = self.document.setting(tag, "lang") or "css"
            if address := self.document.setting(tag, "src"):
                self.reader.specifiers.append(Specifier(address, tag.start))
            for piece in tag.children if language in STYLE_LANGUAGES else ():
                yield read_stylesheet(self.source[piece.start : piece.end], piece.start, is_sass=language == "scss")

    def _deprecation(self) -> str | None:
        source, document = self.source, self.document
        if b"@deprecated" not in source:
            return None
        first = document.children[0].start if document.children else 0
        comments = [
            document.text(each.start + 4, each.end - 3)
            for each in document.comments
            if each.start < first or b"@component" in source[each.start : each.end]
        ]
        statements = (each for each in self.script.statements if _ABOUT_COMPONENT.match(source, each.start_byte))
        comments += (leading_comment(each, source) for each in statements)
        return next((note for note in map(deprecation, comments) if note is not None), None)

    def parse(self, start: int, end: int, before: bytes = b"(", after: bytes = b"\n)") -> Node | None:
        """The first node inside the brackets that are put around some of the template's code."""
        if not self.source[start:end].strip():
            return None
        root = self._fragments.parse(start, end, before, after, repair=self.reader.problem is None)
        if root.has_error:
            if self.reader.problem is None and (problem := syntax_problem(root, self.source)):
                at = min(max(problem.start, start), end)
                self.reader.problem = replace(problem, start=at, end=min(max(problem.end, at), end))
            return None
        if self.source.find(MARKER, start, end) >= 0:
            self._suppressions += comment_suppressions(root, self.source, start, end)
        statement = root.named_child(0)
        if statement is None or statement.type != "expression_statement":
            return statement
        outer = statement.named_children[0]
        return next(iter(code_children(outer)), None) if outer.type == "parenthesized_expression" else outer

    def value(self, start: int, end: int) -> Expression:
        # Most code in a template is only a name, which is quicker to read than to parse.
        if path := _PATH.fullmatch(self.source, start, end):
            return self.named(path[1].decode() + path[2].decode(), path.start(1))
        return self.reader.read(self.parse(start, end))

    def named(self, dotted: str, start: int) -> Expression:
        if "." not in dotted:
            return self.reader.reference(dotted, start)
        first, *members = dotted.split(".")
        value = self.reader.reference(first, start)
        for name in members[:20]:
            value = Member(value, name)
        return value

    def assigned(self, value: Expression) -> Expression:
        """Notes that a two-way binding may change a variable."""
        if isinstance(value, Local):
            # It holds what the user types or picks, which is data.
            self.reader.drafts[value.slot].value = UNKNOWN
        while isinstance(value, Member | Index):
            value = value.target
        if isinstance(value, Local):
            changed(self.reader, self.reader.drafts[value.slot], UNKNOWN)
        return UNKNOWN

    def test(self, start: int, end: int) -> tuple[str, ...]:
        return self.reader.test(self.parse(start, end))

    def text(self, piece: Piece) -> Text:
        return Text(self.document.text(piece.start, piece.end), piece.start)

    def bind_parameters(self, start: int, end: int, first: Expression = UNKNOWN) -> tuple[int, ...]:
        """Declares the names in a list such as `{ id }, index`, and gives the parameters' slots."""
        function = self.parse(start, end, b"(", b"\n)=>0")
        listed = function.child_by_field_name("parameters") if function else None
        slots: list[int] = []
        for parameter in code_children(listed) if listed else ():
            draft = self.reader.unnamed(parameter.start_byte)
            draft.value, draft.pinned = UNKNOWN if slots else first, True
            slots.append(draft.slot)
            value: Expression = Local(draft.slot, parameter.start_byte)
            if default := parameter.child_by_field_name("value"):
                value = Fallback(value, self.reader.read(default))
            bind(self.reader, parameter.child_by_field_name("pattern"), value, pinned=True)
        return tuple(slots)

    def loop(self, items: Expression, start: int, end: int, body: Callable[[], Expression]) -> Expression:
        """`start` and `end` are those of the loop's names."""
        with self.scope:
            function = Function(self.bind_parameters(start, end, Index(items, UNKNOWN)), body())
        return Call(Member(items, "map"), (function,), start)

    def slot(self, prop: str, fallback: list[Expression]) -> Expression:
        """What the parent passes, as React's `props.children` is."""
        given = Member(self.props, prop)
        return Choice((Case((f"($slots.{prop})",), given), Case((), together(fallback)))) if fallback else given

    def element(
        self, name: str, start: int, tag: Expression | None, props: list[Entry | Spread], children: list[Expression]
    ) -> Markup:
        # Of two class attributes, the one that is plain text must not pass for the whole list.
        if len(props) > 1:
            props.sort(
                key=lambda each: not (isinstance(each, Entry) and each.name == "class" and type(each.value) is Text)
            )
        self.reader.elements.append(Element(name, start, tag, tuple(props), tuple(children)))
        return Markup(len(self.reader.elements) - 1)


def together(children: list[Expression]) -> Expression:
    return children[0] if len(children) == 1 else Array(tuple(children))
