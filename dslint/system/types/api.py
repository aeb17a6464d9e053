"""Answers questions about components from their types."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from msgspec.structs import replace
from tree_sitter import Node

from dslint.model.components import Address, Api, PropApi
from dslint.model.expressions import Import
from dslint.model.spans import line_at
from dslint.resolve.specifiers import Resolver
from dslint.store.files import Files
from dslint.syntax.comments import caveats, deprecation, tag_text
from dslint.system.types import model as t
from dslint.system.types.checker import Checker, TooComplex
from dslint.system.types.model import Object, Property, Type, Unknown
from dslint.system.types.nodes import Env
from dslint.system.types.react import React
from dslint.system.types.scopes import (
    NAMESPACES,
    TYPE_ONLY,
    Absent,
    Declared,
    Namespace,
    Scope,
    Site,
    Special,
    Symbol,
    Symbols,
)
from dslint.system.types.single_file import single_file_component
from dslint.system.types.values import Values, signatures_of
from dslint.system.types.variants import recipe_type, variant_props

# A component's API, each shape that its props may have, and its parameters' defaults.
_Read = tuple[Api, list[Object], dict[str, str]]

_TOO_COMPLEX = "its type is too complex"
_DEFAULT = re.compile(r"""[`{]*(?:["']([^"']*)["']|([\w.-]+))[`}]*[.;]?""")


class TypeReader:
    def __init__(self, files: Files, root: str, augmenting: list[str]) -> None:
        """`augmenting` are the project's files that add to other modules' types."""
        self._symbols = Symbols(files, Resolver(files, root), augmenting)
        self._checker = Checker(self._symbols)
        self._values = Values(self._checker)
        self._react = React(self._checker, self._values, root)
        self._checker.value_of = self._values.of
        self._checker.special = self._special_type
        self._checker.is_react = self._react.is_own_file
        self._values.special_call = self._special_call
        self._values.single_file = partial(single_file_component, self._checker)
        self._read: dict[Address, _Read] = {}

    def _special_type(self, symbol: Special, arguments: list[Type]) -> Type:
        if symbol.package == "react":
            return self._react.type(symbol.names, arguments)
        is_props = symbol.names == ("VariantProps",) and arguments
        return variant_props(arguments[0]) if is_props else Unknown(f"{'.'.join(symbol.names)} is not read")

    def _special_call(self, symbol: Special, call: Node, env: Env) -> Type:
        name = ".".join(symbol.names)
        if symbol.package == "react":
            return self._react.call(name, call, env)
        return recipe_type(self._values, call, env) if name in ("cva", "tv") else Unknown(f"it is made by {name}")

    def _bounded[T](self, work: Callable[[], T], instead: T) -> T:
        self._checker.steps = 0
        try:
            return work()
        except TooComplex, RecursionError:
            return instead

    def api(self, address: Address) -> Api:
        return self._component(address)[0]

    def _component(self, address: Address) -> _Read:
        if address not in self._read:
            instead: _Read = (Api(open=_TOO_COMPLEX), [], {})
            self._read[address] = self._bounded(lambda: self._describe(address), instead)
        return self._read[address]

    def _describe(self, address: Address) -> _Read:
        symbols, first = self._symbols, address.names[0]
        current: Symbol | Property
        if address.folder:
            current = symbols.imported(address.folder, Import(address.where, first))
        else:
            current = symbols.top_level(address.where, first)
        notes: list[str | None] = []
        sites: list[Site] = []
        for position, part in enumerate([*address.names[1:], None]):
            if isinstance(current, Absent):
                return self._absent(current, position), [], {}
            own = self._sites_of(current)
            sites[:0] = own
            notes[:0] = getattr(current, "note", None), _deprecation(own)
            found = current if part is None else self._part_of(current, part)
            if isinstance(found, Api):
                return (found if found.open else replace(found, missing=position + 1)), [], {}
            current = found
        note = next((each for each in notes if each is not None), None)
        return self._with_props(self._type_of(current), note, next(iter(sites), None))

    def _type_of(self, found: Symbol | Property) -> Type:
        return found.type() if isinstance(found, Property) else self._values.of_symbol(found)

    def _sites_of(self, found: Symbol | Property) -> list[Site]:
        """Where a value is declared. `export default memo(X)` is X."""
        declared = found.sites if isinstance(found, Declared | Property) else ()
        sites = [site for site in declared if site.node.type not in (*TYPE_ONLY, *NAMESPACES)]
        listed = sites[0].node.child_by_field_name("arguments") if sites and _deprecation(sites) is None else None
        if listed is not None and listed.named_children:
            wrapped = self._values.symbol_of(listed.named_children[0], Env(sites[0].scope))
            if isinstance(wrapped, Declared) and wrapped.sites[0].scope is sites[0].scope:
                return [site for site in wrapped.sites if site.node.type not in TYPE_ONLY]
        return sites

    def _part_of(self, whole: Symbol | Property, name: str) -> Symbol | Property | Api:
        """A component's part. If there is none, an API with the parts that it has, or with why that is not known."""
        if not isinstance(whole, Property) and (member := self._symbols.value_member(whole, name)):
            return member
        options = t.members(t.defined(self._type_of(whole)))
        shapes = [each for each in options if isinstance(each, Object)]
        if found := next((shape.properties[name] for shape in shapes if name in shape.properties), None):
            return found
        if shapes and len(shapes) == len(options) and not any(shape.open or shape.index for shape in shapes):
            return Api(siblings=tuple(part for shape in shapes for part in shape.properties))
        return Api(open=next((each.reason for each in options if isinstance(each, Unknown)), "its parts are not known"))

    def _absent(self, symbol: Absent, position: int) -> Api:
        if not symbol.certain:
            return Api(open=symbol.reason)
        return Api(missing=position, siblings=tuple(self._symbols.exports.names(symbol.module)[0]))

    def _with_props(self, type_: Type, note: str | None, site: Site | None) -> _Read:
        signatures = signatures_of(type_)
        props = t.defined(t.distribute(t.defined(type_), self._react.props_of))
        shapes = [each for each in t.members(props) if isinstance(each, Object)]
        reasons = [each.open or (each.index and "it takes any prop") for each in shapes]
        reasons += (
            getattr(each, "reason", "its props are not an object")
            for each in t.members(props)
            if not isinstance(each, Object)
        )
        # What is unknown in a component's own type may add a signature that takes more.
        reasons += (each.open for each in t.members(type_) if isinstance(each, Object) and not each.signatures)
        may_be = any(isinstance(each, Unknown) or getattr(each, "open", None) for each in t.members(type_))
        names = {name: each.is_dom for shape in shapes for name, each in shape.properties.items()}
        # A package may keep the name of a removed component, as a function that only throws.
        is_removed = not names and any(each.result() == t.NEVER for each in signatures)
        is_component = not is_removed and (bool(signatures) or (may_be and site is not None))
        api = Api(
            props=frozenset(names).union(self._added_everywhere, _declared_at_run_time(type_)),
            own=tuple(name for name, is_dom in names.items() if not is_dom and "-" not in name),
            prefixes=tuple(sorted({prefix for shape in shapes for prefix in shape.prefixes})),
            open=next(filter(None, reasons), None if shapes else "its props are not known"),
            deprecated=note,
            defined=(site.scope.file.path, line_at(site.scope.file.source, site.node.start_byte)) if site else None,
            is_component=is_component,
            parts=tuple(
                name
                for each in t.members(type_)
                if isinstance(each, Object)
                for name in each.properties
                if name[:1].isupper()
            ),
        )
        has_unknown = len(shapes) < len(t.members(props))
        defaults = {name: value for signature in signatures for name, value in signature.defaults.items()}
        return api, [*shapes, *[Object(open="it is not known")] * has_unknown], defaults

    @cached_property
    def _added_everywhere(self) -> frozenset[str]:
        """The props that the project adds to React's own interfaces."""
        scopes = [scope for specifier, scope in self._symbols.augmentations if specifier in ("react", "global")]
        return frozenset(name for scope in scopes for name in self._attributes_in(scope))

    def _attributes_in(self, scope: Scope) -> Iterator[str]:
        for name, sites in scope.declared.items():
            for site in sites:
                if site.node.type in NAMESPACES:
                    yield from self._attributes_in(scope.inside(site.node))
                elif name.endswith(("Attributes", "Props")):
                    found = self._checker.type(site.node.child_by_field_name("body"), Env(scope))
                    yield from found.properties if isinstance(found, Object) else ()

    def prop(self, address: Address, name: str, with_values: bool) -> PropApi:
        _, shapes, defaults = self._component(address)
        return self._bounded(
            lambda: _describe_prop(shapes, name, defaults.get(name), with_values, self._react),
            PropApi(default=defaults.get(name)),
        )

    def dom_props(self, tag: str) -> frozenset[str]:
        """Those of any HTML element for "*", and none for what is no tag."""

        def read() -> Type:
            return self._react.type(("HTMLProps",), []) if tag == "*" else self._react.props_of(t.string_literal(tag))

        instead: Type = t.ANY
        props = self._bounded(read, instead)
        return frozenset(props.properties if isinstance(props, Object) else ())

    def exported(self, folder: str, specifier: str) -> list[str]:
        symbol = self._symbols.imported(folder, Import(specifier, "*"))
        return self._symbols.exports.names(symbol.path)[0] if isinstance(symbol, Namespace) else []


def _declared_at_run_time(component: Type) -> Iterator[str]:
    """React's types add the keys of `propTypes` and `defaultProps` to the props."""
    for whole in (each for each in t.members(component) if isinstance(each, Object)):
        tables = (whole.properties[key].type() for key in ("propTypes", "defaultProps") if key in whole.properties)
        for table in tables:
            yield from (name for each in t.members(table) if isinstance(each, Object) for name in each.properties)


def _deprecation(sites: list[Site] | tuple[Site, ...]) -> str | None:
    """One deprecated overload, or one member of a union, does not deprecate the name."""
    signatures = [site for site in sites if site.node.type == "function_signature"]
    notes = [deprecation(site.comment()) for site in signatures or sites]
    return notes[0] if notes and None not in notes else None


def _describe_prop(shapes: list[Object], name: str, default: str | None, with_values: bool, react: React) -> PropApi:
    found = [shape.properties[name] for shape in shapes if name in shape.properties]
    options = [option for each in found for option in t.members(each.type() if with_values else t.ANY)]
    # A member of a union that is open and lacks the name may take anything for it.
    is_open = any((shape.open or shape.index) and name not in shape.properties for shape in shapes)
    sites = [site for each in found if not each.is_dom for site in each.sites]
    documented = (tag_text(site.comment(), tag) for site in sites for tag in ("default", "defaultValue"))
    if default is None:
        default = next((each.default for each in found if each.default is not None), None)
    if default is None and (text := next(filter(None, documented), None)):
        match = _DEFAULT.fullmatch(text)
        default = None if text in ("undefined", "null") else (match[1] or match[2] or "") if match else ""
    is_element = any(getattr(option, "is_element", False) for option in options)
    if is_element:
        options = [each for each in options if not getattr(each, "is_element", False)] + list(t.members(react.tags))
    literals = [
        option.value for option in options if isinstance(option, t.Literal) and not isinstance(option.value, bool)
    ]
    takes_anything = is_open or any(map(_takes_anything, options))
    return PropApi(
        values=tuple(dict.fromkeys(literals)),
        any_string=takes_anything or any(isinstance(each, t.Primitive) and each.name == "string" for each in options),
        any_number=takes_anything or t.NUMBER in options,
        is_typed=bool(options) and not any(isinstance(option, Unknown) for option in options),
        default=default,
        deprecated=_deprecation(sites) if all(each.sites and not each.is_dom for each in found) else None,
        is_dom=bool(found) and all(each.is_dom for each in found),
        is_element=is_element,
        caveats=next(filter(None, (caveats(site.comment()) for site in sites if literals)), ""),
    )


def _takes_anything(option: Type) -> bool:
    """`{}` takes a string, and so may an object whose members are not all known."""
    if isinstance(option, Object):
        if any(not each.optional and name != "length" for name, each in option.properties.items()) or option.signatures:
            return False
        # A string has no index signature, whatever other keys the object has.
        is_blank = not (option.properties or option.prefixes)
        return not option.index and (is_blank or option.open is not None or "length" in option.properties)
    return option is t.TOP or isinstance(option, Unknown | t.Infer)
