"""Masks for valid TypeScript that tree-sitter-typescript 0.23 misreads.

Each mask keeps the length of what it covers, so offsets hold and text is still read from the original bytes.
"""

import re
from collections.abc import Callable

from tree_sitter import Node

_STYLE_TAG = re.compile(rb"\b(?:styled|css|createGlobalStyle|keyframes)(?=\s*[.(<])")
_CHAIN_STEP = re.compile(rb"\s*(?:\.\s*\w+|([(<`]))")
_BRACKETS = {b"(": re.compile(rb"[()]"), b"<": re.compile(rb"=>|[<>]")}
_LONGEST_BRACKET = 5000
_LONGEST_CHAIN = 20


class _Brackets:
    """Finds where brackets close. It remembers those that it passes on the way, so no text is searched twice."""

    def __init__(self, source: bytes) -> None:
        self._source = source
        self._ends: dict[int, int] = {}

    def after(self, start: int) -> int:
        """The end of the source, for a bracket that does not close soon."""
        if start not in self._ends:
            self._search(start)
        return self._ends[start] if self._ends[start] <= start + _LONGEST_BRACKET else len(self._source)

    def _search(self, start: int) -> None:
        opener, opened = self._source[start : start + 1], []
        for mark in _BRACKETS[opener].finditer(self._source, start):
            if mark[0] == opener:
                opened.append(mark.start())
            elif mark[0] != b"=>":
                self._ends[opened.pop()] = mark.end()
                if not opened:
                    return
        self._ends.update(dict.fromkeys(opened, len(self._source)))


def mask_tag_types(source: bytes) -> bytes:
    """Blanks the type arguments in styled.div<P>`...`, which otherwise parses, with no error, as two comparisons."""
    if b">`" not in source:
        return source
    masked, brackets = bytearray(source), _Brackets(source)
    for tag in _STYLE_TAG.finditer(source):
        position, types = tag.end(), None
        for _ in range(_LONGEST_CHAIN):
            if not (step := _CHAIN_STEP.match(source, position)):
                break
            if step[1] == b"`":
                if types is not None:
                    masked[types:position] = b" " * (position - types)
                break
            types = step.start(1) if step[1] == b"<" else None
            position = brackets.after(step.start(1)) if step[1] else step.end()
    return bytes(masked)


def _filled(filler: bytes, first: bytes = b"") -> Callable[[re.Match[bytes]], bytes]:
    """Replaces a match's first group."""

    def replace(match: re.Match[bytes]) -> bytes:
        whole, offset = match[0], match.start()
        return whole[: match.start(1) - offset] + first.ljust(len(match[1]), filler) + whole[match.end(1) - offset :]

    return replace


_BLANK, _NAME = _filled(b" "), _filled(b"_")
_MASKS = (
    # import("react").FC<P> and f<typeof import("x")>() become plain names, whose text is still the import.
    (rb"""\b(import\(\s*(?:"[^"\n]*"|'[^'\n]*')\s*(?:,\s*\{\s*with\s*:\s*\{[^{}]*\}\s*\}\s*)?\))""", _NAME),
    (rb"\bexport\s+(type)\s*\*", _BLANK),
    (rb"(?:[<,]|\*/)\s*(in\s+out|in|out)\s+[A-Za-z_][\w$]*\s*(?=[,>=]|extends\b)", _BLANK),
    (rb"""\bfrom\s*["'][^"'\n]*["'][ \t]*((?:with|assert)\s*\{[^{}]*\})""", _BLANK),
    (rb"\bimport\s+(defer)\s*\*", _BLANK),
    (rb"\b(abstract|in|instanceof)\??:", _NAME),
    # `in_reply_to?: string` on a new line is read as the operator.
    (rb"(?m)^[ \t]*(in)[_\d$][\w$]*\??:", _NAME),
    (rb"""\b(satisfies)\b(?!\s+[\w{\[("'`])""", _NAME),
    (rb"\bstatic\s+(accessor)[ \t]+[#\w]", _BLANK),
    (rb"(?m)^[ \t]+(global)\s*\{", _BLANK),
    (rb"\bfor(?:\s+await)?\s*\(\s*((?:await\s+)?using)\s+\w+\s+of\b", _filled(b" ", b"const")),
    (rb"\b(using)\b(?![ \t]+(?!of\b|in\b)[\w$])", _NAME),
    # `a?.5:1` is a condition and a number.
    (rb"\?(\.)\d", _filled(b"1")),
    # `a < -1` is taken for the start of type arguments.
    (rb"[\w\])] (<) -[\d.]", _filled(b"|")),
    # Keywords that are plain names here: in an export list, a mapped type, a comparison, or a tuple's label.
    (rb"[{,]\s*(type)\s*[,}]", _NAME),
    (rb"\[\s*(type|module|namespace)\s+in\b", _NAME),
    (rb"\b(unique)\b(?!\s+symbol\b)", _NAME),
    (rb"[\[,]\s*(type|module|namespace|object|any|boolean|number|string|symbol|get|set)\??:", _NAME),
    # An escape in a template literal type.
    (rb"(\\\\)", _NAME),
    (rb"(\x00)", _BLANK),
    (rb"\bkeyof\s+(readonly)\s", _BLANK),
    # In the type `(string) => void` it is a parameter's name.
    (rb"\(\s*(any|boolean|number|object|string|symbol|unknown|never)\s*\)\s*=>", _NAME),
)
# The parameter in the type `({ index }: Props) => void`. In a function it binds a name, so it is masked only at errors.
_PATTERN_IN_TYPE = re.compile(rb"(?<=\()\s*(?:\{[\w\s,:.]*\}|\[[\w\s,.]*\])(?=\??:)")
_TYPE_ARGUMENTS = re.compile(rb"(?<=[\w$)])<")
_TEMPLATE_START = re.compile(rb"\s*`")
_TYPE_PARAMETERS = re.compile(rb"\n[ \t]*(<)(?=\s*(?:const\s+)?[A-Z_][\w$]*\s*(?:[>,=]|extends\b))")
_TYPE_END = re.compile(rb"""[\w$\]})"'`]|(?<!=)>""")


def mask_newer_syntax(source: bytes) -> bytes:
    for pattern, replace in _MASKS:
        source = re.sub(pattern, replace, source)
    return source


def mask_patterns_at(source: bytes, errors: set[int]) -> bytes:
    def replace(match: re.Match[bytes]) -> bytes:
        return match[0] if errors.isdisjoint(range(*match.span())) else b"_" * len(match[0])

    return _PATTERN_IN_TYPE.sub(replace, source)


def mask_tag_types_at(source: bytes, errors: set[int]) -> bytes:
    """Blanks the type arguments of any other tag, such as sql<Row[]>`...`, where they are an error."""
    masked, brackets = bytearray(source), _Brackets(source)
    for opener in _TYPE_ARGUMENTS.finditer(source) if b"`" in source else ():
        start = opener.start()
        end = brackets.after(start)
        if _TEMPLATE_START.match(source, end) and not errors.isdisjoint(range(start, end + 1)):
            masked[start:end] = b" " * (end - start)
    return bytes(masked)


def end_signatures(source: bytes, root: Node) -> bytes:
    """Puts a semicolon before `<T>(a: T): B` on a new line, which is otherwise read as more of the type above it."""
    masked, brackets = bytearray(source), _Brackets(source)
    for match in _TYPE_PARAMETERS.finditer(source):
        start = match.start(1)
        is_signature = source.startswith(b"(", brackets.after(start))
        if is_signature and _TYPE_END.match(source, _last_code_before(source, root, start)):
            masked[start - 1] = ord(";")
    return bytes(masked)


def _last_code_before(source: bytes, root: Node, position: int) -> int:
    while position > 0:
        position -= 1
        if not source[position : position + 1].isspace():
            node = root.descendant_for_byte_range(position, position + 1)
            if node is None or node.type != "comment":
                break
            position = node.start_byte
    return position
