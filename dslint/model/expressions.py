"""A small language-neutral form of expressions: what can be known about a value without running code.

Offsets count UTF-8 bytes from the start of the file. References stay as written; `dslint.resolve` follows them.
"""

from msgspec import Struct

# Stands, byte for byte, where a template has a hole. CSS reads it as part of a name.
HOLE = "_"


class Fact(Struct, frozen=True, array_like=True, gc=False):
    """The base of all that is cached: compact, and free of cycles."""


class Unknown(Fact, frozen=True, tag=0):
    pass


class Constant(Fact, frozen=True, tag=1):
    """true, false, or None for null and undefined."""

    value: bool | None


class Text(Fact, frozen=True, tag=2):
    """A string as it is written between its quotes, so that offsets in it are offsets in the file."""

    value: str
    start: int


class Number(Fact, frozen=True, tag=3):
    value: float
    start: int
    end: int


class Template(Fact, frozen=True, tag=4):
    """Chunks of text with one hole between each two."""

    chunks: tuple[Text, ...]
    holes: tuple[Expression, ...]


class Local(Fact, frozen=True, tag=5):
    """One reference to the file's binding number `slot`."""

    slot: int
    start: int


class Global(Fact, frozen=True, tag=6):
    """A name that the file does not bind."""

    name: str


class Import(Fact, frozen=True, tag=7):
    """What a module exports under a name: "default", or "*" for the module itself."""

    specifier: str
    name: str


class Member(Fact, frozen=True, tag=8):
    target: Expression
    name: str


class Index(Fact, frozen=True, tag=9):
    """`target[key]`. With an unknown key it is any of the target's values."""

    target: Expression
    key: Expression


class Spread(Fact, frozen=True, tag=10):
    value: Expression


class Entry(Fact, frozen=True, tag=11):
    """A key of an object or a prop of an element. A computed key has no name."""

    name: str
    start: int
    value: Expression
    computed: Expression | None = None
    # Where the name ends, if it may be written another way: `error-message` for errorMessage.
    end: int = 0


class Object(Fact, frozen=True, tag=12):
    entries: tuple[Entry | Spread, ...]


class Array(Fact, frozen=True, tag=13):
    """Also a fragment's children."""

    items: tuple[Expression, ...]


class Call(Fact, frozen=True, tag=14):
    """`helper` names a well-known styling function, whose arguments are read instead of its body."""

    callee: Expression
    arguments: tuple[Expression, ...]
    start: int
    helper: str = ""


class Function(Fact, frozen=True, tag=15):
    parameters: tuple[int, ...]
    result: Expression


class Case(Fact, frozen=True):
    """A value and the conditions under which it holds. A negated condition starts with "!"."""

    when: tuple[str, ...]
    value: Expression


class Choice(Fact, frozen=True, tag=16):
    """The value of the first case whose conditions hold."""

    cases: tuple[Case, ...]


class Fallback(Fact, frozen=True, tag=17):
    """`value ?? default`, `value || default`, or a parameter's default."""

    value: Expression
    default: Expression


class Binary(Fact, frozen=True, tag=18):
    operator: str
    left: Expression
    right: Expression


class Markup(Fact, frozen=True, tag=19):
    """The file's element number `index`."""

    index: int


class Declaration(Fact, frozen=True):
    """`property: value` in CSS. A variable keeps the `@deprecated` note of its comment."""

    property: str
    start: int
    value: Expression
    deprecated: str | None = None


class Directive(Fact, frozen=True):
    """An at-rule with no block, such as `@import` or `@apply`."""

    name: str
    parameters: Text


class Block(Fact, frozen=True):
    """What stands directly in one pair of braces. `context` has the selectors and at-rules, outermost first."""

    context: tuple[str, ...]
    declarations: tuple[Declaration, ...]
    directives: tuple[Directive, ...]
    # It is in a component's `<style lang="scss">`.
    is_sass: bool = False


class Sheet(Fact, frozen=True, tag=20):
    """CSS from a file, a template or a `<style>`. `mixins` are the holes that stand for whole declarations."""

    blocks: tuple[Block, ...]
    mixins: tuple[Expression, ...] = ()


type Expression = (
    Unknown
    | Constant
    | Text
    | Number
    | Template
    | Local
    | Global
    | Import
    | Member
    | Index
    | Spread
    | Object
    | Array
    | Call
    | Function
    | Choice
    | Fallback
    | Binary
    | Markup
    | Sheet
)

UNKNOWN = Unknown()
NOTHING = Constant(None)
TRUE = Constant(True)
FALSE = Constant(False)


def negated(conditions: tuple[str, ...]) -> str:
    """The one condition that holds when these do not all hold."""
    if len(conditions) > 1:
        return f"!({'&&'.join(conditions)})"
    return conditions[0][1:] if conditions[0].startswith("!") else "!" + conditions[0]


def masked(template: Template) -> Text:
    """The template as one text of the same length, with its holes filled."""
    first = template.chunks[0]
    data = bytearray()
    for chunk in template.chunks:
        data += HOLE.encode() * (chunk.start - first.start - len(data)) + chunk.value.encode()
    return Text(data.decode(), first.start)


def has_hole(text: str) -> bool:
    """The shortest hole, `{x}`, is three bytes long."""
    return HOLE * 3 in text
