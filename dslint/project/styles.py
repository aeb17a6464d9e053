"""Finds the values that reach a style, from stylesheets, style objects, props and classes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from dslint.model.expressions import (
    Array,
    Block,
    Call,
    Constant,
    Entry,
    Expression,
    Function,
    Import,
    Local,
    Member,
    Number,
    Object,
    Sheet,
    Spread,
    Template,
    Text,
    has_hole,
    masked,
)
from dslint.model.facts import Element
from dslint.model.frameworks import css_name
from dslint.model.helpers import CLASS_LISTS, CLASS_VARIANTS, STYLES
from dslint.model.languages import COMPONENTS, PYTHON
from dslint.model.properties import color_role, is_variable, kind_taken, takes_px
from dslint.model.spans import Span, byte_length
from dslint.model.styles import Carrier, Rewrite, Style
from dslint.model.tokens import names_dark
from dslint.model.values import Color, Value
from dslint.project.classes import Classes, ClassFinder
from dslint.project.constants import Constants
from dslint.project.dialects import MANTINE, MUI, PANDA, PLAIN, UNKNOWN_STEPS, Dialect, dialect_of, property_named
from dslint.project.literals import number_value, text_value
from dslint.project.props import painted_by, use_of
from dslint.project.tailwind import ClassReader
from dslint.project.theme_paths import ThemePaths
from dslint.project.uses import name_span
from dslint.resolve.evaluate import Evaluator, Term
from dslint.resolve.modules import Module
lazy from dslint.extract.stylesheet import read_embedded
lazy from dslint.project.content import (
    IsInnocent,
    choices,
    draws_pixels,
    innocent_in,
    is_font_size,
    is_icon,
    is_in_svg,
    paints,
    selects_icon,
)

_SVG = frozenset("svg path circle ellipse line polygon polyline rect g stop text tspan use mask defs symbol".split())
# Keys whose values describe props, in the style objects of MUI, Stitches and Panda.
_NOT_STYLES = frozenset(("props", "defaultProps", "defaultVariants", "compoundVariants"))
# Keys that only a syntax theme has, or the styles of a map's layers, which are drawn on a canvas or as SVG attributes.
_FOREIGN_KEYS = frozenset(("prolog", "cdata", "hljs", "paint", "layers", "fillColor"))
_NOT_DECLARATIONS = (
    "@font-face",
    "@property",
    "@font-palette-values",
    "@counter-style",
    ":export",
    ":import",
    "@page",
    "@function",
)
# Any other component of Mantine's makes its fill, border and text from the ramp that `color` names.
_MANTINE_TEXTS = ("Text", "Title", "Anchor")


class StyleFinder:
    """Collects the styles and classes of a whole file, or of one element."""

    def __init__(
        self,
        evaluator: Evaluator,
        reader: ClassReader | None,
        paths: ThemePaths,
        sx: Dialect,
        is_graded: bool,
        follow_helpers: bool = False,
    ) -> None:
        # Graded code could add a key or an import only to hide its values.
        self._is_graded = is_graded
        self.styles: list[Style] = []
        self.classes = Classes(reader)
        # What a class list holds besides strings, such as members of a CSS module.
        self.other_classes: list[Term] = []
        # Values that are read from a theme in code, such as `vars.color.brand`.
        self.accessors: list[Style] = []
        self._evaluator, self._paths, self._sx = evaluator, paths, sx
        self._follow_helpers = follow_helpers
        self._class_finder = ClassFinder(evaluator, self._add_classes, follow_helpers, self.other_classes.append)
        self._seen: dict[tuple[int, str], Expression] = {}
        self._constants = Constants()
        # These describe the prop or site that is being read.
        self._dialect, self._rewrite, self._artwork, self._dark = PLAIN, Rewrite.SAFE, False, False

    def _begin(self, dialect: Dialect = PLAIN, rewrite: Rewrite = Rewrite.SAFE, artwork: bool = False) -> None:
        self._dialect, self._rewrite, self._artwork = dialect, rewrite, artwork

    def read_site(self, term: Term) -> None:
        node = term.node
        self._begin()
        if isinstance(node, Call) and node.helper in CLASS_LISTS | CLASS_VARIANTS:
            self._class_finder.read_call(term)
        elif isinstance(node, Call) and node.helper in STYLES:
            source = term.module.facts.bindings[node.callee.slot].value if isinstance(node.callee, Local) else None
            self._begin(
                PANDA if isinstance(source, Import) and dialect_of(source.specifier) is PANDA else PLAIN,
                artwork=is_in_svg(term.module, node),
            )
            for argument in node.arguments:
                self._read_rules(term.at(argument))
        elif not isinstance(node, Call):
            self._read_rules(term)

    def read_element(self, module: Module, element: Element, library: Dialect) -> None:
        """`library` is that of the element's component."""
        artwork, first = element.tag is None and element.name in _SVG, len(self.styles)
        is_themed = library.is_themed
        for prop in element.props:
            if not isinstance(prop, Entry) or not (use := use_of(name := prop.name, is_themed)):
                continue
            term = Term(prop.value, module)
            if use == "classes" and isinstance(prop.value, Text):
                self._add_classes(prop.value, False, False, term)
            elif use == "variable":
                # Svelte sets such a prop as a variable around the component.
                self._begin()
                self._read_value(name, name_span(term.module, prop), term)
            elif use == "classes":
                self._class_finder.read(term)
            elif use == "class map":
                self._class_finder.read_values(term)
            elif use == "rules":
                dialect = (library if is_themed else self._sx) if name == "sx" else PLAIN
                dialect = PLAIN if dialect is MANTINE else dialect
                # A prop such as `paperStyle` may be handed on to `sx`, where a number is a step.
                dialect = UNKNOWN_STEPS if name.endswith("Style") and self._sx is MUI else dialect
                dialect = library if (name == "css" or name[0] == "_") and library.names_colors else dialect
                self._begin(dialect, Rewrite.SAFE if name in ("style", "css", "sx") else Rewrite.UNSAFE, artwork)
                with self._under(name):
                    self._read_rules(term, strings=name in ("style", "css"))
            elif use == "style prop":
                # The same name may be a prop of the component's own, which takes no theme path.
                self._begin(library, Rewrite.UNSAFE)
                is_accent = name == "color" and library is MANTINE and element.name not in _MANTINE_TEXTS
                target = "accent-color" if is_accent else property_named(name, True)
                self._read_prop(target, prop, term, names=self._paths.is_known(library.library))
            elif use == "color" and (artwork or (element.tag is not None and not draws_pixels(module, element))):
                # A component may draw on a canvas, and may call a variant "red".
                self._begin(PLAIN, Rewrite.UNSAFE, artwork)
                self._read_prop(painted_by(name), prop, term, names=artwork)
        for index, style in enumerate(self.styles[first:], first) if artwork else ():
            self.styles[index] = replace(style, artwork=style.artwork or style.property in ("fill", "stroke"))
        if element.name.endswith("Highlighter"):
            self._overlook(first, lambda style, part: style.word is None and isinstance(part, Color))
        if len(self.styles) > first and is_icon(module, element):
            self._overlook(first, is_font_size)

    @contextmanager
    def _under(self, condition: str) -> Iterator[None]:
        outer = self._dark
        self._dark = outer or names_dark(condition)
        yield
        self._dark = outer

    def _overlook(self, first: int, is_innocent: IsInnocent) -> None:
        """Takes parts out of the latest styles, so that no rule sees them."""
        for index, style in enumerate(self.styles[first:], first):
            kept = tuple(part for part in style.value.parts if not is_innocent(style, part))
            if len(kept) < len(style.value.parts):
                self.styles[index] = replace(style, value=replace(style.value, parts=kept))

    def _read_prop(self, name: str, prop: Entry, term: Term, names: bool) -> None:
        first = len(self.styles)
        self._read_value(name, name_span(term.module, prop), term)
        if not names:
            self._overlook(
                first, lambda style, part: len(style.value.parts) == 1 and isinstance(part, Color) and part.named
            )

    def _add_classes(self, text: Text, cut_first: bool, cut_last: bool, term: Term) -> None:
        for use in self.classes.add(text, cut_first, cut_last, term.module.path):
            if (utility := use.utility) and utility.arbitrary is not None and not utility.is_unseen():
                place = (use.span.path, use.span.start + utility.arbitrary_start, Carrier.CLASS, use.span)
                self.styles.append(Style(utility.property, utility.arbitrary, *place, word=use))

    def _is_new(self, node: Expression, context: str) -> bool:
        key = (id(node), context)
        if key in self._seen:
            return False
        self._seen[key] = node
        return True

    def _read_rules(self, term: Term, strings: bool = True) -> None:
        """Reads something that holds declarations."""
        for option in self._evaluator.options(term):
            node = option.node
            self._constants.count_as_styles(option.via)
            if not self._is_new(node, ""):
                continue
            if isinstance(node, Object):
                self._read_object(option)
            elif isinstance(node, Sheet):
                self._read_sheet(option, node)
            elif isinstance(node, Array):
                for item in node.items:
                    self._read_rules(option.at(item), strings)
            elif isinstance(node, Spread | Function):
                self._read_rules(option.at(node.value if isinstance(node, Spread) else node.result), strings)
            elif (
                isinstance(node, Text | Template)
                and strings
                and ":" in (node.value if isinstance(node, Text) else masked(node).value)
            ):
                self._read_sheet(option, read_embedded(node))
            elif isinstance(node, Call) and node.helper in STYLES and self._follow_helpers:
                self.read_site(option)

    def _read_object(self, term: Term) -> None:
        entries = list(self._evaluator.entries(term))
        if not self._is_graded and any(entry and entry.name in _FOREIGN_KEYS for entry, _ in entries):
            return
        for entry, value in entries:
            if entry is None or entry.name in _NOT_STYLES:
                continue
            key = css_name(entry.name) if value.module.path.endswith(PYTHON) else entry.name
            name = property_named(key, self._dialect.is_themed)
            if re.fullmatch(r"-{0,2}[a-z][\w-]*", name):
                self._read_declaration(name, name_span(value.module, entry), value)
            elif not name.startswith(_NOT_DECLARATIONS) and not (self._follow_helpers and _is_about_others(name)):
                first = len(self.styles)
                with self._under(key):
                    self._read_rules(value, strings=False)
                if selects_icon(key):
                    self._overlook(first, is_font_size)

    def _read_declaration(self, name: str, named_at: Span, term: Term) -> None:
        """The property is set even if its value is not known."""
        first = len(self.styles)
        self._read_value(name, named_at, term)
        if len(self.styles) == first and not is_variable(name):
            options = self._evaluator.options(term)
            if any(not isinstance(each.node, Constant | Object | Array | Function) for each in options):
                place = (named_at.path, named_at.start, Carrier.OBJECT, named_at)
                self.styles.append(Style(name, Value("", ()), *place, Rewrite.NEVER))

    def _read_sheet(self, term: Term, sheet: Sheet) -> None:
        for block in sheet.blocks:
            if not (self._follow_helpers and any(map(_is_about_others, block.context))):
                self.read_block(term, block)
        for mixin in sheet.mixins:
            self._read_rules(term.at(mixin))

    def read_block(self, term: Term, block: Block) -> None:
        if any(step.lower().startswith(_NOT_DECLARATIONS) for step in block.context):
            return
        if block.declarations:
            with self._under(" ".join(block.context)):
                self._read_declarations(term, block)
        for directive in block.directives:
            if directive.name == "apply":
                self._add_classes(directive.parameters, False, False, term)

    def _read_declarations(self, term: Term, block: Block) -> None:
        path, first = term.module.path, len(self.styles)
        carrier = Carrier.SASS if block.is_sass or path.endswith(".scss") else Carrier.CSS
        # Sass nests properties: `font: { size: 1rem }`.
        family = f"{block.context[-1][:-1]}-" if block.context and block.context[-1].endswith(":") else ""
        for declaration in block.declarations:
            named_at = Span(path, declaration.start, declaration.start + byte_length(declaration.property))
            value = Term(declaration.value, term.module, term.arguments)
            self._add(family + declaration.property, named_at, value, carrier)
        for is_innocent in innocent_in(term.module, block):
            self._overlook(first, is_innocent)

    def _read_value(self, name: str, named_at: Span, term: Term, depth: int = 0) -> None:
        dialect = self._dialect
        is_known = is_variable(name) or color_role(name) or kind_taken(name) or takes_px(name)
        if isinstance(term.node, Member):
            self._add_accessor(name, named_at, term)
        for option in self._evaluator.options(term):
            node = option.node
            if isinstance(node, Text | Template | Number):
                self._add(name, named_at, option, Carrier.THEMED if dialect.is_themed else Carrier.OBJECT)
            elif not isinstance(node, Function | Array | Object) or not self._is_new(node, name):
                continue
            elif isinstance(node, Function):
                self._read_value(name, named_at, option.at(node.result), depth)
            elif isinstance(node, Array):
                for item in node.items:
                    self._read_value(name, named_at, option.at(item), depth)
            elif is_known and dialect.is_themed and depth < 2:
                # One value for each breakpoint or condition.
                for _, value in self._evaluator.entries(option):
                    self._read_value(name, named_at, value, depth + 1)
            else:
                self._read_rules(option, strings=False)

    def _add(self, name: str, named_at: Span, term: Term, carrier: Carrier, unit: str | None = None) -> None:
        """`unit` is given for a hole in a template: it is what follows the hole."""
        node, rewrite, bare = term.node, self._rewrite, False
        if isinstance(node, Number):
            # Vue and Svelte add no px to a number.
            is_as_written = unit is None and named_at.path.endswith(COMPONENTS)
            start, written = node.start, term.module.data[node.start : node.end].decode()
            value = number_value(name, written, node.value, "" if is_as_written else unit, self._dialect)
            bare, rewrite = True, rewrite if unit is None else Rewrite.NEVER
        elif isinstance(node, Text | Template) and not unit:
            text = node if isinstance(node, Text) else masked(node)
            dialect = self._dialect if carrier is Carrier.THEMED else None
            start, value = text.start, text_value(name, text.value, dialect, self._paths)
            if isinstance(node, Template) and self._is_new(node, f"holes {name} {named_at.start}"):
                self._add_holes(name, named_at, term, value, carrier)
        else:
            return
        if term.via:
            self._constants.routes[len(self.styles)] = term.via
            if not bare or (unit is None and takes_px(name) and value.parts):
                self._constants.count_as_styles(term.via)
        library = self._dialect.library_for(name) if carrier is Carrier.THEMED else None
        place = (term.module.path, start, carrier, named_at)
        self.styles.append(Style(name, value, *place, rewrite, bare, self._artwork, library=library, dark=self._dark))

    def _add_accessor(self, name: str, named_at: Span, term: Term) -> None:
        root, text, module = term.node, "", term.module
        while isinstance(root, Member):
            text, root = f".{root.name}{text}", root.target
        text = module.facts.bindings[root.slot].name + text if isinstance(root, Local) else ""
        if isinstance(root, Local) and module.data.startswith(text.encode(), root.start):
            place = (module.path, root.start, Carrier.OBJECT, named_at)
            self.accessors.append(Style(name, Value(text, ()), *place, Rewrite.NEVER, accessor=True))

    def _add_holes(self, name: str, named_at: Span, term: Term, value: Value, carrier: Carrier) -> None:
        """A hole that is a whole part of the value, or all of it but its unit, reaches the property too."""
        template = term.node
        assert isinstance(template, Template)
        origin = template.chunks[0].start
        parts = {part.start: part for part in value.parts if has_hole(part.text)}
        for before, hole, after in zip(template.chunks, template.holes, template.chunks[1:], strict=False):
            part = parts.get(before.start + byte_length(before.value) - origin)
            if part is None or (part.inside and not part.inside.endswith(("gradient", "calc", "color-mix"))):
                continue
            # A dot after it makes it the start of a theme's path.
            unit = "." if after.value[:1] == "." else part.text[after.start - origin - part.start :]
            for option in self._evaluator.options(term.at(hole)) if unit in ("", "px", "rem", "ms", "s") else ():
                results = (
                    self._evaluator.options(option.at(option.node.result))
                    if isinstance(option.node, Function)
                    else [option]
                )
                for result in results:
                    self._add(name, named_at, result, Carrier.CSS if carrier is Carrier.THEMED else carrier, unit)

    def finish(self, module: Module) -> None:
        self._constants.limit_rewrites(self.styles)
        if any(self.styles[index].value.parts for index in self._constants.routes):
            chosen = set(choices(module, self._evaluator))
            if paints(module) and not self._is_graded:
                # What a constant holds there is most likely drawn too.
                shared = (self.styles[index] for index in self._constants.routes)
                chosen |= {(s.path, s.start) for s in shared if s.rewrite is not Rewrite.SAFE and s.role()}
            self._overlook(0, lambda style, _: (style.path, style.start) in chosen)


def _is_about_others(selector: str) -> bool:
    """`&:hover` and `@media` style the element itself. `& svg` and `&::before` do not."""
    return not selector.startswith(("@", "_")) and not re.fullmatch(
        r"&?(?:(?::(?!:|before|after)|[.\[])[^\s>+~]*)?(?:\s*,.*)?", selector
    )
