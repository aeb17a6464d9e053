"""The Python UI frameworks, and all the ways in which they differ."""

import re
from functools import cache
from typing import NamedTuple

from dslint.model.properties import color_role, kind_taken, takes_px

_NEVER = "(?!)"


class Framework(NamedTuple):
    """Each field is a pattern. Those for calls match a dotted name, such as `reflex.el.div`."""

    packages: str
    # The calls that make a native element, whose tag is their last name, and those that make a component.
    natives: str
    components: str
    class_keywords: str
    style_keywords: str = "style"
    # The calls in which any keyword that is named as a CSS property is one.
    css_keywords: str = _NEVER
    # The calls whose first argument is a stylesheet.
    stylesheets: str = _NEVER
    # An element is rendered where it is made, `with` nests elements, and `.classes()` and `.style()` style them.
    is_imperative: bool = False


FRAMEWORKS = (
    Framework(
        packages=r"reflex|reflex_chakra",
        natives=r"reflex\.el\.[a-z.\d]+",
        components=r"reflex\w*\.(?!(?:color|var|event|page|memo|field|redirect|toast|asset|download|dynamic|session|"
        r"(?:get|set|call|clear|remove|run|window|console)_\w+|(?:utils|vars|style|config)\..*)(?:\.|$))"
        r"[a-z][\w.]*|reflex\.App",
        class_keywords="class_name",
        css_keywords=r"reflex\.(?!recharts\.|plotly|chakra\.|theme$|App$).*",
        stylesheets=r"reflex\.el\.style",
    ),
    Framework(
        packages=r"dash|dash_\w+_components|dash_table",
        natives=r"(?:dash\.html|dash_html_components)\.[A-Z]\w*",
        components=r"(?:dash\.dcc|dash\.dash_table|dash_table|dash_\w+_components)\.[A-Z]\w*",
        class_keywords="className|class_name",
        style_keywords=r"style(?:_\w+)?|\w+_style",
    ),
    Framework(
        packages="nicegui",
        natives=r"nicegui\.html\.\w+",
        components=r"nicegui\.ui\.(?!(?:run|page|notify|timer|refreshable|navigate|colors|on|update|download|state|"
        r"clipboard|scene|context|dark_mode|keyboard|(?:add|run|page)_\w+)(?:\.|$))\w+",
        class_keywords=_NEVER,
        style_keywords=_NEVER,
        stylesheets=r"nicegui\.ui\.add_css",
        is_imperative=True,
    ),
    Framework(
        packages="fasthtml",
        natives=r"fasthtml\.(?:\w+\.)?[A-Z][a-z]*\d?",
        components=r"fasthtml\.(?:\w+\.)?(?:Titled|Card|Container|Grid|Group|DialogX|AX|CheckboxX|Hidden)",
        class_keywords="cls|_class|klass",
        stylesheets=r"fasthtml\.(?:\w+\.)?Style",
    ),
)

_NAMES = (b"reflex", b"dash", b"nicegui", b"fasthtml")
_SHORTHANDS = {"bg": "background", "bg-color": "background-color"} | {
    f"{name}-{axis}": f"{name}-{side}"
    for name in ("margin", "padding")
    for axis, side in (("x", "inline"), ("y", "block"))
}
_OTHER_CSS = ("position", "display", "opacity", "overflow", "cursor", "line-height", "text-align", "text-transform")


@cache
def _ui_import() -> re.Pattern[bytes]:
    packages = "|".join(each.packages for each in FRAMEWORKS).encode()
    line_start = rb"(?m)(?:^|\r)(?:\xef\xbb\xbf)?[ \t]*+"
    return re.compile(line_start + rb"(?:lazy[ \t]++)?(?:from|import(?:[\w. ]++,)*)[ \t]+(?:%b)\b" % packages)


def is_python_ui(data: bytes) -> bool:
    """Whether Python source imports a UI framework. No other Python is parsed, or counted."""
    return any(name in data for name in _NAMES) and _ui_import().search(data) is not None


@cache
def framework_of(dotted: str) -> Framework | None:
    return next((each for each in FRAMEWORKS if re.fullmatch(each.packages, dotted.partition(".")[0])), None)


def css_name(key: str) -> str:
    """The property that a keyword or a key such as `padding_x` sets. One such as `_hover` is a selector."""
    name = key if key.startswith(("_", "--")) else key.replace("_", "-")
    return _SHORTHANDS.get(name, name)


def is_css_keyword(keyword: str) -> bool:
    name = css_name(keyword)
    return bool(name[0] == "_" or color_role(name) or kind_taken(name) or takes_px(name) or name in _OTHER_CSS)
