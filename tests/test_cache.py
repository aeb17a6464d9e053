"""Neither the cache nor the process pool changes a result."""

import multiprocessing
import os
import signal
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

import dslint
from dslint.engine import pool
from dslint.engine.results import Report
from dslint.report.json import report_data
from dslint.resolve import modules, packages
from dslint.store import cache

FILES = {
    "src/a.tsx": "import { C } from './c'; import { LegacyInput } from '@/components';"
    "<LegacyInput><p style={{ color: C, gap: 'var(--ds-space-900)' }} /></LegacyInput>",
    "src/c.ts": "export const C = '#6b7280'",
    "src/deep/b.css": "a { gap: 12px }",
}


def replace(project, name, old, new):
    """An edit that keeps the file's times, as some tools do."""
    status = (project.root / name).stat()
    project.write({name: project.read(name).replace(old, new)})
    os.utime(project.root / name, ns=(status.st_atime_ns, status.st_mtime_ns))


CHANGES = {
    "edit": lambda p: replace(p, "src/deep/b.css", "12px", "13px"),
    "edit of an import": lambda p: replace(p, "src/c.ts", "#6b7280", "#6b7281"),
    "edit of a token": lambda p: replace(p, "src/styles/tokens.css", "0.75rem", "0.76rem"),
    "edit of a doc": lambda p: replace(p, "docs/components/legacy-input.md", "deprecated", "stable"),
    "edit of an alias": lambda p: replace(p, "tsconfig.json", "./src", "./lib"),
    "edit of an ignore file": lambda p: replace(p, ".gitignore", "nope", "deep"),
    "git's own ignore file": lambda p: p.write({".git/info/exclude": "b.css"}),
    "rename": lambda p: (p.root / "src/deep").rename(p.root / "src/other"),
    "deletion": lambda p: (p.root / "src/c.ts").unlink(),
    "new file": lambda p: p.write({"src/deep/er/d.css": "a { color: red }"}),
    "new token file": lambda p: p.write({"src/styles/more.css": ":root { --ds-space-900: 3rem }"}),
    "new file that shadows an import": lambda p: p.write({"src/c.tsx": "export const C = 'inherit'"}),
    "new settings": lambda p: p.write({"dslint.toml": "[system]\nroot-font-size = 10"}),
}


@pytest.fixture
def warm(shop, monkeypatch):
    # A listing is otherwise kept only once its folders are a moment old.
    monkeypatch.setattr(cache, "_CLOCK_STEP_SECONDS", -10)
    shop.write({**FILES, ".gitignore": "nope"}).git("init", "-q")
    assert len(shop.check().findings) >= 4
    return shop


def cold():
    return dslint.check(".", cache=False).findings


def database(project):
    return next((project.root.parent / "cache").glob("*.sqlite"))


@pytest.mark.parametrize("change", CHANGES)
def test_warm_equals_cold_after_a_change(warm, change):
    before = cold()
    CHANGES[change](warm)
    assert warm.check().findings == cold() != before


def test_a_pnpm_workspace_is_parsed_again_only_when_it_changes(warm, monkeypatch):
    kit = {"libs/ink/package.json": '{ "name": "ink", "main": "a.js" }', "libs/ink/a.js": "export const C = 'red'"}
    warm.write({**kit, "src/c.ts": "export { C } from 'ink'", "pnpm-workspace.yaml": "packages: [libs/*]"})
    before = warm.check().findings
    with monkeypatch.context() as patch:
        patch.setattr(packages, "read_yaml", None)
        assert warm.check().findings == before
    replace(warm, "pnpm-workspace.yaml", "libs", "apps")
    assert warm.check().findings == cold() != before


def test_a_warm_run_neither_parses_nor_walks(warm, monkeypatch):
    expected = cold()
    monkeypatch.setattr(modules, "extract", None)
    monkeypatch.setattr(cache, "walk", None)
    assert warm.check().findings == expected


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 999, lambda data: data[: len(data) // 2], lambda data: b""])
def test_a_damaged_cache_is_an_empty_one(warm, damage):
    database(warm).write_bytes(damage(database(warm).read_bytes()))
    assert warm.check().findings == warm.check().findings == cold()


def test_a_damaged_entry_is_not_believed(warm):
    with closing(sqlite3.connect(database(warm))) as connection, connection:
        connection.execute("UPDATE entries SET value = substr(value, 2)")
    assert warm.check().findings == cold()


def test_a_cache_that_cannot_be_written_is_done_without(warm, monkeypatch):
    # Under a file, since permissions do not stop root.
    monkeypatch.setenv("DSLINT_CACHE_DIR", str(database(warm) / "cache"))
    assert warm.check().findings == cold()


def test_no_cache_writes_nothing(shop):
    assert shop.write(FILES).run("check", "--no-cache").returncode == 1
    assert os.listdir(shop.root.parent) == ["project"]


def test_the_pool_gives_what_one_process_does(shop):
    shop.write({**FILES, "src/broken.css": "a {", "src/e.css": "/* dslint-ignore literal-color: a */"})
    shop.write({f"src/n{n}.tsx": FILES["src/a.tsx"] for n in range(pool.POOL_FROM)})
    runs = [shop.run("check", "--format", "json", env=os.environ | {"DSLINT_JOBS": jobs}) for jobs in "313"]
    assert {run.returncode for run in runs} == {1}
    assert len({run.stdout for run in runs}) == 1


def test_the_json_is_the_same_in_whichever_order_the_files_were_counted():
    counts = [("tags", 2), ("open uses", 1), ("files", 1)]
    one, other = (list(report_data(Report(counts=Counter(dict(each))))["counts"]) for each in (counts, counts[::-1]))
    assert one == other


def test_a_killed_worker_is_an_error_and_not_a_pass(monkeypatch):
    monkeypatch.setenv("DSLINT_JOBS", "2")
    parent = os.getpid()
    with pytest.raises(dslint.DslintError, match="incomplete"):
        list(pool.map_batches(lambda _: os.getpid() == parent or os._exit(9), ["a"] * pool.POOL_FROM, lambda: None))


def test_a_head_start_shares_out_its_files_and_never_holds_up_the_run(monkeypatch):
    monkeypatch.setenv("DSLINT_JOBS", "3")
    reader, writer = os.pipe()

    def work_for_ever(paths):
        os.write(writer, paths[0].encode())
        signal.pause()

    with pool.meanwhile(work_for_ever, ["a", "b"] * pool.POOL_FROM, lambda: None):
        assert {os.read(reader, 1), os.read(reader, 1)} == {b"a", b"b"}
    assert multiprocessing.active_children() == []


def test_an_object_that_is_a_style_twice_over_is_the_same_from_the_cache(shop):
    code = 'export const box: CSSProperties = { gap: "8px" }; export const A = () => <p style={box} />;'
    shop.write({"src/a.tsx": code})
    cold, warm = (shop.check().findings for _ in range(2))
    assert len(cold) == 1
    assert cold == warm
