"""Parses Python with libcst, and gives its nodes' byte offsets."""

import ast
import io
import tokenize
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from functools import cache

import libcst as cst
from libcst.metadata import ByteSpanPositionProvider, MetadataWrapper

from dslint.model.facts import Problem
from dslint.model.languages import MAX_NESTING, TooDeep
from dslint.model.spans import Lines

_LAYOUT = ("whitespace", "lpar", "rpar", "comma", "lines", "semicolon", "header", "footer", "operator")


class BrokenPython(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class PythonTree:
    def __init__(self, source: bytes) -> None:
        # libcst drops a form feed, which would shift its offsets.
        text = source.replace(b"\f", b" ").decode()
        strict_error = _check_depth(text)
        try:
            self.module = cst.parse_module(text)
        except (cst.ParserSyntaxError, cst.CSTValidationError) as error:
            line = strict_error or getattr(error, "raw_line", 1)
            lines = Lines(source)
            start, end = lines.bounds(max(1, min(line, lines.number(len(source)))))
            raise BrokenPython(Problem("Syntax error.", start, start + len(source[start:end].rstrip()))) from None
        self._spans = MetadataWrapper(self.module, unsafe_skip_copy=True).resolve(ByteSpanPositionProvider)

    def span(self, node: cst.CSTNode) -> tuple[int, int]:
        span = self._spans[node]
        return span.start, span.start + span.length

    def comments(self) -> Iterator[tuple[int, int]]:
        return (self.span(node) for node in self._spans if isinstance(node, cst.Comment))

    def docstrings(self) -> Iterator[tuple[int, int]]:
        """Each string that is a statement by itself."""
        values = (node.value for node in self._spans if isinstance(node, cst.Expr))
        return (self.span(each) for each in values if isinstance(each, cst.SimpleString | cst.ConcatenatedString))


def _check_depth(text: str) -> int | None:
    """libcst's parser recurses with no limit, so Python's own goes first. Gives the line of a syntax error."""
    try:
        with warnings.catch_warnings(action="ignore"):
            level: list[ast.AST] = [ast.parse(text)]
    except RecursionError, MemoryError:
        raise TooDeep(0) from None
    except (SyntaxError, ValueError) as error:
        if "too many" in str(error):
            raise BrokenPython(Problem("The code is nested deeper than Python allows.")) from None
        # It may be the syntax of a newer Python, which libcst reads.
        _check_tokens(text)
        return getattr(error, "lineno", None)
    for _ in range(MAX_NESTING):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise TooDeep(0)
    return None


def _check_tokens(text: str) -> None:
    """With no tree to measure, the depth is at most the tokens since the last comma in each open bracket."""
    runs, branches = [0], 0
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text, newline=None).readline):
            branches += token.string == "elif"
            if token.string in ("(", "[", "{"):
                runs.append(1)
            elif token.string in (")", "]", "}") and len(runs) > 1:
                runs.pop()
                runs[-1] += 1
            elif token.string == "," or token.type == tokenize.NEWLINE:
                runs[-1] = 1
            elif token.type in (tokenize.OP, tokenize.NAME):
                runs[-1] += 1
            if sum(runs) > MAX_NESTING * 2 or branches > MAX_NESTING * 2:
                raise TooDeep(0)


@cache
def _code_fields(kind: type[cst.CSTNode]) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind) if not any(word in each.name for word in _LAYOUT))


def parts(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    """A node's children, less its spacing. libcst's own `children` rebuilds the node."""
    for name in _code_fields(type(node)):
        value = getattr(node, name)
        values = value if isinstance(value, list | tuple) else (value,)
        yield from (each for each in values if isinstance(each, cst.CSTNode))
