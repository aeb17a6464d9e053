"""Which files may leave the machine."""

from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

import rignore

from dslint.model.languages import READ
from dslint.model.paths import suffix, within
from dslint.store.files import Files, repository_root

_NOT_IGNORED: WeakKeyDictionary[Files, dict[str, set[str]]] = WeakKeyDictionary()


def may_send(path: str, root: str, files: Files) -> bool:
    """Only UI source or Markdown that is really in the project, and is neither git-ignored nor hidden."""
    real, walks = files.real(path), _NOT_IGNORED.setdefault(files, {})
    if not within(real, root) or not (suffix(real) in READ or suffix(real) in (".md", ".mdx")):
        return False
    if root not in walks:
        walks[root] = _not_ignored(root)
    return all(
        files.is_listed(each, root) and (each in walks[root] or _is_not_on_disk(each, files)) for each in {path, real}
    )


def _is_not_on_disk(path: str, files: Files) -> bool:
    return path in files.overlay and not Path(path).exists()


def _not_ignored(root: str) -> set[str]:
    """Stricter than a check, which does not read the global ignore file and may start in an ignored folder."""
    repository = repository_root(root)

    def is_aside(entry: Path) -> bool:
        path = entry.as_posix()
        return entry.name in (".git", "node_modules") or not (within(path, root) or within(root, path))

    walker = rignore.walk(
        Path(repository or root),
        ignore_hidden=False,
        read_ignore_files=False,
        read_parents_ignores=False,
        read_git_ignore=True,
        read_global_git_ignore=True,
        read_git_exclude=True,
        require_git=repository is not None,
        should_exclude_entry=is_aside,
    )
    found = set()
    with suppress(StopIteration):
        while True:
            # What cannot be listed is not sent.
            with suppress(ValueError, OSError):
                found.add(Path(str(next(walker))).as_posix())
    return found
