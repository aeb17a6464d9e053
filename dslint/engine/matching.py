"""Tells new findings from old ones by their content, for a baseline and for --since alike.

An old finding answers for one new finding with the same file, rule, text and anchor. It may answer for one elsewhere
only if its own place is gone, as after a rename. So a copy of a fault is new, and so is a fault that replaces another.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from dslint.engine.results import UNREADABLE
from dslint.engine.run import normalized
from dslint.model.findings import Finding
from dslint.project.anchors import NO_SCOPE, scopes, split_anchor
from dslint.project.project import Project

# A renamed file is looked for by this many of its least common faults, which keeps the search linear.
_CLUES = 3

# Whether a file has a selector or top-level name. With None, whether the file exists.
type Exists = Callable[[str, str | None], bool]


class Entry(NamedTuple):
    """A finding without its position."""

    path: str
    rule: str
    text: str
    scope: str
    property: str
    # The code on its line, where that is known. It only picks which of several equal findings is the new one.
    line: str = ""

    def fault(self) -> tuple[str, str, str]:
        return self.rule, self.text, self.property


def entry_of(finding: Finding, line: str = "") -> Entry:
    if finding.rule == UNREADABLE:
        # There is one a file, and where the parser gives up depends on the layout.
        return Entry(finding.span.path, finding.rule, "", NO_SCOPE, "")
    return Entry(finding.span.path, finding.rule, normalized(finding.text), *split_anchor(finding.anchor), line)


def places_in(project: Project) -> Exists:
    @cache
    def names(path: str) -> frozenset[str]:
        return frozenset(name for _, name in scopes(project.modules.get(path)))

    is_file = cache(project.files.is_file)
    return lambda path, scope: is_file(path) and (scope is None or scope in names(path))


def match(old: Sequence[Entry], new: Sequence[Entry], exists: Exists, existed: Exists | None = None) -> dict[int, int]:
    """From the index of each new entry that was there before to that of the old one. Earlier entries are served first.

    With no `existed`, the places that the old entries name are all that is known of the past.
    """
    if existed is None:
        known = {(entry.path, scope) for entry in old for scope in (entry.scope, None)}
        existed = lambda path, scope: (path, scope) in known  # noqa: E731
    pairs = _Pairs(old, new)
    pairs.join(lambda entry: entry)
    pairs.join(lambda entry: entry._replace(line=""))
    if not pairs.new or not pairs.old:
        return pairs.found
    pairs.new = {index: entry for index, entry in pairs.new.items() if not existed(entry.path, entry.scope)}
    # To look for a scope is to read its file, so that is done only where the answer can matter.
    near = {name for entry in pairs.new.values() for name in (entry.path, (entry.scope, entry.fault()))}
    pairs.old = {
        index: entry
        for index, entry in pairs.old.items()
        if not exists(entry.path, entry.scope if near & {entry.path, (entry.scope, entry.fault())} else None)
    }
    pairs.join(lambda entry: (entry.path, entry.fault()))
    renamed = _renamed_files(
        (entry for entry in pairs.old.values() if not exists(entry.path, None)),
        (entry for entry in pairs.new.values() if not existed(entry.path, None)),
    )
    pairs.join(lambda entry: (renamed.get(entry.path, entry.path), entry.scope, entry.fault()))
    pairs.join(lambda entry: (entry.scope, entry.fault()))
    pairs.join(lambda entry: (renamed.get(entry.path, entry.path), entry.fault()))
    return pairs.found


class _Pairs:
    def __init__(self, old: Sequence[Entry], new: Sequence[Entry]) -> None:
        self.old, self.new = dict(enumerate(old)), dict(enumerate(new))
        self.found: dict[int, int] = {}

    def join(self, key: Callable[[Entry], Hashable]) -> None:
        """Pairs off the entries that are still single and have the same key."""
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, entry in self.old.items():
            waiting[key(entry)].append(index)
        for index, entry in list(self.new.items()):
            if partners := waiting.get(key(entry)):
                self.found[index] = partners.popleft()
                del self.new[index], self.old[self.found[index]]


def _renamed_files(gone: Iterable[Entry], arrived: Iterable[Entry]) -> dict[str, str]:
    """From each new file to a removed one with which it shares at least half of the faults of either."""
    before, after = _faults_by_file(gone), _faults_by_file(arrived)
    holders: dict[Hashable, dict[str, None]] = defaultdict(dict)
    for path, faults in before.items():
        for fault in faults:
            holders[fault][path] = None
    renamed = {}
    for path, faults in after.items():
        clues = sorted(filter(None, map(holders.get, faults)), key=len)[:_CLUES]
        for former in (each for clue in clues for each in clue):
            if 2 * (faults & before[former]).total() >= max(faults.total(), before[former].total()):
                renamed[path] = former
                for fault in before[former]:
                    del holders[fault][former]
                break
    return renamed


def _faults_by_file(entries: Iterable[Entry]) -> dict[str, Counter[Hashable]]:
    found: dict[str, Counter[Hashable]] = defaultdict(Counter)
    for entry in entries:
        found[entry.path][entry.fault()] += 1
    return found
