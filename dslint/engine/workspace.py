"""Finds the project that each file belongs to."""

import sys
from collections.abc import Callable, Iterator
from functools import cached_property

from dslint.engine.head_start import HeadStart
from dslint.model.errors import DslintError
from dslint.model.languages import RECURSION_LIMIT
from dslint.model.paths import absolute, basename, join, parent, shown, upwards, within
from dslint.model.settings import SETTINGS_FILE
from dslint.project.project import Project
from dslint.store.files import Files, repository_root

BASELINE_FILE = "dslint-baseline.json"
_MARKERS = ("package.json", "components.json", "docs/components", "DESIGN.md")


class NoSystem(DslintError):
    """Tells a place with no design system from one with a broken one."""


def no_system(where: str) -> NoSystem:
    return NoSystem(
        f"No design system was found for {shown(where)}. dslint looks for CSS variables, a Tailwind theme,"
        f" components.json, docs/components and well-known UI packages. Name yours in {SETTINGS_FILE}:\n\n"
        '    [system]\n    tokens = ["src/styles/tokens.css"]\n    components = ["src/components/ui"]'
    )


class Workspace:
    """Each file takes the nearest dslint.toml above it, or else the nearest package in which a system is found."""

    def __init__(
        self, files: Files, open_project: Callable[[str], Project], head_start: HeadStart | None = None
    ) -> None:
        """`files` is the view in which settings and packages are looked for."""
        sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
        self.files, self._open, self.head_start = files, open_project, head_start or HeadStart()
        self._projects: dict[str, Project] = {}
        self._by_folder: dict[str, Project | None] = {}
        self._marks: dict[str, tuple[bool, bool, bool]] = {}

    @cached_property
    def _current(self) -> str:
        return absolute(".")

    def _marks_of(self, folder: str) -> tuple[bool, bool, bool]:
        """Whether the folder has settings, whether it may be a project's root, and whether the search ends there."""
        if folder not in self._marks:
            names = set(self.files.names(folder))
            is_top = (
                ".git" in names
                or basename(folder.rpartition("/")[0]) == "node_modules"
                or ("/node_modules/@" in folder and folder.split("/")[-2].startswith("@"))
            )
            marked = (join(folder, name) for name in _MARKERS if name.partition("/")[0] in names)
            has_marker = any(self.files.is_file(path) or self._holds_docs(path) for path in marked)
            self._marks[folder] = self.files.is_file(join(folder, SETTINGS_FILE)), has_marker, is_top
        return self._marks[folder]

    def _holds_docs(self, path: str) -> bool:
        """`docs/components` may also be the code of an app's own docs pages."""
        if not path.endswith("components") or not self.files.is_folder(path):
            return False
        return any(each.lower().endswith((".md", ".mdx")) for each in self.files.everything(path))

    def project(self, root: str) -> Project:
        if root not in self._projects:
            self._projects[root] = self._open(root)
        return self._projects[root]

    def project_for(self, folder: str, named: str | None = None) -> Project | None:
        """`named` is the folder that the user asked for, which is the last root to try."""
        if folder not in self._by_folder:
            above = []
            for each in upwards(folder):
                above.append(each)
                if self._marks_of(each)[2]:
                    break
            configured = next((each for each in above if self._marks_of(each)[0]), None)
            roots = [configured] if configured else [each for each in above if self._marks_of(each)[1]]
            if not roots:
                fallbacks = (repository_root(folder), self._current, named)
                roots = [each for each in fallbacks if each and each != "/" and within(folder, each)][:1]
            self._by_folder[folder] = next((p for p in map(self.project, roots) if p.system.found), None)
        return self._by_folder[folder]

    def projects_below(self, folder: str) -> Iterator[Project]:
        manifests = self.files.select(folder, r"/(package\.json|dslint\.toml)$")
        return filter(None, (self.project_for(parent(path)) for path in manifests))

    def close(self) -> None:
        for project in self._projects.values():
            project.cache.close()
