"""From an import's specifier to a file."""

import re
from collections.abc import Iterator
from functools import cache

from dslint.model.languages import COMPONENTS, PYTHON, PYTHON_MODULE
from dslint.model.paths import basename, join, parent, upwards
from dslint.resolve.packages import Packages, mapped_targets, split_specifier
from dslint.resolve.tsconfig import CONFIG_NAMES, TsConfigs
from dslint.store.cache import Cache
from dslint.store.documents import as_strings, as_table
from dslint.store.files import Files


class Mode:
    """What kind of file an import is after."""

    def __init__(self, endings: tuple[str, ...], conditions: tuple[str, ...], fields: tuple[str, ...]) -> None:
        self.endings, self.conditions, self.fields = endings, conditions, fields


_SOURCE = (".tsx", ".ts")
_JAVASCRIPT = (".jsx", ".js", ".mjs", ".cjs")
_RUNTIME = ("source", "import", "module", "default", "require", "node", "browser")
CODE = Mode((*_SOURCE, ".mts", *_JAVASCRIPT, ".json"), _RUNTIME, ("source", "module", "main"))
TYPES = Mode(
    (*_SOURCE, ".d.ts", ".mts", ".d.mts", ".d.cts", *_JAVASCRIPT),
    ("types", *_RUNTIME),
    ("types", "typings", "main", "module"),
)
STYLE = Mode((".css", ".scss", ".pcss"), ("style", "sass", "import", "default", "require"), ("style", "sass", "main"))

_ANCHORS = ("package.json", "pnpm-workspace.yaml", *CONFIG_NAMES)
_PACKAGE_DEPTH = 6
_COMPILED = re.compile(r"(?:\.d)?\.[mc]?[jt]sx?$")
_BUILT = re.compile(r"^(?:\./)?(?:dist|build|lib|es|esm)(?:/(?:esm|es|cjs|types))?/")


class Resolver:
    def __init__(self, files: Files, home: str, store: Cache | None = None) -> None:
        self.packages = Packages(files, home, store or Cache(None))
        self.is_installed = self.packages.is_installed
        self._files = files
        self._configs = TsConfigs(files, self._config_in_package)
        self._resolved: dict[tuple[str, str, Mode], str | None] = {}
        self._is_folder = cache(files.is_folder)
        self._anchors: dict[str, str] = {}
        self._probed: dict[tuple[str, Mode], str | None] = {}

    def resolve(self, folder: str, specifier: str, mode: Mode = CODE) -> str | None:
        folder = folder if mode is STYLE else self.seen_from(folder, specifier)
        key = (folder, specifier, mode)
        if key not in self._resolved and specifier.startswith(PYTHON_MODULE):
            self._resolved[key] = self._python_module(folder, specifier.removeprefix(PYTHON_MODULE))
        elif key not in self._resolved:
            specifier = specifier.partition("?")[0]
            found = (self._probe(base, mode) for base in self._bases(folder, specifier, mode))
            self._resolved[key] = next(filter(None, found), None)
        return self._resolved[key]

    def seen_from(self, folder: str, specifier: str) -> str:
        """The highest folder from which a specifier means the same, so that one look-up serves all below it."""
        if specifier.startswith((".", PYTHON_MODULE)):
            return folder
        if folder not in self._anchors:
            is_anchor = parent(folder) in ("", folder) or self._files.is_folder(f"{folder}/node_modules")
            is_anchor = is_anchor or any(self._files.is_file(f"{folder}/{name}") for name in _ANCHORS)
            is_anchor = is_anchor or basename(parent(folder)) == "node_modules"
            self._anchors[folder] = folder if is_anchor else self.seen_from(parent(folder), specifier)
        return self._anchors[folder]

    def _python_module(self, folder: str, dotted: str) -> str | None:
        """Python's search path is not known, so an absolute name is looked for in each folder above."""
        name = dotted.lstrip(".")
        levels = len(dotted) - len(name)
        bases = [join(folder, "../" * (levels - 1) + ".")] if levels else list(upwards(folder))[:_PACKAGE_DEPTH]
        paths = (
            f"{join(base, name.replace('.', '/') or '.')}{ending}"
            for base in bases
            for ending in ("/__init__.py", ".py")
        )
        found = next(filter(self._files.is_file, paths), None)
        return found and self._files.real(found)

    def local_bases(self, folder: str, specifier: str) -> Iterator[str]:
        """Where a relative or aliased specifier points, whether or not a file is there."""
        if specifier.startswith((".", "/")):
            yield join(folder, specifier)
            return
        if self.is_installed(folder) and not specifier.startswith("#"):
            return
        targets = [target for aliases in self._configs.aliases(folder) for target in aliases.targets(specifier)]
        yield from targets
        if specifier.partition("/")[0] == "$lib" and (owner := self.packages.owner(folder)):
            # SvelteKit sets it in a tsconfig that is generated, and may be missing.
            yield join(owner, "src/lib" + specifier.removeprefix("$lib"))
        if specifier.startswith(("#", "@/", "~/")) and not targets and (owner := self.packages.owner(folder)):
            table = as_table(self.packages.manifest(owner).get("imports"))
            yield from (join(owner, target) for target in mapped_targets(table, specifier, TYPES.conditions))
            # Bundlers set these two aliases in config that is code.
            yield from (join(owner, base + specifier[2:]) for base in ("src/", "", "app/") if specifier[0] != "#")

    def _bases(self, folder: str, specifier: str, mode: Mode) -> Iterator[str]:
        if mode is STYLE:
            yield join(folder, specifier)
            specifier = re.sub(r"^(?:~(?!/)|pkg:)", "", specifier)
        yield from self.local_bases(folder, specifier)
        if specifier.startswith((".", "/")) or not specifier:
            return
        if not self.is_installed(folder):
            yield from (join(each.base_url, specifier) for each in self._configs.aliases(folder) if each.base_url)
        name, subpath = split_specifier(specifier)
        typings = f"@types/{name.lstrip('@').replace('/', '__')}"
        for package in (name, typings) if mode is TYPES else (name,):
            if root := self.packages.find(folder, package):
                yield from self._in_package(root, subpath, mode)

    def _in_package(self, root: str, subpath: str, mode: Mode) -> Iterator[str]:
        manifest = self.packages.manifest(root)
        targets = list(mapped_targets(manifest.get("exports"), subpath, mode.conditions))
        if subpath == ".":
            targets += (entry for field in mode.fields for entry in as_strings(manifest.get(field)))
        if not self.is_installed(root):
            # A workspace's build may be missing or stale, and its source is right there.
            sources = [_COMPILED.sub("", _BUILT.sub("src/", target)) for target in targets if _BUILT.match(target)]
            targets = [*sources, *targets, f"src/{subpath}"]
        yield from (join(root, target) for target in (*targets, subpath))

    def _probe(self, base: str, mode: Mode) -> str | None:
        key = (base, mode)
        if key not in self._probed:
            # In a package only declarations say what the types are.
            skipped = _JAVASCRIPT if mode is TYPES and self.is_installed(base) else ()
            paths = (path for path in self._spellings(base, mode) if not path.endswith(skipped))
            found = next(filter(self._files.is_file, paths), None) if self._is_folder(parent(base)) else None
            self._probed[key] = found and self._files.real(found)
        return self._probed[key]

    def _spellings(self, base: str, mode: Mode) -> Iterator[str]:
        stem = _COMPILED.sub("", base)
        is_script = stem != base
        if base.endswith(mode.endings + (STYLE.endings if mode is CODE else ())) and not (
            mode is TYPES and base.endswith(_JAVASCRIPT)
        ):
            yield base
        if base.endswith((*COMPONENTS, PYTHON)) and not (mode is TYPES and self.is_installed(base)):
            yield base
        if is_script and mode is TYPES and base.endswith((".mjs", ".cjs")):
            yield f"{stem}.d.{base[-3]}ts"
        if not (is_script and mode is STYLE):
            yield from (stem + ending for ending in mode.endings)
        if mode is STYLE:
            yield f"{parent(base)}/_{basename(base).removesuffix('.scss')}.scss"
            yield f"{base}/_index.scss"
        if self._files.is_folder(base):
            manifest = self.packages.manifest(base)
            for entry in (entry for field in mode.fields for entry in as_strings(manifest.get(field))):
                yield from (_COMPILED.sub("", join(base, entry)) + ending for ending in mode.endings)
            yield from (f"{base}/index{ending}" for ending in mode.endings)
        if mode is not STYLE and not is_script and not self.is_installed(base):
            yield from (f"{base}.vue", f"{base}/index.vue")

    def _config_in_package(self, folder: str, specifier: str) -> str | None:
        name, subpath = split_specifier(specifier)
        root = self.packages.find(folder, name)
        if root is None:
            return None
        exported = mapped_targets(self.packages.manifest(root).get("exports"), subpath, _RUNTIME)
        names = (*exported, subpath, f"{subpath}.json", f"{subpath}/tsconfig.json")
        return next((p for name in names if (p := join(root, name)).endswith(".json") and self._files.is_file(p)), None)
