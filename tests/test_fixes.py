"""Fixes change only the flagged bytes, converge, and leave code that parses."""

import stat

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dslint.engine.check import check
from dslint.engine.fixes import applied, plan_fixes, write_changes
from dslint.engine.options import Options
from dslint.model.findings import Fix
from dslint.model.spans import Span

BEFORE = "\ufeff/* ñ😀 */\r\na {\tgap: 12px ; color: #6b7281 }"


def planned(unsafe):
    return plan_fixes(lambda overlay: check(["."], Options(), overlay), unsafe)


def test_fix_applies_the_safe_ones_and_keeps_every_other_byte(shop):
    shop.write({"src/a.css": BEFORE})
    (shop.root / "src/a.css").chmod(0o754)
    assert shop.run("check", "--fix").returncode == 1
    assert shop.read("src/a.css") == BEFORE.replace("12px", "var(--ds-space-300)")
    assert stat.S_IMODE((shop.root / "src/a.css").stat().st_mode) == 0o754
    assert shop.run("check", "--unsafe-fixes").returncode == 0
    assert "var(--ds-color-text-muted)" in shop.read("src/a.css")


def test_diff_writes_nothing_and_git_applies_it(shop):
    shop.write({"src/a b.css": BEFORE}).commit()
    assert shop.run("check", "--diff", "--output", "fix.patch").returncode == 1
    assert shop.read("src/a b.css") == BEFORE
    shop.git("apply", "fix.patch")
    assert shop.read("src/a b.css") == BEFORE.replace("12px", "var(--ds-space-300)")


def test_broken_suppressed_and_unnamed_code_is_left_alone(shop):
    files = {
        "src/a.css": "a { gap: 12px } }",
        "src/b.css": "a { gap: 12px } /* dslint-ignore literal-dimension: a */",
        "src/c.css": "a { gap: 12px }",
    }
    shop.write(files).run("check", "--unsafe-fixes", "src/a.css", "src/b.css")
    assert {name: shop.read(name) for name in files} == files


def test_a_link_out_of_the_project_is_not_written_through(shop):
    outside = shop.root.parent / "a.css"
    outside.write_text("a { gap: 12px }")
    (shop.root / "src/a.css").symlink_to(outside)
    shop.run("check", "--fix")
    assert outside.read_text() == "a { gap: 12px }"


def test_a_file_that_changed_meanwhile_is_not_overwritten(shop):
    shop.write({"src/a.css": BEFORE})
    changes, report = planned(unsafe=False)
    shop.write({"src/a.css": "/* newer */"})
    write_changes(changes, report)
    assert shop.read("src/a.css") == "/* newer */"
    assert report.exit_code() == 2


def test_overlapping_fixes_are_skipped():
    fixes = [Fix(Span("a", start, end), text, True) for start, end, text in [(4, 5, "z"), (1, 3, "y"), (0, 2, "x")]]
    assert applied(b"abcde", fixes) == (b"xcdz", 2)


_DECLARATIONS = [
    *(("color", value) for value in ("#6b7280", "RED", "rgb(1 2 3)", "var(--ds-color-text-error)")),
    *(("padding", value) for value in ("12px", "4px 13px", "calc(1rem + 8px)", "0")),
    ("margin", "-8px"),
    ("border", "1px solid #f2f4f8"),
    ("background", "var(--ds-color-blue-500)"),
]
_CARRIERS = [
    "<p title='ñ😀&' style={{{{ {0}: '{1}' }}}} />;",
    "styled.a`${{b}}; {0}: {1};`;",
    '{{ const C = "{1}"; <p style={{{{ {0}: C, gap: 12 }}}} /> }}',
    "<style>{{`a {{ {0}: {1} }}`}}</style>;",
]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(st.sampled_from(_CARRIERS), st.sampled_from(_DECLARATIONS)), min_size=1, max_size=6),
    st.sampled_from(["\n", "\r\n", " "]),
    st.booleans(),
)
def test_fixes_touch_only_findings_and_converge(shop, parts, separator, unsafe):
    shop.write({"src/a.tsx": separator.join(carrier.format(*declaration) for carrier, declaration in parts)})
    before = shop.check()
    changes, report = planned(unsafe)
    write_changes(changes, report)
    for change in changes.values():
        position, flagged = 0, [(finding.fix or finding).span for finding in before.findings]
        for start, end in zip([0, *(s.end for s in flagged)], [*(s.start for s in flagged), None], strict=True):
            kept = change.before[start:end]
            position = change.after.index(kept, position) + len(kept)
    after = shop.check().findings
    assert after == report.findings
    assert not [each for each in after if each.rule == "unreadable-code" or (each.fix and (unsafe or each.fix.safe))]
    assert planned(unsafe)[0] == {}
