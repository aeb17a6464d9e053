"""What was understood of a design system, as plain data: all of it, or one component, token or value."""

import re
from collections import Counter
from math import dist
from typing import Any

from dslint.model.components import Component
from dslint.model.errors import DslintError
from dslint.model.findings import Weight
from dslint.model.paths import shown
from dslint.model.properties import TYPICAL
from dslint.model.selectors import Name, steps_in
from dslint.model.spans import Span, line_at
from dslint.model.styles import Carrier, Rewrite, Style
from dslint.model.tokens import SCALES, Kind, Token
from dslint.model.values import Color, Quantity
from dslint.model.words import nearest
from dslint.model.written import WrittenRule
from dslint.project.context import Context
from dslint.project.project import Project
from dslint.project.rule import Rule
from dslint.project.uses import prop_api
from dslint.project.values import parse_value

type Data = dict[str, Any]
_SAME = 5e-4
_VARIABLE = re.compile(rb"(?:--|\$)[\w-]+")


def overview(project: Project) -> Data:
    system = project.system
    tokens = [token for token in system.tokens.values() if not token.foreign]
    return {
        "root": shown(project.root),
        "token_sources": sorted(map(shown, system.token_sources)),
        "tailwind": system.tailwind and system.tailwind.version,
        "token_counts": dict(Counter(token.kind.value for token in tokens if not token.stock).most_common()),
        "tokens": [token_data(project, token) for token in tokens if not token.stock],
        "stock_tokens": sum(token.stock for token in tokens),
        "component_sources": [*system.packages, *map(shown, system.component_sources)],
        "components": [_component_summary(project, each) for each in all_components(project)],
        "gaps": list(system.gaps),
    }


def all_components(project: Project) -> list[Component]:
    """With their parts, by name."""
    found = filter(None, map(project.catalog.find, project.catalog.names()))
    components = [part for each in found for part in (each, *_parts(project, each)) if part.api.is_component]
    return sorted(components, key=lambda each: each.name)


def _parts(project: Project, component: Component) -> list[Component]:
    return list(filter(None, (project.catalog.find(f"{component.name}.{part}") for part in component.api.parts)))


def _place(project: Project, span: Span | None) -> str | None:
    return f"{shown(span.path)}:{line_at(project.system_files.read(span.path) or b'', span.start)}" if span else None


def token_data(project: Project, token: Token, with_line: bool = False) -> Data:
    return {
        "name": token.name,
        "kind": token.kind.value,
        "role": token.role.value if token.kind is Kind.COLOR else None,
        "themes": token.themes,
        "primitive": token.primitive,
        "deprecated": token.deprecated,
        "successor": token.successor,
        "source": _place(project, token.source) if with_line else token.source and shown(token.source.path),
    }


def _component_summary(project: Project, component: Component) -> Data:
    return {
        "name": component.name,
        "source": project.catalog.source_of(component),
        "open": component.api.open,
        "deprecated": component.deprecated,
        "successor": component.successor,
    }


def component_data(project: Project, component: Component) -> Data:
    doc = project.components.docs.get(component.name)
    names = dict.fromkeys([*component.api.own, *(doc.props if doc else ())])
    props = []
    for name in names:
        api = prop_api(component, name, project.components, augmented=True)
        values = [] if api.takes_tags else api.offered
        is_closed = bool(values) and not api.any_string
        props.append(
            {
                "name": name,
                "values": values,
                "closed": is_closed,
                "default": api.default or None,
                "deprecated": api.deprecated,
            }
        )
    return {
        **_component_summary(project, component),
        "doc": component.doc and shown(component.doc.path),
        "props": props,
        "dom_props": len(component.api.props - names.keys() - {"children", "ref", "key"}),
        "rules": [
            {"id": rule.id, "text": rule.text} for rule in project.system.written if _is_about(rule, component.name)
        ],
        "parts": [part.name for part in _parts(project, component)],
    }


def _is_about(rule: WrittenRule, name: str) -> bool:
    selectors = (*rule.check.never, *rule.check.select, *rule.check.per) if rule.check else ()
    return rule.component == name or any(Name(name) in step.tests for step in steps_in(selectors))


def look_up(project: Project, query: str) -> Data:
    """The components and tokens that a name or a value finds. It is an error if there are none."""
    query = query.strip()
    name = query.removeprefix("var(").removesuffix(")") if query.startswith("var(") else query.strip("</>")
    names = {each.lower(): each for each in project.catalog.names()} if name[:1].isalpha() else {}
    component = (
        project.catalog.find(name) or project.catalog.find(names.get(name.lower(), name))
        if name[:1].isalpha()
        else None
    )
    tokens = _tokens_named(project, name)
    advice: list[str] = []
    if component is None and not tokens:
        tokens, advice = _tokens_with_value(project, query)
    if component is None and not tokens and not advice and len(name) > 2:
        tokens = [
            token
            for token in project.system.tokens.values()
            if name.lower() in token.name.lower() and not token.foreign
        ]
    if component is None and not tokens and not advice:
        meant = nearest(name, [*names.values(), *project.system.tokens])
        raise DslintError(
            f"The system has no component, token or value {query}." + (f" Did you mean {meant}?" if meant else "")
        )
    return _found(project, component, tokens, advice)


def look_at(project: Project, path: str, offset: int) -> tuple[Span, Data] | None:
    """The component or the token that is written at a place in a file, in the form that `look_up` gives."""

    def is_there(span: Span) -> bool:
        return span.path == path and span.start <= offset < span.end

    context = Context(project, path, {})
    for use in context.component_uses():
        if is_there(use.span):
            return use.span, _found(project, use.component, [], [])
    named = [(use.style.span(use.part), use.token) for use in context.token_uses()]
    # A variable is also written where it is declared, and in code that is no style.
    for match in _VARIABLE.finditer(project.modules.get(path).data, max(0, offset - 200), offset + 200):
        named.append((Span(path, *match.span()), project.styling.variables.tokens.get(match[0].decode())))
    span, token = next(((span, token) for span, token in named if token and is_there(span)), (None, None))
    return (span, _found(project, None, [token], [])) if span and token else None


def _found(project: Project, component: Component | None, tokens: list[Token], advice: list[str]) -> Data:
    return {
        "components": [component_data(project, component)] if component else [],
        "tokens": [token_data(project, token, with_line=True) for token in tokens],
        "advice": advice,
    }


def _tokens_named(project: Project, name: str) -> list[Token]:
    classes = project.styling.classes
    utility = classes.read(name) if classes else None
    if utility is not None and utility.token is not None:
        return [utility.token]
    return [
        token
        for token in project.system.tokens.values()
        if name in (token.name, token.variable, token.sass, token.path)
    ]


def _tokens_with_value(project: Project, text: str) -> tuple[list[Token], list[str]]:
    """The tokens that have this value by default, and what to use for it in each kind of place."""
    value = parse_value(text)
    part = value.parts[0] if len(value.parts) == 1 else None
    places: dict[str, Kind] = {}
    wanted: tuple[float, ...] | None = None
    if isinstance(part, Color):
        places, wanted = dict.fromkeys(("color", "background", "border-color"), Kind.COLOR), part.coordinates
    elif isinstance(part, Quantity) and part.unit in ("px", "rem"):
        places = {TYPICAL[kind]: kind for kind in Kind if kind in SCALES}
        wanted = (part.number * (project.system.rem if part.unit == "rem" else 1),)

    def has_it(token: Token) -> bool:
        if wanted is None or token.measure is None or token.kind not in {*places.values()}:
            return token.value == text
        return dist(token.measure, wanted) < _SAME

    advice = []
    for name, kind in places.items():
        if project.styling.search.has(kind):
            style = Style(name, value, "", 0, Carrier.CSS, Span("", 0, 0), Rewrite.NEVER)
            advice.append(f"For {name}: {project.styling.adviser.for_literal(style, part, kind).hint}")
    return [token for token in project.system.tokens.values() if not token.foreign and has_it(token)], advice


def rule_data(rule: Rule, project: Project | None) -> Data:
    written = rule.written
    has_judge = project is not None and project.settings.judge.model is not None
    return {
        "id": rule.id,
        "weight": "off" if not rule.enabled else "-" if rule.weight is Weight.NONE else rule.weight.value,
        "text": rule.summary,
        "source": f"{shown(written.path)}:{written.line}" if written else None,
        "checked_by": "code" if not rule.needs_judge else "judge" if has_judge else None,
    }
