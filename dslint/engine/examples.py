"""Runs the examples of a project's docs: a good one must be clean, and a bad one must be caught."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from dslint.engine.options import Options
from dslint.engine.registry import rules_for
from dslint.engine.results import UNREADABLE, Report
from dslint.engine.run import Run
from dslint.model.findings import Finding
from dslint.model.languages import READ, SCRIPTS
from dslint.model.written import Example, WrittenRule
from dslint.project.project import Project
from dslint.store.files import Files

_LANGUAGES = {"react": ".tsx", "javascript": ".tsx", "typescript": ".tsx", "ts": ".tsx", "js": ".tsx", "python": ".py"}
_MARKUP_LINE = re.compile(r"^(?:<|\{(?!\s*$))", re.MULTILINE)
_COMMENT_LINE = re.compile(r"^[ \t]*//.*$", re.MULTILINE)


class Outcome(NamedTuple):
    """`status` is "passed", "failed" or "skipped". With no example, it is about a check that no example breaks."""

    status: str
    path: str
    line: int
    message: str


def as_module(code: str, project: Project) -> str:
    """An example as a file: its markup in a component, and the system's components imported."""
    if first := _MARKUP_LINE.search(code):
        head, markup = code[: first.start()], _COMMENT_LINE.sub("", code[first.start() :])
        is_statement = not re.search(r"(?:[(=]|=>|return)\s*$", head)
        code = (
            f"{head}export default () => <>{re.sub(r';(?=[ ]*$)', '', markup, flags=re.MULTILINE)}\n</>;"
            if is_statement
            else code
        )
    for name in dict.fromkeys(re.findall(r"<([A-Z]\w*)", code)):
        is_bound = re.search(rf"\b(?:const|let|function|class)\s+{name}\b|\bimport\b[^;'\"]*\b{name}\b", code)
        code += "" if is_bound else _import_of(name, project)
    return code


def _import_of(name: str, project: Project) -> str:
    component = project.catalog.find(name)
    address = component.address if component else None
    if address is None:
        return ""
    exports = {} if address.folder else project.modules.links(address.where).exports
    exported = next((each for each, export in exports.items() if export.source == address.names[0]), address.names[0])
    return f'\nimport {{ {exported} as {name} }} from "{address.where}";'


def check_snippets(project: Project, snippets: list[tuple[str, str]], options: Options) -> tuple[Report, list[str]]:
    """Checks pieces of code, each with its file ending, as files at the root. Gives the path that each stood at."""
    paths = [f"{project.root}/dslint-snippet-{number}{ending}" for number, (_, ending) in enumerate(snippets)]
    texts = (as_module(code, project) if ending in SCRIPTS else code for code, ending in snippets)
    files = Files({**project.files.overlay, **{path: text.encode() for path, text in zip(paths, texts, strict=True)}})
    scratch = Project(project.root, files, use_cache=False)
    # A snippet has no path for `files` to match.
    scratch.system = replace(scratch.system, written=tuple(replace(rule, files=()) for rule in scratch.system.written))
    report, named = Report(), set(paths)
    Run(scratch, rules_for(scratch, options), lambda finding: finding.span.path in named).into(report, paths, [])
    return report, paths


def run_examples(project: Project, options: Options) -> list[Outcome]:
    examples = [each for each in project.system.examples if _ending(each) in READ]
    report, paths = check_snippets(project, [(each.code, _ending(each)) for each in examples], options)
    found = {
        example: [each for each in report.findings if each.span.path == path]
        for example, path in zip(examples, paths, strict=True)
    }
    rules = [rule for rule in project.system.written if report.rules[rule.id].enabled]
    fired = {finding.rule for example, findings in found.items() if not example.is_good for finding in findings}
    outcomes = [Outcome("failed", project.root, 0, error) for error in report.errors]
    for example, findings in found.items():
        outcomes += _judge(example, findings, [rule for rule in rules if rule.path == example.path], fired)
    idle = (rule for rule in rules if rule.check and rule.id not in fired)
    outcomes += (
        Outcome("skipped", rule.path, rule.line, f"No bad example breaks {rule.id}, so its check is not tested.")
        for rule in idle
    )
    return sorted(outcomes, key=lambda outcome: (outcome.path, outcome.line))


def _ending(example: Example) -> str:
    return _LANGUAGES.get(example.language, f".{example.language}")


def _judge(example: Example, findings: list[Finding], rules: list[WrittenRule], fired: set[str]) -> Iterator[Outcome]:
    def outcome(status: str, message: str) -> Outcome:
        return Outcome(status, example.path, example.line, message)

    idle = [rule.id for rule in rules if rule.check and rule.id not in fired]
    if any(finding.rule == UNREADABLE for finding in findings):
        yield outcome("skipped", "This example is not complete code.")
    elif example.is_good:
        yield from (outcome("failed", f"This good example breaks {each.rule}: {each.message}") for each in findings)
        yield from [] if findings else [outcome("passed", "This good example is clean.")]
    elif findings:
        yield outcome("passed", f"This bad example breaks {', '.join(dict.fromkeys(each.rule for each in findings))}.")
    elif idle or (rules and all(rule.check for rule in rules)):
        yield outcome(
            "failed",
            "This bad example breaks no rule." + (f" The check of {', '.join(idle)} never fires." if idle else ""),
        )
    else:
        yield outcome("skipped", "This bad example breaks no rule that has a check.")
