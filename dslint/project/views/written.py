"""Runs the check of a written rule."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from time import thread_time

lazy import regex

from dslint.model.errors import DslintError
from dslint.model.findings import Related, Violation
from dslint.model.globs import matcher, name_matcher
from dslint.model.paths import relative
from dslint.model.selectors import subject_names
from dslint.model.spans import Span
from dslint.model.styles import ClassUse
from dslint.model.words import sentence, shortened
from dslint.model.written import WrittenRule
from dslint.project.context import Context
from dslint.project.project import Project
from dslint.project.tailwind import variants_end
from dslint.project.uses import span_of
from dslint.project.views.counting import Counter
from dslint.project.views.element_styles import Applied, styles_on
from dslint.project.views.matching import Matcher, Place
from dslint.project.views.nesting import Never
from dslint.project.views.text import GAP, shown_texts
from dslint.project.views.tree import FileTree, Node
from dslint.resolve.modules import Module

# A pattern has this much processor time in hand, and each text gives a little back. A sound one takes microseconds.
_REGEX_SECONDS, _SECONDS_A_TEXT = 1.0, 0.002
_MOST_RELATED = 20


class WrittenCheck:
    def __init__(self, rule: WrittenRule, project: Project) -> None:
        assert rule.check
        check = self._check = rule.check
        self._rule, self._project, self._tree = rule, project, project.tree
        self._applies_to = matcher(project.root, rule.files) if rule.files else lambda _: True
        self._where = f"{relative(rule.path, project.root)}:{rule.line}"
        self._never = Never(check.never, self._tree) if check.never else None
        self._counter = Counter(check, self._tree) if check.max is not None or check.min is not None else None
        self._seconds_left = _REGEX_SECONDS
        self._subjects = subject_names(check.select)
        self._is_banned_import = name_matcher(check.never_import)
        is_class, is_style = (
            name_matcher(check.never_class),
            name_matcher([_declaration(each) for each in check.never_style]),
        )
        self._is_banned_class: Callable[[str], bool] = cache(lambda word: is_class(_spellings(word)))
        self._is_banned_style: Callable[[str, str], bool] = cache(
            lambda name, value: is_style([_declaration(f"{name}:{value}")])
        )

    def __call__(self, context: Context) -> Iterator[Violation]:
        check = self._check
        if not self._applies_to(context.path):
            return
        module = self._project.modules.get(context.path)
        needs_tree = check.never or check.select or check.never_text
        file = self._tree.of(module) if needs_tree and module.facts.elements else None
        if file is not None:
            yield from self._nesting(file)
            yield from self._counts(file)
        if not (check.never_import or check.never_class or check.never_style or check.never_text):
            return
        selected = self._selected(file) if check.select else None
        if check.never_import and selected != []:
            yield from self._imports(module)
        if check.never_class or check.never_style:
            yield from self._styles(context, selected)
        if check.never_text and file is not None:
            yield from self._texts(file.nodes if selected is None else selected, deep=selected is not None)

    @property
    def crosses_files(self) -> bool:
        return self._check.max is not None or (self._never is not None and self._never.crosses_files)

    def may_break_others(self, module: Module) -> bool:
        """Whether a component of this file renders something that can break the rule in the view that it is put in."""
        for body in self._tree.of(module).components:
            if self._never and self._never.crosses_files and self._never.waiting(body):
                return True
            if self._counter and self._check.max is not None and self._counter.carried(body):
                return True
        return False

    def _violation(self, span: Span, detail: str = "", related: tuple[Related, ...] = ()) -> Violation:
        return Violation(
            span, sentence(self._rule.text), f"{detail} The rule is in {self._where}.".strip(), related=related
        )

    def _nesting(self, file: FileTree) -> Iterator[Violation]:
        for element, *tags in self._never.find(file) if self._never else ():
            if tags:
                detail = f"{tags[-1].element.name} renders {element.element.name} here."
                yield self._violation(
                    tags[-1].span,
                    detail,
                    tuple(
                        Related(each.span, f"{each.element.name} is rendered here.") for each in (element, *tags[:-1])
                    ),
                )
            else:
                yield self._violation(element.span)

    def _counts(self, file: FileTree) -> Iterator[Violation]:
        counter, keys = self._counter, self._rule.keys
        scope = f"this {keys['per'][0]}" if self._check.per else "this view"
        for tag, matches, count in counter.too_many(file) if counter and self._check.max is not None else ():
            places = dict.fromkeys(each for match in matches for each in (match.element, match.tag))
            elements = {match.element for match in matches}
            related = tuple(
                Related(each.span, "It counts." if each in elements else "It renders one that counts.")
                for each in places
            )
            found = (
                "one for each item of a list"
                if any(match.times > 1 for match in matches) and len(matches) == 1
                else str(count)
            )
            yield self._violation(tag.span, f"Of {keys['select'][0]}, {scope} has {found}.", related[:_MOST_RELATED])
        for node, count in counter.too_few(file) if counter and self._check.min else ():
            yield self._violation(
                node.span, f"Of {keys['select'][0]}, {scope} has {f'at most {count}' if count else 'none'}."
            )

    def _selected(self, file: FileTree | None) -> list[Node]:
        test = Matcher(self._tree)
        return (
            [node for node in file.named(self._subjects) if test.matches(self._check.select, Place(node))]
            if file
            else []
        )

    def _imports(self, module: Module) -> Iterator[Violation]:
        for specifier in module.facts.links.specifiers:
            parts = specifier.text.split("/")
            if self._is_banned_import("/".join(parts[:length]) for length in range(1, len(parts) + 1)):
                yield self._violation(
                    span_of(module, specifier.start, specifier.text), f"This imports {specifier.text}."
                )

    def _styles(self, context: Context, selected: list[Node] | None) -> Iterator[Violation]:
        classes: list[ClassUse] = context.classes() if selected is None else []
        declarations: list[Applied] = context.declarations if selected is None and self._check.never_style else []
        for node in selected or ():
            found = styles_on(node, self._project.styling)
            classes += found.classes
            declarations += found.declarations
        for use in classes if self._check.never_class else ():
            if self._is_banned_class(use.text):
                yield self._violation(use.span, f"This has the class {use.text}.")
        for each in declarations if self._check.never_style else ():
            if self._is_banned_style(each.property, each.value):
                related = (Related(each.source, "It is set here."),) if each.source else ()
                yield self._violation(each.span, f"{each.word or 'This'} sets {each.property}.", related)

    @cached_property
    def _pattern(self) -> regex.Pattern[str]:
        return regex.compile(self._check.never_text or "")

    def _texts(self, nodes: list[Node], deep: bool) -> Iterator[Violation]:
        pattern = self._pattern
        for node in nodes:
            for shown in shown_texts(node, deep):
                limit, started = min(_REGEX_SECONDS, max(0, self._seconds_left) + _SECONDS_A_TEXT), thread_time()
                try:
                    matches = pattern.finditer(shown.text, timeout=limit)
                    match = next((each for each in matches if GAP not in each[0]), None)
                except TimeoutError:
                    message = f"never-text took over {_REGEX_SECONDS:g} s. Write it with no nested repeats."
                    raise DslintError.at(self._rule.path, self._rule.keys["never-text"][1], message) from None
                self._seconds_left = limit - (thread_time() - started)
                if match is not None:
                    yield self._violation(
                        shown.span_at(match.start()), f'The text is "{shortened(shown.text.replace(GAP, "..."))}".'
                    )


def _declaration(text: str) -> str:
    """`z-index` or `outline: none` in one form, with any value where none is given."""
    name, colon, value = text.lower().partition(":")
    return f"{name.strip()}:{' '.join(value.split()) if colon else '*'}"


def _spellings(word: str) -> Iterator[str]:
    """The class as it is, and with each of its variants alone, with none, and with no `!`, minus or modifier."""
    end = variants_end(word)
    utility = word[end:].strip("!")
    forms = {utility, utility.removeprefix("-"), utility.partition("/")[0]}
    yield word
    yield from forms
    yield from (f"{variant}:{form}" for variant in word[:end].split(":")[:-1] for form in forms)
