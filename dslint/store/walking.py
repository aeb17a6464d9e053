"""Lists a folder as git sees it."""

import os
from collections.abc import Iterator
from contextlib import suppress

lazy import rignore

from dslint.model.errors import DslintError
from dslint.model.paths import join, shown, upwards

_NEVER_LISTED = ["!node_modules", "!__pycache__", "!.git"]


def walk(root: str, honor_ignores: bool) -> list[str]:
    """Sorted paths. Symbolic links are listed, and never followed."""
    in_repository = repository_root(root) is not None
    walker = rignore.walk(
        root,  # type: ignore[arg-type]
        ignore_hidden=honor_ignores,
        read_ignore_files=False,
        read_parents_ignores=honor_ignores and in_repository,
        read_git_ignore=honor_ignores,
        read_global_git_ignore=False,
        read_git_exclude=honor_ignores,
        require_git=in_repository,
        overrides=_NEVER_LISTED,
    )
    found, is_partial = [], False
    while True:
        try:
            found.append(next(walker).as_posix())  # type: ignore[union-attr]
        except StopIteration:
            return sorted([*found, *_oddly_named(found)] if is_partial else found)
        except ValueError:
            is_partial = True
        except OSError as error:
            raise DslintError(f"{shown(root)} cannot be listed: {error}") from None


def _oddly_named(listed: list[str]) -> Iterator[str]:
    """What rignore cannot give, since its name is not UTF-8."""
    for folder in (path for path in listed if os.path.isdir(path) and not os.path.islink(path)):
        for name in os.listdir(folder):
            if any("\ud800" <= character <= "\udfff" for character in name):
                yield f"{folder}/{name}"
                yield from (f"{above}/{each}" for above, _, names in os.walk(f"{folder}/{name}") for each in names)


def repository_root(folder: str) -> str | None:
    return next((above for above in upwards(folder) if os.path.lexists(f"{above}/.git")), None)


def walk_inputs(root: str, listed: list[str]) -> tuple[bytes, list[str]]:
    """All that a walk which gave this list depends on, and the folders and ignore files that it was read from.

    That is the names in each listed folder, and the ignore rules. Reading them is much quicker than applying them.
    """
    known, folders, seen = set(listed), [root], [repository_root(root) or ""]
    ignore_files = [path for folder in upwards(root) for path in _ignore_files(folder)]
    for folder in folders:
        with os.scandir(folder) as entries:
            names = [entry.name + "/" if entry.is_dir(follow_symlinks=False) else entry.name for entry in entries]
        folders += (path for name in names if name[-1] == "/" and (path := f"{folder}/{name[:-1]}") in known)
        seen += [folder, *names]
        if ".gitignore" in names or ".git" in names or ".git/" in names:
            ignore_files += _ignore_files(folder)
    ignore_files = list(filter(os.path.isfile, ignore_files))
    seen += (f"{path}\0{_text(path)}" for path in ignore_files)
    return os.fsencode("\0".join(seen)), [*folders, *ignore_files]


def _ignore_files(folder: str) -> Iterator[str]:
    yield f"{folder}/.gitignore"
    git = f"{folder}/.git"
    if os.path.isfile(git):
        # A worktree or a submodule points to its git folder, and that may point to a shared one.
        git = join(folder, _text(git).removeprefix("gitdir:").strip())
        git = join(git, _text(f"{git}/commondir").strip())
    yield f"{git}/info/exclude"


def _text(path: str) -> str:
    with suppress(OSError, ValueError), open(path, "rb") as file:
        return os.fsdecode(file.read())
    return ""
