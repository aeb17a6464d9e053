"""Facts from a Python module that imports a UI framework."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import libcst as cst
from libcst.helpers import get_full_name_for_node

from dslint.extract.bindings import changed
from dslint.extract.links import DEFAULT
from dslint.extract.python_calls import PythonCalls
from dslint.extract.python_values import guarded, mapped
from dslint.extract.reader import Draft
from dslint.extract.suppressions import MARKER, read_suppression
from dslint.model.expressions import (
    NOTHING,
    UNKNOWN,
    Array,
    Call,
    Case,
    Choice,
    Entry,
    Expression,
    Function,
    Import,
    Index,
    Local,
    Markup,
    Object,
    Spread,
    negated,
)
from dslint.model.facts import Export, FileFacts, Links, Specifier
from dslint.model.frameworks import framework_of
from dslint.model.languages import PYTHON_MODULE
from dslint.syntax.python import BrokenPython, parts


def read_python(source: bytes) -> FileFacts:
    try:
        return _Module(source).facts()
    except BrokenPython as error:
        return FileFacts.unread(error.problem)


class _Module(PythonCalls):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._imports: dict[str, Import] = {}
        # A function's body is read after the code around it, since it may use a name that comes later.
        self._bodies: list[tuple[cst.FunctionDef, Draft, list[dict[str, Draft]]]] = []
        # What the statements of the current function or `with` block render.
        self._rendered: list[Expression] = []
        self.handlers |= {
            **dict.fromkeys((cst.Import, cst.ImportFrom, cst.LazyImport, cst.LazyImportFrom), self._import),
            cst.Assign: self._assignment,
            cst.AnnAssign: self._assignment,
            cst.AugAssign: self._extension,
            cst.Expr: lambda node: self._render(self.read(node.value)),
            cst.Return: self._return,
            cst.If: self._if,
            cst.For: self._for,
            cst.With: self._with,
            cst.FunctionDef: self._function,
            cst.ClassDef: self._class,
            cst.Global: self._global,
            cst.Nonlocal: self._global,
            **dict.fromkeys((cst.While, cst.ExceptHandler, cst.MatchCase), self._optional),
        }

    def facts(self) -> FileFacts:
        reader = self.reader
        self.read(self.tree.module)
        top = reader.scopes[0]
        if self._rendered:
            top[DEFAULT] = reader.unnamed(0, DEFAULT)
            top[DEFAULT].value = Function((), Array(tuple(self._rendered)))
        while self._bodies:
            self._read_body(*self._bodies.pop())
        comments = self.tree.comments() if MARKER in self.source else ()
        for name, draft in top.items():
            # Any other module may import a name that is not private.
            draft.pinned |= not name.startswith("_")
        return FileFacts(
            Links(self._imports, {name: Export(name) for name in top}, (), tuple(reader.specifiers), complete=False),
            tuple([draft.freeze() for draft in reader.drafts]),
            {name: draft.slot for name, draft in top.items()},
            tuple(reader.elements),
            tuple(reader.sites),
            tuple(filter(None, (read_suppression(self.source, *each) for each in sorted(comments)))),
        )

    def _import(self, node: cst.Import | cst.ImportFrom | cst.LazyImport | cst.LazyImportFrom) -> Expression:
        module = ""
        if isinstance(node, cst.ImportFrom | cst.LazyImportFrom):
            module = "." * len(node.relative) + ((node.module and get_full_name_for_node(node.module)) or "")
            first = node.relative[0] if node.relative else node.module or node
            self.reader.specifiers.append(Specifier(module, self.start(first)))
        if isinstance(node.names, cst.ImportStar):
            self._specifier(module)
            self.starred += [module] if framework_of(module) else []
            return UNKNOWN
        for alias in node.names:
            name, local = alias.evaluated_name, alias.evaluated_alias
            if module:
                value = Import(self._specifier(module), name)
            else:
                self.reader.specifiers.append(Specifier(name, self.start(alias)))
                name = name if local else name.partition(".")[0]
                value = Import(self._specifier(name), "*")
            self.reader.declare(local or name, 0).value = value
            if len(self.reader.scopes) == 1:
                self._imports[local or name] = value
        return UNKNOWN

    def _specifier(self, module: str) -> str:
        framework = framework_of(module)
        self.frameworks.update([framework] if framework else [])
        return module if framework else PYTHON_MODULE + module

    def _render(self, value: Expression) -> Expression:
        if self.is_imperative and isinstance(value, Markup | Call):
            self._rendered.append(guarded(self.reader.conditions, value))
        return UNKNOWN

    def _assignment(self, node: cst.Assign | cst.AnnAssign) -> Expression:
        value = self.read(node.value)
        for target in [each.target for each in node.targets] if isinstance(node, cst.Assign) else [node.target]:
            self.assign(target, value)
        return self._render(value) if isinstance(value, Markup) else UNKNOWN

    def _extension(self, node: cst.AugAssign) -> Expression:
        self.read(node.target)
        return self.assign(node.target, Array((Spread(UNKNOWN), self.read(node.value))))

    def _global(self, node: cst.Global | cst.Nonlocal) -> Expression:
        for item in node.names:
            changed(self.reader, self.reader.lookup(item.name.value), UNKNOWN)
        return UNKNOWN

    def _return(self, node: cst.Return) -> Expression:
        self.reader.returns.append(Case(self.reader.conditions, self.read(node.value) if node.value else NOTHING))
        return UNKNOWN

    @contextmanager
    def _under(self, conditions: tuple[str, ...]) -> Iterator[None]:
        outer = self.reader.conditions
        self.reader.conditions += conditions
        yield
        self.reader.conditions = outer

    def _if(self, node: cst.If) -> Expression:
        when = self.test(node.test)
        with self._under(when):
            self.read(node.body)
        with self._under((negated(when),)):
            return self.read(node.orelse)

    def _optional(self, node: cst.CSTNode) -> Expression:
        with self._under((f"(@{self.start(node)})",)):
            for part in parts(node):
                self.read(part)
        return UNKNOWN

    def _rendered_by(self, body: cst.CSTNode) -> Sequence[Expression]:
        outer, self._rendered = self._rendered, []
        self.read(body)
        inner, self._rendered = self._rendered, outer
        return inner

    def _for(self, node: cst.For) -> Expression:
        items = self.read(node.iter)
        self.assign(node.target, Index(items, UNKNOWN))
        returns = self.reader.returns
        first = len(returns)
        if inner := self._rendered_by(node.body):
            self._rendered.append(mapped(items, Array(tuple(inner)), self.start(node)))
        # A loop may not run at all.
        returns[first:] = [Case((*each.when, f"(@{self.start(node)})"), each.value) for each in returns[first:]]
        return self.read(node.orelse)

    def _with(self, node: cst.With) -> Expression:
        values = [self.read(each.item) for each in node.items]
        for each in node.items:
            if each.asname:
                self.assign(each.asname.name, UNKNOWN)
        inner = self._rendered_by(node.body)
        for value in reversed(values):
            if isinstance(value, Markup):
                self.add_to(value, children=inner)
                inner = [guarded(self.reader.conditions, value)]
            elif isinstance(value, Local):
                # It adds to an element that was made elsewhere.
                made = self.reader.drafts[value.slot].value
                if isinstance(made, Markup):
                    self.add_to(made, children=[UNKNOWN])
                inner = []
        self._rendered += inner
        return UNKNOWN

    def _function(self, node: cst.FunctionDef) -> Expression:
        for decorator in node.decorators:
            self.read(decorator)
        name, start = node.name.value, self.start(node.name)
        draft = self.reader.scopes[-1][name] = self.reader.unnamed(start, name)
        self._bodies.append((node, draft, list(self.reader.scopes)))
        return UNKNOWN

    def _read_body(self, node: cst.FunctionDef, draft: Draft, scopes: list[dict[str, Draft]]) -> None:
        reader = self.reader
        reader.scopes, reader.conditions, reader.returns = [*scopes, {}], (), []
        self.declare_parameters(node.params)
        rendered, cases = self._rendered_by(node.body), reader.returns
        if not cases or cases[-1].when:
            cases.append(Case((), NOTHING))
        result = cases[0].value if len(cases) == 1 else Choice(tuple(cases))
        # One parameter stands for all the arguments, so that two calls' conditions are told apart.
        arguments = (reader.unnamed(draft.start).slot,)
        draft.value = Function(arguments, Array(tuple(rendered)) if rendered and result is NOTHING else result)

    def _class(self, node: cst.ClassDef) -> Expression:
        """A plain class is a table of constants. One with a base may be a framework's state."""
        reader, first = self.reader, len(self._bodies)
        reader.scopes.append({})
        self.read(node.body)
        own = reader.scopes.pop()
        # A method does not see its class's names.
        self._bodies[first:] = [(each, draft, list(reader.scopes)) for each, draft, _ in self._bodies[first:]]
        entries = tuple(Entry(name, draft.start, Local(draft.slot, draft.start)) for name, draft in own.items())
        self.assign(node.name, UNKNOWN if node.bases else Object(entries))
        return UNKNOWN
