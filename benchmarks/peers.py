"""How each peer is set up for the current folder, and the proof that it linted."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click
from coloraide import Color
from common import HERE, installed

from dslint.engine.check import open_workspace
from dslint.engine.describe import component_data
from dslint.engine.options import Options
from dslint.engine.selection import Selection
from dslint.model.tokens import Kind, Token

# design-lint's rule for each kind of token, and the group in which the rule looks.
_TOKEN_RULES = {
    Kind.COLOR: ("colors", "color"),
    Kind.SPACE: ("spacing", "spacing"),
    Kind.RADIUS: ("border-radius", "radius"),
    Kind.FONT_SIZE: ("font-size", "fontSizes"),
    Kind.BORDER_WIDTH: ("border-width", "borderWidths"),
    Kind.Z_INDEX: ("z-index", "zIndex"),
    Kind.FONT_WEIGHT: ("font-weight", "fontWeights"),
}
_SUBSTITUTIONS = {"button": "Button", "input": "Input", "select": "Select", "textarea": "Textarea", "dialog": "Dialog"}


class Peer(NamedTuple):
    name: str
    command: list[str | Path]
    # From its output: how many files it read, and its messages.
    read: Callable[[dict], tuple[int, list]]
    spell: Callable[[str], str] = str

    def count(self, output: str, files: int) -> int:
        seen, messages = self.read(json.loads(output))
        if seen != files or (files > 1 and not messages):
            raise click.ClickException(f"{self.name} read {seen} of {files} files and made {len(messages)} findings.")
        return len(messages)


def shadcn_lint() -> Peer:
    """Oxlint with only the five rules in oxlintrc.json. It has no cache."""
    options = ["--config", HERE / "oxlintrc.json", "--disable-nested-config", "--format", "json"]
    command = [installed(".bin/oxlint"), *options]
    return Peer("@shadcn/lint", command, lambda data: (data["number_of_files"], data["diagnostics"]))


def design_lint(scratch: Path) -> Peer:
    """It reads only DTIF, so it gets the project's tokens as dslint read them, and the rules that dslint also has.

    A token rule is on only if the project has its kind of token. Its cache is off, as it is by default.
    """
    project = next(iter(Selection(open_workspace(Options(use_cache=False)), ["."]).targets))
    groups: dict[str, dict] = defaultdict(dict)
    rules: dict[str, object] = {"design-system/deprecation": "error"}
    for number, token in enumerate(project.system.tokens.values()):
        if token.kind in _TOKEN_RULES and token.measure and not token.foreign and not token.primitive:
            rule, group = _TOKEN_RULES[token.kind]
            groups[group][f"token{number}"] = _as_dtif(token)
            rules[f"design-token/{rule}"] = "error"
    components = {name: component for name in project.catalog.names() if (component := project.catalog.find(name))}
    described = (component_data(project, each)["props"] for each in components.values())
    variants = {
        name: prop["values"]
        for name, props in zip(components, described, strict=True)
        for prop in props
        if prop["name"] == "variant" and prop["closed"]
    }
    substitutions = {tag: name for tag, name in _SUBSTITUTIONS.items() if name in components}
    rules["design-system/variant-prop"] = ["error", {"components": variants}]
    rules["design-system/component-usage"] = ["error", {"substitutions": substitutions}]
    config = scratch / "designlint.config.json"
    config.write_text(json.dumps({"tokens": {"$version": "1.0.0", **groups}, "rules": rules}))
    command = [installed(".bin/design-lint"), "--config", config, "--format", "json"]
    # It takes each path as a glob, which loses Next's (groups) and [parameters], and it allows no escapes.
    return Peer("design-lint", command, _design_results, lambda path: re.sub(r"[()\[\]]", "*", path))


def _as_dtif(token: Token) -> dict:
    if token.kind is Kind.COLOR:
        color = Color("oklab", token.measure[:3]).convert("srgb").fit()
        value = {"colorSpace": "srgb", "components": color.coords(), "hex": color.to_string(hex=True)}
        return {"$type": "color", "$value": value}
    if token.kind in (Kind.Z_INDEX, Kind.FONT_WEIGHT):
        return {"$type": "number" if token.kind is Kind.Z_INDEX else "fontWeight", "$value": token.measure[0]}
    return {"$type": "dimension", "$value": {"dimensionType": "length", "value": token.measure[0], "unit": "px"}}


def _design_results(results: list[dict]) -> tuple[int, list]:
    messages = [message for result in results for message in result["messages"]]
    # A rule that lacks its tokens says so in each file, and checks nothing.
    if idle := next((each for each in messages if "to enable this rule" in each["message"]), None):
        raise click.ClickException(f"design-lint is set up wrongly: {idle['message']}")
    return len(results), messages
