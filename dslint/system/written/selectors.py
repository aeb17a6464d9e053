"""Parses a check's selectors with cssselect2."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import tinycss2
from cssselect2 import parser as css

from dslint.model.selectors import Attribute, Class, Logic, Name, Pseudo, Selectors, Step, Test
from dslint.model.words import did_you_mean

_PSEUDO_CLASSES = ("first-child", "last-child", "only-child", "empty")
_FUNCTIONS = ("not", "is", "where", "has", "sets")
# CSS wants quotes around a value such as `2xl` or `gray.5`.
_BARE_VALUE = re.compile(r"""(\[[\w:-]+\s*[~|^$*]?=\s*)([^\s\]"']+)""")
_LONGEST = 2000
_DEEPEST = 10


@lru_cache(maxsize=256)
def parse_selectors(text: str) -> Selectors:
    """Raises ValueError with a sentence for the user."""
    if len(text) > _LONGEST:
        raise ValueError(f"It is over {_LONGEST:,} characters long.")
    for opener, closer in ("()", "[]"):
        if (bare := re.sub(r""""[^"]*"|'[^']*'""", "", text)).count(opener) != bare.count(closer):
            raise ValueError(f"Its {opener} and {closer} do not pair up.")
    return _parse(tinycss2.parse_component_value_list(_BARE_VALUE.sub(r'\1"\2"', text)), False, 0)


def _parse(tokens: list[Any], relative: bool, depth: int) -> Selectors:
    if depth > _DEEPEST:
        raise ValueError(f"It is nested over {_DEEPEST} levels deep.")
    # cssselect2 drops what it cannot read in :is() and :has(), so their arguments are parsed first, strictly.
    for token in tokens:
        if token.type == "function" and token.lower_name in _FUNCTIONS[:4]:
            _parse(token.arguments, token.lower_name == "has", depth + 1)
    try:
        return tuple(map(_selector, css.parse(tokens, relative=relative)))
    except css.SelectorError as error:
        raise ValueError(f"{str(error.args[-1]).rstrip('.').capitalize()}.") from None
    except AttributeError:
        raise ValueError("It ends too soon.") from None


def _selector(parsed: Any) -> tuple[Step, ...]:
    is_relative = isinstance(parsed, css.RelativeSelector)
    inner = parsed.selector if is_relative else parsed
    if inner.pseudo_element:
        raise ValueError("A check cannot select a pseudo-element.")
    steps, tree = [], inner.parsed_tree
    while isinstance(tree, css.CombinedSelector):
        steps.append(Step(tree.combinator, tuple(_tests(tree.right))))
        tree = tree.left
    return (Step(parsed.combinator if is_relative else "", tuple(_tests(tree))), *reversed(steps))


def _tests(compound: Any) -> Iterator[Test]:
    simples = list(compound.simple_selectors)
    if simples and isinstance(simples[0], css.LocalNameSelector):
        name = simples.pop(0).local_name
        while (
            name[0].isupper()
            and simples
            and isinstance(simples[0], css.ClassSelector)
            and simples[0].class_name[0].isupper()
        ):
            name += f".{simples.pop(0).class_name}"
        yield Name(name)
    yield from map(_test, simples)


def _test(simple: Any) -> Test:
    if isinstance(simple, css.AttributeSelector):
        return Attribute(simple.name, simple.operator or "", simple.value or "", simple.case_sensitive is False)
    if isinstance(simple, css.ClassSelector):
        return Class(simple.class_name)
    if isinstance(simple, css.IDSelector):
        return Attribute("id", "=", simple.ident)
    if hasattr(simple, "selector_list"):
        name = {css.NegationSelector: "not", css.RelationalSelector: "has"}.get(type(simple), "is")
        return Logic(name, tuple(map(_selector, simple.selector_list)))
    name = getattr(simple, "name", "")
    argument = tinycss2.serialize(getattr(simple, "arguments", ())).strip()
    if (name in _PSEUDO_CLASSES and not argument) or (name == "sets" and re.fullmatch(r"[\w-]+", argument)):
        return Pseudo(name, argument)
    known = [f":{each}" for each in _PSEUDO_CLASSES] + [f":{each}()" for each in _FUNCTIONS]
    raise ValueError(f"There is no :{name} in a check.{did_you_mean(f':{name}', known)}")
