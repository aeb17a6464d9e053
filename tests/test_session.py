"""A session must say just what a cold run says, whatever was edited before."""

import shutil
from contextlib import closing

import pytest
from conftest import EXAMPLE
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dslint.engine import session as sessions
from dslint.engine.check import check
from dslint.engine.options import Options
from dslint.engine.session import Session
from dslint.model.errors import DslintError

TOKENS = (EXAMPLE / "src/styles/tokens.css").read_text()
BUTTON = (EXAMPLE / "src/components/Button.tsx").read_text()
IMPORTS = 'import { Button } from "@/components";\nimport { GAP } from "./gap";\nimport { Child } from "./Child";\n'
# Each file's versions. All but the page change what is found in another file.
VERSIONS = {
    "src/Page.tsx": [
        IMPORTS + 'export const Page = () => <p style={{ gap: GAP, color: "var(--ds-color-mine)" }}><Button loading />'
        "<Child /></p>;",
        IMPORTS + 'export const Page = () => <p style={{ color: "#6b7280" }}><Button variant="ghost" /></p>;',
        IMPORTS + "export const Page = () => <p style={{",
    ],
    "src/Child.tsx": [
        'import { Button } from "@/components";\nexport const Child = () => <Button />;',
        "export const Child = () => <button />;",
    ],
    "src/gap.ts": ['export const GAP = "12px";', 'export const GAP = "var(--ds-space-300)";'],
    "src/own.css": [".a { --ds-color-mine: red; --pad: 8px }", ".a { --pad: 8px }"],
    "src/user.css": [".b { padding: var(--pad) }", ".b { width: var(--pad) }", ":root { --ds-color-mine: #123 }"],
    "src/styles/tokens.css": [TOKENS, TOKENS.replace("#6b7280", "#111111").replace("0.75rem", "0.8rem")],
    "src/components/Button.tsx": [BUTTON, "export const Button = (props: { loading?: boolean }) => <button />;"],
    "dslint.toml": ["", '[rules]\nliteral-color = "off"\n', "[rules"],
    "tsconfig.json": [(EXAMPLE / "tsconfig.json").read_text(), '{"compilerOptions": {"paths": {"@/*": ["./no/*"]}}}'],
}
STEPS = st.lists(
    st.tuples(
        st.sampled_from(["type", "type", "type", "write", "close"]), st.sampled_from(list(VERSIONS)), st.integers(0, 5)
    ),
    min_size=4,
    max_size=8,
)


def outcome(run, *arguments):
    try:
        return sorted(run(*arguments).findings, key=lambda finding: (finding.span, finding.rule))
    except DslintError as error:
        return str(error)


@pytest.mark.filterwarnings("ignore:The recursion limit")
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(steps=STEPS)
def test_any_edits_give_the_findings_of_a_cold_run(shop, steps):
    play(shop, steps)


@pytest.mark.parametrize("name", VERSIONS)
def test_typing_in_an_open_file_reaches_the_others(shop, name):
    seen = play(shop, [("type", name, version) for version in (0, 1, 2, 0)])
    assert seen[0] != seen[1]


def play(shop, steps):
    shop.write({name: versions[0] for name, versions in VERSIONS.items()})
    drafts, seen = {}, []
    with closing(Session(Options())) as session:
        for action, name, number in steps:
            path, text = f"{shop.root}/{name}", VERSIONS[name][number % len(VERSIONS[name])].encode()
            if action == "write":
                shop.write({name: text})
                session.refresh()
            else:
                drafts[path] = text if action == "type" else None
                session.edit(path, drafts[path])
            overlay = {path: text for path, text in drafts.items() if text is not None}
            seen.append([])
            for each in (f"{shop.root}/{name}" for name in list(VERSIONS)[:5]):
                seen[-1].append(outcome(session.check, each))
                assert seen[-1][-1] == outcome(check, [each], Options(widen=False), overlay)
    return seen


def rules(session, path):
    return [finding.rule for finding in session.check(str(path)).findings]


def test_refresh_sees_files_come_and_go_and_overlooks_saving_a_draft(shop):
    shop.write({"src/a.css": ""}).commit()
    path = shop.root / "src/a.css"
    with closing(Session(Options())) as session:
        session.edit(str(path), b".a { color: var(--ds-color-mine) }")
        assert rules(session, path) == ["unknown-token"]
        shop.write({"src/a.css": ".a { color: var(--ds-color-mine) }"})
        assert not session.refresh()
        shop.write({"src/new/b.css": ".b { --ds-color-mine: inherit }"})
        assert session.refresh()
        assert rules(session, path) == []
        shutil.rmtree(shop.root / "src/new")
        assert session.refresh()
        assert rules(session, path) == ["unknown-token"]


def test_baselined_and_ignored_files_are_quiet(shop):
    shop.write({".gitignore": "made.css", "src/made.css": "", "src/a.css": ".a { color: #6b7280 }"}).commit()
    assert shop.run("baseline").returncode == 0
    with closing(Session(Options())) as session:
        for name in ("made.css", "a.css", "unwritten.css"):
            session.edit(f"{shop.root}/src/{name}", b".a { color: #6b7280; gap: 12px }")
        assert rules(session, shop.root / "src/made.css") == []
        assert rules(session, shop.root / "src/a.css") == ["literal-dimension"]
        assert "literal-dimension" in rules(session, shop.root / "src/unwritten.css")


@pytest.mark.parametrize("imported", ["from styles import INK", "from . import (\n    styles,\n)\nINK = styles.INK"])
def test_a_python_constant_is_found_from_its_own_file(shop, imported):
    page = f"import reflex as rx\n{imported}\npage = rx.text(color=INK)\n"
    shop.write({"styles.py": 'import reflex as rx\nINK = "#6b7280"\n', "page.py": page})
    assert shop.found("styles.py") == shop.found(".") == ["literal-color #6b7280"]


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.css", b".a { gap: %dpx }"),
        ("A.tsx", b'export const A = () => <p style={{ gap: "%dpx" }} />;'),
        ("A.vue", b'<template><p style="gap: %dpx" /></template>'),
        ("a.html", b'<p style="gap: %dpx">a</p>'),
        ("a.py", b'import reflex as rx\na = rx.text(gap="%dpx")'),
    ],
)
def test_the_project_is_kept_between_edits_and_dropped_now_and_then(shop, monkeypatch, name, form):
    monkeypatch.setattr(sessions, "EDITS_PER_LOAD", 3)
    path, projects = f"{shop.root}/src/{name}", []
    with closing(Session(Options())) as session:
        for size in range(1, 6):
            session.edit(path, form % size)
            assert [finding.text for finding in session.check(path).findings] == [f"{size}px"]
            projects.append(session.project_of(path))
    assert [project is projects[0] for project in projects] == [True] * 4 + [False]
