"""Gathers the code of a view, and keeps back all that may not be sent."""

from collections.abc import Iterator
from typing import NamedTuple

from dslint.judge.comments import blanked, without_comments
from dslint.judge.exhibits import Listing, numbered
from dslint.judge.privacy import may_send
from dslint.model.languages import STYLESHEETS
from dslint.model.paths import relative, suffix, within
from dslint.model.selectors import name_key
from dslint.model.spans import Lines, Span
from dslint.model.written import WrittenRule
from dslint.project.project import Project
from dslint.project.views.text import GAP, shown_texts
from dslint.resolve.specifiers import CODE


class Piece(NamedTuple):
    """One file of a view."""

    listing: Listing
    # The strings that it shows and that other files hold. The rest of such a file may be anything, so it is not sent.
    strings: tuple[Span, ...]
    # The files of the app's own components that it renders, and its stylesheets.
    below: tuple[str, ...]
    # The docs and the names of the system components that it uses.
    uses: frozenset[str]


class Views:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._pieces: dict[str, Piece | None] = {}

    def name(self, path: str) -> str:
        return " ".join(relative(path, self._project.root).encode(errors="replace").decode().splitlines())

    def is_view(self, path: str) -> bool:
        """True for a file with markup or styles, and for one too broken to tell."""
        project = self._project
        if suffix(path) in STYLESHEETS:
            return path not in project.system.token_sources
        facts = project.modules.get(path).facts
        return bool(facts.elements or facts.sites or facts.problem)

    def uses(self, path: str, rule: WrittenRule) -> bool:
        """Whether the file uses the component that the rule is about, or may do so unseen."""
        piece = self.piece(path)
        return (
            piece is None or rule.component is None or not piece.uses.isdisjoint((rule.path, name_key(rule.component)))
        )

    def code(self, path: str) -> bytes:
        return without_comments(self._project.modules.get(path).data, path)

    def piece(self, path: str) -> Piece | None:
        """None for a file that may not be sent, or whose comments cannot be told from its code."""
        if path not in self._pieces:
            project = self._project
            is_usable = may_send(path, project.root, project.files) and not project.modules.get(path).facts.problem
            self._pieces[path] = self._read(path) if is_usable else None
        return self._pieces[path]

    def _read(self, path: str) -> Piece:
        project = self._project
        module = project.modules.get(path)
        nodes = project.tree.of(module).nodes if module.facts.elements else []
        lines = Lines(module.data)
        texts: dict[tuple[int, str], None] = {}
        strings: dict[Span, None] = {}
        for node in nodes:
            for shown in shown_texts(node, deep=False):
                spans = [span for _, span in shown.pieces]
                away = [span for span in spans if span.path != path]
                if spans and all(may_send(span.path, project.root, project.files) for span in away):
                    start = next((span.start for span in spans if span.path == path), node.element.start)
                    texts[lines.number(start), shown.text.replace(GAP, "{...}").strip()] = None
                    strings.update(dict.fromkeys(away))
        imported = (
            project.modules.resolver.resolve(module.folder, s.text, CODE) for s in module.facts.links.specifiers
        )
        below = [node.body.module.path for node in nodes if node.body]
        below += (each for each in imported if each and suffix(each) in STYLESHEETS and self.is_view(each))
        components = [node.component for node in nodes if node.component]
        uses = {name_key(each.name.partition(".")[0]) for each in components}
        return Piece(
            Listing(self.name(path), numbered(self.code(path)), tuple(sorted(texts))),
            tuple(strings),
            tuple(each for each in dict.fromkeys(below) if each != path and self._is_own(each)),
            frozenset(uses | {each.doc.path for each in components if each.doc}),
        )

    def _is_own(self, path: str) -> bool:
        project = self._project
        is_installed = project.modules.resolver.packages.is_installed(path)
        return within(path, project.root) and not is_installed and not project.components.is_source(path)

    def reached(self, path: str) -> Iterator[str]:
        """The file, then all that it renders, nearest first."""
        order, seen = [path], {path}
        for each in order:
            yield each
            piece = self.piece(each)
            order += (new := [below for below in (piece.below if piece else ()) if below not in seen])
            seen.update(new)

    def listings(self, paths: list[str]) -> list[Listing]:
        """Of these files, and of the strings that they show from others."""
        pieces = [piece for path in paths if (piece := self.piece(path))]
        kept: dict[str, bytearray] = {}
        for span in (span for piece in pieces for span in piece.strings if span.path not in paths):
            data = self._project.modules.get(span.path).data
            if span.path not in kept:
                kept[span.path] = bytearray(blanked(data))
            kept[span.path][span.start : span.end] = data[span.start : span.end]
        strings = [
            Listing(self.name(path), {n: line.strip() for n, line in numbered(bytes(data)).items()}, is_part=True)
            for path, data in kept.items()
        ]
        return [*(piece.listing for piece in pieces), *strings]
