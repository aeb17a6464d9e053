"""Converts between byte offsets and the editor's positions."""

from lsprotocol import types

from dslint.model.spans import Lines, Span

# Each position encoding's codec, and the bytes in one of its units.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Text:
    def __init__(self, data: bytes, encoding: str, is_open: bool = True) -> None:
        """A byte order mark is a column only in text that the editor itself sent."""
        self.data, self._lines, self._is_open = data, Lines(data), is_open
        self._codec, self._unit = _CODECS[encoding]
        # The last line that was asked for, an offset on it and its column, which keeps a minified line linear.
        self._last = (0, 0, 0)

    def line_bounds(self, offset: int) -> tuple[int, int]:
        return self._lines.bounds(self._lines.number(offset))

    def _line_start(self, line: int) -> int:
        return 0 if line == 1 and self._is_open else self._lines.bounds(line)[0]

    def position(self, offset: int) -> types.Position:
        line = self._lines.number(offset)
        last_line, start, column = self._last
        if last_line != line or start > offset:
            start, column = self._line_start(line), 0
        column += len(self.data[start:offset].decode(errors="replace").encode(self._codec)) // self._unit
        self._last = (line, offset, column)
        return types.Position(line - 1, column)

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        line = position.line + 1
        if line > self._lines.number(len(self.data)):
            return len(self.data)
        start = self._line_start(line)
        units = self.data[start : self._lines.bounds(line)[1]].rstrip(b"\r\n").decode().encode(self._codec)
        return start + len(units[: position.character * self._unit].decode(self._codec, "ignore").encode())
