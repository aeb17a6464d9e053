"""The commit that trials start from, seen through a scratch repository so that the user's is only read."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from dslint.model.errors import DslintError
from dslint.model.paths import join, shown
from dslint.store.files import Overlay
from dslint.store.git import Repository, names_in, run_git

# Bytes go in and out as they are, whatever the project's .gitattributes says.
_RAW = "* -text -filter -ident -working-tree-encoding !eol !diff\n"
_FIXED = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{who}_{what}": "dslint" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")},
}
_REGULAR_FILE, _LINK = "100", "120000"


class GitError(DslintError):
    pass


def git(folder: str, *arguments: str, given: bytes = b"", variables: Mapping[str, str] | None = None) -> bytes:
    """With `variables`, the command is for a scratch repository, and the user's settings do not apply."""
    try:
        done = run_git(folder, arguments, given, None if variables is None else {**_FIXED, **variables})
    except (OSError, ValueError) as error:
        raise DslintError(f"Trials need git, which cannot be run in {shown(folder)}: {error}.") from None
    # check-ignore answers "none" with 1.
    if done.returncode and (done.returncode, arguments[0]) != (1, "check-ignore"):
        raise GitError(f"git {arguments[0]} failed: {' '.join(done.stderr.decode(errors='replace').split())}")
    return done.stdout


def as_input(names: list[str]) -> bytes:
    return os.fsencode("".join(f"{name}\0" for name in names))


def commit_of(repository: str, ref: str) -> str:
    try:
        return git(repository, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}").decode().strip()
    except GitError:
        raise DslintError(f'"{ref}" is not a commit in {shown(repository)}. Commit or fetch it first.') from None


class _ExactCommit(Repository):
    """A run's base need not be an ancestor of what is checked out."""

    def _base(self, ref: str) -> str:
        return ref


class Edit(NamedTuple):
    """A file's content before and after a diff. None is a file that is absent."""

    old: bytes | None
    new: bytes | None


class Base:
    def __init__(self, repository: str, project: str, ref: str, scratch: str) -> None:
        """`project` is the path from the repository to the project, and `scratch` an empty folder."""
        self.repository, self.project, self.scratch = repository, project, scratch
        self.folder = join(repository, project)
        self.commit = commit_of(repository, ref)
        about = git(repository, "rev-parse", "--show-object-format", "--git-path", "objects")
        self._format, objects = os.fsdecode(about).splitlines()
        self.store = f"{scratch}/store"
        self.init(self.store)
        Path(self.store, ".git/objects/info/alternates").write_bytes(os.fsencode(join(repository, objects)) + b"\n")

    def init(self, folder: str) -> None:
        options = ("--quiet", "--template=", "--initial-branch=main", f"--object-format={self._format}")
        git(self.scratch, "init", *options, folder, variables={})
        Path(folder, ".git/info").mkdir(exist_ok=True)
        Path(folder, ".git/info/attributes").write_text(_RAW)

    def git(self, *arguments: str, given: bytes = b"", index: str = "", tree: str = "") -> bytes:
        """Runs in the scratch repository, with this index file and this working tree."""
        variables = {"GIT_DIR": f"{self.store}/.git", "GIT_WORK_TREE": tree or self.store}
        variables |= {"GIT_INDEX_FILE": index} if index else {}
        return git(tree or self.store, *arguments, given=given, variables=variables)

    def new_path(self) -> str:
        return f"{self.scratch}/{os.urandom(6).hex()}"

    def view(self, commit: str | None = None) -> Overlay:
        """Laid over the user's checkout as it is now, this shows the commit. Installed packages stay."""
        return _ExactCommit(self.repository).as_it_was(commit or self.commit)

    def diff(self, start: str, index: str) -> bytes:
        return self.git("diff-index", "--cached", "--patch", "--binary", "--no-renames", start, "--", index=index)

    def applied(self, diff: bytes, *options: str) -> str:
        """An index file that holds the commit with the diff applied."""
        index = self.new_path()
        self.git("read-tree", self.commit, index=index)
        if diff.strip():
            self.git("apply", "--cached", "--whitespace=nowarn", *options, given=diff, index=index)
        return index

    def edits(self, diff: bytes) -> dict[str, Edit]:
        """By the path that each file has in the user's checkout."""
        if not diff:
            return {}
        index = self.applied(diff)
        fields = names_in(self.git("diff-index", "--cached", "-z", "--no-renames", self.commit, "--", index=index))
        rows = {name: about[1:].split() for about, name in zip(fields[::2], fields[1::2], strict=True)}
        wanted = [row[side + 2] for row in rows.values() for side in (0, 1) if row[side].startswith(_REGULAR_FILE)]
        blobs = self._blobs(wanted)
        edits = {
            f"{self.repository}/{name}": Edit(
                blobs.get(old), self._behind_link(name, index) if mode == _LINK else blobs.get(new)
            )
            for name, (_, mode, old, new, _) in rows.items()
        }
        os.remove(index)
        return edits

    def _blobs(self, ids: list[str]) -> dict[str, bytes]:
        return _ExactCommit(self.store).contents({each: each for each in ids})

    def _behind_link(self, name: str, index: str) -> bytes | None:
        """A link to a file in the tree counts as that file, so that it cannot hide code under another ending."""
        tree = self.git("write-tree", index=index).decode().strip()
        answer = self.git("cat-file", "--batch", "--follow-symlinks", given=os.fsencode(f"{tree}:{name}\n"))
        header, _, content = answer.partition(b"\n")
        return content[:-1] if header.split()[1:2] == [b"blob"] else None
