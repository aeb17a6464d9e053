"""Works out what an expression may be, across files, without running anything."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from dslint.model.expressions import (
    NOTHING,
    UNKNOWN,
    Array,
    Binary,
    Call,
    Choice,
    Constant,
    Entry,
    Expression,
    Fallback,
    Function,
    Global,
    Import,
    Index,
    Local,
    Member,
    Number,
    Object,
    Spread,
    Template,
    Text,
    Unknown,
)
from dslint.model.values import number_text
from dslint.resolve.exports import MODULE, Definition, Exports, Missing, Outside
from dslint.resolve.modules import Module, Modules
from dslint.resolve.specifiers import CODE

_MAX_STEPS = 4000
_MAX_DEPTH = 80
_MAX_TEXT = 10_000
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)

type Scalar = str | float | bool | Unknown | None


class Term(NamedTuple):
    """An expression in its file. `via` has each reference that was followed to reach it."""

    node: Expression
    module: Module
    arguments: Mapping[int, Term] | None = None
    via: tuple[tuple[Module, Local], ...] = ()

    def at(self, node: Expression) -> Term:
        return Term(node, self.module, self.arguments, self.via)


class Evaluator:
    def __init__(
        self,
        modules: Modules,
        enter_packages: Callable[[str], bool] = lambda _: False,
        assumed: Callable[[str], bool | None] | None = None,
    ) -> None:
        """`assumed` may say that a condition holds or does not, which leaves out the other branches."""
        self.modules, self._assumed = modules, assumed
        self.exports = Exports(modules.resolver, modules.links, CODE, enter_packages=False)
        self._inside_packages = Exports(modules.resolver, modules.links, CODE, enter_packages=True)
        self._may_enter = enter_packages
        self._steps = self._depth = 0
        self._reducers: dict[type, Callable[[Term, Any], list[Term]]] = {
            Local: self._local,
            Import: self._import,
            Member: lambda term, node: self.member(term.at(node.target), node.name),
            Index: self._index,
            Choice: self._choice,
            Fallback: self._fallback,
            Call: self._call,
        }

    def options(self, term: Term) -> list[Term]:
        """Each thing that the term may be: a literal, object, function or element, or else what is left unknown."""
        reduce = self._reducers.get(type(term.node))
        return [term] if reduce is None else self._bounded(reduce, term, term.node) or [term.at(UNKNOWN)]

    def _bounded[T](self, work: Callable[..., T], *arguments: Any) -> T | None:
        """The work's result, or None once one question has taken too many steps."""
        self._steps = self._steps + 1 if self._depth else 0
        if self._steps > _MAX_STEPS or self._depth > _MAX_DEPTH:
            return None
        self._depth += 1
        try:
            return work(*arguments)
        finally:
            self._depth -= 1

    def _choice(self, term: Term, node: Choice) -> list[Term]:
        found = []
        for case in node.cases:
            verdicts = set(map(self._assumed, case.when)) if self._assumed else ()
            if False not in verdicts:
                found += self.options(term.at(case.value))
            if verdicts == {True}:
                break
        return found

    def exported(self, path: str, name: str) -> Term:
        """What a file exports under a name."""
        module = self.modules.get(path)
        return Term(Import(path, name), module)

    def dereference(self, term: Term) -> Term:
        """One step from a reference or an import towards its value. Anything else is given back as it is."""
        node = term.node
        if isinstance(node, Local):
            if (term.module, node) in term.via:
                return term.at(UNKNOWN)
            step = ((term.module, node),)
            if term.arguments and (argument := term.arguments.get(node.slot)):
                return argument._replace(via=argument.via + step)
            binding = term.module.facts.bindings[node.slot]
            value = binding.value
            if binding.members and isinstance(value, Object):
                value = Object(value.entries + binding.members)
            return Term(value, term.module, term.arguments, term.via + step)
        return self._imported(term, node) if isinstance(node, Import) else term

    def json_file(self, term: Term, node: Import) -> str | None:
        """JSON has no facts, so an import of it stays an import, for those who want to read the file."""
        is_json = node.specifier.endswith(".json")
        return self.modules.resolver.resolve(term.module.folder, node.specifier) if is_json else None

    def _imported(self, term: Term, node: Import) -> Term:
        if self.json_file(term, node):
            return term
        exports = self._inside_packages if self._may_enter(node.specifier) else self.exports
        target = exports.follow(term.module.folder, node)
        if isinstance(target, Outside):
            return term if target[1:3] == (node.specifier, node.name) else term.at(Import(*target[1:3]))
        if isinstance(target, Definition):
            module = self.modules.get(target.path)
            links = module.facts.links
            if target.name == MODULE:
                # require() of a CommonJS file gives its module.exports.
                whole = Import(target.path, "default" if not links.complete and "default" in links.exports else MODULE)
                return term if whole == node else Term(whole, module, None, term.via)
            slot = module.facts.top_level.get(target.name)
            return term.at(UNKNOWN) if slot is None else Term(Local(slot, -1), module, None, term.via)
        if target is None and node.name != "default":
            return term.at(Member(Import(node.specifier, "default"), node.name))
        return term.at(NOTHING if isinstance(target, Missing) else UNKNOWN)

    def _local(self, term: Term, _: Local) -> list[Term]:
        return self.options(self.dereference(term))

    def _import(self, term: Term, _: Import) -> list[Term]:
        target = self.dereference(term)
        return [term] if target is term else self.options(target)

    def _fallback(self, term: Term, node: Fallback) -> list[Term]:
        found = self.options(term.at(node.value))
        certain = all(isinstance(option.node, Text | Number | Object | Array | Function | Template) for option in found)
        return found if certain else [o for o in found if o.node != NOTHING] + self.options(term.at(node.default))

    def member(self, term: Term, name: str) -> list[Term]:
        found: list[Term] = []
        for option in self.options(term):
            match option.node:
                case Object():
                    found += self._bounded(self._property, option, name) or [term.at(UNKNOWN)]
                case Array() if name.isdecimal():
                    items = self.items(option)[: int(name) + 1]
                    known = len(items) > int(name) and not any(isinstance(item.node, Spread) for item in items)
                    found += self.options(items[-1]) if known else [term.at(UNKNOWN)]
                case Import(specifier, "*"):
                    found += self.options(option.at(Import(specifier, name)))
                case Import() | Member() | Global() | Call():
                    found.append(option.at(Member(option.node, name)))
                case Constant():
                    found.append(option.at(NOTHING))
                case _:
                    found.append(term.at(UNKNOWN))
        return found

    def _property(self, term: Term, name: str) -> list[Term]:
        assert isinstance(term.node, Object)
        found: list[Term] = []
        for entry in reversed(term.node.entries):
            if isinstance(entry, Spread):
                spread = self.member(term.at(entry.value), name)
                found += (option for option in spread if option.node != NOTHING)
                if all(isinstance(option.node, Text | Number | Object | Array | Function) for option in spread):
                    return found
            elif (key := self.key(term, entry)) == name:
                return found + self.options(term.at(entry.value))
            elif key is None:
                found.append(term.at(UNKNOWN))
        return [*found, term.at(NOTHING)]

    def key(self, term: Term, entry: Entry) -> str | None:
        if entry.computed is None:
            return entry.name
        key = self.constant(term.at(entry.computed))
        return key if isinstance(key, str) else number_text(key) if isinstance(key, float) else None

    def _index(self, term: Term, node: Index) -> list[Term]:
        key = self.key(term, Entry("", 0, NOTHING, node.key))
        if key is not None:
            return self.member(term.at(node.target), key)
        found: list[Term] = []
        for option in self.options(term.at(node.target)):
            values = self.items(option) if isinstance(option.node, Array) else [v for _, v in self.entries(option)]
            for value in values:
                found += [term.at(UNKNOWN)] if isinstance(value.node, Spread) else self.options(value)
        return found or [term.at(UNKNOWN)]

    def entries(self, term: Term) -> list[tuple[Entry | None, Term]]:
        """An object's entries in order, spreads included. What cannot be spread has no entry, and stays a Spread."""
        found = self._bounded(lambda: list(self._entries(term)))
        return [(None, term.at(Spread(UNKNOWN)))] if found is None else found

    def _entries(self, term: Term) -> Iterator[tuple[Entry | None, Term]]:
        for option in self.options(term):
            node = option.node
            if isinstance(node, Object):
                for entry in node.entries:
                    if isinstance(entry, Spread):
                        yield from self.entries(option.at(entry.value))
                    elif entry.computed is None:
                        yield entry, option.at(entry.value)
                    else:
                        yield (
                            Entry(self.key(option, entry) or "", entry.start, entry.value, entry.computed),
                            option.at(entry.value),
                        )
            elif isinstance(node, Import) and node.name == MODULE and node.specifier == option.module.path:
                for name in self.exports.names(node.specifier)[0]:
                    yield Entry(name, 0, UNKNOWN), option.at(Import(node.specifier, name))
            elif not isinstance(node, Constant):
                yield None, option.at(Spread(node))

    def items(self, term: Term) -> list[Term]:
        """The items of an array, spreads included. What cannot be spread stays a Spread."""
        found = self._bounded(self._items, term)
        return [term.at(Spread(UNKNOWN))] if found is None else found

    def _items(self, term: Term) -> list[Term]:
        assert isinstance(term.node, Array)
        found: list[Term] = []
        for item in term.node.items:
            if not isinstance(item, Spread):
                found.append(term.at(item))
            elif len(spread := self.options(term.at(item.value))) == 1 and isinstance(spread[0].node, Array):
                inner = self._bounded(self._items, spread[0])
                found += [term.at(item)] if inner is None else inner
            else:
                found.append(term.at(item))
        return found

    def _call(self, term: Term, call: Call) -> list[Term]:
        if call.helper:
            return [term]
        match self.callee_name(term), call.arguments:
            case "useMemo", (Function() as function, *_):
                return self.options(term.at(function.result))
            case "useCallback" | "freeze", (value, *_):
                return self.options(term.at(value))
            case "assign", _ if call.callee == Member(Global("Object"), "assign"):
                return [term.at(Object(tuple(Spread(argument) for argument in call.arguments)))]
            case "__require", (Text(specifier),):
                return self.options(term.at(Import(specifier, MODULE)))
            case name, () if name.startswith("require_") and (exported := _bundled_exports(term.module, call)):
                return self.options(term.at(exported))
        found: list[Term] = []
        for callee in self.options(term.at(call.callee)):
            if isinstance(callee.node, Function):
                found += self.options(self.apply(callee, [term.at(argument) for argument in call.arguments]))
            else:
                found.append(term)
        return found

    def apply(self, function: Term, arguments: list[Term]) -> Term:
        """The result of a function, given its arguments."""
        node = function.node
        assert isinstance(node, Function)
        given = dict(function.arguments or {})
        spreads = any(isinstance(argument.node, Spread) for argument in arguments)
        for position, slot in enumerate(node.parameters if not spreads else ()):
            given[slot] = arguments[position] if position < len(arguments) else function.at(NOTHING)
        return Term(node.result, function.module, given, function.via)

    def callee_name(self, term: Term) -> str:
        """The last name in what a call calls, as its own module names it."""
        callee = term.node.callee if isinstance(term.node, Call) else UNKNOWN
        if isinstance(callee, Local):
            binding = term.module.facts.bindings[callee.slot]
            imported = binding.value.name if isinstance(binding.value, Import) else MODULE
            return binding.name if imported in (MODULE, "default") else imported
        return callee.name if isinstance(callee, Member | Global | Import) else ""

    def constant(self, term: Term) -> Scalar:
        """The one string, number or boolean that the term is. UNKNOWN if it may be several, or anything else."""
        values = self._bounded(lambda: set(map(self._scalar, self.options(term))))
        return values.pop() if values and len(values) == 1 else UNKNOWN

    def _scalar(self, term: Term) -> Scalar:
        match term.node:
            case Text(value):
                return unescaped(value)
            case Number(value) | Constant(value):
                return value
            case Template(chunks, holes):
                text: Scalar = unescaped(chunks[0].value)
                for hole, chunk in zip(holes, chunks[1:], strict=True):
                    text = _combine("+", _combine("+", text, self.constant(term.at(hole))), unescaped(chunk.value))
                return text
            case Binary(sign, left, right):
                return _combine(sign, self.constant(term.at(left)), self.constant(term.at(right)))
        return UNKNOWN


def _bundled_exports(module: Module, call: Call) -> Expression | None:
    """What `require_x()` gives in a bundle by esbuild: the `module.exports` of the function that it wraps."""
    bindings = module.facts.bindings
    start = bindings[call.callee.slot].start if isinstance(call.callee, Local) else len(module.data)
    wrapped = next((each for each in bindings if each.name == "module" and each.start > start), None)
    return next((each.value for each in wrapped.members if each.name == "exports"), None) if wrapped else None


def _combine(sign: str, left: Scalar, right: Scalar) -> Scalar:
    if isinstance(left, float) and isinstance(right, float):
        return UNKNOWN if sign == "/" and right == 0 else float(_ARITHMETIC[sign](left, right))
    if sign != "+" or not isinstance(left, str | float) or not isinstance(right, str | float):
        return UNKNOWN
    text = "".join(part if isinstance(part, str) else number_text(part) for part in (left, right))
    return text if len(text) <= _MAX_TEXT else UNKNOWN


def unescaped(text: str) -> str:
    def replace(match: re.Match[str]) -> str:
        escape = match[1]
        if len(escape) > 1:
            return "?" if 0xD800 <= (code := int(escape[1:], 16)) <= 0xDFFF else chr(code)
        return {"n": "\n", "t": "\t", "r": "\r", "\n": ""}.get(escape, escape)

    return _ESCAPE.sub(replace, text) if "\\" in text else text
