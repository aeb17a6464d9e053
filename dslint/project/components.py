"""Decides which tags are the system's components, and finds their uses."""

from collections.abc import Iterator

from dslint.model.components import Component, ComponentUse
from dslint.model.expressions import Call, Entry, Expression, Global, Local, Member
from dslint.model.helpers import STYLED
from dslint.model.paths import basename, within
from dslint.model.spans import Span, byte_length
from dslint.model.system import ComponentDoc, DesignSystem
from dslint.project.origins import Found, Origin, Origins, styled_base
from dslint.resolve.evaluate import Evaluator, Term
from dslint.resolve.modules import Module

POLYMORPHIC = ("as", "component", "forwardedAs")


class Components:
    def __init__(self, system: DesignSystem, evaluator: Evaluator, added: frozenset[str]) -> None:
        """`added` are files that count as the app's although they are in the system's folders."""
        self._system, self._added = system, added
        self._origins = Origins(evaluator, self.is_source)
        self._docs_by_definition: dict[tuple[str, ...], ComponentDoc] = {
            (path, name, *doc.name.split(".")[1:]): doc for doc in system.docs for path, name in doc.definitions
        }
        self._docs_by_name = {doc.name: doc for doc in system.docs}
        self._is_source: dict[str, bool] = {}
        self._components: dict[tuple[object, ...], Component | None] = {}

    def is_source(self, path: str) -> bool:
        if path not in self._is_source:
            inside = any(within(path, source) for source in self._system.component_sources)
            self._is_source[path] = inside and path not in self._added
        return self._is_source[path]

    def is_package(self, specifier: str) -> bool:
        return any(specifier == name or specifier.startswith(name + "/") for name in self._system.packages)

    def identify(self, module: Module, tag: Expression) -> tuple[Origin, Component | None]:
        key = ("tag", _identity(tag))
        if key not in module.memo:
            origin = self._origins.of(Term(tag, module))
            module.memo[key] = origin, self._component(origin)
        found: tuple[Origin, Component | None] = module.memo[key]
        return found

    def _component(self, origin: Origin) -> Component | None:
        key = (origin.found, origin.where, origin.names, origin.exported_as, origin.deprecated)
        if key not in self._components:
            self._components[key] = self._describe(origin) if origin.names else None
        return self._components[key]

    def _describe(self, origin: Origin) -> Component | None:
        name = _public_name(origin)
        root, *parts = name.split(".")
        doc = self._docs_by_definition.get((origin.where, *origin.names))
        whole = self._docs_by_definition.get((origin.where, origin.names[0]))
        if doc is None and whole is None and origin.found not in (Found.NATIVE, Found.MISSING):
            doc, whole = self._doc_named(name, origin), self._doc_named(root, origin)
        in_system = origin.found is Found.SYSTEM or (origin.found is Found.OUTSIDE and self.is_package(origin.where))
        if not in_system and doc is None and whole is None:
            return None
        name = doc.name if doc else ".".join([whole.name, *parts]) if whole else name
        page = next((each for each in (doc, whole) if each and each.deprecated), doc or whole)
        deprecated = "" if page and page.deprecated else origin.deprecated
        return Component(
            name, origin.where, deprecated, page.successor if page else None, page.source if page else None
        )

    def _doc_named(self, name: str, origin: Origin) -> ComponentDoc | None:
        """A name counts only when the tag is unbound, or the page gives no code to compare with."""
        doc = self._docs_by_name.get(name)
        return doc if doc and (origin.found is Found.UNBOUND or not doc.definitions) else None

    def uses(self, module: Module) -> Iterator[ComponentUse]:
        for element in module.facts.elements:
            if element.tag is not None:
                origin, component = self.identify(module, element.tag)
                if component is not None and not origin.wrappers:
                    yield ComponentUse(element.name, _span(module, element.start, element.name), component)
            for prop in element.props:
                if isinstance(prop, Entry) and prop.name in POLYMORPHIC:
                    yield from self._mention(module, prop.value)
        for site in module.facts.sites:
            if isinstance(site, Call) and site.helper == STYLED and (base := styled_base(site)):
                yield from self._mention(module, base)

    def _mention(self, module: Module, node: Expression) -> Iterator[ComponentUse]:
        """A component that is named outside a tag, as in `styled(Button)` or `as={Button}`."""
        root, members = node, ""
        while isinstance(root, Member):
            members = f".{root.name}{members}"
            root = root.target
        if isinstance(root, Local):
            origin, component = self.identify(module, node)
            name = module.facts.bindings[root.slot].name + members
            if component is not None and not origin.wrappers:
                yield ComponentUse(name, _span(module, root.start, name), component)


def _span(module: Module, start: int, name: str) -> Span:
    return Span(module.path, start, start + byte_length(name))


def _identity(tag: Expression) -> object:
    """The same for every tag in a file that names the same thing."""
    if isinstance(tag, Member):
        return _identity(tag.target), tag.name
    return tag.slot if isinstance(tag, Local) else tag.name if isinstance(tag, Global) else id(tag)


def _public_name(origin: Origin) -> str:
    root, *parts = origin.names
    if origin.found is Found.SYSTEM and origin.exported_as not in ("", "default", "*"):
        root = origin.exported_as
    if root == "default":
        segments = [segment.partition(".")[0] for segment in origin.where.split("/")]
        stem = segments[-2] if segments[-1] == "index" and len(segments) > 1 else basename(segments[-1])
        root = stem if stem[:1].isupper() or origin.found is Found.OUTSIDE else stem.title().replace("-", "")
    return ".".join([root, *parts])
