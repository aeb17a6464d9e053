"""The variant helpers cva and tv, by name."""

from tree_sitter import Node

from dslint.syntax.script import code_children
from dslint.system.types import model as t
from dslint.system.types.checker import Env
from dslint.system.types.model import Object, Property, Type, Unknown
from dslint.system.types.utilities import omit
from dslint.system.types.values import Values, component, signatures_of

_CLASS_PROPS = t.union(map(t.string_literal, ("class", "className")))


def variant_props(recipe: Type) -> Type:
    """`VariantProps<typeof recipe>`."""
    signatures = signatures_of(recipe)
    if not signatures:
        return recipe if isinstance(recipe, Unknown) else Unknown("its variants are not read")
    return omit(t.defined(signatures[0].parameter(0)), _CLASS_PROPS)


def recipe_type(values: Values, call: Node, env: Env) -> Type:
    """The function that `cva(base, config)`, `cva(config)` or `tv(config)` gives."""
    listed = call.child_by_field_name("arguments")
    arguments = code_children(listed) if listed else []
    tables = (
        values.literal_table(each, env, const=True) if each.type == "object" else values.of(each, env)
        for each in arguments[:2]
    )
    found = list(tables)
    config = next((each for each in found if isinstance(each, Object)), found[-1] if len(found) > 1 else t.EMPTY)
    if not isinstance(config, Object) or config.open:
        return Unknown("its variants are not read")

    def section(name: str) -> Type:
        return config.properties[name].type() if name in config.properties else t.EMPTY

    variants, defaults = section("variants"), section("defaultVariants")
    inherited = variant_props(section("extend")) if "extend" in config.properties else t.EMPTY
    if not isinstance(variants, Object) or not isinstance(inherited, Object):
        return Unknown("its variants are not read")
    properties = dict(inherited.properties)
    for name, variant in variants.properties.items():
        earlier = properties.get(name)
        allowed = t.union((t.distribute(t.keys_of(variant.type()), _as_value), earlier.type() if earlier else t.NEVER))
        properties[name] = Property(t.given(allowed), True, variant.sites, earlier.default if earlier else None)
    for name, default in defaults.properties.items() if isinstance(defaults, Object) else ():
        if name in properties:
            value, known = default.type(), properties[name]
            properties[name] = Property(
                known.type, True, known.sites, t.key_text(value) if isinstance(value, t.Literal) else ""
            )
    return component(t.given(Object(properties, variants.open or inherited.open)))


def _as_value(key: Type) -> Type:
    if not isinstance(key, t.Literal) or not isinstance(key.value, str):
        return key
    if key.value in ("true", "false"):
        return t.BOOLEAN
    return t.union((key, t.number_literal(float(key.value)))) if key.value.replace(".", "", 1).isdecimal() else key
