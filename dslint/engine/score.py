"""Scores a folder so that the code in it cannot raise its own score."""

import os
from collections.abc import Callable, Iterable

import msgspec
from msgspec import Struct

from dslint.engine.check import open_workspace
from dslint.engine.options import Options
from dslint.engine.registry import RuleSet, rules_for
from dslint.engine.results import UNREADABLE, Report
from dslint.engine.rubric import RUBRIC_VERSION, grade
from dslint.engine.run import Run
from dslint.engine.selection import resolve_path
from dslint.engine.workspace import Workspace, no_system
from dslint.model.errors import DslintError
from dslint.model.frameworks import is_python_ui
from dslint.model.languages import NOT_READ, PYTHON, READ, STYLESHEETS
from dslint.model.paths import absolute, parent, relative, shown, suffix, within
from dslint.model.skipping import is_skipped
from dslint.model.version import VERSION
from dslint.model.words import counted
from dslint.project.project import Project
from dslint.project.reach import Reach, reach
from dslint.resolve.packages import split_specifier
from dslint.resolve.specifiers import CODE, STYLE
from dslint.store.files import Files, digest


class Score(Struct):
    path: str
    # 0 to 3, or None if there is no UI or it cannot be read.
    score: int | None
    reasons: list[str]
    report: Report
    # What else could change a score: dslint, the rubric, the rules, the system and the judge.
    versions: dict[str, str | None]


def score(path: str | os.PathLike[str], options: Options) -> Score:
    workspace = open_workspace(options)
    graded, fault = resolve_path(path, workspace)
    if fault:
        raise DslintError(fault)
    project, is_whole = _choose_project(graded, workspace, options)
    try:
        paths = _graded_files(project, graded, is_whole)
        result = score_files(project, graded, paths, options)
    finally:
        project.cache.close()
        workspace.close()
    if is_whole:
        result.reasons.append("It holds the design system, so it is graded by its own system and settings.")
    return result


def score_all(
    paths: Iterable[str], options: Options, score_one: Callable[[str, Options], Score] = score
) -> list[Score]:
    """A path that cannot be scored gets the reason, and does not stop the others."""
    results = []
    for path in paths:
        try:
            results.append(score_one(path, options))
        except DslintError as error:
            reason = str(error).partition("\n")[0]
            results.append(Score(absolute(path), None, [reason], Report(errors=[str(error)]), {"dslint": VERSION}))
    return results


def score_files(project: Project, name: str, paths: list[str], options: Options) -> Score:
    targets, rules = [path for path in paths if suffix(path) in READ], grading_rules(project, options)
    report = graded_report(project, rules, targets, [], options)
    return scored(project, name, paths, report, rules, reach(project, targets))


def grading_rules(project: Project, options: Options) -> RuleSet:
    rules = rules_for(project, options)
    # Unreadable code has no score, whatever the settings say.
    rules.rules[UNREADABLE] = msgspec.structs.replace(rules.rules[UNREADABLE], enabled=True)
    return rules


def graded_report(project: Project, rules: RuleSet, targets: list[str], others: list[str], options: Options) -> Report:
    named, report = set(targets), Report()
    # A literal that graded code takes from the app's other files counts too.
    run = Run(project, rules, lambda f: f.span.path in named or project.is_app_code(f.span.path), graded=True)
    run.into(report, targets, others, options.progress, options.judge)
    return report


def scored(project: Project, name: str, paths: list[str], report: Report, rules: RuleSet, reached: Reach) -> Score:
    targets = {path for path in paths if suffix(path) in READ}
    number, reasons = grade(report.findings, reached, project.settings.score.minor_limit)
    if report.errors:
        number, reasons = None, list(report.errors)
    if len(paths) > len(targets):
        reasons.append(f"Not graded: {counted(len(paths) - len(targets), 'file')} in a language that is not read.")
    if added := sorted(path for path in project.added & targets if _is_in_system_folder(project, path)):
        reasons.append(f"Graded as app code, though in the system's folders: {', '.join(map(shown, added))}.")
    return Score(name, number, reasons, report, versions(project, rules) | {"judge": report.judge})


def _is_in_system_folder(project: Project, path: str) -> bool:
    return any(within(path, source) for source in project.system.component_sources)


def _choose_project(graded: str, workspace: Workspace, options: Options) -> tuple[Project, bool]:
    """The project to grade by, and whether the graded folder holds its system."""
    files, outside = workspace.files, Files(hidden=graded)
    outer = Workspace(outside, lambda root: Project(root, files, options.use_cache, outside)).project_for(
        parent(graded)
    )
    if outer is not None and not _holds_system(graded, outer, workspace):
        if outer.components.is_source(graded):
            outer = Project(
                outer.root, files, options.use_cache, outside, frozenset(files.everything(graded) or [graded])
            )
        return outer, False
    own = workspace.project_for(graded if files.is_folder(graded) else parent(graded), graded)
    if own is None:
        raise no_system(graded)
    return own, True


def _holds_system(graded: str, outer: Project, workspace: Workspace) -> bool:
    """Only what is outside the graded folder can say that the system is inside it."""
    packages = workspace.project(outer.root).modules.resolver.packages
    if graded in packages.members(outer.root).values():
        return workspace.project_for(graded) is not workspace.project(outer.root)
    whole = workspace.project(outer.root).system
    if any(within(source, graded) and source != graded for source in whole.component_sources):
        return True
    has_own_tokens = any(not token.stock and not token.foreign for token in outer.system.tokens.values())
    is_named = outer.settings.system.tokens or any(path.endswith("/components.json") for path in whole.manifests)
    is_usual = relative(graded, outer.root) in ("src", "app", "src/app")
    return (
        not has_own_tokens and bool(is_named or is_usual) and any(within(path, graded) for path in whole.token_sources)
    )


def _graded_files(project: Project, graded: str, is_whole: bool) -> list[str]:
    files = project.files
    is_folder = files.is_folder(graded)
    if not is_folder:
        found = [graded]
    elif is_whole:
        found = [
            p
            for p in files.listing(project.root)
            if within(p, graded) and not project.is_excluded(p) and not files.is_folder(p)
        ]
    else:
        found = files.everything(graded)
    found = [path for path in found if may_hold_ui(files, path)]
    found = [
        p for p in found if not (is_folder and is_skipped(relative(p, graded))) and not project.components.is_source(p)
    ]
    return with_imports(project, found, graded if is_folder else parent(graded), only_styles=not is_folder)


def may_hold_ui(files: Files, path: str) -> bool:
    return suffix(path) in READ | NOT_READ and (not path.endswith(PYTHON) or is_python_ui(files.read(path) or b""))


def with_imports(project: Project, paths: list[str], folder: str, only_styles: bool = False) -> list[str]:
    """Adds what these files import from the folder, so that no name or ignore file can hide it."""
    found, pending = dict.fromkeys(paths), [path for path in paths if suffix(path) in READ]
    resolver = project.modules.resolver
    while pending:
        module = project.modules.get(pending.pop())
        links = module.facts.links
        imported = [*(each.text for each in links.specifiers), *(each.specifier for each in links.imports.values())]
        for specifier in dict.fromkeys(imported):
            path = resolver.resolve(module.folder, specifier, STYLE if module.path.endswith(STYLESHEETS) else CODE)
            if path is None or path in found or not within(path, folder) or suffix(path) not in READ:
                continue
            is_wanted = path.endswith(STYLESHEETS) or not only_styles or is_skipped(relative(path, folder))
            is_exempt = project.components.is_source(path) or _is_dependency(project, specifier, path, folder)
            if is_wanted and not is_exempt:
                found[path] = None
                pending.append(path)
    return list(found)


def _is_dependency(project: Project, specifier: str, path: str, graded: str) -> bool:
    """A package in the graded folder's own node_modules counts only if the project, outside it, asks for it."""
    packages, name = project.modules.resolver.packages, split_specifier(specifier)[0]
    if not packages.is_installed(path) or specifier.startswith(".") or "node_modules/" in specifier:
        return False
    return within(project.root, graded) or name in packages.dependencies(project.root)


def versions(project: Project, rules: RuleSet) -> dict[str, str | None]:
    """Digests that do not depend on where the project is checked out."""
    system, files = project.system, project.system_files
    sources = [
        path
        for source in system.component_sources
        for path in (files.everything(source) if files.is_folder(source) else [source])
    ]
    content = [
        digest((files.read(path) or b"").replace(b"\r\n", b"\n")) for path in sorted({*sources, *system.manifests})
    ]
    packages = project.modules.resolver.packages
    installed = [
        (name, packages.manifest(folder).get("version"))
        for name in system.packages
        if (folder := packages.find(project.root, name))
    ]
    tokens = sorted((name, token.themes, token.primitive, token.deprecated) for name, token in system.tokens.items())
    enabled = [(rule.id, rule.weight, rule.manual) for rule in rules.rules.values() if rule.enabled]
    return {
        "dslint": VERSION,
        "rubric": f"{RUBRIC_VERSION}/{project.settings.score.minor_limit}",
        "rules": _stamp((enabled, list(rules.options.values()))),
        "system": _stamp((tokens, content, installed)),
        "judge": None,
    }


def _stamp(value: object) -> str:
    return digest(msgspec.json.encode(value)).hex()[:12]
