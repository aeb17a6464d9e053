"""The uses of the system's components in a file, and what each accepts."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from dslint.model.components import Address, Api, Component, PropApi
from dslint.model.expressions import (
    Call,
    Constant,
    Entry,
    Expression,
    Function,
    Local,
    Member,
    Number,
    Object,
    Sheet,
    Spread,
    Template,
    Text,
)
from dslint.model.facts import Element
from dslint.model.helpers import STYLED
from dslint.model.spans import Span, byte_length
from dslint.model.words import nearest, words
from dslint.project import counterparts
from dslint.project.components import Components, Invented
from dslint.project.habits import Habits
from dslint.project.origins import Origin, styled_base
from dslint.project.props import use_of
from dslint.resolve.evaluate import Evaluator, Term, unescaped
from dslint.resolve.modules import Module

POLYMORPHIC = ("as", "component", "forwardedAs")
# React takes the first three, and compile-time styling plugins the others.
_ALWAYS = frozenset(("key", "ref", "children", "css", "tw"))
# React 18 knows no other spelling of these attributes, so libraries add this one to its types.
_ALWAYS |= {"popovertarget", "popovertargetaction", "commandfor", "fetchpriority"}
_FOR_STYLED = frozenset(("as", "forwardedAs", "theme", "sx"))
_UNTYPED = (".js", ".jsx", ".mjs", ".cjs")
# Attributes of links and fields that no library uses as the name of a look, as it may `size` or `type`.
_WORKING_ATTRIBUTES = frozenset(
    """name form href target rel download disabled required readOnly autoComplete maxLength minLength pattern min max
    step align""".split()
)
_LAYOUT = frozenset(
    """alignContent alignItems alignSelf display flex flexDirection flexGrow flexShrink flexWrap justifyContent
    justifyItems justifySelf overflow position textAlign textTransform whiteSpace""".split()
)
_PARAMETERS = re.compile(rb"\(\s*\{([^{}]*)\}")
_HEAD_LINES = 30
_MANY_PROPS = 40
_CAST = re.compile(rb"""[\w.?\[\]"'`]*\)?\s+as\s+(?!const\b)""")
_SILENCED = re.compile(rb"@ts-(?:ignore|expect-error)[^\n]*\n[^\n]*$")


class Given(NamedTuple):
    """A string or number that a prop may be given, and where to point at it."""

    value: str | float
    span: Span


class Prop(Struct, frozen=True):
    name: str
    span: Span
    value: Expression


class InventedUse(NamedTuple):
    span: Span
    invented: Invented


class Linkers(NamedTuple):
    components: Components
    evaluator: Evaluator
    habits: Habits
    # The docs' Props tables list every prop.
    tables_are_complete: bool
    # `as any` and `@ts-ignore` count for nothing in graded code.
    graded: bool


def prop_api(
    component: Component, name: str, components: Components, with_values: bool = True, augmented: bool = False
) -> PropApi:
    """What the types say about a prop, and what its docs add where they say nothing."""
    address, apis = component.address, components.apis
    typed = PropApi()
    if address is not None and (name in component.api.props or component.api.open):
        typed = (apis.augmented if augmented else apis.plain).prop(address, name, with_values)
    doc = components.docs.get(component.name) if component.doc else None
    documented = doc.props.get(name) if doc else None
    if documented is None:
        return typed
    default = documented.default if typed.default in (None, "") else typed.default
    deprecated = documented.deprecated if typed.deprecated is None else typed.deprecated
    return replace(typed if typed.is_typed else documented, default=default, deprecated=deprecated)


class ComponentUse:
    """A tag, or a mention such as `styled(Button)`. `name` is as it is written there."""

    def __init__(
        self,
        name: str,
        span: Span,
        component: Component,
        module: Module,
        linkers: Linkers,
        element: Element | Call | None = None,
        origin: Origin | None = None,
    ) -> None:
        self.name, self.span, self.component = name, span, component
        # The tag, or the call of `styled`. A mention in `as` has neither.
        self.element = element if isinstance(element, Element) else None
        self.site = element if isinstance(element, Call) else None
        # The tag is the app's `styled` wrapper of the component.
        self.is_wrapper = bool(origin and origin.wrappers)
        self._module, self._linkers, self._origin = module, linkers, origin
        entries = self.element.props if self.element else ()
        self.props = [
            Prop(each.name, name_span(module, each), each.value) for each in entries if isinstance(each, Entry)
        ]

    @cached_property
    def why_open(self) -> str | None:
        """Why the names of this use's props cannot be checked."""
        if self.is_wrapper and self._origin and not all(map(is_plain_wrapper, self._origin.wrappers)):
            return "its styled wrapper may take props of its own"
        return self.component.api.open if self._documented is None else None

    @cached_property
    def _documented(self) -> frozenset[str] | None:
        """The props of a component with open types, if the settings say that its doc lists them all."""
        component, components = self.component, self._linkers.components
        doc = components.docs.get(component.name) if self._linkers.tables_are_complete and component.api.open else None
        if doc is None or not doc.props:
            return None
        return frozenset(doc.props) | component.api.props | components.apis.plain.dom_props("*")

    def api(self, prop: Prop, with_values: bool = False) -> PropApi:
        return prop_api(self.component, prop.name, self._linkers.components, with_values)

    def values_of(self, name: str) -> list[str]:
        """The strings that a prop lists, if the component has that prop."""
        api = prop_api(self.component, name, self._linkers.components) if name in self.own_props() else PropApi()
        return [value for value in api.values if isinstance(value, str)] if len(api.values) < 40 else []

    def own_props(self) -> list[str]:
        doc = self._linkers.components.docs.get(self.component.name)
        return list(dict.fromkeys([*self.component.api.own, *(doc.props if doc else ())]))

    def shared_props(self) -> frozenset[str]:
        """The style props that its package gives to every component, as to its plain Box."""
        address = self.component.address
        if address is None or len(self.component.api.own) < _MANY_PROPS:
            return frozenset()
        return frozenset(self._box(address).own)

    def _box(self, address: Address) -> Api:
        return self._linkers.components.apis.plain.api(Address(address.folder, address.where, ("Box",)))

    def rejects(self, prop: Prop) -> bool:
        """True only if the component is known not to take a prop of this name."""
        name, api = prop.name, self.component.api
        if (
            name in api.props
            or name in _ALWAYS
            or "-" in name
            or ":" in name
            or self.why_open
            or name.startswith(api.prefixes)
        ):
            return False
        if name in (self._documented or ()) or (self.is_wrapper and (name in _FOR_STYLED or name.startswith("$"))):
            return False
        if self._may_work_untyped(name) or self._linkers.habits.recipe_adds(name):
            return False
        if self._is_silenced(prop) or (self._element_props is None or name in self._element_props):
            return name in POLYMORPHIC and not self._is_silenced(prop) and self._is_still_unknown(name)
        return self._is_still_unknown(name)

    def _is_untyped(self) -> bool:
        """True for a package's component where no compiler holds the code to its types."""
        address = self.component.address
        if not (address and address.folder):
            return False
        return self._module.path.endswith(_UNTYPED) or self._linkers.habits.opts_out_of_types(address.where)

    def _may_work_untyped(self, name: str) -> bool:
        """Packages take more than their types list."""
        if name == "color":
            return False
        if not self._is_untyped():
            return self._declares_at_run_time(name, b"deprecate") or self._is_destructured(name)
        # Some of Chakra's parts take style props that their types leave out.
        address = self.component.address
        if address and address.where == "@chakra-ui/react" and name in self._box(address).props:
            return True
        # These hand what they do not know to their child.
        is_tooltip = self.component.name == "Tooltip" and self.component.source.startswith("@mui/")
        if is_tooltip or any(each.name == "asChild" for each in self.props):
            return True
        if name in _WORKING_ATTRIBUTES or name in self._linkers.components.apis.plain.dom_props("div"):
            return True
        return self._declares_at_run_time(name, b"deprecate|_?[pP]rop_?[tT]ypes")

    def _is_destructured(self, name: str) -> bool:
        """Whether the component's own source takes the prop, though its type leaves it out."""
        path, line = self.component.api.defined or ("", 0)
        if self._linkers.graded or not path.endswith(".tsx"):
            return False
        code = b"\n".join(self._linkers.evaluator.modules.get(path).data.split(b"\n")[line - 1 : line + _HEAD_LINES])
        first = _PARAMETERS.search(code)
        return first is not None and name.encode() in re.findall(rb"(?:^|,)\s*(\w+)", first[1])

    def _declares_at_run_time(self, name: str, checker: bytes) -> bool:
        """Whether the script beside the types has this prop in its `propTypes`. Carbon keeps old props only there."""
        types = self.component.api.defined[0] if self.component.api.defined else ""
        script, is_typed = re.subn(r"\.d\.([mc]?)ts$", r".\1js", types)
        code = self._linkers.evaluator.modules.files.read(script) if is_typed else None
        return bool(code and re.search(rb"\b%b: (?:%b)" % (re.escape(name.encode()), checker), code))

    def _is_still_unknown(self, name: str) -> bool:
        address = self.component.address
        augmented = self._linkers.components.apis.augmented.api(address) if address else None
        return augmented is None or (
            name not in augmented.props and (not augmented.open or self._documented is not None)
        )

    @cached_property
    def _element_props(self) -> frozenset[str] | None:
        """The props that `as="a"` adds. None if the element that is rendered is not known."""
        api, types = self.component.api, self._linkers.components.apis.plain
        has_spread = self.element is not None and any(isinstance(each, Spread) for each in self.element.props)
        if has_spread and not api.props.isdisjoint(POLYMORPHIC):
            return None
        added: frozenset[str] = frozenset()
        for prop in self.props:
            may_choose = prop.name in api.own and re.search(r"^tag|[eE]lement|[cC]omponent|As$", prop.name)
            if prop.name in POLYMORPHIC or (may_choose and self.api(prop, with_values=True).is_element):
                for option in self._linkers.evaluator.options(Term(prop.value, self._module)):
                    props = types.dom_props(option.node.value) if isinstance(option.node, Text) else None
                    if not props and not isinstance(option.node, Constant):
                        return None
                    added |= props or frozenset()
        return added

    def nearest(self, name: str) -> str | None:
        """The prop that was most likely meant: `loading` for `isLoading`, or one that is spelt alike."""
        own = [each for each in self.own_props() if not each.startswith("_")]
        known = {each for each in self.component.api.props if not each.startswith("_")} | set(own)
        if renamed := next((each for each in counterparts.PROPS.get(name, ()) if each in known), None):
            return renamed
        core = [word for word in words(name) if word not in ("is", "has", "show", "with")]
        same = (each for each in own if [w for w in words(each) if w not in ("is", "has", "show", "with")] == core)
        # `disabled` is no slip for `disable`.
        if name in self._linkers.components.apis.plain.dom_props("*"):
            return next(same, None)
        return (
            next(same, None)
            or nearest(name, own, min(2, len(name) // 4 or len(name) // 3))
            or nearest(name, known, len(name) // 5)
        )

    def belongs_in_sx(self, name: str) -> bool:
        """True for a style, where the component takes those in `sx` and not as props, as MUI's do from version 9."""
        return "sx" in self.component.api.own and (name in _LAYOUT or use_of(name, True) == "style prop")

    def rejected_values(self, prop: Prop) -> Iterator[tuple[Given, PropApi]]:
        """Each value that the prop may be given and does not take, with what it does take."""
        if "-" in prop.name or isinstance(prop.value, Constant | Function | Object):
            return
        for given in self._values(prop):
            api = self.api(prop, with_values=True)
            if not api.rejects(given.value) or self._is_silenced(prop):
                continue
            if self.is_wrapper and self.why_open != self.component.api.open:
                continue
            if prop.name not in POLYMORPHIC and (api.is_dom and self._element_props != frozenset()):
                continue
            api = prop_api(self.component, prop.name, self._linkers.components, augmented=True)
            if api.rejects(given.value) and not self._may_be_themed(prop, given.value):
                yield given, api

    def _may_be_themed(self, prop: Prop, value: str | float) -> bool:
        """A theme can add values. Typed code must declare them, but untyped code cannot, and Chakra generates that."""
        habits, name = self._linkers.habits, self.component.name
        return (habits.has_recipes or self._is_untyped()) and habits.theme_adds(name, prop.name, str(value))

    def _values(self, prop: Prop) -> Iterator[Given]:
        options = self._linkers.evaluator.options(Term(prop.value, self._module))
        for option in options:
            node, module = option.node, option.module
            if not isinstance(node, Text | Number) or option.arguments is not None:
                continue
            # A condition may keep this value from this use.
            if len(options) > 1 and any(each.facts.bindings[local.slot].tested for each, local in option.via):
                continue
            span = (
                span_of(module, node.start, node.value)
                if isinstance(node, Text)
                else Span(module.path, node.start, node.end)
            )
            ends = [(module, span.end), *((each, local.start) for each, local in option.via if local.start >= 0)]
            if self._linkers.graded or not any(_CAST.match(each.data, offset) for each, offset in ends):
                value = unescaped(node.value) if isinstance(node, Text) else node.value
                yield Given(
                    value,
                    span
                    if span.end > span.start and not self._linkers.components.is_source(module.path)
                    else prop.span,
                )

    def _is_silenced(self, prop: Prop) -> bool:
        """True under a comment that tells tsc to accept the line."""
        data = self._module.data
        if self._linkers.graded or b"@ts-" not in data:
            return False
        return any(_SILENCED.search(data, max(0, at - 500), at) for at in (prop.span.start, self.span.start))


def is_plain_wrapper(term: Term) -> bool:
    """True for `styled(X)` with fixed styles and no options, which passes every prop on."""
    call = term.node
    if not isinstance(call, Call) or not isinstance(call.callee, Call) or len(call.callee.arguments) != 1:
        return False
    return isinstance(call.callee.callee, Local) and all(map(_is_fixed, call.arguments))


def _is_fixed(node: Expression) -> bool:
    if isinstance(node, Sheet):
        return not node.mixins and not any(
            isinstance(each.value, Template) for block in node.blocks for each in block.declarations
        )
    if isinstance(node, Object):
        return all(
            isinstance(each, Entry) and each.name != "variants" and _is_fixed(each.value) for each in node.entries
        )
    return isinstance(node, Text | Number)


def span_of(module: Module, start: int, text: str) -> Span:
    return Span(module.path, start, start + byte_length(text))


def name_span(module: Module, entry: Entry) -> Span:
    return Span(module.path, entry.start, entry.end or entry.start + byte_length(entry.name))


def find_uses(module: Module, linkers: Linkers) -> tuple[list[ComponentUse], list[InventedUse]]:
    uses, invented, components = [], [], linkers.components
    known: dict[int, tuple[Origin, Component | None, Invented | None]] = {}
    for name, start, tag, element in _mentions(module):
        slot = tag.slot if isinstance(tag, Local) else -1
        if slot < 0 or slot not in known:
            identified = components.identify(module, tag)
            known[slot] = (*identified, components.invented(*identified))
        origin, component, missing = known[slot]
        if missing is not None:
            # In `component={Variants.div}` the owner is an enum, and no component.
            if not origin.wrappers and (element is not None or missing.siblings or isinstance(tag, Local)):
                invented.append(InventedUse(span_of(module, start, name), missing))
        elif component is not None and (isinstance(element, Element) or not origin.wrappers):
            uses.append(ComponentUse(name, span_of(module, start, name), component, module, linkers, element, origin))
    return uses, invented


def _mentions(module: Module) -> Iterator[tuple[str, int, Expression, Element | Call | None]]:
    """Each tag, and each component that is named outside a tag, as in `styled(Button)` or `as={Button}`."""
    named: list[tuple[Expression | None, Call | None]] = [
        (styled_base(site), site) for site in module.facts.sites if isinstance(site, Call) and site.helper == STYLED
    ]
    for element in module.facts.elements:
        if element.tag is not None:
            yield element.name, element.start, element.tag, element
        for prop in element.props:
            if isinstance(prop, Entry) and prop.name in POLYMORPHIC:
                named.append((prop.value, None))
    for node, site in named:
        root, members = node, ""
        while isinstance(root, Member):
            members = f".{root.name}{members}"
            root = root.target
        if isinstance(root, Local) and node is not None:
            yield module.facts.bindings[root.slot].name + members, root.start, node, site
