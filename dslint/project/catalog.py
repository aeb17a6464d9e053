"""The system's components by name, whether or not the app uses them."""

import re
from collections.abc import Iterator
from functools import cached_property

from dslint.model.components import Component
from dslint.model.expressions import Import
from dslint.model.languages import COMPONENTS, PAGES, SCRIPTS
from dslint.model.paths import basename, relative
from dslint.model.skipping import is_skipped
from dslint.model.system import DesignSystem
from dslint.model.tags import pascal
from dslint.project.components import Components
from dslint.project.counterparts import other_names
from dslint.project.origins import Found, Origin
from dslint.resolve.modules import Modules
from dslint.system.known import GLOBAL_PREFIXES, UI_PACKAGES


class Catalog:
    def __init__(self, system: DesignSystem, components: Components, modules: Modules, root: str) -> None:
        self._system, self._components, self._modules, self._root = system, components, modules, root
        self._found: dict[str, Component | None] = {}

    def _source_files(self) -> Iterator[str]:
        files = self._modules.files
        for source in self._system.component_sources:
            paths = files.listing(source) if files.is_folder(source) else [source]
            for path in paths:
                if path.endswith(SCRIPTS + COMPONENTS) and (path == source or not is_skipped(relative(path, source))):
                    yield path

    @cached_property
    def _in_source(self) -> dict[str, tuple[str, str]]:
        """From each name to a file that exports it, and the name of that export."""
        found: dict[str, tuple[str, str]] = {}
        for path in filter(self._components.is_source, self._source_files()):
            for name, export in self._modules.links(path).exports.items():
                local = export.source if isinstance(export.source, str) else ""
                stem = basename(path).partition(".")[0]
                stem = pascal(stem) if path.endswith(COMPONENTS) else stem
                public = name if name != "default" else local if local != "default" else stem
                if public[:1].isupper() and not (public.isupper() and ("_" in public or len(public) > 3)):
                    # A family's barrel may export a part as Input, and input.svelte is the real one.
                    is_its_file = name == "default" and path.endswith(COMPONENTS)
                    found[public] = (path, name) if is_its_file else found.get(public, (path, name))
        return found

    @cached_property
    def _in_packages(self) -> dict[str, str]:
        types = self._components.apis.plain
        return {
            name: package
            for package in self._system.packages
            for name in types.exported(self._root, package)
            if name[:1].isupper()
        }

    def names(self) -> list[str]:
        """All that may be a component: the types and constants of a package are among them."""
        return list(dict.fromkeys([*self._components.docs, *self._in_source, *self._in_packages]))

    def find(self, name: str) -> Component | None:
        """The component or part of that name. The project's own comes before a package's."""
        if name not in self._found:
            found = (
                self._components.of_origin(origin)
                for origin in self._origins(name)
                if origin.found is not Found.UNKNOWN
            )
            self._found[name] = next(
                (
                    c
                    for c in found
                    if c
                    and c.api.missing is None
                    and (c.api.is_component or c.api.parts)
                    and (c.api.defined or c.api.parts or c.doc)
                ),
                None,
            )
        return self._found[name]

    def _origins(self, name: str) -> Iterator[Origin]:
        root, *parts = name.split(".")
        doc = self._components.docs.get(root)
        for path, local in doc.definitions if doc else ():
            yield Origin(Found.SYSTEM, path, (local, *parts))
        if root in self._in_source:
            path, export = self._in_source[root]
            yield self._components.origin_of(self._modules.get(path), Import(path, export), tuple(parts))
        for package in self._system.packages:
            yield Origin(Found.OUTSIDE, package, (root, *parts), folder=self._root)
        if doc is not None and not doc.definitions:
            yield Origin(Found.UNBOUND, names=(root, *parts))

    def current(self, names: tuple[str, ...]) -> Component | None:
        """The first of these that the system is known to have, and has not deprecated. Its own come first."""
        found = [each for each in map(self.find, names) if each and each.deprecated is None]
        return min(found, key=is_packaged, default=None)

    def counterpart(self, name: str) -> str | None:
        """The system's tag for what other libraries call by this name."""
        roots = frozenset(self.names())
        tags = (self.tag_of(each) for each in other_names(name) if each.partition(".")[0] in roots)
        return next(filter(None, tags), None)

    def tag_of(self, name: str) -> str | None:
        """How to render a current component: by its name, or by its Root if the name only holds parts."""
        owner, _, part = name.rpartition(".")
        if owner and not ((whole := self.find(owner)) and part in whole.api.parts):
            return None
        found = self.current((name,))
        if found is not None and found.api.is_component:
            return name
        return f"{name}.Root" if found and "Root" in found.api.parts else None

    def source_of(self, component: Component, with_line: bool = True) -> str:
        address, defined = component.address, component.api.defined
        if address is not None and is_packaged(component):
            return address.where
        if defined is not None and not self._modules.resolver.is_installed(defined[0]):
            return f"{relative(defined[0], self._root)}:{defined[1]}" if with_line else relative(defined[0], self._root)
        return relative(component.doc.path if component.doc else component.source, self._root)


def is_packaged(component: Component) -> bool:
    return component.address is not None and bool(component.address.folder)


def can_import(path: str, component: Component) -> bool:
    """A plain page cannot import a component, and a Vue or Svelte file cannot use React's."""
    if component.doc is not None:
        return True
    source = component.source
    if is_packaged(component):
        is_react = source in UI_PACKAGES and source not in GLOBAL_PREFIXES and not re.search("vue|svelte", source)
        return not path.endswith(PAGES + COMPONENTS if is_react else PAGES)
    return not (source.endswith("sx") and path.endswith(PAGES + COMPONENTS))
