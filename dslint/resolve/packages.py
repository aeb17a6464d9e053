"""Finds packages, installed or in a workspace, and reads their entry points."""

import json
from collections.abc import Iterator
from typing import Any

from dslint.model.globs import matcher
from dslint.model.paths import join, parent, upwards, within
from dslint.resolve.tsconfig import best_pattern
from dslint.store.cache import Cache
from dslint.store.documents import as_strings, as_table, read_manifest, read_yaml
from dslint.store.files import Files, digest


def split_specifier(specifier: str) -> tuple[str, str]:
    """`@kit/ui/old` is the package `@kit/ui` and the subpath `./old`."""
    parts = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(parts[:length]), "/".join([".", *parts[length:]])


def mapped_targets(table: Any, subpath: str, conditions: tuple[str, ...]) -> Iterator[str]:
    """What an `exports` or `imports` table gives for a subpath, best first."""
    if not any(key.startswith((".", "#")) for key in as_table(table)):
        table = {".": table}
    if match := best_pattern(table, subpath):
        yield from (target.replace("*", match[1]) for target in _conditional(table[match[0]], conditions))


def _conditional(target: Any, conditions: tuple[str, ...]) -> Iterator[str]:
    if isinstance(target, str):
        yield target
    for option in target if isinstance(target, list) else map(as_table(target).get, conditions):
        if option is not None:
            yield from _conditional(option, conditions)


class Packages:
    def __init__(self, files: Files, home: str, cache: Cache) -> None:
        self._files, self._home, self._cache = files, home, cache
        self._manifests: dict[str, dict[str, Any]] = {}
        self._workspaces: dict[str, dict[str, str]] = {}
        self._owners: dict[str, str | None] = {}
        self._found: dict[tuple[str, str], str | None] = {}

    def is_installed(self, path: str) -> bool:
        """True in node_modules, except in the project itself, which may be there too."""
        return "/node_modules/" in (path[len(self._home) :] if within(path, self._home) else path) + "/"

    def manifest(self, folder: str) -> dict[str, Any]:
        if folder not in self._manifests:
            self._manifests[folder] = read_manifest(self._files, join(folder, "package.json"))
        return self._manifests[folder]

    def owner(self, folder: str) -> str | None:
        """The nearest folder, going up, that has a package.json."""
        if folder not in self._owners:
            self._owners[folder] = next((above for above in upwards(folder) if self.manifest(above)), None)
        return self._owners[folder]

    def dependencies(self, folder: str) -> dict[str, str]:
        manifest = self.manifest(self.owner(folder) or folder)
        tables = ("peerDependencies", "devDependencies", "dependencies")
        return {name: str(version) for table in tables for name, version in as_table(manifest.get(table)).items()}

    def find(self, folder: str, name: str) -> str | None:
        """The real folder of the package that code in `folder` gets by this name."""
        key = (folder, name)
        if key not in self._found:
            self._found[key] = self._here(folder, name) or (
                self.find(parent(folder), name) if parent(folder) not in ("", folder) else None
            )
        return self._found[key]

    def _here(self, folder: str, name: str) -> str | None:
        installed = join(folder, f"node_modules/{name}")
        if self._files.is_folder(installed):
            return self._files.real(installed)
        if self.manifest(folder).get("name") == name:
            return folder
        return None if self.is_installed(folder) else self.members(folder).get(name)

    def members(self, folder: str) -> dict[str, str]:
        """The packages of the workspace whose root this is, by name, so that they resolve before an install."""
        if folder not in self._workspaces:
            declared = self.manifest(folder).get("workspaces")
            globs = as_strings(as_table(declared).get("packages") or declared)
            if self._files.is_file(pnpm := join(folder, "pnpm-workspace.yaml")):
                globs += self._pnpm_globs(pnpm)
            found = (member for glob in globs if not glob.startswith("!") for member in self._matching(folder, glob))
            self._workspaces[folder] = {
                str(self.manifest(each).get("name")): each for each in found if self.manifest(each)
            }
        return self._workspaces[folder]

    def _pnpm_globs(self, path: str) -> list[str]:
        """Cached, since importing the YAML parser takes a tenth of a run on one file."""
        text = self._files.text(path)

        def read() -> bytes:
            return json.dumps(as_strings(as_table(read_yaml(text, path)).get("packages"))).encode()

        return as_strings(json.loads(self._cache.computed(f"workspace {path}", digest(text.encode()), read)))

    def dependents(self, folder: str) -> list[str]:
        """The folders of the packages in its workspace that depend on the package in this one."""
        name = self.manifest(folder).get("name")
        members = (member for above in upwards(parent(folder)) for member in self.members(above).values())
        return [each for each in members if name in self.dependencies(each)] if isinstance(name, str) else []

    def _matching(self, folder: str, glob: str) -> list[str]:
        """The folders that a workspace's glob names. The usual `packages/*` needs no walk of the repository."""
        glob = glob.rstrip("/")
        if not any(mark in glob.removesuffix("/*") for mark in "*?[{"):
            base = join(folder, glob.removesuffix("/*"))
            return [f"{base}/{name}" for name in self._files.names(base)] if glob.endswith("/*") else [base]
        is_member = matcher(folder, [f"{glob}/package.json"])
        return [parent(path) for path in self._files.select(folder, r"/package\.json$") if is_member(path)]
