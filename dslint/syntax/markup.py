"""Splits HTML and the languages built on it into a tree of tags, with byte offsets.

tree-sitter's HTML and Svelte grammars reject valid markup, such as `a > b` in text, `href=/a/b` and `{@attach}`, and
the standard library's parser gives no offsets for attributes. Code in a template is left to the TypeScript grammar.
"""

import re
from collections import defaultdict

from msgspec import Struct

from dslint.model.facts import Problem
from dslint.model.languages import MAX_NESTING, SCRIPT_LANGUAGES, TooDeep

VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
_ENDS_PARAGRAPH = """address article aside blockquote details dialog div dl fieldset figure footer form h1 h2 h3 h4 h5
    h6 header hr main menu nav ol p pre section table ul li dd dt td th tr"""
# For each element whose end tag is optional, the start tags that end it.
_ENDED_BY = {
    name: frozenset(enders.split())
    for names, enders in (
        ("p", _ENDS_PARAGRAPH),
        ("li", "li"),
        ("dt dd", "dt dd"),
        ("rt rp", "rt rp"),
        ("option", "option optgroup"),
        ("optgroup", "optgroup"),
        ("td th", "td th tr tbody tfoot"),
        ("tr", "tr tbody tfoot"),
        ("thead tbody tfoot caption colgroup", "thead tbody tfoot"),
        ("head", "body"),
    )
    for name in names.split()
}
MARKS = rb"<(?P<open>[a-zA-Z][^\s/>]*+)|</(?P<close>[a-zA-Z][^\s/>]*+)[^<>]*+>|(?P<comment><!--)|<[!?][^<>]*+>"
_ATTRIBUTE = re.compile(
    rb"""(?:\s|/(?!>))*+(?:(/?>)|([^\s/>][^\s/>=]*+)(?:\s*=\s*(?:"([^"]*+)"|'([^']*+)'|((?:[^\s>/]|/(?!>))*+)))?)"""
)


class Piece(Struct, frozen=True, gc=False):
    """Text, or the code between a template's braces."""

    start: int
    end: int
    is_code: bool = False


class Attribute(Struct, frozen=True, gc=False):
    """One that is only code, as Svelte's `{...rest}` is, has no name."""

    name: str
    start: int
    value: tuple[Piece, ...] | None


class Tag(Struct):
    """`start` is where the name starts, and `end` is where the start tag ends."""

    name: str
    start: int
    end: int = 0
    attributes: list[Attribute] = []
    children: list[Child] = []


class Branch(Struct):
    """Svelte's `{#if a}`, or one of the `{:else}` that follow it. `start` and `end` are those of its code."""

    name: str
    start: int
    end: int
    children: list[Child] = []
    following: list[Branch] = []


type Child = Tag | Branch | Piece


class Document:
    """HTML, as forgiving as a browser. A subclass adds its language's braces, and its errors."""

    marks = re.compile(MARKS)
    raw_text: tuple[str, ...] = ("script", "style", "textarea", "title", "xmp")
    implies_end_tags = True

    def __init__(self, source: bytes) -> None:
        self.source = source
        self.comments: list[Piece] = []
        # Where the start tag that follows a comment ends, by the comment's start.
        self.tag_after: dict[int, int] = {}
        self.problem: Problem | None = None
        self.children: list[Child] = []
        self.open: list[Tag | Branch] = []
        self._inside = [self.children]
        self._open_names: dict[str, int] = defaultdict(int)
        self._waiting: list[int] = []
        position = 0
        while mark := self.marks.search(source, position):
            start = mark.start()
            if start > position and not source[position:start].isspace():
                self._add_text(position, start)
            position = self._read_mark(mark)
        if source[position:].strip():
            self._add_text(position, len(source))
        if self.open:
            self.left_open(self.open[-1], at_end=True)

    def text(self, start: int, end: int) -> str:
        return self.source[start:end].decode(errors="replace")

    def setting(self, tag: Tag, name: str) -> str | None:
        """The text of an attribute such as `lang`."""
        for attribute in tag.attributes:
            if attribute.name == name:
                return "".join(self.text(piece.start, piece.end) for piece in attribute.value or ())
        return None

    def complain(self, message: str, start: int, end: int) -> None:
        self.problem = self.problem or Problem(f"Syntax error: {message}.", start, min(end, len(self.source)))

    def spelt(self, name: bytes) -> str:
        return name.lower().decode(errors="replace")

    def left_open(self, node: Tag | Branch, at_end: bool = False) -> None:
        """Hears of an element that has no end tag."""

    def closes_nothing(self, name: str, start: int, end: int) -> None:
        """Hears of an end tag that has no element."""

    def read_braces(self, mark: re.Match[bytes]) -> int:
        """Reads any other mark, and gives where it ends."""
        return mark.end()

    def _read_mark(self, mark: re.Match[bytes]) -> int:
        kind = mark.lastgroup
        if kind == "open":
            return self._read_tag(Tag(self.spelt(mark[kind]), mark.start(kind)), mark.end())
        if kind == "close":
            self.close(self.spelt(mark[kind]), Tag, *mark.span())
            return mark.end()
        if kind != "comment":
            return self.read_braces(mark)
        end = self.after(b"-->", mark.start() + 2, "this comment", mark.start())
        self.comments.append(Piece(mark.start(), end))
        self._waiting.append(mark.start())
        return end

    def after(self, closer: bytes, position: int, what: str, start: int) -> int:
        end = self.source.find(closer, position)
        if end < 0:
            self.complain(f"{what} is never closed", start, position)
        return len(self.source) if end < 0 else end + len(closer)

    def add(self, child: Child) -> None:
        self._inside[-1].append(child)

    def _add_text(self, start: int, end: int) -> None:
        self.add(Piece(start, end))
        self._waiting.clear()

    def _read_tag(self, tag: Tag, position: int) -> int:
        tag.end = self.read_attributes(tag, position)
        if tag.end < 0:
            self.complain(f"the tag <{tag.name[:40]} is never closed", tag.start, position)
            return len(self.source)
        while self._waiting:
            self.tag_after[self._waiting.pop()] = tag.end
        while self.implies_end_tags and self.open and tag.name in _ENDED_BY.get(self.open[-1].name, ()):
            self.leave()
        self.add(tag)
        if tag.name in VOID or self.source[tag.end - 2] == ord("/"):
            return tag.end
        if not self.is_raw(tag):
            self.enter(tag, tag.children)
            return tag.end
        closer = re.compile(rb"</%b\s*>" % re.escape(tag.name.encode()), re.IGNORECASE).search(self.source, tag.end)
        if closer is None:
            self.complain(f"<{tag.name}> is never closed", tag.start, position)
        tag.children.append(Piece(tag.end, closer.start() if closer else len(self.source)))
        return closer.end() if closer else len(self.source)

    def is_raw(self, tag: Tag) -> bool:
        return tag.name in self.raw_text

    def read_attributes(self, tag: Tag, position: int) -> int:
        """Gives where the start tag ends, or -1."""
        while match := _ATTRIBUTE.match(self.source, position):
            position, last = match.end(), match.lastindex or 0
            if last == 1:
                return position
            if last == 5 and match[5].startswith((b'"', b"'")):
                break
            value = (Piece(*match.span(last)),) if last > 2 else None
            tag.attributes.append(Attribute(self.spelt(match[2]), match.start(2), value))
        return -1

    def enter(self, node: Tag | Branch, children: list[Child]) -> None:
        if len(self.open) >= MAX_NESTING:
            raise TooDeep(node.start)
        self.open.append(node)
        self._open_names[node.name.lower()] += 1
        self._inside.append(children)

    def leave(self) -> Tag | Branch:
        self._inside.pop()
        self._open_names[self.open[-1].name.lower()] -= 1
        return self.open.pop()

    def close(self, name: str, kind: type, start: int, end: int) -> None:
        if self.open and self.open[-1].name == name and type(self.open[-1]) is kind:
            self.leave()
            return
        # Vue lets `</form>` end `<Form>`.
        lower = name.lower()
        candidates = reversed(self.open) if self._open_names[lower] else ()
        found = next((each for each in candidates if each.name.lower() == lower and type(each) is kind), None)
        if found is None:
            if name not in VOID and name not in _ENDED_BY:
                self.closes_nothing(name, start, end)
            return
        while (node := self.leave()) is not found:
            if node.name not in _ENDED_BY:
                self.left_open(node)


class ComponentDocument(Document):
    """A single-file component: case matters, and its compiler wants tags to match."""

    raw_text: tuple[str, ...] = ("script", "style")

    def spelt(self, name: bytes) -> str:
        return name.decode(errors="replace")

    def left_open(self, node: Tag | Branch, at_end: bool = False) -> None:
        if isinstance(node, Tag):
            self.complain(f"<{node.name}> is never closed", node.start, node.start + len(node.name.encode()))
        else:
            self.complain(f"{{#{node.name}}} is never closed", node.start, node.end)

    def closes_nothing(self, name: str, start: int, end: int) -> None:
        self.complain(f"{self.text(start, end)[:40]} closes nothing", start, end)

    def blocks(self, name: str) -> list[Tag]:
        """The top-level tags of one name."""
        return [child for child in self.children if isinstance(child, Tag) and child.name == name]

    def script(self) -> tuple[bytes, str]:
        """The source with all but its scripts blanked, and the suffix of their language."""
        code, suffixes = bytearray(), [".tsx"]
        for tag in self.blocks("script"):
            language = self.setting(tag, "lang") or "js"
            if "json" not in (self.setting(tag, "type") or "") and language in SCRIPT_LANGUAGES:
                suffixes.append(SCRIPT_LANGUAGES[language])
                for piece in tag.children:
                    code += b" " * (piece.start - len(code)) + self.source[piece.start : piece.end] + b"\n;"
        return bytes(code[:-2]), min(suffixes)


class VueDocument(ComponentDocument):
    marks = re.compile(MARKS + rb"|(?P<braces>\{\{)")
    implies_end_tags = False

    def is_raw(self, tag: Tag) -> bool:
        if self.open:
            return tag.name in self.raw_text
        return tag.name != "template" or self.setting(tag, "lang") not in (None, "", "html")

    def read_braces(self, mark: re.Match[bytes]) -> int:
        if not mark.lastgroup or not self.open:
            return mark.end()
        if any(each.name == "v-pre" for tag in self.open if isinstance(tag, Tag) for each in tag.attributes):
            return mark.end()
        end = self.after(b"}}", mark.end(), "this {{", mark.start())
        self.add(Piece(mark.end(), max(mark.end(), end - 2), True))
        return end
