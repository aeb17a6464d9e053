"""Bad input gets a clear message and the right exit code, and one bad file does not stop the others."""

import json
import os
import subprocess
import sys

import pytest

import dslint
from dslint.model.languages import MAX_FILE_BYTES, MAX_NESTING

BAD = {"src/z.css": "a { color: red }"}
DEEP = MAX_NESTING + 1
UNREADABLE = {
    "syntax": ("a.tsx", "const a = (;", "Syntax error"),
    "tags": ("a.tsx", "<a><b></a></b>", "<b> is closed by </a>"),
    "comment": ("a.css", "/* a", "never closed"),
    "latin-1": ("a.css", b"/* a\xf1o */", "not UTF-8"),
    "utf-16": ("a.tsx", "const a = 1".encode("utf-16"), "not UTF-8"),
    "utf-16 with no mark": ("a.css", "a { b: c }".encode("utf-16-le"), "not UTF-8"),
    "size": ("a.ts", " " * (MAX_FILE_BYTES + 1), "larger than 4 MB"),
    "nested code": ("a.tsx", "<a>" * DEEP + "</a>" * DEEP, "nested"),
    "nested rules": ("a.css", "a{" * DEEP + "}" * DEEP, "nested"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_an_unreadable_file_is_one_finding(shop, kind):
    name, content, said = UNREADABLE[kind]
    report = shop.write({f"src/{name}": content, **BAD}).check()
    assert [finding.rule for finding in report.findings] == ["unreadable-code", "literal-color"]
    assert said in report.findings[0].message
    assert report.exit_code("major") == 1


@pytest.mark.parametrize("fault", [b"const a = (;\n", b"// a\xf1o\n"])
def test_the_rest_of_an_unreadable_file_is_checked(shop, fault):
    assert "literal-color red" in shop.write({"src/a.tsx": fault + b"const b = <p style={{ color: 'red' }} />"}).found()


@pytest.mark.parametrize(("opener", "closer"), [("<a>", "</a>"), ("[", "]"), ("a ? (", ") : 1"), ("{ a: ", "}")])
def test_nesting_under_the_limit_is_read_and_cached(shop, opener, closer):
    depth = MAX_NESTING // 2 - 10
    shop.write({"src/a.tsx": f"const b = {opener * depth}<p style={{{{ color: 'red' }}}} />{closer * depth}"})
    assert shop.found() == shop.found() == ["literal-color red"]


def test_a_missing_path_is_an_error_and_the_others_are_checked(shop):
    done = shop.write(BAD).run("check", "nowhere.tsx", "src")
    assert done.returncode == 2
    assert "nowhere.tsx: No such file" in done.stderr
    assert "literal-color" in done.stdout


def test_links_that_loop_or_dangle_and_pipes_do_not_hang(shop):
    shop.write(BAD)
    for name, target in {"up": "..", "self.css": "self.css", "gone.css": "nowhere"}.items():
        (shop.root / "src" / name).symlink_to(target)
    os.mkfifo(shop.root / "src/pipe.css")
    assert shop.found() == [*["unreadable-code "] * 3, "literal-color red"]
    assert "symbolic links" in dslint.check("src/self.css").errors[0]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
@pytest.mark.parametrize("command", [["check"], ["score", "src/new"]])
def test_a_file_name_that_is_not_utf8(shop, command):
    shop.write({os.fsdecode(b"src/new/a\xf1o.css"): "a { color: red }"})
    for format_ in ("text", "json", "sarif"):
        assert "literal colour" in shop.run(*command, "--format", format_).stdout


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("\n[sistem]", "dslint.toml:2: Unknown key sistem. Did you mean system?"),
        ("[system]\ntoken = []", "dslint.toml:2: Unknown key token. Did you mean tokens?"),
        ("[system]\ntokens = 1", "dslint.toml:2: tokens is wrong: expected a list"),
        ('[system]\ntokens = [\n"src/styles/token.css"]', "dslint.toml:3: .* Did you mean src/styles/tokens.css?"),
        ('[rules]\nliteral-colour = "off"', "dslint.toml:2: .* Did you mean literal-color?"),
        ('[rules]\nliteral-color = "of"', "dslint.toml:2: .* Did you mean off?"),
        ("[rules]\n\nliteral-color = false", 'dslint.toml:3: .*"off"'),
        ("[rules.literal-color]\nsgv = true", "dslint.toml:2: Unknown key sgv"),
        ("[score]\nminor-limit = 0", "dslint.toml:2: minor-limit is wrong"),
        ("\n\nexclude = [", "dslint.toml:3: This is not valid TOML"),
        (b"\n# a\xf1o", "dslint.toml:2: The file is not UTF-8"),
    ],
)
def test_wrong_settings_name_their_line(shop, settings, said):
    with pytest.raises(dslint.DslintError, match=said):
        shop.write({"dslint.toml": settings}).check()


@pytest.mark.parametrize(
    ("name", "text"), [("tsconfig.json", '{\n"a": }'), ("docs/components/a.md", "---\nname: a: b\n---\n")]
)
def test_a_broken_source_names_its_line(shop, name, text):
    with pytest.raises(dslint.DslintError, match=f"{name}:2: "):
        shop.write({name: text, "src/a.tsx": "import { A } from '@/a'; <A />"}).check()


@pytest.mark.parametrize("command", ["check", "score"])
@pytest.mark.parametrize("files", [{}, BAD])
def test_no_system_is_not_a_pass(empty, command, files):
    done = empty.write(files).run(command, ".")
    assert done.returncode == 2
    assert "No design system was found" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_reader_that_leaves_early_keeps_the_verdict(shop):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "dslint", "check", "--format", "json"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert done.returncode == 0
    assert "Error" not in done.stderr


def test_closed_standard_output_is_an_error(shop):
    done = shop.write(BAD).run("check", preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (2, "error: Standard output is closed.\n")


def test_output_that_cannot_be_written_is_an_error(shop):
    done = shop.run("check", "--format", "json", "--output", "package.json/a.json")
    assert done.returncode == 2
    assert "cannot be written" in done.stderr
    assert json.loads(shop.read("package.json"))
