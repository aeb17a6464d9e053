"""Sorts token documents into themes: by a resolver, by Tokens Studio's themes, or by what they define twice."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from msgspec.structs import replace

from dslint.model.errors import DslintError
from dslint.model.paths import basename, join, parent
from dslint.model.tokens import DEFAULT_THEME
from dslint.store.documents import as_strings, as_table
from dslint.system.sources import Sources
from dslint.system.tokens.json_tree import Document, Layer, Node, refusal

_VARIANT = re.compile(r"dark|dim|night|contrast|invers|invert|oscuro|mobile|compact|coarse", re.IGNORECASE)
_ALIAS = re.compile(r"\{([^{}]+?)(?:\.value)?\}")
_STUDIO_FILES = ("$themes.json", "$metadata.json")
_STUDIO_TYPES = frozenset(
    "spacing sizing borderRadius borderWidth fontSizes fontWeights fontFamilies boxShadow".split()
)
_LONGEST_CHAIN = 32
_MOST_TOKENS = 500_000


def pointer_steps(pointer: str) -> list[str]:
    return [unquote(step).replace("~1", "/").replace("~0", "~") for step in pointer.partition("#")[2].split("/")[1:]]


def children(value: Any) -> dict[str, Any]:
    return {str(index): item for index, item in enumerate(value)} if isinstance(value, list) else as_table(value)


class Themes:
    """`layers` has every token in the default theme, and in each other theme those that it defines itself."""

    def __init__(self, sources: Sources, paths: list[str]) -> None:
        self._sources = sources
        self.layers: dict[str, Layer] = {DEFAULT_THEME: {}}
        self.documents: dict[str, Document] = {}
        self._whole: dict[str, Layer] = {}
        for path in paths:
            if "resolutionOrder" in as_table(self._document(path).tree):
                self._whole[path] = {}
                self._read_resolver(self._document(path))
        for folder in dict.fromkeys(parent(path) for path in paths if basename(path) in _STUDIO_FILES):
            self._read_studio_folder(folder, paths)
        loose = [path for path in paths if path not in self._whole]
        for path in sorted(loose, key=lambda each: len(_VARIANT.findall(sources.name(each)))):
            self._read_loose(self._document(path))
        for layer in self.layers.values():
            for group in [node for node in layer.values() if node.extends is not None]:
                self._extend(layer, group, ())

    def find(self, path: str) -> Any:
        """What any document has at a dotted path, token or not."""
        for document in self.documents.values():
            found = document.tree
            for key in path.split("."):
                found = children(found).get(key)
            if found is not None:
                return found
        return None

    def _document(self, path: str) -> Document:
        if path not in self.documents:
            self.documents[path] = Document(self._sources.files, path)
        return self.documents[path]

    def _layer(self, path: str, studio: bool = False) -> Layer:
        if path not in self._whole:
            self._whole[path] = self._document(path).layer(self._document(path).tree, studio)
        return self._whole[path]

    def _add(self, layer: Layer, theme: str) -> None:
        """What is new goes to the default theme, and what is defined again to this one."""
        default = self.layers[DEFAULT_THEME]
        for path, node in layer.items():
            if default.setdefault(path, node) is not node:
                self.layers.setdefault(theme, {})[path] = node

    def _read_loose(self, document: Document) -> None:
        tree = as_table(document.tree)
        layer = {} if "$themes" in tree or "$metadata" in tree else self._layer(document.path)
        if not layer or self._aliases_omit_sets(layer):
            document = Document(self._sources.files, document.path) if layer else document
            sets = {name: document.layer(body, studio=True) for name, body in tree.items() if name[:1] != "$"}
            self._read_sets(sets, tree.get("$metadata"), tree.get("$themes"))
            return
        if any(node.type in _STUDIO_TYPES for node in layer.values()):
            layer = {path: replace(node, studio=True) for path, node in layer.items()}
        name = basename(document.path)
        default = self.layers[DEFAULT_THEME]
        has_twin = any(basename(default[path].source.path) == name for path in layer if path in default)
        stem = basename(parent(document.path)) if has_twin else re.sub(r"(\.tokens)?\.\w+$", "", name)
        mode = as_table(tree.get("$extensions")).get("com.figma.modeName")
        self._add(layer, str(mode or stem.replace(".", "-")))

    def _read_studio_folder(self, folder: str, paths: list[str]) -> None:
        themes, metadata = (self.documents.get(join(folder, name)) for name in _STUDIO_FILES)
        self._whole.update((each.path, {}) for each in (themes, metadata) if each)
        inside = [path for path in paths if path.startswith(f"{folder}/") and path not in self._whole]
        sets = {path[len(folder) + 1 :].rpartition(".")[0]: self._layer(path, studio=True) for path in inside}
        self._read_sets(sets, metadata and metadata.tree, themes and themes.tree)

    def _read_sets(self, sets: dict[str, Layer], metadata: Any, themes: Any) -> None:
        stated = as_strings(as_table(metadata).get("tokenSetOrder"))
        order = [name for name in dict.fromkeys((*stated, *sets)) if name in sets]
        groups: dict[str, dict[str, list[Layer]]] = {}
        for theme in map(as_table, themes if isinstance(themes, list) else ()):
            states = as_table(theme.get("selectedTokenSets"))
            chosen = [sets[name] for state in ("source", "enabled") for name in order if states.get(name) == state]
            groups.setdefault(str(theme.get("group")), {})[str(theme.get("name"))] = chosen
        self._add_modified(list(groups.values()))
        in_themes = {id(layer) for group in groups.values() for chosen in group.values() for layer in chosen}
        for name in sorted(order, key=lambda each: _VARIANT.search(each) is not None):
            if id(sets[name]) not in in_themes:
                self._add(sets[name], name)

    def _add_modified(self, steps: list[dict[str, list[Layer]]]) -> None:
        """Each step has one or more contexts, the default one first. A later step overrides an earlier one."""

        def merged(step: dict[str, list[Layer]] | None, context: str) -> Layer:
            chosen = (each[context] if each is step else next(iter(each.values()), []) for each in steps)
            return {path: node for layers in chosen for layer in layers for path, node in layer.items()}

        default = merged(None, "")
        self._add(default, "alternative")
        for step in steps:
            for context in list(step)[1:]:
                own = {path: node for path, node in merged(step, context).items() if default.get(path) is not node}
                self.layers.setdefault(context if context != DEFAULT_THEME else "other", {}).update(own)

    def _read_resolver(self, resolver: Document) -> None:
        order = resolver.tree["resolutionOrder"]
        if not isinstance(order, list):
            raise DslintError.at(resolver.path, None, "resolutionOrder must be a list of sets and modifiers.")
        # A set that the order leaves out is still there for aliases to find.
        unlisted = ({"$ref": f"#/sets/{name}"} for name in as_table(resolver.tree.get("sets")) if "/" not in name)
        steps = []
        for item in map(as_table, [*(each for each in unlisted if each not in order), *order]):
            body = as_table(self._pointed(resolver, item["$ref"])) | item if "$ref" in item else item
            contexts = as_table(body.get("contexts")) or {"": body.get("sources")}
            names = sorted(contexts, key=lambda name: name != body.get("default"))
            steps.append({name: list(self._sources_of(resolver, contexts[name], 0)) for name in names})
        self._add_modified(steps)

    def _sources_of(self, resolver: Document, listed: Any, depth: int) -> Iterator[Layer]:
        if depth > _LONGEST_CHAIN:
            raise DslintError.at(resolver.path, None, "Its sets refer to each other in a circle.")
        for source in map(as_table, listed if isinstance(listed, list) else ()):
            reference = source.get("$ref")
            if not isinstance(reference, str):
                yield resolver.layer(source)
            elif "#" not in reference:
                yield self._layer(self._file(resolver, reference))
            elif "sources" in (target := as_table(self._pointed(resolver, reference))):
                yield from self._sources_of(resolver, target["sources"], depth + 1)
            else:
                yield self._document(self._file(resolver, reference)).layer(target)

    def _file(self, resolver: Document, reference: str) -> str:
        name, folder = unquote(reference.partition("#")[0]), parent(resolver.path)
        path = join(folder, name) if name else resolver.path
        found = path if self._sources.files.is_file(path) else self._sources.resolver.resolve(folder, name)
        if found is None:
            raise DslintError.at(resolver.path, None, f"It refers to {name}, which does not exist.")
        return self._sources.files.real(found)

    def _pointed(self, resolver: Document, reference: Any) -> Any:
        target = self._document(self._file(resolver, str(reference))).tree
        for step in pointer_steps(str(reference)):
            if step not in as_table(target):
                raise DslintError.at(resolver.path, None, f"It refers to {reference}, which does not exist.")
            target = target[step]
        return target

    def _extend(self, layer: Layer, group: Node, through: tuple[str, ...]) -> None:
        """Copies into a group what it lacks of the group that it extends."""
        files = self._sources.files
        written = str(as_table(group.extends).get("$ref", group.extends))
        target = ".".join(pointer_steps(written)) if "#" in written else written.strip("{}")
        if group.path in through or f"{group.path}.".startswith(f"{target}."):
            raise refusal(files, group, f"{group.path} extends itself, by way of {target}.")
        if group.path not in layer:
            return
        for other in [node for node in layer.values() if node.extends is not None and node is not group]:
            if f"{other.path}.".startswith(f"{target}."):
                self._extend(layer, other, (*through, group.path))
        known = self.layers[DEFAULT_THEME] | layer
        inherited = {path[len(target) :]: node for path, node in known.items() if path.startswith(f"{target}.")}
        if not inherited or len(known) > _MOST_TOKENS:
            why = "gives too many tokens" if inherited else "is not a group of tokens"
            raise refusal(files, group, f"{group.path} extends {target}, which {why}.")
        del layer[group.path]
        for rest, node in inherited.items():
            own = layer.setdefault(group.path + rest, replace(node, path=group.path + rest, body={}))
            own.type = own.type or node.type

    def _aliases_omit_sets(self, layer: Layer) -> bool:
        """Tokens Studio's older export has no marker, but its aliases leave the top-level keys out."""
        texts = (node.value for node in layer.values() if isinstance(node.value, str))
        first = next((alias for text in texts for alias in _ALIAS.findall(text)), None)
        if first is None:
            return all(path.startswith("global.") and "type" in node.body for path, node in layer.items())
        return self.find(first) is None and any(path.partition(".")[2] == first for path in layer)
