"""A report's content, and its text and Markdown forms. All strings are plain text until here."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from click import style

from dslint.report.places import markdown_text, printable

_LEAST_WRAPPED = 36


class Section(NamedTuple):
    """Sentences, a table, or both. The columns in `numbers` are set to the right."""

    title: str
    lines: Sequence[str] = ()
    head: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    numbers: Sequence[int] = ()


def filled(*sections: Section) -> list[Section]:
    return [section for section in sections if section.rows or (section.lines and not section.head)]


def as_text(sections: list[Section]) -> str:
    return "\n".join("".join(f"{line.rstrip()}\n" for line in _text_lines(section)) for section in sections)


def _text_lines(section: Section) -> Iterator[str]:
    yield style(printable(section.title), bold=True)
    yield from map(printable, section.lines)
    if not section.rows:
        return
    table = [list(map(printable, row)) for row in (section.head, *section.rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    indent = sum(widths[:-1]) + 2 * len(widths)
    room = max(_LEAST_WRAPPED, shutil.get_terminal_size((120, 0)).columns - indent)
    for row in table:
        cells = [cell.rjust(widths[i]) if i in section.numbers else cell.ljust(widths[i]) for i, cell in enumerate(row)]
        last = textwrap.wrap(cells[-1], room, break_long_words=False, break_on_hyphens=False) or [""]
        yield "  ".join(["", *cells[:-1], last[0]])
        yield from (" " * indent + line for line in last[1:])


def as_markdown(sections: list[Section]) -> str:
    blocks = []
    for index, section in enumerate(sections):
        blocks += [f"{'###' if index else '##'} {markdown_text(section.title)}", *map(markdown_text, section.lines)]
        if section.rows:
            head, *rows = (f"| {' | '.join(map(markdown_text, row))} |" for row in (section.head, *section.rows))
            rule = "".join("|--:" if i in section.numbers else "|---" for i in range(len(section.head))) + "|"
            blocks.append("\n".join((head, rule, *rows)))
    return "\n\n".join(blocks) + "\n"
