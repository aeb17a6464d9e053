"""Splits CSS and SCSS into statements with byte offsets, on tinycss2's tokens."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from tinycss2 import parse_component_value_list

from dslint.model.expressions import HOLE
from dslint.model.facts import Problem
from dslint.model.languages import MAX_NESTING, TooDeep

# Sass's #{...}, with up to four more inside it.
_INTERPOLATION = rb"#\{" + rb"(?:[^{}]|\{" * 4 + rb"[^{}]*+" + rb"\})*+" * 4 + rb"\}"
_LEXICAL = re.compile(
    # The look-ahead rules out most positions at once.
    rb"""(?=[/#\\"'u])(?:"""
    rb"(?P<comment>/\*.*?(?:\*/|\Z)|(?<!\\)(?:(?<!:)|(?<=[^a-z]:))//[^\r\n]*)"
    rb"|(?P<hole>" + _INTERPOLATION + rb")"
    rb"|\\."
    rb"""|"(?:"""
    + _INTERPOLATION
    + rb"""|\\\r\n|\\.|[^"\\\n])*+"|'(?:"""
    + _INTERPOLATION
    + rb"""|\\\r\n|\\.|[^'\\\n])*+'"""
    rb"""|(?P<url>url\(\s*+(?!["'])(?:""" + _INTERPOLATION + rb"""|\\.|[^()\\\n]|\([^()]*\))*+\)))""",
    re.DOTALL | re.IGNORECASE,
)
_PLAIN = rb"""[^{};()\[\]"'\\]"""
_STRUCTURELESS = re.compile(
    rb"""\\.|"(?:\\.|[^"\\\n])*+["\n]?|'(?:\\.|[^'\\\n])*+['\n]?"""
    rb"|(\s*+)((?:" + _PLAIN + rb"++|\(" + _PLAIN + rb"*+\)|\[" + _PLAIN + rb"*+\])*+)",
    re.DOTALL,
)
_ONE_LINE = bytes.maketrans(b"\r\f\0", b"   ")
_END = "@dslint-end"
_BRACKET = re.compile(rb"""\\.|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?|([({\[])|([)}\]])""", re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"(){}[]"))
# Read as signed bytes, these are 1 and -1.
_STEPS = bytes.maketrans(b"({[)}]", b"\1\1\1\xff\xff\xff")


class Statement(NamedTuple):
    """What comes before a semicolon or a block, less the space around it."""

    start: int
    end: int
    body: Iterator[Statement] | None


class Tokens:
    """tinycss2's tokens for some bytes. It reads them as Latin-1, so that its columns count bytes."""

    def __init__(self, data: bytes) -> None:
        text = data.translate(_ONE_LINE).decode("latin-1")
        self.top: list[Any] = parse_component_value_list(text, skip_comments=True)
        self._lines = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

    def start(self, token: Any) -> int:
        return int(self._lines[token.source_line - 1] + token.source_column - 1)

    def spans(self, tokens: list[Any], end: int) -> Iterator[tuple[Any, int, int]]:
        """Each token with its start and end, given where the last one ends."""
        starts = [self.start(token) for token in tokens]
        return zip(tokens, starts, [*starts[1:], end], strict=False)


def _skippable(match: re.Match[bytes]) -> bytes:
    """Makes one word and a comment of text that cannot end a statement, since tinycss2 skips a comment at once."""
    space, text = match.groups(b"")
    return space + b"a/*".ljust(len(text) - 2) + b"*/" if len(text) > 4 else match[0]


def check_depth(code: bytes, offset: int) -> None:
    """Refuses deep nesting before tinycss2 builds it, which takes 250 bytes of memory for each bracket."""
    steps = code.translate(_STEPS, _NOT_BRACKETS)
    if len(steps) <= MAX_NESTING or max(accumulate(memoryview(steps).cast("b"))) <= MAX_NESTING:
        return
    # That count was quick, but took in the brackets in strings.
    depth = 0
    for mark in _BRACKET.finditer(code):
        if (depth := depth + bool(mark[1]) - bool(mark[2])) > MAX_NESTING:
            raise TooDeep(offset + mark.start())


class Stylesheet:
    """`code` is the source with comments blanked and interpolation filled, at the same offsets."""

    def __init__(self, source: bytes) -> None:
        self.comments: list[tuple[int, int]] = []
        self.problem: Problem | None = None
        self._size = len(source)
        self.code = _LEXICAL.sub(self._mask, source)

    def _mask(self, match: re.Match[bytes]) -> bytes:
        text = match[0]
        if match["comment"]:
            self.comments.append(match.span())
            if text.startswith(b"/*") and not text.endswith(b"*/"):
                self.complain("This comment is never closed.", match.start(), match.start() + 2)
            return b" " * len(text)
        if match["hole"]:
            return HOLE.encode() * len(text)
        if b"#{" in text:
            text = re.sub(_INTERPOLATION, lambda hole: HOLE.encode() * len(hole[0]), text)
        text = text.replace(b"\\\r\n", b"   ")
        if match["url"]:
            # Sass allows expressions in url(), which CSS would call a bad URL.
            return text[:4] + re.sub(rb"""[\s"'()]""", HOLE.encode(), text[4:-1]) + b")"
        return text

    def complain(self, message: str, start: int, end: int) -> None:
        if self.problem is None or start < self.problem.start:
            self.problem = Problem(message, start, min(end, self._size))

    def statements(self) -> Iterator[Statement]:
        # An open bracket swallows the marker, which is the only sign of it that tinycss2 gives.
        tokens = Tokens(_STRUCTURELESS.sub(_skippable, self.code) + b"\n" + _END.encode())
        last = tokens.top[-1]
        if last.type == "at-keyword" and last.value == _END[1:]:
            tokens.top.pop()
        else:
            self.complain("This bracket is never closed.", tokens.start(last), tokens.start(last) + 1)
        return self._split(tokens, tokens.top, len(self.code))

    def _split(self, tokens: Tokens, level: list[Any], end: int) -> Iterator[Statement]:
        start = None
        for index, token in enumerate(level):
            kind = token.type
            if kind == "{} block":
                at = tokens.start(token)
                after = tokens.start(level[index + 1]) if index + 1 < len(level) else end
                closed = after - (self.code[after - 1 : after] == b"}")
                yield self._statement(at if start is None else start, at, self._split(tokens, token.content, closed))
                start = None
            elif kind == "literal" and token.value == ";":
                if start is not None:
                    yield self._statement(start, tokens.start(token), None)
                start = None
            elif kind == "error":
                self.complain(f"{token.message}.", tokens.start(token), tokens.start(token) + 1)
            elif start is None and kind != "whitespace":
                start = tokens.start(token)
        if start is not None and start < end:
            yield self._statement(start, end, None)

    def _statement(self, start: int, end: int, body: Iterator[Statement] | None) -> Statement:
        return Statement(start, start + len(self.code[start:end].rstrip()), body)
