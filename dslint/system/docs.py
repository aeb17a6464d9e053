"""Reads the pages that document components."""

import re
from typing import Any

from msgspec.structs import replace

from dslint.model.paths import basename, join, parent
from dslint.model.spans import Span
from dslint.model.system import ComponentDoc
from dslint.resolve.exports import Definition, Exports
from dslint.resolve.specifiers import CODE
from dslint.store.documents import as_strings, read_frontmatter
from dslint.system.sources import Sources
lazy from dslint.system.markdown import Page
lazy from dslint.system.prop_tables import read_storybook, table_props

MARKDOWN = (".md", ".mdx")
_DETECTED = r"^/(docs/(components|componentes|rules|reglas)/.*\.mdx?|(agents|claude|design)\.md)$"
_MANIFESTS = ("manifests/components.json", "storybook-static/manifests/components.json")
_DEPRECATED = re.compile(r"deprecated|deprecad[oa]|obsolet[oae]", re.IGNORECASE)
_COMPONENT_NAME = re.compile(r"[A-Z]\w*(?:\.[A-Z]\w*)*")


def find_docs(sources: Sources) -> list[str]:
    named = sources.settings.system.docs
    if named is not None:
        return list(dict.fromkeys(path for entry in named for path in sources.expand("docs", entry, MARKDOWN)))
    usual = (join(sources.root, name) for name in _MANIFESTS)
    return list(filter(sources.files.is_file, [*sources.files.select(sources.root, _DETECTED), *usual]))


def read_component_docs(sources: Sources, paths: list[str]) -> tuple[ComponentDoc, ...]:
    exports = Exports(sources.resolver, sources.modules.links, CODE, enter_packages=False)
    docs: list[ComponentDoc] = []
    replacements: dict[str, str] = {}
    for path in paths:
        if path.endswith(".json"):
            docs[:0] = read_storybook(sources.files, path)
            continue
        written = read_frontmatter(sources.files.text(path), path)
        page = {key.replace("-", "").replace("_", ""): value for key, value in written.items()}
        if doc := _component_doc(sources, exports, path, page):
            docs.append(doc)
            replacements.update(
                (_component_name(each), doc.name) for old in as_strings(page.get("replaces")) for each in old.split(",")
            )
    # A page comes after a manifest's entry of the same name, and takes its place.
    by_name = {doc.name: replace(doc, successor=doc.successor or replacements.get(doc.name)) for doc in docs}
    return tuple(by_name.values())


def _component_doc(sources: Sources, exports: Exports, path: str, page: dict[str, Any]) -> ComponentDoc | None:
    name = _component_name(_first(page.get("name")) or ("status" in page and _first(page.get("title"))) or "")
    is_about_one = {"status", "code"} & page.keys() or "component" in sources.name(path).lower()
    if not _COMPONENT_NAME.fullmatch(name) or not is_about_one or basename(path) == "DESIGN.md":
        return None
    code, text, props = _code_file(sources, path, _first(page.get("code"))), sources.files.text(path), {}
    if "|" in text:
        props = table_props(Page(text))
    is_deprecated = _DEPRECATED.match(_first(page.get("status"))) or _first(page.get("deprecated")).lower() == "true"
    definitions = _definitions(exports, code, name) if code else ()
    successor = _component_name(_first(page.get("replacedby"))) or None
    return ComponentDoc(name, Span(path, 0, 0), code, definitions, "" if is_deprecated else None, successor, props)


def _first(value: Any) -> str:
    text = next(iter(as_strings(value)), "").strip()
    return "" if text in ("null", "~") else text


def _component_name(written: str) -> str:
    """`text-field` and `Text field` are TextField."""
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[\s-]+", written.strip()))


def _code_file(sources: Sources, doc: str, written: str) -> str | None:
    if not written:
        return None
    written = written.replace("\\", "/")
    candidates = (join(sources.root, written.lstrip("/")), join(parent(doc), written), written)
    found = next(filter(None, (sources.resolver.resolve(sources.root, each) for each in candidates)), None)
    if found is None and "://" not in written:
        sources.note_gap(f"{sources.name(doc)} gives {written} as its code, which does not exist.")
    return found if found and not sources.resolver.is_installed(found) else None


def _definitions(exports: Exports, code: str, name: str) -> tuple[tuple[str, str], ...]:
    """The export that has the page's name, and the default export unless that is another component."""
    root = name.partition(".")[0]
    named, default = exports.find(code, root), exports.find(code, "default")
    found = [named] if isinstance(named, Definition) else []
    is_its_file = basename(code).partition(".")[0].replace("-", "").lower() in (root.lower(), "index")
    if isinstance(default, Definition) and (not found or (default.name == "default" and is_its_file)):
        found.append(default)
    if not found and len(others := [each for each in exports.names(code)[0] if each[0].isupper()]) == 1:
        found += (target for target in [exports.find(code, others[0])] if isinstance(target, Definition))
    return tuple((each.path, each.name) for each in found)
