"""Adds up the files of a survey, folder by folder."""

from msgspec import Struct, field
from msgspec.structs import astuple

from dslint.engine.survey import Tally
from dslint.model.paths import parent, relative


class Folder(Struct):
    name: str = ""
    # From the top, ending in a slash.
    path: str = ""
    tally: Tally = field(default_factory=Tally)
    children: dict[str, Folder] = field(default_factory=dict)

    def add(self, tally: Tally) -> None:
        self.tally = Tally(*map(sum, zip(astuple(self.tally), astuple(tally), strict=True)))


def folder_tree(files: dict[str, Tally], top: str) -> Folder:
    """Folders with no UI are left out, and one that only holds another is joined to it."""
    root = Folder()
    for path, tally in sorted(files.items()):
        if tally != Tally():
            folder = root
            folder.add(tally)
            for name in relative(parent(path), top).split("/") if parent(path) != top else ():
                folder = folder.children.setdefault(name, Folder(name, f"{folder.path}{name}/"))
                folder.add(tally)
    root.children = {name: _joined(child) for name, child in root.children.items()}
    return root


def _joined(folder: Folder) -> Folder:
    children = {name: _joined(child) for name, child in folder.children.items()}
    only = next(iter(children.values()), None)
    if only is not None and only.tally == folder.tally:
        return Folder(f"{folder.name}/{only.name}", only.path, only.tally, only.children)
    return Folder(folder.name, folder.path, folder.tally, children)
