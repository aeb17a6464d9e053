"""Values that reach a style but are no choice of design: a user's data, a syntax theme, the size of an icon."""

import re
from collections.abc import Callable, Iterator

from dslint.model.expressions import Block, Call, Entry, Function, Import, Local, Member, Object, Text
from dslint.model.facts import Element
from dslint.model.paths import basename
from dslint.model.properties import selects_root
from dslint.model.styles import Style
from dslint.model.values import Color, Part, Quantity, Variable
from dslint.resolve.evaluate import Evaluator, Term
from dslint.resolve.modules import Module

# The classes that highlight.js, Prism, Ace, CodeMirror, GitHub and Pygments give to parts of code.
_HIGHLIGHTED = re.compile(
    r"\.(?:hljs\b|syntax-?(?i:keyword|string|comment|number|type|punct)|token\.|ace_|cm-s-"
    r"|pl-(?:c1?|ent?|k|s|smi|v)\b|(?:chroma|highlight|codehilite) \.[a-z]\w{0,2}\b"
    r"|(?:cm|tok)-(?:atom|comment|def|keyword|number|operator|property|string|tag|variable))"
    r"|\[class\*=.language-"
)
_SYNTAX_COLORS = ("--prism-", "--hljs-", "--shiki-", "--syntax-", "--sh-")
_SYNTAX_CLASS = re.compile(rb"(\.[\w-]{1,40}-)(keyword|string)\b")
_SYNTAX_PART = re.compile(r"\.(?:comment|function|keyword|number|operator|property|string|variable)$")
# On paper, and for high contrast, the theme is meant to be overruled.
_PRINT = re.compile(r"@media (?:only )?print(?!.*screen)")
_CONTRAST = re.compile(r"prefers-contrast|forced-colors")
# Each script has fonts of its own.
_LANGUAGE = re.compile(r":lang\(|\[lang\b")
# `.fill-black` is to be black.
_COLOR_CLASS = re.compile(r"\.(?:bg|border|color|fill|stroke|text)-([a-z]+)")
_FIELDS = re.compile(r"(?s)^(?=.*\binput\b).*\b(?:select|textarea)\b")
_CHARTS = re.compile(r"chart|@nivo/|@visx/|^victory|plotly")
_PAINTER = re.compile(r"QR|Qr[A-Z]|Barcode|Canvas|Confetti|Particles|Shader|PwaSplash")
_PAINTERS = re.compile(
    r"qr-?code|konva|@react-three/|^three$|pixi|shaders|leaflet|mapbox|maplibre|/re-map$|google-maps|^react-switch$"
)
_OPTION = re.compile(r"Item$|[oO]ption$|Radio")
_DEEPEST = 2
_SVG_HEAD = 2000
_ICON = re.compile(r"Icon(?!Button)\w*|\w+Icon|\w*Logo")
_ICON_FONT = re.compile(r"\b(?:material-(?:icons|symbols)|fa-|bi-|ri-|mdi-|iconfont)")
_ICON_SELECTOR = re.compile(r"(?:\bsvg|Icon(?:-root)?|[.-]icon)\s*$")

type IsInnocent = Callable[[Style, Part], bool]


def innocent_in(module: Module, block: Block) -> Iterator[IsInnocent]:
    """Tests for the parts of this block's values that no rule should see."""
    media = " ".join(step for step in block.context if step.startswith("@media"))
    if _is_highlighting(module, block) or _PRINT.search(media):
        yield lambda _, part: not isinstance(part, Variable)
    elif _CONTRAST.search(media):
        yield lambda _, part: isinstance(part, Color)
    elif block.context and (selects_root(block.context[-1]) or selects_icon(block.context[-1])):
        # It says what a rem is, or how large an icon is.
        yield is_font_size
    elif _LANGUAGE.search(" ".join(block.context)):
        yield lambda style, _: style.property == "font-family"
    elif block.context and (named := _COLOR_CLASS.fullmatch(block.context[-1])):
        yield lambda _, part: part.text == named[1]
    elif block.context and _FIELDS.search(block.context[-1]):
        # iOS zooms in on a field whose text is any smaller.
        yield lambda style, part: is_font_size(style, part) and part.text == "16px"
    if any(declaration.property.startswith(_SYNTAX_COLORS) for declaration in block.declarations):
        yield lambda style, part: isinstance(part, Color) and style.property.startswith(_SYNTAX_COLORS)


def _is_highlighting(module: Module, block: Block) -> bool:
    if basename(module.path).lower().startswith(("prism", "hljs")) or any(map(_HIGHLIGHTED.search, block.context)):
        return True
    if block.context and _SYNTAX_PART.search(block.context[-1]) and module.remember("has syntax", _has_syntax):
        return True
    return any(step.startswith(module.remember("syntax classes", _syntax_prefixes)) for step in block.context)


def _has_syntax(module: Module) -> bool:
    return b".keyword" in module.data and b".string" in module.data


def _syntax_prefixes(module: Module) -> tuple[str, ...]:
    """`.sql-`, where there are classes such as `.sql-keyword` and `.sql-string`."""
    found = set(_SYNTAX_CLASS.findall(module.data) if b"-keyword" in module.data else ())
    return tuple(start.decode() for start, word in found if word == b"keyword" and (start, b"string") in found)


def is_font_size(style: Style, part: Part) -> bool:
    return style.property == "font-size" and isinstance(part, Quantity)


def draws_charts(module: Module) -> bool:
    return any(_CHARTS.search(each.text) for each in module.facts.links.specifiers)


def paints(module: Module) -> bool:
    """True for a file that draws on a canvas or a map."""
    return any(_PAINTERS.search(each.text) for each in module.facts.links.specifiers)


def is_in_svg(module: Module, call: Call) -> bool:
    """True for a `<style>` inside an inline `<svg>`."""
    before = module.data[max(0, call.start - _SVG_HEAD) : call.start]
    return module.data.startswith(b"style", call.start) and before.rfind(b"<svg") > before.rfind(b"</svg")


def selects_icon(selector: str) -> bool:
    return _ICON_SELECTOR.search(selector) is not None


def is_icon(module: Module, element: Element) -> bool:
    if element.tag is None:
        classes = (each.value for each in element.props if isinstance(each, Entry) and each.name.startswith("class"))
        return any(isinstance(each, Text) and _ICON_FONT.search(each.value) for each in classes)
    return bool(_ICON.fullmatch(element.name)) or "icons" in _specifier_of(module, element).lower()


def draws_pixels(module: Module, element: Element) -> bool:
    """True for a component that paints a picture itself, where CSS variables mean nothing."""
    return bool(_PAINTER.search(element.name) or _PAINTERS.search(_specifier_of(module, element)))


def _specifier_of(module: Module, element: Element) -> str:
    source = module.facts.bindings[element.tag.slot].value if isinstance(element.tag, Local) else None
    return source.specifier if isinstance(source, Import) else ""


def choices(module: Module, evaluator: Evaluator) -> Iterator[tuple[str, int]]:
    """Where each string is written that is a `key`, a `value` or a handler's argument, as a swatch's colour is."""
    for element in module.facts.elements:
        for prop in (each for each in element.props if isinstance(each, Entry)):
            value = prop.value
            if prop.name == "value" and isinstance(value, Member) and _OPTION.search(element.name):
                yield from _strings(Term(value.target, module), evaluator, _DEEPEST)
            elif prop.name in ("key", "value"):
                yield from _strings(Term(value, module), evaluator, 0)
            elif prop.name.startswith("on") and isinstance(value, Function) and isinstance(value.result, Call):
                for argument in value.result.arguments:
                    yield from _strings(Term(argument, module), evaluator, _DEEPEST)


def _strings(term: Term, evaluator: Evaluator, depth: int) -> Iterator[tuple[str, int]]:
    for option in evaluator.options(term):
        if isinstance(option.node, Text):
            yield option.module.path, option.node.start
        elif isinstance(option.node, Object) and depth:
            for _, value in evaluator.entries(option):
                yield from _strings(value, evaluator, depth - 1)
