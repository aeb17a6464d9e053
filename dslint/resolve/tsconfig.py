"""The path aliases of tsconfig.json and jsconfig.json."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from dslint.model.paths import join, parent, within
from dslint.store.documents import as_strings, as_table, read_manifest
from dslint.store.files import Files

CONFIG_NAMES = ("tsconfig.json", "jsconfig.json")


class Aliases(NamedTuple):
    paths: dict[str, list[str]]
    # Where the targets of `paths` start when there is no baseUrl: beside the file that declares them.
    declared_in: str
    base_url: str | None

    def targets(self, specifier: str) -> Iterator[str]:
        if match := best_pattern(self.paths, specifier):
            pattern, star = match
            for target in self.paths[pattern]:
                yield join(self.base_url or self.declared_in, target.replace("*", star))


def best_pattern(patterns: dict[str, object] | dict[str, list[str]], text: str) -> tuple[str, str] | None:
    """The exact key, or else the key with the longest prefix before its `*`, and the text that the `*` stands for."""
    if text in patterns:
        return text, ""
    for pattern in sorted((key for key in patterns if "*" in key), key=lambda key: (-key.index("*"), -len(key))):
        before, _, after = pattern.partition("*")
        if text.startswith(before) and text.endswith(after) and len(text) >= len(before) + len(after):
            return pattern, text[len(before) : len(text) - len(after)]
    return None


class TsConfigs:
    def __init__(self, files: Files, find_package_file: Callable[[str, str], str | None]) -> None:
        self._files = files
        self._find_package_file = find_package_file
        self._by_folder: dict[str, list[Aliases]] = {}

    def aliases(self, folder: str) -> list[Aliases]:
        """Those of the nearest config, then those of the configs beside it that it references."""
        if folder not in self._by_folder:
            path = next((p for name in CONFIG_NAMES if self._files.is_file(p := join(folder, name))), None)
            if path is not None:
                self._by_folder[folder] = [self._read(each, folder, ()) for each in (path, *self._references(path))]
            else:
                self._by_folder[folder] = self.aliases(parent(folder)) if parent(folder) not in ("", folder) else []
        return self._by_folder[folder]

    def _references(self, path: str) -> Iterator[str]:
        references = read_manifest(self._files, path).get("references")
        for reference in references if isinstance(references, list) else ():
            for name in as_strings(as_table(reference).get("path")):
                target = join(parent(path), name)
                if within(target, parent(path)):
                    yield target if target.endswith(".json") else f"{target}/tsconfig.json"

    def _read(self, path: str, project: str, chain: tuple[str, ...]) -> Aliases:
        config = read_manifest(self._files, path) if path not in chain else {}
        found = Aliases({}, parent(path), None)
        for name in as_strings(config.get("extends")):
            if base := self._extended(parent(path), name):
                inherited = self._read(base, project, (*chain, path))
                if inherited.paths:
                    found = found._replace(paths=inherited.paths, declared_in=inherited.declared_in)
                found = found._replace(base_url=inherited.base_url or found.base_url)
        options = as_table(config.get("compilerOptions"))
        for base_url in as_strings(options.get("baseUrl")):
            found = found._replace(base_url=join(parent(path), base_url.replace("${configDir}", project)))
        if "paths" in options:
            paths = {
                pattern: [target.replace("${configDir}", project) for target in as_strings(targets)]
                for pattern, targets in as_table(options["paths"]).items()
            }
            found = found._replace(paths=paths, declared_in=parent(path))
        return found

    def _extended(self, folder: str, name: str) -> str | None:
        if not name.startswith((".", "/")):
            return self._find_package_file(folder, name)
        base = join(folder, name)
        return next((path for path in (base, f"{base}.json") if self._files.is_file(path)), None)
