"""Finds where the system's components come from: packages, and source in the project."""

import re
from collections import defaultdict
from itertools import takewhile
from typing import NamedTuple

from dslint.model.languages import CODE_FILES, STYLESHEETS
from dslint.model.paths import join, relative, upwards, within
from dslint.model.skipping import is_skipped
from dslint.model.system import ComponentDoc
from dslint.resolve.packages import split_specifier
from dslint.resolve.specifiers import TYPES
from dslint.store.documents import as_strings, as_table, read_manifest
from dslint.system.known import COMPONENT_PACKAGE, TOKEN_PACKAGE, UI_PACKAGES, UNSTYLED_PACKAGE, is_scoped_kit
from dslint.system.sources import Sources

_USUAL_FOLDERS = [
    base + name for base in ("src/", "", "app/", "src/lib/") for name in ("components/ui", "design-system")
]
_APP_FILE = r"^/(?:(?:public/)?index\.html|next\.config\.\w+)$"
_ONE_MAJOR = re.compile(r"[\^~]?(\d+)\.[\w.-]+")
_EVERYDAY = "Button|Avatar|Badge|Checkbox|Dialog|Modal|Input|Select|Tooltip"
_CONTROLS = re.compile(rf"\b({_EVERYDAY})\b".encode())
_KIT_FILE = (
    r"(?:^|/)(?:ui|ui-?kit|primitives|design-system)(?=/(?:components/)?"
    rf"({_EVERYDAY})(?:/index|/\1)?\.(?:[jt]sx|vue|svelte)$)"
)


class Shadcn(NamedTuple):
    """What components.json points at."""

    stylesheet: str | None = None
    config: str | None = None
    folder: str | None = None


def read_shadcn(sources: Sources) -> Shadcn:
    path = join(sources.root, "components.json")
    manifest = read_manifest(sources.files, path)
    aliases, tailwind = as_table(manifest.get("aliases")), as_table(manifest.get("tailwind"))
    if not aliases:
        return Shadcn()
    sources.manifests.append(path)
    named = as_strings(aliases.get("ui")) or [f"{alias}/ui" for alias in as_strings(aliases.get("components"))]

    def file(key: str) -> str | None:
        paths = (join(sources.root, name) for name in as_strings(tailwind.get(key)))
        return next(filter(sources.files.is_file, paths), None)

    return Shadcn(file("css"), file("config"), next(filter(None, (_folder(sources, alias) for alias in named)), None))


def _folder(sources: Sources, name: str) -> str | None:
    """The folder that a path, an alias or a workspace package stands for."""
    candidates = [join(sources.root, name), *sources.resolver.local_bases(sources.root, name)]
    candidates += [join(sources.root, f"src/{name}")]
    package, subpath = split_specifier(name)
    if (root := sources.resolver.packages.find(sources.root, package)) and not sources.resolver.is_installed(root):
        candidates += [join(root, f"src/{subpath}"), join(root, subpath)]
    found = next(filter(sources.files.is_folder, candidates), None)
    return found and sources.files.real(found)


def design_workspaces(sources: Sources) -> dict[str, str]:
    """The folders of the workspace packages that the project depends on and whose names are about design."""
    names = (name for name in sources.dependencies if COMPONENT_PACKAGE.search(name) or TOKEN_PACKAGE.search(name))
    found = {name: sources.resolver.packages.find(sources.root, name) for name in names}
    return {name: folder for name, folder in found.items() if folder and not sources.resolver.is_installed(folder)}


def find_components(sources: Sources, shadcn: Shadcn, docs: tuple[ComponentDoc, ...]) -> tuple[list[str], list[str]]:
    """The system's packages, and the folders and files of its source."""
    named = sources.settings.system.components
    packages, paths = _detected(sources, shadcn) if named is None else _configured(sources, named)
    if named is None and paths in ([], [shadcn.folder]) and not any(doc.code for doc in docs):
        paths += (path for name in _USUAL_FOLDERS if sources.files.is_folder(path := join(sources.root, name)))
    if named is None and not packages and not paths and not docs:
        packages = [name for name in sources.dependencies if _is_component_library(sources, name)]
        paths = [] if packages else _own_kit(sources)
    for doc in docs:
        for code in {doc.code, *(path for path, _ in doc.definitions)} - {None}:
            assert code
            paths += [code, *_own_styles(sources, code)]
    for package in packages:
        if sources.resolver.packages.find(sources.root, split_specifier(package)[0]) is None:
            sources.note_gap(f"{package} is not installed, so its components and props are not known.")
    return sorted(package for package in packages if not _is_stale(sources, package)), sorted(set(paths))


def _is_stale(sources: Sources, package: str) -> bool:
    """True if another major version is installed than the code was written for, so that its types would mislead."""
    name, packages = split_specifier(package)[0], sources.resolver.packages
    folder, wanted = packages.find(sources.root, name), _ONE_MAJOR.fullmatch(sources.dependencies.get(name, ""))
    version = str(packages.manifest(folder).get("version", "")) if folder else ""
    if not (wanted and version and folder and packages.is_installed(folder)) or version.startswith(f"{wanted[1]}."):
        return False
    sources.note_gap(
        f"{name} {version} is installed but package.json asks for {wanted[0]}, so its components are not checked."
    )
    return True


def _own_styles(sources: Sources, code: str) -> list[str]:
    module = sources.modules.get(code)
    specifiers = (each.text for each in module.facts.links.specifiers if each.text.startswith("./"))
    found = filter(None, (sources.resolver.resolve(module.folder, specifier) for specifier in specifiers))
    return [
        path
        for path in found
        if path.endswith(STYLESHEETS) or any(f"{w}." in path for w in ("styles", "styled", ".css"))
    ]


def _detected(sources: Sources, shadcn: Shadcn) -> tuple[list[str], list[str]]:
    manifest = sources.resolver.packages.manifest(sources.root)
    workspaces = design_workspaces(sources)
    runtime = as_table(manifest.get("dependencies"))
    packages = [
        name
        for name in sources.dependencies
        if name in UI_PACKAGES or (name in runtime and name != "@vitest/ui" and is_scoped_kit(name))
    ]
    paths = [folder for name, folder in workspaces.items() if COMPONENT_PACKAGE.search(name) or name in UI_PACKAGES]
    own_name = str(manifest.get("name"))
    if _is_library(sources, manifest) and (
        own_name in UI_PACKAGES or (own_name.startswith("@") and COMPONENT_PACKAGE.search(own_name))
    ):
        paths.append(_folder(sources, "src/components") or _folder(sources, "src") or sources.root)
    return [name for name in packages if name not in workspaces], paths + ([shadcn.folder] if shadcn.folder else [])


def _is_library(sources: Sources, manifest: dict[str, object]) -> bool:
    """An app may have an entry too, for Electron or for a sibling package. It also has a page, and no peers."""
    is_app = "peerDependencies" not in manifest and sources.files.select(sources.root, _APP_FILE)
    return not is_app and any(key in manifest for key in ("exports", "main", "module"))


def _is_component_library(sources: Sources, name: str) -> bool:
    """True for an installed React package that exports a button and other everyday controls, and styles them."""
    resolver = sources.resolver
    folder = None if UNSTYLED_PACKAGE.search(name) else resolver.packages.find(sources.root, name)
    if folder is None or "react" not in as_table(resolver.packages.manifest(folder).get("peerDependencies")):
        return False
    entry = resolver.resolve(sources.root, name, TYPES)
    found = set(_CONTROLS.findall(sources.files.read(entry) or b"")) if entry else set()
    return b"Button" in found and len(found) >= 4


def _own_kit(sources: Sources) -> list[str]:
    """The one folder, at any depth, that is named like a kit and holds a button and other everyday controls."""
    root, kits = sources.root, defaultdict[str, set[str]](set)
    for path in sources.files.select(root, _KIT_FILE):
        if (match := re.search(_KIT_FILE, path, re.IGNORECASE)) and not is_skipped(relative(path, root)):
            kits[path[: match.end()]].add(match[1].lower())
    found = [folder for folder, controls in kits.items() if "button" in controls and len(controls) >= 3]
    if len(found) != 1:
        return []
    # An extension's popup and its options page may each have a kit, and use only their own.
    twins = sources.detect(f"/{re.escape('/'.join(found[0].split('/')[-2:]))}/[^/]+$")
    if any(not within(path, found[0]) for path in twins):
        return []
    inner = takewhile(lambda folder: folder != root, upwards(found[0]))
    return [] if any(sources.files.is_file(join(folder, "package.json")) for folder in inner) else found


def _configured(sources: Sources, entries: tuple[str, ...]) -> tuple[list[str], list[str]]:
    packages: list[str] = []
    paths: list[str] = []
    for entry in entries:
        name = split_specifier(entry)[0]
        if folder := _folder(sources, entry.replace("\\", "/")):
            paths.append(folder)
        elif name in sources.dependencies or (
            name[:1] not in "./" and sources.resolver.packages.find(sources.root, name)
        ):
            packages.append(entry.rstrip("/*"))
        else:
            paths += sources.expand("components", entry, CODE_FILES + STYLESHEETS)
    return packages, paths
