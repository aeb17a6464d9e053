"""What was understood of a design system, for a terminal."""

import textwrap
from collections.abc import Iterator

from dslint.engine.describe import Data
from dslint.model.words import counted, listed, sentence, shortened
from dslint.report.places import printable

_MOST_THEMES = 6


def joined(lines: Iterator[str]) -> str:
    return "".join(f"{printable(line)}\n" for line in lines)


def overview_lines(system: Data) -> Iterator[str]:
    tokens, components = system["tokens"], system["components"]
    yield f"Design system of {system['root']}"
    yield ""
    yield f"Tokens: {len(tokens):,}" + (f", from {listed(system['token_sources'], most=6)}" if tokens else "")
    for kind, count in system["token_counts"].items():
        of_kind = [token for token in tokens if token["kind"] == kind]
        marked = {
            "primitive": sum(token["primitive"] for token in of_kind),
            "deprecated": sum(token["deprecated"] is not None for token in of_kind),
        }
        aside = ", ".join(f"{number:,} {label}" for label, number in marked.items() if number)
        yield f"  {kind:13}{count:6,}" + (f"  ({aside})" if aside else "")
    if system["stock_tokens"]:
        whose = f"Tailwind {system['tailwind']}" if system["tailwind"] else "its library"
        yield f"  and {system['stock_tokens']:,} from the stock theme of {whose}"
    yield ""
    yield f"Components: {len(components):,}" + (
        f", from {listed(system['component_sources'], most=6)}" if system["component_sources"] else ""
    )
    yield from _wrapped("With known props", [each["name"] for each in components if not each["open"]])
    yield from _wrapped("Deprecated", [each["name"] for each in components if each["deprecated"] is not None])
    for reason in dict.fromkeys(each["open"] for each in components if each["open"]):
        yield from _wrapped(f"Open, since {reason}", [each["name"] for each in components if each["open"] == reason])
    if system["gaps"]:
        yield from ("", "Not read:", *(f"  {gap}" for gap in system["gaps"]))


def _wrapped(label: str, names: list[str]) -> list[str]:
    text = f"{label} ({len(names):,}): {listed(names, most=60)}"
    return textwrap.wrap(text, 110, initial_indent="  ", subsequent_indent="    ") if names else []


def lookup_lines(found: Data) -> Iterator[str]:
    for component in found["components"]:
        yield from component_lines(component)
    for token in found["tokens"]:
        yield from token_lines(token)
    yield from found["advice"]


def _deprecation(data: Data) -> Iterator[str]:
    if data["deprecated"] is not None:
        advice = f"Use {data['successor']}." if data["successor"] else sentence(data["deprecated"])
        yield f"  Deprecated. {advice}".rstrip()


def component_lines(component: Data) -> Iterator[str]:
    yield f"{component['name']}, from {component['source']}" + (
        f", documented in {component['doc']}" if component["doc"] else ""
    )
    yield from _deprecation(component)
    if component["open"]:
        yield f"  Open, since {component['open']}: it may take more props than these."
    listed_values = [
        prop for prop in component["props"] if prop["values"] or prop["default"] or prop["deprecated"] is not None
    ]
    width = max((len(prop["name"]) for prop in listed_values), default=0)
    for prop in listed_values[:60]:
        values = [f'"{value}"' if isinstance(value, str) else f"{value:g}" for value in prop["values"]]
        notes = [shortened(" | ".join(values + ["..."] * (bool(values) and not prop["closed"])), 200)]
        notes += [f"(default {prop['default']})"] if prop["default"] else []
        notes += [f"Deprecated. {sentence(prop['deprecated'])}"] if prop["deprecated"] is not None else []
        yield f"  {prop['name']:{width}}  {' '.join(filter(None, notes))}".rstrip()
    shown = {prop["name"] for prop in listed_values[:60]}
    yield from _wrapped(
        "Other props" if shown else "Props", [prop["name"] for prop in component["props"] if prop["name"] not in shown]
    )
    if component["dom_props"]:
        yield f"  And {counted(component['dom_props'], 'prop')} of the DOM."
    yield from _wrapped("Parts", component["parts"])
    yield from (f"  Rule {rule['id']}: {rule['text']}" for rule in component["rules"])


def token_lines(token: Data) -> Iterator[str]:
    role = f"{token['role']} " if token["role"] not in (None, "any") else ""
    yield f"{token['name']}: {'primitive ' * token['primitive']}{role}{token['kind']}" + (
        f", from {token['source']}" if token["source"] else ""
    )
    yield from _deprecation(token)
    themes = list(token["themes"].items())
    yield from (f"  {theme}: {shortened(value, 100)}" for theme, value in themes[:_MOST_THEMES])
    if len(themes) > _MOST_THEMES:
        yield f"  and {counted(len(themes) - _MOST_THEMES, 'more theme')}"
