"""Collecting written rules, refusing wrong checks, testing examples, and rules in Python."""

import importlib.util
import json
import os

import pytest

import dslint
from dslint.testing import assert_examples, run_rule


def written(folder, path):
    rules = json.loads(folder.run("rules", "--format", "json").stdout)["rules"]
    return [rule for rule in rules if (rule["source"] or "").startswith(path)]


AGENTS = """# Guía

## Rules

- Never force-push, and never skip the tests.
- Never print an access token.
- Keep functions short.
- **Never** use inline styles.
- Prefer `Callout` to a coloured box.

## Testing

Never mock a component. Never snapshot a screen.

## Notas

La tienda es pequeña. Nunca pongas iconos sin texto. Una función que falla devuelve `never`.

<!-- Never use cards. -->
```sh
# never change colours here
```
"""


def test_only_sentences_about_ui_are_taken_from_a_page_for_agents(shop):
    shop.write({"AGENTS.md": AGENTS, "CLAUDE.md": AGENTS})
    assert [(rule["source"], rule["text"]) for rule in written(shop, "AGENTS.md") + written(shop, "CLAUDE.md")] == [
        ("AGENTS.md:8", "Never use inline styles."),
        ("AGENTS.md:9", "Prefer `Callout` to a coloured box."),
        ("AGENTS.md:17", "Nunca pongas iconos sin texto."),
    ]


def test_a_rule_with_no_check_is_listed_as_unchecked_under_a_stable_id(shop):
    shop.write(
        {
            "docs/rules/a.md": "## Don'ts\n\n# Do's and Don'ts\n### Don't\n- Stack banners.\n",
            "src/x/a.css": ".a { order: 1 }",
        }
    )
    (rule,) = written(shop, "docs/rules/a.md")
    assert (rule["text"], rule["checked_by"]) == ("Don't: Stack banners.", None)
    assert rule["id"] in shop.check().unchecked
    assert "unchecked" in shop.run("score", "src/x").stdout
    (shop.root / "docs/rules/a.md").unlink()
    shop.write({"docs/rules/b.mdx": "\ufeff# Rules\r\n\r\n## Don't\r\n\r\n* **Stack**\r\n  banners.\r\n"})
    assert [each["id"] for each in written(shop, "docs/rules/b.mdx")] == [rule["id"]]


def test_a_check_in_mdx_gives_a_rule_of_its_own_in_sarif(shop):
    page = 'import { Note } from "./note"\n\n<Note>\nNo uses líneas.\n```dslint\nid: no-hr\nnever: hr\n```\n</Note>\n'
    shop.write({"docs/rules/a.mdx": page, "src/a.tsx": "<><hr />\n{/* dslint-ignore no-hr: print only */}\n<hr /></>"})
    run = json.loads(shop.run("check", "--format", "sarif").stdout)["runs"][0]
    (result,) = run["results"]
    assert (result["ruleId"], result["level"]) == ("no-hr", "error")
    assert result["message"]["text"] == "No uses líneas. The rule is in docs/rules/a.mdx:4."
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["shortDescription"]["text"] == "No uses líneas."


@pytest.mark.parametrize(
    ("keys", "line", "words"),
    [
        ("never: Buton", 3, "Did you mean Button?"),
        ("never: Card:has(buton)", 3, "There is no element buton"),
        ("never: Button[varient=danger]", 3, "Did you mean variant?"),
        ("never: Button[variant=dangr]", 3, "Did you mean danger?"),
        ("never: Card >", 3, "is not a selector"),
        ("never: Card:has(> >)", 3, "is not a selector"),
        ("never: Card:not(Card", 3, "do not pair up"),
        ("never: Card:first-chld", 3, "Did you mean :first-child?"),
        ("never: [hidden]", 3, "in quotes"),
        ("id: a\nnevr: hr", 4, "Did you mean never?"),
        ("never: hr\nnever: br", 4, "given twice"),
        ("id: one-primary\nnever: hr", 3, "is taken"),
        ("id: literal-color\nnever: hr", 3, "is taken"),
        ("select: Card", 3, "checks nothing"),
        ("select: Card\nmin: 1", 4, "min needs `per`"),
        ("select: Card\nmax: few", 4, "max is wrong"),
        ("never-text: (", 3, "not a regular expression"),
        ("never-text: #fff", 3, "is empty"),
        ("guide: gone.md", 3, "does not exist"),
        ("guide: ../../package.json", 3, "must be a Markdown file"),
        ("never: hr\n  x: [", 4, "not valid YAML"),
    ],
)
def test_a_wrong_check_is_refused_with_its_line(shop, keys, line, words):
    shop.write({"docs/rules/z.md": f"- Una regla.\n```dslint\n{keys}\n```\n"})
    with pytest.raises(dslint.DslintError) as error:
        shop.check()
    assert str(error.value).startswith(f"docs/rules/z.md:{line}: ")
    assert words in str(error.value)


def test_a_pattern_that_backtracks_is_stopped(shop):
    rule = '[[written-rule]]\ntext = "Slow."\nnever-text = "(a|aa)+$"'
    done = shop.write({"dslint.toml": rule, "src/a.tsx": f"<p>{'a' * 60}!</p>"}).run("check")
    assert (done.returncode, "dslint.toml:3: never-text took over" in done.stderr) == (2, True)


def test_the_examples_of_the_bundled_docs_pass(shop):
    done = shop.run("rules", "--test")
    assert done.returncode == 0
    assert "This bad example breaks one-primary." in done.stdout


def test_a_doc_that_contradicts_the_system_and_a_check_that_never_fires_are_found(shop):
    doc = "- No danger.\n  ```dslint\n  id: calm\n  never: Button[size=danger]\n  ```\n\n"
    doc += '```tsx\n// ✅ Correcto\n<Button variant="ghost" />\n\n'
    doc += '// ❌ Incorrecto\n<Button variant="danger" />\n```\n'
    done = shop.write({"docs/rules/a.md": doc}).run("rules", "--test", "calm")
    assert done.returncode == 1
    assert "a.md:8: failed: This good example breaks unknown-prop-value" in done.stdout
    assert "a.md:11: failed: This bad example breaks no rule. The check of calm never fires." in done.stdout


RULE = '''"""A card has a title.

## Bad
```tsx
<Card />
```

## Good
```tsx
<Card title="Pedido" />
```
"""
from dslint.api import Violation, Weight, rule


@rule(Weight.MINOR)
def check(context):
    for span in context.select("Card:not([title])"):
        yield Violation(span, "This card has no title.")
'''
PAGE = {"src/a.tsx": 'import { Card } from "@/components"; <Card />'}
ENTRY = {
    "house-1.dist-info/METADATA": "Name: house\nVersion: 1",
    "house-1.dist-info/entry_points.txt": "[dslint.rules]\nhouse = house",
    "house/__init__.py": "",
    "house/titled_card.py": RULE,
}


def test_python_rules_load_only_when_the_user_says_so(shop):
    shop.write({**PAGE, **ENTRY, "rules/titled_card.py": RULE})
    assert shop.run("check").returncode == 0
    assert "minor titled-card: This card has no title." in shop.run("check", "--rules-dir", "rules").stdout


def test_python_rules_load_from_an_installed_package(shop):
    shop.write({**PAGE, **{f"../site/{name}": text for name, text in ENTRY.items()}})
    assert "titled-card" in shop.run("check", env={**os.environ, "PYTHONPATH": str(shop.root.parent / "site")}).stdout


@pytest.mark.parametrize(
    ("source", "words"),
    [(RULE.replace("yield Violation", "yield 1 / 0 or Violation"), "The rule boom crashed"), ("1 / 0", "boom.py:1:")],
)
def test_a_rule_that_crashes_is_named(shop, source, words):
    done = shop.write({**PAGE, "rules/boom.py": source}).run("check", "--rules-dir", "rules")
    assert (done.returncode, words in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_the_testing_helper(shop):
    shop.write({"titled_card.py": RULE})
    spec = importlib.util.spec_from_file_location("titled_card", shop.root / "titled_card.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    assert [finding.text for finding in run_rule(module, "<Card />")] == ["Card"]
    assert_examples(module)
    module.__doc__ = module.__doc__.replace('<Card title="Pedido" />', "<Card />")
    with pytest.raises(AssertionError, match="good example"):
        assert_examples(module)
