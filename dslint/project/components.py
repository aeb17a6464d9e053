"""Decides which tags are the system's components."""

import re
from collections import defaultdict
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from dslint.model.components import Address, Api, Component
from dslint.model.expressions import Expression, Global, Import, Local, Member
from dslint.model.languages import COMPONENTS, SCRIPTS
from dslint.model.paths import basename, parent, relative, within
from dslint.model.system import ComponentDoc, DesignSystem
from dslint.model.tags import pascal
from dslint.project.apis import Apis
from dslint.project.origins import Found, Origin, Origins
from dslint.resolve.evaluate import Evaluator, Term
from dslint.resolve.modules import Module
from dslint.resolve.packages import split_specifier
from dslint.resolve.specifiers import CODE, TYPES
from dslint.system.known import GLOBAL_PREFIXES

type Identified = tuple[Origin, Component | None]

# An entry may keep a file's facts alive.
_MOST_IMPORTS = 4000
_DOC_ONLY = Api(open="only its doc describes it")


class Invented(NamedTuple):
    """A name that is taken from the system, which does not have it."""

    name: str
    # What it is missing from, for a message, and the names that are there.
    owner: str
    siblings: tuple[str, ...]


class Components:
    def __init__(
        self, system: DesignSystem, evaluator: Evaluator, apis: Apis, root: str, added: frozenset[str]
    ) -> None:
        """`added` are files that count as the app's although they are in the system's folders."""
        self.apis = apis
        self._system, self._root, self._added = system, root, added
        self._modules, self._exports = evaluator.modules, evaluator.exports
        self._origins = Origins(evaluator, self.is_source)
        self._docs_by_definition: dict[tuple[str, ...], ComponentDoc] = {
            (path, name, *doc.name.split(".")[1:]): doc for doc in system.docs for path, name in doc.definitions
        }
        self.docs = {doc.name: doc for doc in system.docs}
        self._sources = frozenset(system.component_sources)
        self._source_folders = {parent(source) for source in self._sources if source.endswith(SCRIPTS + COMPONENTS)}
        self._imports: dict[tuple[str, Import], Identified] = {}
        self._is_missing_file = cache(self._find_missing_file)
        self._is_source: dict[str, bool] = {}
        self._components: dict[tuple[object, ...], Component | None] = {}
        self._invented: dict[tuple[object, ...], Invented | None] = {}

    def is_source(self, path: str) -> bool:
        if path not in self._is_source:
            inside = path in self._sources or (parent(path) not in ("", path) and self.is_source(parent(path)))
            self._is_source[path] = inside and path not in self._added
        return self._is_source[path]

    def is_package(self, specifier: str) -> bool:
        return any(within(specifier, name) for name in self._system.packages)

    def identify(self, module: Module, tag: Expression) -> Identified:
        known: dict[object, Identified] = module.memo.get("tags") or module.memo.setdefault("tags", {})
        key = _identity(tag)
        found = known.get(key)
        if found is None:
            found = self._identify(module, tag)
            if found[1] is not None and module.path.endswith(COMPONENTS):
                found = found[0], self._in_template(found[1])
            if key is not None:
                known[key] = found
        return found

    def _identify(self, module: Module, tag: Expression) -> Identified:
        """Most tags are imports, and most imports stand in many files."""
        imported = module.facts.bindings[tag.slot].value if isinstance(tag, Local) else None
        key = (
            (self._modules.resolver.seen_from(module.folder, imported.specifier), imported)
            if isinstance(imported, Import)
            else None
        )
        found = self._imports.get(key) if key else None
        if found is None or (found[0].term and not self._modules.is_kept(found[0].term.module)):
            origin = self.origin_of(module, tag)
            found = origin, self.of_origin(origin)
            if len(self._imports) > _MOST_IMPORTS:
                self._imports.clear()
            if key and not origin.wrappers:
                self._imports[key] = found
        return found

    def origin_of(self, module: Module, tag: Expression, parts: tuple[str, ...] = ()) -> Origin:
        if isinstance(tag, Global) and module.path.endswith(".vue") and (path := self._auto_imports.get(tag.name)):
            tag = Import(path, "default")
        return self._origins.of(Term(tag, module), parts)

    @cached_property
    def _auto_imports(self) -> dict[str, str]:
        """The files that Nuxt and unplugin-vue-components would find for a tag. An unclear name has none."""
        found: dict[str, set[str]] = defaultdict(set)
        for path in self._modules.files.select(self._root, r"/components/.*\.vue$"):
            folders = [pascal(each) for each in path.removesuffix(".vue").rpartition("/components/")[2].split("/")]
            stem = folders.pop()
            stem = folders.pop() if stem == "Index" and folders else stem
            prefixed = "".join(each for each in folders if not stem.startswith(each)) + stem
            for name in (stem, prefixed):
                found[name].add(path)
        return {name: paths.pop() for name, paths in found.items() if len(paths) == 1}

    def _in_template(self, component: Component) -> Component:
        """What a component accepts in a Vue or Svelte file, where attributes have HTML's names."""
        api = component.api
        path = api.defined[0] if api.defined else ""
        if path.endswith(".svelte"):
            return replace(component, api=replace(api, props=api.props | {"slot"}))
        if api.open is None and (".d." in basename(path) or not path.endswith(("sx", ".vue"))):
            return replace(component, api=replace(api, open="a Vue or Svelte package's props are not read"))
        names = api.props | {name.lower() for name in api.props} | {"class", "style", "slot", "for", "modelValue"}
        return replace(component, api=replace(api, props=names, prefixes=(*api.prefixes, "on")))

    def of_origin(self, origin: Origin) -> Component | None:
        if origin.found is Found.APP and not self.docs:
            return None
        key = (origin.found, origin.where, origin.names, origin.exported_as, origin.deprecated, self._seen_from(origin))
        if key not in self._components:
            self._components[key] = self._describe(origin) if origin.names else None
        return self._components[key]

    def _seen_from(self, origin: Origin) -> str:
        return origin.folder and (self._modules.resolver.packages.owner(origin.folder) or self._root)

    def _address(self, origin: Origin) -> Address | None:
        if origin.found is Found.SYSTEM or (origin.found is Found.OUTSIDE and self.is_package(origin.where)):
            return Address(self._seen_from(origin), origin.where, origin.names)
        return None

    def _describe(self, origin: Origin) -> Component | None:
        name = _public_name(origin)
        root, *parts = name.split(".")
        doc = self._docs_by_definition.get((origin.where, *origin.names))
        whole = self._docs_by_definition.get((origin.where, origin.names[0]))
        if doc is None and origin.found not in (Found.NATIVE, Found.MISSING):
            doc = (
                self._doc_named(".".join([whole.name, *parts]) if whole else name, origin)
                if parts or not whole
                else None
            )
            whole = whole or self._doc_named(root, origin)
        address = self._address(origin)
        if address is None and doc is None and whole is None:
            return self._registered(name) if origin.found is Found.UNBOUND else None
        api = self.apis.plain.api(address) if address else _DOC_ONLY
        name = doc.name if doc else ".".join([whole.name, *parts]) if whole else name
        page = next((each for each in (doc, whole) if each and each.deprecated is not None), doc or whole)
        notes = [
            note for note in (origin.deprecated, api.deprecated, page and page.deprecated) if isinstance(note, str)
        ]
        deprecated = max(notes, key=bool) if notes else None
        return Component(
            name,
            origin.where,
            address,
            api,
            deprecated,
            page.successor if page else None,
            page.source if page else None,
        )

    def _registered(self, name: str) -> Component | None:
        """A component that one of the system's packages registers for the whole app, such as `<v-btn>`."""
        for package in self._system.packages:
            if package in GLOBAL_PREFIXES and re.match(f"{GLOBAL_PREFIXES[package]}[A-Z]", name):
                return Component(name, package, None, Api(open="it is registered globally"), None, None, None)
        return None

    def _doc_named(self, name: str, origin: Origin) -> ComponentDoc | None:
        """A name counts only when the tag is unbound, or the page gives no code to compare with."""
        doc = self.docs.get(name)
        if doc is None or origin.found is Found.UNBOUND:
            return doc
        is_elsewhere = (
            doc.package is not None and self._address(origin) is None and not within(origin.where, doc.package)
        )
        return None if doc.definitions or is_elsewhere else doc

    def invented(self, origin: Origin, component: Component | None) -> Invented | None:
        if origin.found not in (Found.MISSING, Found.OUTSIDE) and (component is None or component.api.missing is None):
            return None
        key = (origin.found, origin.where, origin.names, origin.folder)
        if key not in self._invented:
            self._invented[key] = self._find_invented(origin, component)
        return self._invented[key]

    def _find_invented(self, origin: Origin, component: Component | None) -> Invented | None:
        if origin.found is Found.MISSING:
            is_ours = self.is_source(origin.where) or self._passes_system_on(origin.where, set())
            siblings = self._exports.names(origin.where)[0]
            return Invented(origin.names[0], relative(origin.where, self._root), tuple(siblings)) if is_ours else None
        if origin.found is Found.OUTSIDE and self._is_missing_file(origin.folder, origin.where):
            return Invented(_public_name(origin), "the design system", ())
        if component is None or component.address is None or component.api.missing is None:
            return None
        address = component.address
        position = self.apis.augmented.api(address).missing
        if position is None or (position and self._is_assigned(address.names[position])):
            return None
        owner = ".".join(component.name.split(".")[:position]) or origin.where
        return Invented(address.names[position], owner, component.api.siblings)

    def _is_assigned(self, part: str) -> bool:
        """A part may be attached in another file than its component's, such as a barrel."""
        pattern = rf"\.{re.escape(part)}\s*=[^=>]"
        return bool(self._modules.files.search(self._root, r"\.[mc]?[jt]sx?$", pattern))

    def _passes_system_on(self, path: str, seen: set[str]) -> bool:
        """True for a barrel that re-exports any of the system."""
        seen.add(path)
        links = self._modules.links(path)
        sources = (
            links.imports.get(each.source) if isinstance(each.source, str) else each.source
            for each in (*links.exports.values(), *links.stars)
        )
        for specifier in {source.specifier for source in sources if isinstance(source, Import)}:
            target = self._exports.file(parent(path), specifier)
            if target and (self.is_source(target) or (target not in seen and self._passes_system_on(target, seen))):
                return True
        return False

    def _find_missing_file(self, folder: str, specifier: str) -> bool:
        """True for an import of a file that is not there, in one of the system's folders or installed packages."""
        resolver, files = self._modules.resolver, self._modules.files
        if self.is_package(specifier):
            name, subpath = split_specifier(specifier)
            is_ours = subpath != "." and "." not in subpath[2:] and bool(resolver.resolve(folder, name, TYPES))
        else:
            bases = list(resolver.local_bases(folder, specifier))
            is_ours = any(self.is_source(base) or parent(base) in self._source_folders for base in bases)
            # A file of another kind, such as a picture, may have that name.
            stems = (
                name.partition(".")[0] == basename(base).partition(".")[0]
                for base in bases
                for name in files.names(parent(base))
            )
            is_ours = is_ours and not any(stems)
        return is_ours and not any(resolver.resolve(folder, specifier, mode) for mode in (CODE, TYPES))


def _identity(tag: Expression) -> object:
    """The same for every tag in a file that names the same thing. None for what is not a name."""
    if isinstance(tag, Member):
        owner = _identity(tag.target)
        return None if owner is None else (owner, tag.name)
    return tag.slot if isinstance(tag, Local) else tag.name if isinstance(tag, Global) else None


def _public_name(origin: Origin) -> str:
    root, *parts = origin.names
    if origin.found is Found.SYSTEM and origin.exported_as not in ("", "default", "*"):
        root = origin.exported_as
    if root == "default":
        segments = [segment.partition(".")[0] for segment in origin.where.split("/")]
        stem = segments[-2] if segments[-1] == "index" and len(segments) > 1 else segments[-1]
        root = stem if stem[:1].isupper() else stem.title().replace("-", "")
    return ".".join([root, *parts])
