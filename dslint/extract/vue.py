"""Facts from a Vue single-file component."""

import re
from functools import partial

from tree_sitter import Node

from dslint.extract.component import ComponentReader, together
from dslint.extract.links import DEFAULT
from dslint.extract.reader import Reader
from dslint.extract.script import HANDLERS
from dslint.model.expressions import (
    NOTHING,
    TRUE,
    UNKNOWN,
    Call,
    Case,
    Choice,
    Entry,
    Expression,
    Fallback,
    Function,
    Global,
    Local,
    Member,
    Object,
    Spread,
)
from dslint.model.facts import FileFacts
from dslint.model.tags import NATIVE_TAGS, camel, pascal
from dslint.syntax.markup import Attribute, Child, Piece, Tag, VueDocument

_DIRECTIVE = re.compile(r"(v-bind:|v-on:|v-model:|v-slot:|[:.@#])(\[.*\]|[^.]*)")
_LOOP = re.compile(rb"\s*(?:\((.*?)\)\s*|(\S.*?)\s)(?:in|of)\s", re.DOTALL)
_STRUCTURE = ("v-if", "v-else-if", "v-else", "v-for", "v-show")
_FILLING = frozenset(("v-html", "v-text", "v-t"))
_TRANSPARENT = frozenset("Template Transition TransitionGroup KeepAlive Suspense Teleport ClientOnly".split())
_PLAIN_NAME = re.compile(r"(?!v-)[a-z][\w-]*").fullmatch
_SLOT = re.compile(rb"#|slot")
_ENTITY = re.compile(rb"&(?:amp|lt|gt|quot|apos|#\d+);")


def read_vue(source: bytes) -> FileFacts:
    return _Vue(VueDocument(source)).read()


class _Vue(ComponentReader):
    def __init__(self, document: VueDocument) -> None:
        members = {"member_expression": self._member} if b"computed" in document.source else {}
        super().__init__(document, {**HANDLERS, "call_expression": self._call, **members})
        # Most files have no slot or no condition, and looking for them on each tag is a large part of the work.
        self._has_structure = any(name.encode() in self.source for name in _STRUCTURE)
        self._has_slots = _SLOT.search(self.source) is not None
        self._computed: dict[int, Expression] = {}
        self._defaults: list[Entry] = []
        self._registered: dict[str, Expression] = {}

    def _call(self, reader: Reader, node: Node) -> Expression:
        call = HANDLERS["call_expression"](reader, node)
        if not isinstance(call, Call) or len(call.arguments) > 2 or call.helper:
            return call
        callee = call.callee
        name = reader.drafts[callee.slot].name if isinstance(callee, Local) else getattr(callee, "name", "")
        match name, call.arguments:
            case "defineProps", _:
                return self.props
            case "withDefaults", (_, Object(entries)):
                self._defaults = [
                    Entry(each.name, each.start, Fallback(Member(self.props, each.name), each.value))
                    for each in entries
                    if isinstance(each, Entry) and not isinstance(each.value, Function)
                ]
                return Object((Spread(self.props), *self._defaults))
            case "computed", (Function(result=result),):
                return self._computed.setdefault(id(result), result)
            case "defineComponent" | "extend", (Object() as options,):
                return options
        return call

    def _member(self, reader: Reader, node: Node) -> Expression:
        """A computed value is read without its `.value`, as the template sees it."""
        match value := HANDLERS["member_expression"](reader, node):
            case Member(Local(slot) as target, "value") if id(reader.drafts[slot].value) in self._computed:
                return target
        return value

    def read(self) -> FileFacts:
        document, reader = self.document, self.reader
        self.script.read()
        template = next(iter(document.blocks("template")), None)
        is_read = template is not None and document.setting(template, "lang") in (None, "", "html")
        if not is_read or b"v-bind(" in self.source:
            # Code that is not read may use any name.
            for draft in reader.scopes[0].values():
                draft.pinned = True
        with self.scope:
            self._declare_template_names()
            result = together(self._children(template.children)) if template and is_read else UNKNOWN
        return self.facts(result)

    def _declare_template_names(self) -> None:
        reader = self.reader
        top = reader.scopes[0]
        options = _entries(top[DEFAULT].value) if DEFAULT in top else {}
        self._registered = {pascal(name): value for name, value in _entries(options.get("components")).items()}
        if all(self.document.setting(tag, "setup") is None for tag in self.document.blocks("script")):
            # Without `setup`, the template sees none of the script's names.
            for name in top:
                reader.declare(name, 0)
        for name, getter in _entries(options.get("computed")).items():
            reader.declare(name, 0).value = getter.result if isinstance(getter, Function) else UNKNOWN
        for entry in self._defaults:
            if entry.name not in top:
                draft = reader.declare(entry.name, entry.start)
                draft.value, draft.pinned = entry.value, True

    def _children(self, children: list[Child]) -> list[Expression]:
        if not children:
            return []
        found: list[Expression] = []
        chain: list[Case] = []
        for child in [*children, None]:
            given = _structure(child) if self._has_structure else {}
            branch = given and (given.get("v-else-if") or given.get("v-else"))
            if chain and not branch:
                found.append(Choice((*chain, Case((), NOTHING)) if chain[-1].when else tuple(chain)))
                chain = []
            if isinstance(child, Piece):
                found.append(self._code(child) if child.is_code else self.text(child))
            elif isinstance(child, Tag) and not given:
                found.append(self._tag(child))
            elif isinstance(child, Tag) and "v-for" in given and self._tests_item(given):
                found.append(self._repeated(child, given, with_test=True))
            elif isinstance(child, Tag) and (condition := given.get("v-if") or branch):
                when = self._test(condition) if condition.name != "v-else" else ()
                chain.append(Case(when, self._repeated(child, given)))
            elif isinstance(child, Tag):
                found.append(self._repeated(child, given))
        return found

    def _tests_item(self, given: dict[str, Attribute]) -> bool:
        """In Vue 2, a `v-if` beside a `v-for` is tested for each item."""
        if "v-if" not in given:
            return False
        names, test = (self.source[slice(*_place(given[name]))] for name in ("v-for", "v-if"))
        first = re.search(rb"[\w$]+", names)
        return first is not None and first[0] in re.findall(rb"(?<![\w$.])[\w$]+", test)

    def _code(self, piece: Piece) -> Expression:
        return UNKNOWN if _ENTITY.search(self.source, piece.start, piece.end) else self.value(piece.start, piece.end)

    def _test(self, attribute: Attribute) -> tuple[str, ...]:
        start, end = _place(attribute)
        return (f"(@{start})",) if _ENTITY.search(self.source, start, end) else self.test(start, end)

    def _repeated(self, tag: Tag, given: dict[str, Attribute], with_test: bool = False) -> Expression:
        tests = [given[name] for name in ("v-if",) * with_test + ("v-show",) if name in given]
        body = partial(self._shown, tag, tests)
        if "v-for" not in given:
            return body()
        start, end = _place(given["v-for"])
        if loop := _LOOP.match(self.source, start, min(end, start + 2000)):
            return self.loop(self._code(Piece(loop.end(), end)), *loop.span(loop.lastindex or 1), body)
        self.document.complain("v-for needs the form `item in items`", given["v-for"].start, end)
        return body()

    def _shown(self, tag: Tag, tests: list[Attribute]) -> Expression:
        when = tuple(condition for each in tests for condition in self._test(each))
        return Choice((Case(when, self._tag(tag)), Case((), NOTHING))) if when else self._tag(tag)

    def _tag(self, tag: Tag) -> Expression:
        name = tag.name
        if name in ("script", "style"):
            return NOTHING
        is_native = name in NATIVE_TAGS and name not in self._registered
        props: list[Entry | Spread] = []
        for attribute in tag.attributes:
            props += self._props(attribute, is_native)
        with self.scope:
            if self._has_slots and (slot := _slot(tag)):
                self.bind_parameters(*_place(slot))
            named = [child for child in tag.children if _slot_name(child)] if self._has_slots and not is_native else []
            children = self._children(
                [each for each in tag.children if not _slot_name(each)] if named else tag.children
            )
        # A named slot is what React passes as a prop.
        for child in named:
            if isinstance(child, Tag) and (slot := _slot(child)):
                end = slot.start + len(slot.name.encode())
                props.append(Entry(camel(_slot_name(child)), slot.start, self._tag(child), end=end))
        children += [UNKNOWN for each in tag.attributes if each.name in _FILLING]
        if name == "slot":
            if any(each.name in (":name", "v-bind:name") for each in tag.attributes):
                return Fallback(UNKNOWN, together(children))
            slot_name = self.document.setting(tag, "name") or "default"
            return self.slot("children" if slot_name == "default" else camel(slot_name), children)
        if pascal(name) in _TRANSPARENT and (name == "template" or not self.reader.lookup(pascal(name))):
            return together(children)
        if name in ("component", "Component"):
            chosen = next((each for each in props if isinstance(each, Entry) and each.name == "is"), None)
            rest = [each for each in props if each is not chosen]
            return self.element(name, tag.start, chosen.value if chosen else UNKNOWN, rest, children)
        return self.element(name, tag.start, None if is_native else self._meaning(tag), props, children)

    def _meaning(self, tag: Tag) -> Expression:
        first, *members = tag.name.split(".")
        top = self.reader.scopes[0]
        draft = top.get(pascal(first)) or top.get(camel(first))
        value = self._registered.get(pascal(first))
        if value is None:
            value = Local(draft.slot, tag.start) if draft else Global(pascal(first))
        for name in members[:20]:
            value = Member(value, name)
        return value

    def _props(self, attribute: Attribute, is_native: bool) -> list[Entry | Spread]:
        written, start, pieces = attribute.name, attribute.start, attribute.value
        if pieces and (written.isalpha() or (is_native and _PLAIN_NAME(written))):
            return [Entry(written, start, self.text(pieces[0]))]
        piece = pieces[0] if pieces else Piece(start, start)
        directive = _DIRECTIVE.match(written)
        kind, name = directive.groups() if directive else (written.partition(".")[0], written)
        end = start + len(name.encode()) + (len(kind) if directive else 0)
        value: Expression
        if kind in _STRUCTURE or kind in ("#", "v-slot", "v-slot:"):
            return []
        if kind in ("@", "v-on:"):
            self.reader.read(self._handler(piece))
            name, value = f"on{pascal(name)}", UNKNOWN
        elif kind in ("v-model", "v-model:"):
            name = name if directive else "value" if is_native else "modelValue"
            value = self.assigned(self._code(piece))
        elif directive:
            start += len(kind)
            value = self._code(piece) if pieces else self.named(camel(name), start)
        elif written.startswith("v-"):
            value = self._code(piece) if pieces else TRUE
        else:
            value = self.text(piece) if pieces else TRUE
        if kind in ("v-bind", "v-on") or name.startswith("["):
            return [Spread(value if kind == "v-bind" else UNKNOWN)]
        keeps_hyphens = is_native or name.startswith(("data-", "aria-", "v-"))
        return [Entry(name if keeps_hyphens else camel(name), start, value, end=end)]

    def _handler(self, piece: Piece) -> Node | None:
        """A handler is statements, which may assign to the script's variables."""
        if _ENTITY.search(self.source, piece.start, piece.end):
            return None
        return self.parse(piece.start, piece.end, b"{", b"\n}")


def _entries(value: Expression | None) -> dict[str, Expression]:
    entries = value.entries if isinstance(value, Object) else ()
    return {each.name: each.value for each in entries if isinstance(each, Entry)}


def _structure(child: Child | None) -> dict[str, Attribute]:
    return {each.name: each for each in child.attributes if each.name in _STRUCTURE} if isinstance(child, Tag) else {}


def _place(attribute: Attribute) -> tuple[int, int]:
    return (attribute.value[0].start, attribute.value[0].end) if attribute.value else (attribute.start, attribute.start)


def _slot(tag: Tag) -> Attribute | None:
    return next((each for each in tag.attributes if each.name.startswith(("#", "v-slot", "slot-scope"))), None)


def _slot_name(child: Child) -> str:
    """The name in `<template #footer>`, if the slot is always filled."""
    slot = _slot(child) if isinstance(child, Tag) and child.name == "template" and not _structure(child) else None
    match = re.fullmatch(r"(?:#|v-slot:)([\w-]+)", slot.name) if slot else None
    return match[1] if match and match[1] != "default" else ""
