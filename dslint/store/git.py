"""Asks git how the working tree differs from a commit."""

import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO

from dslint.model.errors import DslintError
from dslint.model.languages import NOT_READ, READ
from dslint.model.paths import absolute, basename, parent, shown, suffix
from dslint.store.files import Overlay
from dslint.store.walking import repository_root, walk

_IGNORE_FILE = ".gitignore"
# Old content is fetched only for what dslint may read, so a history of images costs nothing.
_TEXT = READ | NOT_READ | {".json", ".json5", ".jsonc", ".md", ".mdx", ".toml", ".txt", ".yaml", ".yml", _IGNORE_FILE}
_INSTALLED = frozenset(("node_modules", ".venv", "venv"))
_REGULAR_FILE, _ABSENT = "100", "000000"
_LOCATIONS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
_OPTIONS = ("-c", "core.fsmonitor=false", "-c", "core.quotePath=false", "--no-optional-locks", "--no-replace-objects")


def as_it_was(paths: Iterable[str | os.PathLike[str]], ref: str) -> Overlay:
    """Laid over the disk, this shows the repositories of these paths as they were where HEAD parted from `ref`.

    Installed packages and git-ignored files stay as they are on disk.
    """
    roots: dict[str, None] = {}
    for path in map(absolute, paths):
        if (root := repository_root(path)) is None:
            raise DslintError(f"--since needs git, and {shown(path)} is not in a repository.")
        roots[root] = None
    return {path: data for root in roots for path, data in Repository(root).as_it_was(ref).items()}


def outside_git_hooks() -> dict[str, str]:
    """The environment, less the variables by which a hook turns any git command to its own repository."""
    return {name: value for name, value in os.environ.items() if name not in _LOCATIONS}


def run_git(
    folder: str, arguments: Iterable[str], given: bytes, variables: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[bytes]:
    command, environment = ["git", *_OPTIONS, *arguments], {**outside_git_hooks(), **(variables or {})}
    # In its own session, so that Ctrl-C lets a trial whose agent has finished be saved.
    return subprocess.run(
        command, cwd=folder, env=environment, input=given, capture_output=True, start_new_session=True
    )


def is_installed(name: str) -> bool:
    return not _INSTALLED.isdisjoint(name.split("/"))


def names_in(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


class Repository:
    def __init__(self, root: str) -> None:
        self._root = root

    def as_it_was(self, ref: str) -> Overlay:
        base = self._base(ref)
        added, modified = set(self._untracked()), set(self._unwatched())
        fields = self._names("diff-index", "-z", "--raw", "--no-renames", "--ignore-submodules", base, "--")
        for status, name in zip(fields[::2], fields[1::2], strict=True):
            old_mode, new_mode = status[1:].split()[:2]
            if old_mode.startswith(_REGULAR_FILE):
                modified.add(name)
            elif old_mode == _ABSENT or new_mode.startswith(_REGULAR_FILE):
                added.add(name)
        ignore_rules_changed = any(basename(name) == _IGNORE_FILE for name in added | modified)
        tree = self._tree(base) if modified or ignore_rules_changed else {}
        if ignore_rules_changed:
            hidden = self._newly_ignored(tree)
            added |= hidden - tree.keys()
            modified |= hidden & tree.keys()
        wanted = {name: tree[name] for name in modified & tree.keys() if suffix(name) in _TEXT}
        old: dict[str, bytes | None] = {**dict.fromkeys((added | modified) - tree.keys()), **self.contents(wanted)}
        return {f"{self._root}/{name}": data for name, data in old.items() if not is_installed(name)}

    def _base(self, ref: str) -> str:
        found = self._git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}", may_fail=True)
        commit = found.decode().strip()
        if not commit.isalnum():
            raise DslintError(
                f'--since: "{ref}" is not a commit in {shown(self._root)}. A shallow clone may need git fetch.'
            )
        # What was done on `ref` after the two parted is no part of this change.
        return self._git("merge-base", commit, "HEAD", may_fail=True).decode().strip() or commit

    def _untracked(self) -> Iterator[str]:
        # An ignore file may ignore itself.
        rules = (f"--exclude=!{_IGNORE_FILE}", *(f"--exclude={name}" for name in _INSTALLED))
        listed = self._names("ls-files", "-z", "--others", f"--exclude-per-directory={_IGNORE_FILE}", *rules)
        return self._with_contents(listed)

    def _with_contents(self, names: Iterable[str]) -> Iterator[str]:
        """Git gives an ignored folder, or a repository inside this one, as one name."""
        for name in names:
            if name.endswith("/"):
                found = walk(f"{self._root}/{name[:-1]}", honor_ignores=False)
                yield from (path[len(self._root) + 1 :] for path in found if not os.path.isdir(path))
            else:
                yield name

    def _unwatched(self) -> Iterator[str]:
        """Files that git was told to assume unchanged."""
        marked = (line[2:] for line in self._names("ls-files", "-z", "-v") if line[0] != "H")
        return (name for name in marked if os.path.isfile(f"{self._root}/{name}"))

    def _newly_ignored(self, tree: dict[str, str]) -> set[str]:
        """The files that today's ignore rules hide, and those of the tree did not."""
        ignored = ("ls-files", "-z", "--ignored", f"--exclude-per-directory={_IGNORE_FILE}")
        hidden = [*self._names(*ignored, "--cached"), *self._names(*ignored, "--others", "--directory")]
        with tempfile.TemporaryDirectory() as folder:
            then = Repository(folder)
            then._git("init", "--quiet", "--template=")
            for name, data in self.contents({n: tree[n] for n in tree if basename(n) == _IGNORE_FILE}).items():
                if ".." not in name.split("/"):
                    os.makedirs(parent(f"{folder}/{name}"), exist_ok=True)
                    with open(f"{folder}/{name}", "wb") as file:
                        file.write(data)
            candidates = then._not_ignored(name for name in hidden if not is_installed(name))
            return then._not_ignored(self._with_contents(candidates))

    def _not_ignored(self, names: Iterable[str]) -> set[str]:
        # The dot keeps a name that starts with a colon from being read as a pattern.
        asked = {f"./{name}" for name in names}
        command = ("-c", f"core.excludesFile={os.devnull}", "check-ignore", "--no-index", "-z", "--stdin")
        answer = self._git(*command, given=os.fsencode("\0".join(asked)), may_fail=True)
        return {name[2:] for name in asked - set(os.fsdecode(answer).split("\0"))}

    def _tree(self, commit: str) -> dict[str, str]:
        """The object id of each regular file."""
        entries = (line.split("\t", 1) for line in self._names("ls-tree", "-r", "-z", commit))
        return {name: about.split()[2] for about, name in entries if about.startswith(_REGULAR_FILE)}

    def contents(self, objects: dict[str, str]) -> dict[str, bytes]:
        if not objects:
            return {}
        stream, found = BytesIO(self._git("cat-file", "--batch", given="\n".join(objects.values()).encode())), {}
        for name in objects:
            size = stream.readline().split()[-1]
            if not size.isdigit():
                raise DslintError(f"--since: git does not have the old content of {name}. Fetch it first.")
            found[name] = stream.read(int(size) + 1)[:-1]
        return found

    def _names(self, *arguments: str) -> list[str]:
        return names_in(self._git(*arguments))

    def _git(self, *arguments: str, given: bytes = b"", may_fail: bool = False) -> bytes:
        """With `may_fail`, exit code 1 is an answer: there is no such thing."""
        try:
            done = run_git(self._root, arguments, given)
        except (OSError, ValueError) as error:
            raise DslintError(f"--since needs git, which cannot be run: {error}.") from None
        if done.returncode and not (may_fail and done.returncode == 1):
            raise DslintError(f"--since: git failed: {done.stderr.decode(errors='replace').strip()}")
        return done.stdout
