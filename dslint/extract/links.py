"""Reads a module's imports and exports."""

from collections.abc import Iterator

from tree_sitter import Node

from dslint.model.expressions import Import
from dslint.model.facts import Export, Links, Specifier
from dslint.syntax.comments import deprecation
from dslint.syntax.script import code_children

# The local name of what `export default <expression>` and `export =` give.
DEFAULT = "default"
VARIABLES = ("lexical_declaration", "variable_declaration")
_NAMES = ("identifier", "shorthand_property_identifier_pattern")


def read_links(statements: list[Node], source: bytes) -> Links:
    reader = _LinkReader(source)
    for statement in statements:
        kind = statement.type
        if kind == "import_statement":
            reader.read_import(statement)
        elif kind == "export_statement":
            reader.read_export(statement)
    complete = reader.complete and bool(reader.exports or reader.stars)
    return Links(reader.imports, reader.exports, tuple(reader.stars), tuple(reader.specifiers), complete)


def declared_names(declaration: Node) -> Iterator[Node]:
    """The name nodes that a declaration binds."""
    if declaration.type == "ambient_declaration":
        for inner in code_children(declaration):
            yield from declared_names(inner)
    elif declaration.type in VARIABLES:
        for declarator in declaration.named_children:
            yield from pattern_names(declarator.child_by_field_name("name"))
    elif declaration.type == "import_alias":
        yield declaration.named_children[0]
    elif name := declaration.child_by_field_name("name"):
        yield name


def pattern_names(pattern: Node | None) -> Iterator[Node]:
    pending = [pattern]
    while pending:
        node = pending.pop()
        if node is None:
            continue
        kind = node.type
        if kind in _NAMES:
            yield node
        elif kind == "pair_pattern":
            pending.append(node.child_by_field_name("value"))
        elif kind.endswith("assignment_pattern"):
            pending.append(node.child_by_field_name("left"))
        else:
            pending += reversed(node.named_children)


def leading_comment(node: Node, source: bytes) -> str:
    """The documentation comment that stands right before a node."""
    before = node.prev_sibling
    while before is not None and before.type in ("comment", "decorator"):
        if source.startswith(b"/**", before.start_byte):
            return source[before.start_byte : before.end_byte].decode(errors="replace")
        before = before.prev_sibling
    return ""


class _LinkReader:
    def __init__(self, source: bytes) -> None:
        self.imports: dict[str, Import] = {}
        self.exports: dict[str, Export] = {}
        self.stars: list[Export] = []
        self.specifiers: list[Specifier] = []
        self.complete = True
        self._source = source
        self._has_notes = b"@deprecated" in source

    def _text(self, node: Node) -> str:
        return self._source[node.start_byte : node.end_byte].decode("utf-8", "replace").strip("\"'")

    def _specifier(self, statement: Node) -> str | None:
        node = statement.child_by_field_name("source")
        if node is None:
            return None
        self.specifiers.append(Specifier(self._text(node), node.start_byte + 1))
        return self.specifiers[-1].text

    def _note(self, node: Node) -> str | None:
        return deprecation(leading_comment(node, self._source)) if self._has_notes else None

    def _renamed(self, clause: Node) -> Iterator[tuple[Node, str, str]]:
        for item in clause.named_children:
            if name := item.child_by_field_name("name"):
                text, alias = self._text(name), item.child_by_field_name("alias")
                yield item, text, self._text(alias) if alias else text

    def read_import(self, statement: Node) -> None:
        specifier = self._specifier(statement) or ""
        for clause in statement.named_children:
            if clause.type == "import_require_clause":
                self.imports[self._text(clause.named_children[0])] = Import(self._specifier(clause) or "", "*")
            for part in clause.named_children if clause.type == "import_clause" else ():
                if part.type == "identifier":
                    self.imports[self._text(part)] = Import(specifier, "default")
                elif part.type == "namespace_import":
                    self.imports[self._text(part.named_children[-1])] = Import(specifier, "*")
                else:
                    for _, name, local in self._renamed(part):
                        self.imports[local] = Import(specifier, name)

    def read_export(self, statement: Node) -> None:
        specifier = self._specifier(statement)
        keywords = {child.type: child for child in statement.children}
        if declaration := statement.child_by_field_name("declaration"):
            for node in declared_names(declaration):
                name = "default" if "default" in keywords else self._text(node)
                # A type or a namespace may share its name with a value that is re-exported.
                if name not in self.exports or name == "default":
                    self.exports[name] = Export(self._text(node))
        elif clause := keywords.get("export_clause"):
            for item, name, exported in self._renamed(clause):
                note = self._note(item)
                source = name if specifier is None else Import(specifier, name)
                self.exports[exported] = Export(source, self._note(statement) if note is None else note)
        elif specifier is not None:
            everything = Export(Import(specifier, "*"), self._note(statement))
            if namespace := keywords.get("namespace_export"):
                self.exports[self._text(namespace.children[-1])] = everything
            else:
                self.stars.append(everything)
        elif "default" in keywords or "=" in keywords:
            value = code_children(statement)[-1]
            local = self._text(value) if value.type == "identifier" else DEFAULT
            self.exports["default"] = Export(local, self._note(statement))
            self.complete &= "=" not in keywords
