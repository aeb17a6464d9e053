"""From a name to its declarations, across namespaces, files and `declare module` blocks."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from dslint.extract.links import DEFAULT, VARIABLES, leading_comment, pattern_names, read_links
from dslint.model.expressions import Import
from dslint.model.facts import Export, Links
from dslint.model.languages import COMPONENTS, SCRIPTS, TooDeep
from dslint.model.paths import parent, suffix
from dslint.resolve.exports import MODULE, Definition, Exports, Missing, Outside
from dslint.resolve.specifiers import TYPES, Resolver
from dslint.store.files import Files
from dslint.syntax import TooBroken
from dslint.syntax.script import code_children, imported_module, parse_script
lazy from dslint.syntax.markup import VueDocument
lazy from dslint.syntax.svelte import SvelteDocument

NAMESPACES = ("internal_module", "module")
TYPE_ONLY = ("interface_declaration", "type_alias_declaration")
CLASSES = ("class_declaration", "abstract_class_declaration", "class")
# These are known by name, so that they work before an install.
_REACT = ("react", "react/jsx-runtime")
_VARIANT_PACKAGES = ("class-variance-authority", "cva", "tailwind-variants", "tailwind-variants/lite")
_VARIANT_HELPERS = ("cva", "tv", "VariantProps")
_WRAPPERS = ("export_statement", "ambient_declaration", "expression_statement")
_LARGEST_FILE = 30_000_000


class File:
    def __init__(self, path: str, source: bytes) -> None:
        self.path, self.folder, self.source = path, parent(path), source
        self.is_typed = suffix(path) in (".ts", ".tsx", ".mts", ".cts")
        self.is_component = suffix(path) in COMPONENTS
        code = source.replace(b"\xef\xbb\xbf", b"   ", 1)
        try:
            if self.is_component:
                root = parse_script(*_script_of(code, suffix(path)))
            else:
                root = parse_script(code if suffix(path) in SCRIPTS else b"", suffix(path))
        except TooDeep, TooBroken:
            # A lone syntax error stands for the file, which leaves all that it exports unknown.
            root = parse_script(b"(", ".ts")
        self.has_error = root.has_error
        self.scope = Scope(self, root.named_children, None)
        links = self.scope.links
        exports = links.exports
        if self.is_component:
            # The whole script declares the component.
            exports = {**exports, "default": Export(DEFAULT)}
            self.scope.declared[DEFAULT] = [Site(root, self.scope)]
        self.links = Links(links.imports, exports, links.stars, complete=links.complete and not root.has_error)

    def text(self, node: Node | None) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace") if node else ""


def _script_of(component: bytes, ending: str) -> tuple[bytes, str]:
    return (VueDocument if ending == ".vue" else SvelteDocument)(component).script()


class Site(NamedTuple):
    """A declaration."""

    node: Node
    scope: Scope

    def comment(self) -> str:
        node = self.node
        while node.parent is not None and node.parent.type in (*_WRAPPERS, *VARIABLES):
            if comment := leading_comment(node, self.scope.file.source):
                return comment
            node = node.parent
        return leading_comment(node, self.scope.file.source)


class Scope:
    """A file's top level, or a namespace in it."""

    def __init__(self, file: File, statements: list[Node], outer: Scope | None) -> None:
        self.file, self.statements, self.outer = file, statements, outer
        self._inner: dict[int, Scope] = {}

    @cached_property
    def links(self) -> Links:
        return read_links(self.statements, self.file.source)

    @cached_property
    def declared(self) -> dict[str, list[Site]]:
        found: dict[str, list[Site]] = {}
        for statement in self.statements:
            for name, node in self._declarations(statement):
                found.setdefault(name, []).append(Site(node, self))
        return found

    def _declarations(self, node: Node) -> Iterator[tuple[str, Node]]:
        kind = node.type
        if kind == "export_statement" and (value := node.child_by_field_name("value")):
            yield DEFAULT, value
        elif kind == "ambient_declaration" and node.named_children[0].type == "statement_block":
            yield "global", node
        elif kind in _WRAPPERS:
            for child in code_children(node):
                yield from self._declarations(child)
        elif kind in VARIABLES:
            for declarator in node.named_children:
                yield from (
                    (self.file.text(name), declarator) for name in pattern_names(declarator.child_by_field_name("name"))
                )
        elif kind == "import_alias":
            yield self.file.text(node.named_children[0]), node
        elif kind.endswith(("_declaration", "_signature")) or kind in NAMESPACES:
            yield self.file.text(node.child_by_field_name("name")), node

    def inside(self, namespace: Node) -> Scope:
        if namespace.id not in self._inner:
            body = namespace.named_children[-1]
            self._inner[namespace.id] = Scope(
                self.file, body.named_children if body.type == "statement_block" else [], self
            )
        return self._inner[namespace.id]


class Declared(NamedTuple):
    """All the declarations of one name. `note` is the deprecation on a re-export."""

    name: str
    sites: tuple[Site, ...]
    note: str | None = None


class Namespace(NamedTuple):
    """A module as a whole."""

    path: str
    note: str | None = None


class Special(NamedTuple):
    package: str
    names: tuple[str, ...]


class Absent(NamedTuple):
    """`certain` if the module is known in full and lacks the name."""

    reason: str
    certain: bool = False
    module: str = ""


type Symbol = Declared | Namespace | Special | Absent


class Symbols:
    def __init__(self, files: Files, resolver: Resolver, augmenting: list[str]) -> None:
        self._files, self.resolver = files, resolver
        self._parsed: dict[str, File] = {}
        self.exports = Exports(resolver, lambda path: self.file(path).links, TYPES, enter_packages=True)
        self._augmenting = augmenting

    def file(self, path: str) -> File:
        if path not in self._parsed:
            self._parsed[path] = File(path, self._files.read(path, _LARGEST_FILE) or b"")
        return self._parsed[path]

    @cached_property
    def augmentations(self) -> list[tuple[str, Scope]]:
        """Each `declare module "x"` and `declare global` block of the project, with its specifier."""
        return [
            (name.strip("\"'"), scope.inside(site.node))
            for scope in (self.file(path).scope for path in self._augmenting)
            for name, sites in scope.declared.items()
            if name == "global" or name.startswith(("'", '"'))
            for site in sites
        ]

    @cached_property
    def _added(self) -> dict[tuple[str, str], list[Site]]:
        """What augmentations add to each top-level name of each file."""
        added: dict[tuple[str, str], list[Site]] = {}
        for specifier, scope in self.augmentations:
            path = self.exports.file(scope.file.folder, specifier) if specifier not in _REACT else None
            for name, sites in scope.declared.items() if path else ():
                target = self.exports.find(path or "", name)
                key = (target.path, target.name) if isinstance(target, Definition) else (path or "", name)
                added.setdefault(key, []).extend(sites)
        return added

    def _top_level(self, path: str, name: str) -> tuple[Site, ...]:
        return (*self.file(path).scope.declared.get(name, ()), *self._added.get((path, name), ()))

    def lookup(self, scope: Scope, name: str, kinds: tuple[str, ...] | None) -> Symbol | None:
        """What a name means in a scope, among declarations of these kinds. None for a global."""
        if specifier := imported_module(name):
            return self.imported(scope.file.folder, Import(specifier, MODULE))
        current: Scope | None = scope
        while current is not None:
            sites = current.declared.get(name, ()) if current.outer else self._top_level(current.file.path, name)
            if any(kinds is None or site.node.type in kinds or site.node.type == "import_alias" for site in sites):
                return self._aliased(Declared(name, tuple(sites)))
            if imported := current.links.imports.get(name):
                return self.imported(scope.file.folder, imported)
            current = current.outer
        return Special("react", (name,) if name == "JSX" else ()) if name in ("React", "JSX") else None

    def _aliased(self, symbol: Declared) -> Symbol:
        node, scope = symbol.sites[0]
        if node.type != "import_alias":
            return symbol
        first, *rest = scope.file.text(node.named_children[-1]).split(".")
        return (
            self.qualified(scope, [first, *rest], None) or Absent(f"{first} is not declared")
            if first != symbol.name
            else Absent("a cycle")
        )

    def qualified(self, scope: Scope, names: list[str], kinds: tuple[str, ...] | None) -> Symbol | None:
        """What `a.b.c` means, where all but the last name are namespaces."""
        symbol = self.lookup(scope, names[0], kinds if len(names) == 1 else (*NAMESPACES, "enum_declaration"))
        for name in names[1:]:
            symbol = symbol and (self.member(symbol, name) or Absent(f"{'.'.join(names)} is not declared"))
        return symbol

    def imported(self, folder: str, imported: Import) -> Symbol:
        specifier, name = imported.specifier, imported.name
        if specifier in _REACT or (specifier in _VARIANT_PACKAGES and name in _VARIANT_HELPERS):
            return Special(specifier.partition("/")[0], () if name in (MODULE, "default") else (name,))
        path = self.exports.file(folder, specifier)
        return Absent(f"{specifier} is not installed, or has no types") if path is None else self.exported(path, name)

    def exported(self, path: str, name: str) -> Symbol:
        target = self.exports.find(path, name)
        if isinstance(target, Outside):
            return self.imported(target.folder, Import(target.specifier, target.name))
        if isinstance(target, Definition):
            if target.name == MODULE:
                return Namespace(target.path, target.deprecated)
            if target.path.endswith("/@types/react/index.d.ts"):
                return Special("react", (target.name,))
            return self.top_level(target.path, target.name, target.deprecated)
        # A declaration file exports all that it declares, unless it says otherwise.
        if self._top_level(path, name) and (".d." in path or (path, name) in self._added):
            return self.top_level(path, name)
        if isinstance(target, Missing):
            return Absent(f"{name} is not exported", certain=True, module=path)
        links = self.file(path).links
        whole = self.exported(path, "default") if name != "default" and "default" in links.exports else None
        return (whole and self.member(whole, name)) or Absent(f"{name} is exported in a way that is not read")

    def top_level(self, path: str, name: str, note: str | None = None) -> Symbol:
        sites = self._top_level(path, name)
        return (
            self._aliased(Declared(name, sites, note))
            if sites
            else Absent(f"{name} is declared in a way that is not read")
        )

    def member(self, symbol: Symbol, name: str) -> Symbol | None:
        """A name in a module or a namespace. None if the symbol has no such part by declaration."""
        if isinstance(symbol, Namespace):
            return self.exported(symbol.path, name)
        if isinstance(symbol, Special):
            return Special(symbol.package, (*symbol.names, name))
        if isinstance(symbol, Absent):
            return symbol._replace(certain=False)
        scopes = [site.scope.inside(site.node) for site in symbol.sites if site.node.type in NAMESPACES]
        for scope in scopes:
            export = scope.links.exports.get(name)
            if export and isinstance(export.source, str) and export.source not in scope.declared:
                return self.lookup(scope, export.source, None)
        sites = tuple(site for scope in scopes for site in scope.declared.get(name, ()))
        return self._aliased(Declared(name, sites)) if sites else None

    def value_member(self, symbol: Symbol, name: str) -> Symbol | None:
        """As `member`, but a namespace of types does not hide a value's property of the same name."""
        found = self.member(symbol, name)
        return None if isinstance(found, Declared) and not any(map(is_value, found.sites)) else found


def is_value(site: Site) -> bool:
    if site.node.type not in NAMESPACES:
        return site.node.type not in TYPE_ONLY
    inner = site.scope.inside(site.node)
    return (
        any(is_value(each) for sites in inner.declared.values() for each in sites)
        or not inner.links.exports.keys() <= inner.declared.keys()
    )
