"""React's helper types by name, and DOM props from the project's @types/react or else from a generated table."""

from functools import cached_property

from msgspec import Struct
from tree_sitter import Node

from dslint.data import read_table
from dslint.syntax.script import code_children
from dslint.system.types import model as t
from dslint.system.types.checker import Checker
from dslint.system.types.model import Lazy, Object, Property, Type, Unknown
from dslint.system.types.nodes import Env
from dslint.system.types.scopes import Declared, Symbol
from dslint.system.types.utilities import omit
from dslint.system.types.values import Values, component, signatures_of, with_defaults

_COMPONENTS = frozenset(
    """FC FunctionComponent VFC VoidFunctionComponent ComponentType ComponentClass ExoticComponent NamedExoticComponent
    ForwardRefExoticComponent JSXElementConstructor ProviderExoticComponent""".split()
)
_PROPS_OF = frozenset(
    "ComponentProps ComponentPropsWithRef ComponentPropsWithoutRef CustomComponentPropsWithRef".split()
)
_SAME_AS_ARGUMENT = frozenset("PropsWithRef MemoExoticComponent LazyExoticComponent".split())
_ANY_COMPONENT = component(t.given(t.ANY))


def _optional(*names: str) -> Object:
    return Object({name: Property(t.given(t.ANY), optional=True, is_dom=True) for name in names})


class _Interface(Struct):
    extends: list[str]
    # The values of each prop that takes only a few.
    props: dict[str, list[str] | None]


class _Table(Struct):
    interfaces: dict[str, _Interface]
    elements: dict[str, str]


class React:
    def __init__(self, checker: Checker, values: Values, root: str) -> None:
        self._checker, self._values, self._symbols = checker, values, checker.symbols
        self._path = self._symbols.exports.file(root, "react")
        self._interfaces: dict[str, Type] = {}

    def is_own_file(self, path: str) -> bool:
        return path == self._path

    def type(self, names: tuple[str, ...], arguments: list[Type]) -> Type:
        name = ".".join(names)
        first = arguments[0] if arguments else t.EMPTY
        if name in _COMPONENTS:
            return component(t.given(first))
        if name in _PROPS_OF:
            return t.distribute(first, self._inferred_props)
        if name in _SAME_AS_ARGUMENT:
            return first
        match name:
            case "PropsWithoutRef":
                return t.distribute(
                    first,
                    lambda each: (
                        omit(each, t.string_literal("ref")) if isinstance(each, Object) and not each.index else each
                    ),
                )
            case "PropsWithChildren":
                return t.intersection((first, _optional("children")))
            case "RefAttributes" | "ClassAttributes" | "Attributes" | "JSX.IntrinsicAttributes":
                return _optional("ref", "key")
            case "DetailedHTMLProps":
                return t.intersection((first, _optional("ref", "key")))
            case "JSX.LibraryManagedAttributes" | "ForwardRefRenderFunction" if len(arguments) == 2:
                return arguments[1] if name.startswith("JSX") else component(t.given(arguments[1]))
            case "ElementType" | "JSX.ElementType":
                return t.union((self.tags, _ANY_COMPONENT), exact=not arguments)
            case "ReactNode":
                return t.Union((t.STRING, t.NUMBER, t.TRUE, t.FALSE, t.NULL, t.UNDEFINED, t.OPAQUE))
            case "ReactElement" | "JSX.Element":
                return t.OPAQUE
            case "JSX.IntrinsicElements":
                return self.elements
        return self._declared(names, arguments)

    def _declared(self, names: tuple[str, ...], arguments: list[Type]) -> Type:
        if self._path is None:
            return self._from_table(".".join(names))
        symbol = self._installed(names)
        if not isinstance(symbol, Declared):
            return Unknown(f"React.{'.'.join(names)} is not read")
        return self._checker.instance(symbol, [] if self._checker.is_dom_interface(symbol) else arguments)

    def _installed(self, names: tuple[str, ...]) -> Symbol | None:
        """Older versions declare JSX globally, and newer ones in React's namespace."""
        assert self._path
        scope = self._symbols.file(self._path).scope
        scopes = [scope.inside(site.node) for name in ("React", "global") for site in scope.declared.get(name, ())]
        found = (
            self._symbols.qualified(each, list(names), None)
            for each in reversed(scopes)
            if names and names[0] in each.declared
        )
        return next((each for each in found if isinstance(each, Declared)), None)

    @cached_property
    def _table(self) -> _Table:
        return read_table("react", _Table)

    def _from_table(self, name: str) -> Type:
        if name not in self._table.interfaces:
            return Unknown(f"React.{name} is not read without @types/react")
        if name not in self._interfaces:
            interface = self._table.interfaces[name]
            own = {
                prop: Property(
                    t.given(t.union(map(t.string_literal, values)) if values else Unknown("it is a DOM prop")),
                    True,
                    is_dom=True,
                )
                for prop, values in interface.props.items()
            }
            inherited = t.intersection([t.EMPTY, *map(self._from_table, interface.extends)])
            self._interfaces[name] = (
                t.merged(inherited, Object(own), override=True) if isinstance(inherited, Object) else inherited
            )
        return self._interfaces[name]

    @cached_property
    def elements(self) -> Type:
        if self._path is not None:
            return self._declared(("JSX", "IntrinsicElements"), [])

        def props(interface: str) -> Property:
            return Property(Lazy(lambda: t.intersection((self._from_table(interface), _optional("ref", "key")))))

        return Object({tag: props(interface) for tag, interface in self._table.elements.items()})

    @cached_property
    def tags(self) -> Type:
        return t.keys_of(self.elements)

    def _inferred_props(self, type_: Type) -> Type:
        """tsc infers from the last signature, with the constraint of each type parameter and not its default."""
        if any(each.takes_element for each in signatures_of(type_)[-1:]):
            return Unknown("it takes the props of a component that may render any element")
        return self.props_of(type_)

    def props_of(self, type_: Type) -> Type:
        """The props of a tag, or of a component."""
        if isinstance(type_, t.Literal):
            return t.indexed(self.elements, type_)
        if signatures := signatures_of(type_):
            return t.union(
                map(_for_any_element, (each.parameter(0) for each in signatures)), exact=len(signatures) == 1
            )
        return (
            type_
            if isinstance(type_, Unknown) and not type_.is_element
            else Unknown(getattr(type_, "open", None) or "its element is not known")
        )

    def call(self, name: str, node: Node, env: Env) -> Type:
        listed = node.child_by_field_name("arguments")
        first = next(iter(code_children(listed)), None) if listed else None
        if name not in ("forwardRef", "memo") or first is None:
            return Unknown(f"it is made by React.{name}")
        wrapped, explicit = self._values.of(first, env), self._checker.arguments(node, env)
        declared = explicit[-1] if len(explicit) == (2 if name == "forwardRef" else 1) else None
        if declared is not None and not signatures_of(declared):
            return with_defaults(component(t.given(declared)), wrapped)
        return Object(signatures=wrapped.signatures, open=wrapped.open) if isinstance(wrapped, Object) else wrapped


def _for_any_element(props: Type) -> Type:
    """An overload that requires `component={X}` takes X's props only in a use that gives it."""

    def closed(shape: Type) -> Type:
        if isinstance(shape, Object) and shape.open:
            chosen = (shape.properties.get(name) for name in ("as", "component"))
            options = (option for each in chosen if each and not each.optional for option in t.members(each.type()))
            if any(getattr(option, "is_element", False) for option in options):
                return Object(
                    {name: each for name, each in shape.properties.items() if name in ("as", "component")}, exact=False
                )
        return shape

    return t.distribute(props, closed)
