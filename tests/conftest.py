import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import dslint

EXAMPLE = Path(__file__).parent.parent / "fixtures" / "example"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the processes that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Folder:
    """A project on disk, which is also the current folder."""

    def __init__(self, root):
        self.root = root

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def check(self, *paths):
        report = dslint.check(paths or ".")
        assert report.errors == []
        return report

    def found(self, *paths):
        """Each finding as `rule text`, in order."""
        return [f"{finding.rule} {finding.text}" for finding in self.check(*paths).findings]

    def messages(self, *paths):
        return [finding.message for finding in self.check(*paths).findings]

    def run(self, *arguments, **options):
        command = [sys.executable, "-m", "dslint", *arguments]
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, timeout=120, **options)

    def git(self, *arguments):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *arguments]
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, check=True).stdout

    def commit(self):
        self.git("init", "-q")
        self.git("add", "-A")
        self.git("commit", "-qm", "Save", "--allow-empty")
        return self


@pytest.fixture
def empty(tmp_path, monkeypatch):
    root = tmp_path.resolve() / "project"
    root.mkdir()
    monkeypatch.chdir(root)
    monkeypatch.setenv("DSLINT_CACHE_DIR", str(tmp_path / "cache"))
    return Folder(root)


@pytest.fixture
def shop(empty):
    """The example's design system, without its screens or the rule that needs a judge."""
    shutil.copytree(
        EXAMPLE, empty.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("screens", "contenido.md", "calibration")
    )
    return empty
