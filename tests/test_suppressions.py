import pytest

P = "<p style={{ color: 'red' }} />"
IGNORE = "dslint-ignore literal-color: the partner's brand"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.css", f"a {{ color: red; /* {IGNORE} */ }}"),
        ("a.css", f"/* {IGNORE} */\r\na {{ color: red }}"),
        ("a.css", f"/*\n * {IGNORE},\n * at length\n */\na {{ color: red }}"),
        ("a.css", "/* dslint-ignore literal-color, literal-dimension: a */\na { color: red; gap: 3px }"),
        ("a.css", f"/* {IGNORE} */\n/* dslint-ignore literal-dimension: a */\na {{ color: red; gap: 3px }}"),
        ("a.scss", f"// {IGNORE}\na {{ color: red }}"),
        ("a.tsx", f"// {IGNORE}\n{P}"),
        ("a.tsx", f"{P} // {IGNORE}"),
        ("a.tsx", f"<div>\n{{/* {IGNORE} */}}\n{P}</div>"),
        ("a.tsx", f"styled.a`\n  /* {IGNORE} */\n  color: red;`"),
        ("a.tsx", f"// {IGNORE}\nconst C = 'red';\n\n<p style={{{{ color: C }}}} />"),
    ],
)
def test_a_comment_covers_its_line_or_the_next(shop, name, code):
    report = shop.write({f"src/{name}": code}).check()
    assert report.findings == []
    assert report.counts["suppressed"]


@pytest.mark.parametrize(
    "code", [f'const a = "// {IGNORE}";\n{P}', f"<div>// {IGNORE}\n{P}</div>", f"// See {IGNORE}\n{P}"]
)
def test_text_is_not_a_comment(shop, code):
    assert shop.write({"src/a.tsx": code}).found() == ["literal-color red"]


def test_a_comment_covers_one_line_and_one_rule(shop):
    shop.write({"src/a.css": f"a {{ color: red; gap: 3px; /* {IGNORE} */\n background: blue }}"})
    assert shop.found() == ["literal-dimension 3px", "literal-color blue"]


@pytest.mark.parametrize(
    ("comment", "said"),
    [
        ("dslint-ignore", "names no rule"),
        ("dslint-ignore literal-color", "gives no reason"),
        ("dslint-ignore literal-colour: a", "Did you mean literal-color?"),
        ("dslint-ignore literal-dimension: a", "hides no literal-dimension"),
    ],
)
def test_a_faulty_comment_is_reported(shop, comment, said):
    first = shop.write({"src/a.css": f"/* {comment} */\na {{ color: red }}"}).check().findings[0]
    assert first.rule == "unused-suppression"
    assert said in first.message


def test_a_comment_for_a_rule_that_is_off_is_left_alone(shop):
    assert shop.write({"dslint.toml": '[rules]\nliteral-color = "off"', "src/a.css": f"/* {IGNORE} */"}).found() == []


def test_a_comment_on_a_constant_is_in_use_when_its_file_is_checked_alone(shop):
    shop.write({"src/c.ts": f"export const C = 'red' // {IGNORE}"})
    shop.write({"src/a.tsx": "import { C } from './c'; <p style={{ color: C }} />"})
    assert shop.found("src/c.ts") == []
