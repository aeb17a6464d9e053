"""Links a project again after an edit, reusing all that was read from the files that are not being edited."""

from dslint.project.mentions import SCRIPTS_AND_DATA, Mentions
from dslint.project.project import Project
from dslint.resolve.modules import Module, Modules
from dslint.store.cache import Cache
from dslint.store.files import Files


class Relinker:
    """The drafts are the overlay of `files`. Their texts may change, but not which files they are."""

    def __init__(self, project: Project, files: Files) -> None:
        self._project, self.files = project, files
        self.settled, self._settled_mentions = project.modules, project.mentions
        self._paths = project.mentions.paths
        self._order = {path: position for position, path in enumerate(self._paths)}
        self._settled_mentions.paths = [path for path in self._paths if path not in files.overlay]
        self._drafts: dict[str, Module] = {}
        project.drafts = frozenset(files.overlay)

    def relink(self) -> None:
        modules = _Relinked(self, self._project.root)
        drafted = sorted(path for path in self.files.overlay if path in self._order)
        mentions = _Joined(modules, self._project.root, drafted, self._settled_mentions, self._order)
        mentions.paths = self._paths
        self._project.link(modules, mentions)

    def read(self, path: str) -> Module:
        if path not in self.files.overlay:
            return self.settled.get(path)
        if path not in self._drafts or self._drafts[path].data != self.files.overlay[path]:
            # Half-typed text is not worth a place in the cache.
            self._drafts[path] = Modules(self.files, Cache(None), self._project.root).get(path)
        return self._drafts[path]


class _Relinked(Modules):
    """Kept facts in new modules, since what was linked from them may rest on a draft."""

    def __init__(self, relinker: Relinker, root: str) -> None:
        super().__init__(relinker.files, Cache(None), root)
        self.resolver, self._read = relinker.settled.resolver, relinker.read

    def _load(self, path: str) -> Module:
        kept = self._read(path)
        return Module(path, kept.data, kept.facts)


class _Joined(Mentions):
    """What the drafts mention, with what the other files do."""

    def __init__(
        self, modules: Modules, root: str, drafts: list[str], settled: Mentions, order: dict[str, int]
    ) -> None:
        super().__init__(modules, root, ())
        drafted = Mentions(modules, root, ())
        drafted.paths = drafts
        self._parts, self._order = (drafted, settled), order

    def defines_variable(self, name: str) -> bool:
        return any(part.defines_variable(name) for part in self._parts)

    def names_variable(self, name: str) -> bool:
        return any(part.names_variable(name) for part in self._parts)

    def defines_class(self, name: str) -> bool:
        return any(part.defines_class(name) for part in self._parts)

    def defines_key(self, name: str, paths: str = SCRIPTS_AND_DATA) -> bool:
        return self._parts[1].defines_key(name, paths)

    def users_of_variable(self, name: str) -> list[str]:
        users = {path for part in self._parts for path in part.users_of_variable(name)}
        return sorted(users, key=lambda path: (self._order.get(path, len(self._order)), path))
