"""From the paths that a user gives to the files to report on, project by project."""

import os
import stat
from collections.abc import Sequence

from dslint.engine.workspace import Workspace, no_system
from dslint.model.frameworks import is_python_ui
from dslint.model.languages import COMPONENTS, NOT_READ, PAGES, PYTHON, READ, STYLESHEETS, unread_blocks
from dslint.model.paths import absolute, parent, relative, shown, suffix, within
from dslint.model.skipping import is_skipped, why_not_ours
from dslint.model.words import counted, listed
from dslint.project.project import Project
from dslint.store.files import repository_root


def resolve_path(path: str | os.PathLike[str], workspace: Workspace) -> tuple[str, str | None]:
    """The real path, and what is wrong with it."""
    real = absolute(path)
    try:
        if real not in workspace.files.overlay:
            os.stat(path)
    except (OSError, ValueError) as error:
        return real, f"{os.fspath(path)}: {getattr(error, 'strerror', error)}."
    return real, None


class Selection:
    def __init__(self, workspace: Workspace, paths: Sequence[str | os.PathLike[str]], widen: bool = True) -> None:
        """With `widen`, naming a file of the system selects its project, since a change there can break any file."""
        self.targets: dict[Project, dict[str, None]] = {}
        self.errors: list[str] = []
        self.notes: list[str] = []
        self._workspace, self._files, self._widen = workspace, workspace.files, widen
        self._left_out: dict[str, set[str]] = {}
        # The components that have a block in each language that is not read.
        self._in_part: dict[str, set[str]] = {}
        self._homeless: dict[str, None] = {}
        self._named: set[str] = set()
        for path in paths or ["."]:
            real, fault = resolve_path(path, workspace)
            if fault:
                self.errors.append(fault)
            elif self._files.is_folder(real):
                self._add_folder(real)
            else:
                self._named.add(real)
                self._add_named(real)
        if self._homeless and not self.targets and not self._is_beside_a_system():
            raise no_system(next(iter(self._homeless)))
        self._write_notes()

    def _is_beside_a_system(self) -> bool:
        """True for named files in a repository that has a system elsewhere, as when a commit touches only a server."""
        repository = repository_root(parent(next(iter(self._homeless))))
        if repository is None or self._homeless.keys() - self._named:
            return False
        return any(self._workspace.projects_below(repository))

    def _add_folder(self, folder: str, only: Project | None = None) -> None:
        project = self._workspace.project_for(folder, folder)
        if project is None:
            self._homeless[folder] = None
        else:
            self.targets.setdefault(project, {})
        listing = self._files.listing(project.root if project else folder)
        paths = listing if project and project.root == folder else [path for path in listing if within(path, folder)]
        if not paths:
            self._leave_out("git-ignored", folder)
        for path in paths:
            ending = suffix(path)
            if ending in READ or ending in NOT_READ:
                self._add(path, folder, only)
            elif not ending and os.path.islink(path) and not within(absolute(path), folder):
                self._leave_out("behind a symbolic link", path)

    def _add_named(self, path: str) -> None:
        ending = suffix(path)
        is_ours = ending in READ or ending in NOT_READ
        if not is_ours and ending not in (".md", ".mdx", ".toml", ".json", ".json5"):
            return
        project = self._workspace.project_for(parent(path), parent(path))
        if project is not None and self._widen and project.is_defined_by(path):
            self.notes.append(f"{shown(path)} is part of the design system, so its whole project was checked.")
            self._add_folder(project.root, only=project)
        elif is_ours and project is not None and not self._files.is_listed(path, project.root):
            self.targets.setdefault(project, {})
            self._leave_out("git-ignored", path)
        elif is_ours:
            self._add(path, parent(path))

    def _add(self, path: str, named: str, only: Project | None = None) -> None:
        home = self._workspace.project_for(named, named)
        name, ending = relative(path, home.root if home else named), suffix(path)
        if ending == PYTHON and (is_skipped(name) or not is_python_ui(self._files.read(path) or b"")):
            return None
        if is_skipped(name):
            return self._leave_out("tests, stories or build output", path)
        project = self._workspace.project_for(parent(path), named)
        if project is None:
            self._homeless[path] = None
            return self._leave_out("in no project with a design system", path)
        if only is not None and project is not only:
            return None
        targets = self.targets.setdefault(project, {})
        is_regular = _is_regular(path)
        if (
            not is_regular
            and os.path.islink(path)
            and within(real := absolute(path), project.root)
            and os.path.isfile(real)
        ):
            path = real
        if project.is_excluded(path):
            self._leave_out("excluded in the settings", path)
        elif project.components.is_source(path):
            self._leave_out("the system's own source", path)
        elif ending not in READ:
            self._leave_out("in a language that is not read", path)
        elif ending in PAGES + STYLESHEETS and (why := why_not_ours(name, self._files.read(path) or b"")):
            self._leave_out(why, path)
        elif is_regular or not self._files.is_folder(path):
            targets[path] = None
            for language in unread_blocks(self._files.read(path) or b"") if ending in COMPONENTS else ():
                self._in_part.setdefault(language, set()).add(path)
        return None

    def _leave_out(self, why: str, path: str) -> None:
        self._left_out.setdefault(why, set()).add(path)

    def _write_notes(self) -> None:
        for why, paths in self._left_out.items():
            if why.startswith("in a language"):
                why += f" ({listed(sorted(set(map(suffix, paths))))})"
            self.notes.append(f"Not checked: {_described(paths)}, {why}.")
        for language, paths in self._in_part.items():
            self.notes.append(f'Not checked: the lang="{language}" blocks of {_described(paths)}, which are not read.')


def _is_regular(path: str) -> bool:
    """One question to the disk, which for nearly every file makes two others needless."""
    try:
        return stat.S_ISREG(os.lstat(path).st_mode)
    except OSError, ValueError:
        return False


def _described(paths: set[str]) -> str:
    return shown(next(iter(paths))) if len(paths) == 1 else counted(len(paths), "file")
