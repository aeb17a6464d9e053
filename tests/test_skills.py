"""The skills name commands and formats, which must be the real ones."""

import json
import re
import shlex
import textwrap
from importlib import resources

import pytest

from dslint.store.documents import read_frontmatter

SKILLS = {
    each.name: (each / "SKILL.md").read_text()
    for each in (resources.files("dslint.shells.agents") / "skills").iterdir()
}
PLACEHOLDERS = {"PATHS": "src/a", "NAME": "Button", "ID": "one-primary", "ANSWERS": "../answers.jsonl"}
VOICE = "# Voz\n\n## Reglas\n\n- Nunca uses un tono alarmista en los mensajes.\n"
PAGE = (
    'import { Card } from "@/components";\n\nexport const A = () =>\n  <Card title="Aviso">¡Desastre total!</Card>;\n'
)


@pytest.mark.parametrize("name", SKILLS)
def test_each_command_that_a_skill_names_runs_and_is_allowed(shop, name):
    shop.write({"src/a/A.tsx": PAGE, "../answers.jsonl": ""}).commit()
    about, commands = read_frontmatter(SKILLS[name], name), re.findall(r"`(dslint [^`]+)`", SKILLS[name])
    allowed = tuple(re.findall(r"Bash\((.*?):\*\)", about["allowed-tools"]))
    assert about["name"] == name and about["description"] and commands
    for command in commands:
        done = shop.run(*(PLACEHOLDERS.get(word, word) for word in shlex.split(command)[1:]))
        assert done.returncode == 0 and command.startswith(allowed), (command, done.stderr)


def test_evaluate_is_inline_and_only_for_the_user():
    about = read_frontmatter(SKILLS["evaluate"], "evaluate")
    assert (about["disable-model-invocation"], about["argument-hint"]) == (
        "true",
        "[passes]",
    ) and "context" not in about


def test_an_answer_in_the_form_that_review_ui_shows_becomes_a_finding(shop):
    shop.write({"src/a/A.tsx": PAGE, "docs/rules/voz.md": VOICE})
    questions = map(json.loads, shop.run("judge", "export", "src/a").stdout.splitlines())
    question = next(each for each in questions if "alarmista" in json.dumps(each))
    answer = json.loads(re.search(r"```json\n(.*)\n", SKILLS["review-ui"])[1]) | {"id": question["id"]}
    answer["claims"][0] |= {"file": "src/a/A.tsx", "quote": "¡Desastre total!"}
    done = shop.run("judge", "import", "-", "src/a", "--format", "json", input=json.dumps(answer))
    assert [(each["line"], each["text"]) for each in json.loads(done.stdout)["findings"]] == [(4, "¡Desastre total!")]


def test_the_rule_that_write_rule_shows_is_proved_by_its_examples(shop):
    doc = textwrap.dedent(re.search(r"````markdown\n(.*?) *````", SKILLS["write-rule"], re.DOTALL)[1])
    done = shop.write({"docs/rules/cards.md": f"# Cards\n\n## Rules\n\n{doc}"}).run("rules", "no-nested-card", "--test")
    assert done.returncode == 0 and "This bad example breaks no-nested-card." in done.stdout
    assert done.stderr.startswith("2 passed, 0 failed, 0 skipped")
