"""Each recipe, alone in a project: its bad example breaks it, and its good one does not."""

import re
from pathlib import Path

import pytest

from dslint.engine.check import current_project
from dslint.engine.examples import run_examples
from dslint.engine.options import Options

PAGES = [Path(__file__).parent.parent / "docs/cookbook.md", Path(__file__).parent / "more_recipes.md"]
TEXT = "".join("\n## " + page.read_text(encoding="utf-8").partition("\n## ")[2] for page in PAGES)
RECIPES = {recipe.partition("\n")[0]: recipe for recipe in re.split(r"(?m)^## ", TEXT)[1:]}
NAMES = sorted(
    set(re.findall(r"<([A-Z]\w*)", TEXT)) - {"Button", "Menu"} | {"SheetTitle", "DrawerTitle", "FormMessage"}
)
KIT = "".join(f"export const {name} = (props: any) => null;\n" for name in NAMES)
KIT += 'export const Button = ({ variant = "primary" }: any) => null;\n'
KIT += "export const Menu = Object.assign((props: any) => null, { Item: (props: any) => null });"


@pytest.mark.parametrize("title", RECIPES)
def test_recipe(empty, title):
    settings = '[system]\ncomponents = ["ui"]\n[rules]\nnative-element = "off"'
    empty.write({"dslint.toml": settings, "ui/kit.tsx": KIT, "docs/rules/recipe.md": f"## {RECIPES[title]}"})
    with current_project(Options()) as project:
        (rule,) = project.system.written
        messages = [outcome.message for outcome in run_examples(project, Options())]
    assert messages == ["This good example is clean.", f"This bad example breaks {rule.id}."]
