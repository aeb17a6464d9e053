"""Kills, parallel runs and a hostile disk damage no file, and the next run is right."""

import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from conftest import Folder
from msgspec import msgpack

import dslint
from dslint import rules
from dslint.engine import pool
from dslint.judge.answers import Answer
from dslint.judge.verdicts import Verdicts
from dslint.model.facts import FileFacts
from dslint.store.cache import Cache
from dslint.store.files import Files, digest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and owners")

BEFORE, AFTER = "a { gap: 12px; color: red }", "a { gap: var(--ds-space-300); color: red }"
SOURCES = {f"src/{name}.css": BEFORE for name in "abc"}
MANY = {f"src/n{number}.css": BEFORE for number in range(pool.POOL_FROM)}
BASELINE = "dslint-baseline.json"
NOBODY = 65534

# These run in dslint's process before it starts, and strike at an exact point, so that no test depends on timing.
AT_CALL = """
original, calls = os.{name}, itertools.count(1)
def strike(*arguments):
    if next(calls) == {number}:
        {action}
    return original(*arguments)
os.{name} = strike
"""
IN_CACHE_WRITE = """
import sqlite3
connect, rows = sqlite3.connect, itertools.count(1)
def traced(*arguments, **options):
    connection = connect(*arguments, **options)
    # With so small a memory, part of the transaction is on disk already.
    connection.execute("PRAGMA cache_size=1")
    connection.set_trace_callback(lambda sql: sql.startswith("REPLACE") and next(rows) == {row} and {action})
    return connection
sqlite3.connect = traced
"""
IN_WORKER = """
import multiprocessing
from multiprocessing.connection import Connection
parent, send = os.getpid(), Connection._send
def strike(self, data):
    if os.getpid() == parent:
        return send(self, data)
    send(self, data[: len(data) // 2])
    {action}
Connection._send = strike
"""
KILL = "os.kill(os.getpid(), signal.SIGKILL)"
CTRL_C = "os.killpg(0, signal.SIGINT)"


def start(project, *arguments, first="", **options):
    code = f"import itertools, os, signal\n{first}\n"
    command = [sys.executable, "-c", code + "from dslint.shells.cli import main; main()", *arguments]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    environment = os.environ | {"DSLINT_JOBS": "2"}
    return subprocess.Popen(command, cwd=project.root, env=environment, text=True, start_new_session=True, **options)


def finish(process):
    """The pipes close only when every worker has gone too."""
    try:
        output, errors = process.communicate(timeout=120)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        raise
    return SimpleNamespace(code=process.returncode, output=output, errors=errors)


def run(*arguments, **options):
    return finish(start(*arguments, **options))


def contents(project, names=SOURCES):
    return [project.read(name) for name in names]


def cold():
    return dslint.check(".", cache=False).findings


@pytest.mark.parametrize(("name", "action"), [("fsync", KILL), ("replace", KILL), ("fsync", CTRL_C)])
def test_a_stopped_fix_leaves_each_file_whole(shop, name, action):
    done = run(shop.write(SOURCES), "check", "--fix", first=AT_CALL.format(name=name, number=2, action=action))
    assert done.code == (-signal.SIGKILL if action == KILL else 130)
    assert contents(shop) == [AFTER, BEFORE, BEFORE]
    assert action == KILL or not list(shop.root.rglob("*.tmp"))
    assert shop.run("check", "--fix").returncode == 1
    assert contents(shop) == [AFTER] * 3
    assert shop.found() == ["literal-color red"] * 3


def test_a_killed_baseline_leaves_the_old_one(shop):
    shop.write(SOURCES).run("baseline", "src/a.css")
    old = shop.read(BASELINE)
    assert run(shop, "baseline", first=AT_CALL.format(name="fsync", number=1, action=KILL)).code == -signal.SIGKILL
    assert (shop.read(BASELINE), len(shop.found())) == (old, 4)
    assert (shop.run("baseline").returncode, shop.found()) == (0, [])


@pytest.mark.parametrize("row", [1, 40])
def test_a_kill_in_a_cache_write_changes_no_later_result(shop, row):
    names = list(MANY)[:60]
    shop.write(dict.fromkeys(names, AFTER)).check()
    shop.write(dict.fromkeys(names, BEFORE + " " * 9000))
    assert run(shop, "check", first=IN_CACHE_WRITE.format(row=row, action=KILL)).code == -signal.SIGKILL
    assert shop.check().findings == shop.check().findings == cold()


def test_a_worker_that_is_killed_as_it_answers_ends_the_run(shop):
    done = run(shop.write(MANY), "check", "--fix", first=IN_WORKER.format(action=KILL))
    assert (done.code, done.output, "run is incomplete" in done.errors) == (2, "", True)
    assert set(contents(shop, MANY)) == {BEFORE}
    assert shop.check().findings == cold()


def test_ctrl_c_does_not_wait_for_a_busy_worker(shop):
    # Only one of the workers strikes, since a second Ctrl-C is another matter.
    once = f"multiprocessing.current_process().name.endswith('1') and {CTRL_C}; signal.pause()"
    done = run(shop.write(MANY), "check", first=IN_WORKER.format(action=once))
    assert (done.code, done.errors.strip()) == (130, "Interrupted.")


@pytest.mark.parametrize("call", [2, 3, 4])
def test_ctrl_c_in_a_long_parse_is_no_fault_of_the_file(shop, call):
    shop.check()
    shop.write({"src/a.tsx": "f(<b />);" * 2000 + "<p style={{ color: 'red' }} />"})
    first = f"""import time, dslint.syntax.script as script
calls = itertools.count(1)
script.monotonic = lambda: (next(calls) == {call} and signal.raise_signal(signal.SIGINT)) or time.monotonic()"""
    done = run(shop, "check", "src/a.tsx", first=first)
    assert (done.code, done.errors.strip(), shop.found()) == (130, "Interrupted.", ["literal-color red"])


def test_workers_do_not_outlive_a_killed_parent(shop):
    first = "from dslint.shells.cli.common import ProgressLine\nProgressLine.__call__ = lambda *_: " + KILL
    done = run(shop.write(MANY), "check", first=first)
    assert (done.code, done.errors) == (-signal.SIGKILL, "")


def test_eight_checks_at_once_agree(shop):
    shop.write(MANY)
    runs = [finish(each) for each in [start(shop, "check", "--format", "json") for _ in range(8)]]
    expected = shop.run("check", "--format", "json", "--no-cache").stdout
    assert {(done.code, done.output) for done in runs} == {(1, expected)}
    assert shop.check().findings == cold()


def test_eight_fixes_and_then_eight_baselines_at_once_agree(shop):
    shop.write(SOURCES)
    for command, code in ((["check", "--fix"], 1), (["baseline"], 0)):
        assert [finish(each).code for each in [start(shop, *command) for _ in range(8)]] == [code] * 8
    assert (contents(shop), shop.found()) == ([AFTER] * 3, [])


@pytest.mark.parametrize(("command", "name"), [(["check", "--fix"], "src/a.css"), (["baseline"], BASELINE)])
def test_an_edit_during_the_write_is_kept(shop, command, name):
    edit = f"open({name!r}, 'w').write('newer')"
    done = run(shop.write(SOURCES), *command, first=AT_CALL.format(name="fsync", number=1, action=edit))
    assert (done.code, shop.read(name), f"{name}: The file changed" in done.errors) == (2, "newer", True)


@pytest.mark.parametrize("link", ["src/z/a.css", "src/z"])
def test_a_link_out_that_appears_during_a_fix_is_not_followed(shop, link):
    outside = Folder(shop.root.parent).write({"outside/src/z/a.css": BEFORE})
    swap = f"os.rename({link!r}, 'old'); os.symlink({str(outside.root / 'outside' / link)!r}, {link!r})"
    shop.write({**SOURCES, "src/z/a.css": BEFORE})
    done = run(shop, "check", "--fix", first=AT_CALL.format(name="fsync", number=1, action=swap))
    assert (done.code, outside.read("outside/src/z/a.css")) == (2, BEFORE)


def test_a_baseline_is_not_written_through_a_link_out(shop):
    (shop.root / BASELINE).symlink_to(shop.root.parent / "outside")
    done = shop.write(SOURCES).run("baseline")
    assert (done.returncode, "outside the project" in done.stderr) == (2, True)
    assert not (shop.root.parent / "outside").exists()


@pytest.mark.parametrize("command", [["check"], ["check", "--diff"]])
def test_the_verdict_holds_when_both_outputs_are_closed_early(shop, command):
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [*command, "--fail-on", "never"]
    assert run(shop.write(SOURCES), *arguments, stdout=writer, stderr=writer).code == 0
    assert run(shop.write({"dslint.toml": "?"}), *arguments, stdout=writer, stderr=writer).code == 2
    os.close(writer)


@pytest.fixture
def shared(shop, monkeypatch):
    """The project, its cache and dslint itself, where any user can reach them."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        root = shutil.copytree(shop.write(SOURCES).root, Path(folder).resolve() / "project")
        for package, name in ((dslint, "dslint"), (rules, "dslint/rules")):
            shutil.copytree(package.__path__[0], f"{folder}/lib/{name}", dirs_exist_ok=True)
        monkeypatch.setenv("PYTHONPATH", f"{folder}/lib")
        monkeypatch.chdir(root)
        monkeypatch.setenv("DSLINT_CACHE_DIR", f"{folder}/cache")
        yield Folder(root)


# Permissions do not stop root. Python itself may be where only root can read, so a rehearsal imports all first.
UNPRIVILEGED = f"""
import dslint, dslint.shells.cli.check, dslint.shells.cli.baseline, dslint.engine.fixes, platformdirs
dslint.check(".", cache=False)
if os.getuid() == 0:
    os.setuid({NOBODY})
"""


def test_a_read_only_project_and_cache_are_checked_and_left_alone(shared):
    expected = shared.run("check").stdout
    subprocess.run(["chmod", "-R", "a=rX", shared.root.parent], check=True)
    done = run(shared, "check", first=UNPRIVILEGED)
    assert (done.code, done.output) == (1, expected)
    for command in (["check", "--fix"], ["baseline"]):
        done = run(shared, *command, first=UNPRIVILEGED)
        assert (done.code, "cannot be written" in done.errors) == (2, True)
    assert contents(shared) == [BEFORE] * 3


def test_a_read_only_file_is_not_replaced(shared):
    subprocess.run(["chmod", "-R", "a+rwX", shared.root], check=True)
    (shared.root / "src/b.css").chmod(0o444)
    done = run(shared, "check", "--fix", first=UNPRIVILEGED)
    assert (done.code, contents(shared), "read-only" in done.errors) == (2, [AFTER, BEFORE, AFTER], True)


@pytest.mark.skipif(os.name == "posix" and os.getuid() != 0, reason="only root can give a file away")
def test_a_fix_by_root_keeps_the_owner(shop):
    os.chown(shop.write(SOURCES).root / "src/a.css", NOBODY, NOBODY)
    shop.run("check", "--fix")
    assert (shop.read("src/a.css"), (shop.root / "src/a.css").stat().st_uid) == (AFTER, NOBODY)


def test_flipped_bytes_in_the_cache_change_no_result(shop):
    expected, chance = shop.write(SOURCES).check().findings, random.Random(0)
    [database] = (shop.root.parent / "cache").glob("*.sqlite")
    sound = database.read_bytes()
    used = [offset for offset, byte in enumerate(sound) if byte]
    for _ in range(40):
        damaged = bytearray(sound)
        for offset in chance.sample(used, 20):
            damaged[offset] ^= 1 << chance.randrange(8)
        database.write_bytes(damaged)
        assert shop.check().findings == expected


@pytest.mark.parametrize("place", ["packages/app/.cache", ".cache"])
def test_a_cache_in_the_repository_cannot_hide_a_finding(empty, monkeypatch, place):
    app = {"package.json": "{}", "tokens.css": ":root { --ink: #111; --paper: #fff; --link: #00f }", "a.css": BEFORE}
    empty.write({f"packages/app/{name}": text for name, text in app.items()}).git("init", "-q")
    honest, root = empty.found("packages/app"), (empty.root / "packages/app").as_posix()
    cache = Cache(root)
    cache.put(f"{root}/a.css", msgpack.encode(FileFacts()), digest(BEFORE.encode()))
    cache.close()
    # The forgery works where only the user can write.
    assert "literal-color red" in set(honest) - set(empty.found("packages/app"))
    shutil.move(empty.root.parent / "cache", empty.root / place)
    monkeypatch.setenv("DSLINT_CACHE_DIR", place)
    assert empty.commit().found("packages/app") == honest


def test_what_was_made_from_a_file_as_it_changed_is_not_reused(empty):
    path, cache = empty.write({"a": "old"}).root / "a", Cache(empty.root.as_posix())

    def read_twice(files):
        first = files.text(path.as_posix())
        path.write_text("new")
        return first + files.text(path.as_posix())

    assert [cache.remember("key", str, Files(), read_twice) for _ in range(2)] == ["oldnew", "newnew"]


def store_verdict(root, key):
    request = SimpleNamespace(rule="rule", view="view", key=key)
    Verdicts(root.as_posix(), Files()).add("model", request, Answer("Está bien.", (), "pass"))


def stored_keys(root):
    verdicts = Verdicts(root.as_posix(), Files())
    return lambda key: verdicts.get("model", SimpleNamespace(key=key, shape=Answer)) is not None


def test_a_verdict_that_is_cut_anywhere_costs_no_other(empty):
    path = empty.root / "dslint-verdicts.jsonl"
    store_verdict(empty.root, "first")
    line = path.read_bytes()
    for cut in range(len(line)):
        path.write_bytes(line + line.replace(b"first", b"other")[:cut])
        store_verdict(empty.root, "last")
        assert all(map(stored_keys(empty.root), ("first", "last")))


def test_parallel_runs_lose_no_verdict_though_some_are_killed(empty):
    import fcntl

    def write(number):
        for count in range(25):
            store_verdict(empty.root, f"{number} {count}")
            with open(empty.root / "dslint-verdicts.jsonl", "ab") as file:
                # What a run leaves if it is killed as it writes.
                fcntl.flock(file, fcntl.LOCK_EX)
                file.write(b'\n{"version":1,"mod')

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(write, range(8)))
    assert all(map(stored_keys(empty.root), (f"{number} {count}" for number in range(8) for count in range(25))))
