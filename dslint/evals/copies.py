"""Fresh copies of the base commit for agents to work in, and the diff of what they did there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dslint.evals.base import Base, as_input
from dslint.evals.folder import PLAN_FILE
from dslint.model.languages import READ
from dslint.model.paths import basename, join, parent, relative, suffix, within
from dslint.store.git import is_installed, names_in
from dslint.store.walking import walk

_IGNORE_FILE = ".gitignore"


class Copies:
    """Each copy is a repository of one commit, which holds neither the `hidden` paths nor any earlier run."""

    def __init__(self, base: Base, hidden: list[str]) -> None:
        self.base = base
        index = base.applied(b"")
        names = names_in(base.git("ls-files", "-z", index=index))
        runs = [parent(f"{base.repository}/{name}") for name in names if basename(name) == PLAN_FILE]
        gone = [relative(path, base.repository) for path in (*hidden, *runs) if path != base.repository]
        self._hidden = {name for name in names if any(within(name, each) for each in gone)}
        self.names = set(names) - self._hidden
        base.git("update-index", "--force-remove", "-z", "--stdin", given=as_input(sorted(self._hidden)), index=index)
        tree = base.git("write-tree", index=index).decode().strip()
        self.start = base.git("commit-tree", "-m", "Start", tree).decode().strip()
        self._template, self._ignore_rules = base.new_path(), base.new_path()
        base.init(self._template)
        pack = f"{self._template}/.git/objects/pack/pack"
        base.git("pack-objects", "--quiet", "--revs", "--window=0", pack, given=f"{self.start}\n".encode())
        Path(self._template, ".git/refs/heads/main").write_text(f"{self.start}\n")
        os.mkdir(self._ignore_rules)
        rules = [name for name in self.names if basename(name) == _IGNORE_FILE]
        base.git("checkout-index", "-z", "--stdin", given=as_input(rules), index=index, tree=self._ignore_rules)

    @contextmanager
    def fresh(self, diff: bytes = b"") -> Iterator[Copy]:
        """`diff` is the work of earlier rounds."""
        home = self.base.new_path()
        root, index = f"{home}/{basename(self.base.repository)}", f"{home}.index"
        try:
            shutil.copytree(self._template, root)
            self.base.git("read-tree", "--reset", "-u", self.start, index=index, tree=root)
            # The diff is taken with an index of our own, so the agent may commit, or delete .git.
            shutil.copy2(index, f"{root}/.git/index")
            if diff:
                self.base.git("apply", "--index", "--whitespace=nowarn", given=diff, index=index, tree=root)
            yield Copy(self, root, index)
        finally:
            shutil.rmtree(home, ignore_errors=True)

    def worth_keeping(self, names: set[str], root: str) -> list[str]:
        """Those that the base commit's ignore rules let through, and ignored code that these seem to import."""
        # The dot keeps a name that starts with a colon from being read as a pattern.
        asked = as_input([f"./{name}" for name in names - self._hidden])
        command = ("check-ignore", "--no-index", "-z", "--stdin")
        ignored = {name[2:] for name in names_in(self.base.git(*command, given=asked, tree=self._ignore_rules))}
        kept = names - self._hidden - ignored
        code = b"".join(_read(f"{root}/{name}") for name in kept if suffix(name) in READ) if ignored else b""
        imported = (name for name in ignored if suffix(name) in READ and any(s in code for s in _spellings(name)))
        return sorted({*kept, *imported})


class Copy:
    def __init__(self, copies: Copies, root: str, index: str) -> None:
        self._copies, self._root, self._index = copies, root, index
        self.folder = join(root, copies.base.project)

    def diff(self) -> bytes:
        base, root, index = self._copies.base, self._root, self._index
        os.makedirs(root, exist_ok=True)
        base.git("add", "--update", index=index, tree=root)
        found = (path for path in walk(root, honor_ignores=False) if os.path.isfile(path) or os.path.islink(path))
        names = {name for path in found if not is_installed(name := relative(path, root))} - self._copies.names
        changed = names_in(base.git("diff-index", "--cached", "-z", "--name-only", self._copies.start, index=index))
        kept = self._copies.worth_keeping(names | set(changed), root)
        new = as_input([name for name in kept if name in names])
        base.git("update-index", "--add", "--replace", "-z", "--stdin", given=new, index=index, tree=root)
        return base.diff(self._copies.start, index)


def _spellings(name: str) -> tuple[bytes, bytes]:
    stem = basename(name).rpartition(".")[0]
    return os.fsencode(f"{basename(parent(name))}/{stem}"), os.fsencode(f"./{basename(name)}")


def _read(path: str) -> bytes:
    with suppress(OSError):
        return Path(path).read_bytes() if os.path.isfile(path) else b""
    return b""
