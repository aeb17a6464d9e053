"""For each reader, the files that the fuzzer mutates and the project that it puts them in."""

import json
from typing import NamedTuple

import test_cookbook
import test_languages
import test_props
import test_syntax
import test_tailwind
import test_token_files
from conftest import EXAMPLE
from token_helpers import manifest


class Target(NamedTuple):
    """A mutant of each seed is saved as `path` plus the seed's suffix, inside `frame` where that has a §."""

    path: str
    seeds: list[tuple[str, str]]
    project: dict[str, str]
    frame: str = "§"
    # What picks more seeds from a folder of real code: a glob, and a pattern for the part that is taken.
    real: tuple[str, ...] = ()
    part: str = r"(?s).+"


def _example(pattern):
    return [(path.suffix, path.read_text(encoding="utf-8")) for path in sorted(EXAMPLE.glob(pattern))]


def _all(suffix, *texts):
    return [(suffix, text) for text in texts]


def _syntax(*suffixes):
    valid = [(suffix, code) for suffix, codes in test_syntax.VALID.items() for code in codes]
    return [each for each in (*valid, *test_syntax.BROKEN) if each[0] in suffixes]


_RULES = {
    "docs/rules/more.md": test_languages.RULES,
    "dslint.toml": '[[written-rule]]\ntext = "Calm."\nnever-text = "!"\nnever-style = "float"\nnever-class = "x-*"\n',
}
_CSS_IN_JS = """import styled, { css } from "styled-components";
const A = styled.a<{ b: 1 }>`${mixin}; color: ${(p) => p.b ? "#246" : "red"}; /* ñ */ &:hover { gap: 12px\\n ${c}px }`;
// dslint-ignore literal-color: theirs
const B = () => <><style jsx>{`a { color: #246 }`}</style><p css={css({ margin: -8, color: "\\u0023fff" })}>Sí!</p></>;
"""
_SHEET = """@use "sass:map" as m; @import url(a.css), "b"; $a: 12px !default; // it's ñ
@mixin b($c: #246) { #{$c}-top: calc(#{$a} + 3px); &-d:not([e="}"]) { @include f { color: $c } } }
:root { --g: rgb(1 2 3 / 50%); /* @deprecated Use --g. */ --h: var(--g, oklch(60% 0.1 20)) }
@media (width > 1px) { .é\\:i { font: 500 13px/1 "J", serif !important; box-shadow: 0 1px 2px #0003; z-index: 9 } }
/* dslint-ignore literal-color: theirs */ a { background: url(//k.l/#{$m}) red; @apply p-[3px]; margin: -#{$a} }
"""
_VUE = """<script setup lang="ts" generic="T extends { a: 1 }">const p = withDefaults(defineProps<{ a?: T }>(), {})
</script><template><!-- dslint-ignore native-element: a --><Card v-for="({ a }, i) in list" :key="i" v-bind="$attrs">
<template #title="{ b = 1 }">{{ b ? "ñ!" : c }}</template><p v-if="a" :class="{ 'x-a': b }" @click="a++; b()" />
<component :is="d" v-else-if="b" v-model.trim="e" :[f]="1" :g /><slot v-else /></Card></template>
<style lang="scss" scoped>a { color: v-bind(c); gap: 12px }</style>"""
_SVELTE = """<script module>export const a = 1</script><script>export let b = "red"; $: c = b</script>
{#each list as { d }, i (d)}{@const e = `${d}}`}<p class:x-a={e} {b} {...f} style:gap|important="12px">ñ!</p>
{:else}{@render g?.()}{/each}{#await h then i}<svelte:element this={i} on:click={() => /}/.test(i)} />{:catch}{/await}
{#snippet g(j)}<aside {@attach j} />{/snippet}{#if a}a{:else if b}{@html b}{/if}<style>a { color: #246 }</style>"""
_PAGE = """<!doctype html><link rel=stylesheet href=/a.css><style><!-- a { color: {{ b }}; gap: 12px } --></style>
{# dslint-ignore native-element: a #}<ul <?php echo $a ?> class="x-{{ a }} {% if b %}c{% endif %}"><li>ñ &amp; <%= d %>!
<li *ngIf="e" [f]="g" style="font-family: &quot;H&quot;; color: red"></ul><textarea><b></textarea><svg fill="#246"/>"""
_CLASSES = (
    "md:hover:!bg-red-500/50 from-red-500! bg-[rgb(1_2_3)]/50 border-t-[color:#f00] bg-[linear-gradient(red,var(--x))]",
    "-mt-[3px] [padding:3px] shadow-[0_1px_2px_#000] font-[550] bg-(--color-nope) bg-brand text-ui-fg-bse/[.5]",
    "[&>*:not(.é)]:p-[calc(1rem+3px)] group-data-[a=b]/c:text-[13px]/4 @md:z-[9] duration-[.2s] bg-[theme(colors.a)]",
)
_SELECTORS = (
    "Dialog:not(:has(> DialogTitle)), Card Card",
    "Button[variant=primary] + Button ~ a:first-child",
    "TextField:not([label]):is(.a, #b):sets(color)",
    'Menu.Item[size^="2x" i] > *:empty, :where(p):only-child',
)
_TREE = """import { Button, Card, Dialog, TextField } from "@/components";
const Row = ({ children }) => <Card>{children}<TextField className="a" /></Card>;
export default ({ a }) => <Card><Row>{a.map(() => <Button />)}</Row><Dialog>{a ? <a /> : <p {...a} />}</Dialog></Card>;
"""
_TOKENS = (
    {
        "color": {
            "$type": "color",
            "ink": {"$value": {"colorSpace": "hsl", "components": [1, "none", 50], "alpha": 0.5, "hex": "#112233"}},
            "text": {"$root": {"$value": "{color.ink}"}, "$deprecated": "Use {color.ink}."},
            "link": {"$ref": "#/color/ink/$value", "$extensions": {"mode": {"dark": "#fff"}, "com.figma.scopes": []}},
        },
        "más": {"$extends": "{color}", "gap": {"$type": "dimension", "$value": {"value": 12, "unit": "px"}}},
        "lift": {"$type": "shadow", "$value": [{"color": "{color.ink}", "offsetX": 1, "blur": "2px", "inset": True}]},
    },
    {
        "core": {"s": {"value": "4", "type": "spacing"}, "m": {"value": "{s} * 3", "type": "spacing"}},
        "dark": {"h": {"value": {"fontSize": "{m}", "fontWeight": "Bold"}, "type": "typography"}},
        "$themes": [{"name": "Dark", "group": "a", "selectedTokenSets": {"core": "source", "dark": "enabled"}}],
        "$metadata": {"tokenSetOrder": ["core", "dark"]},
    },
    {
        "sets": {"base": {"sources": [{"a": {"$type": "color", "$value": "#246"}}]}},
        "modifiers": {"theme": {"default": "light", "contexts": {"light": [], "dark": [{"$ref": "#/sets/base"}]}}},
        "resolutionOrder": [{"$ref": "#/sets/base"}, {"$ref": "#/modifiers/theme"}],
    },
)
_DESIGN = '---\ncolors:\n  ink: &a "#246"\n  b: *a\n  link: {colors.ink}\nspacing:\n  más: 12px\n---\n# Design\n'
_LITERALS = "a { color: #246; gap: 12px; font-size: 13px; box-shadow: 0 1px red; background: var(--color-txt) }"

TARGETS = {
    "scripts": Target(
        "src/a",
        [*_syntax(".tsx", ".ts"), *_example("src/**/*.tsx"), *_all(".tsx", _CSS_IN_JS, _TREE)],
        _RULES,
        real=("*.tsx", "*.jsx", "*.ts"),
    ),
    "stylesheets": Target(
        "src/a",
        [*_syntax(".css", ".scss"), *_example("src/**/*.css"), *_all(".scss", _SHEET, test_token_files.SASS)],
        _RULES,
        real=("*.css", "*.scss"),
    ),
    "markup": Target(
        "src/a",
        [
            *((f".{name}", test_languages.SCREENS[name]) for name in ("vue", "svelte", "html")),
            *((".vue", _VUE), (".svelte", _SVELTE), (".html", _PAGE)),
        ],
        _RULES,
        real=("*.html", "*.vue", "*.svelte"),
    ),
    "classes": Target(
        "src/a",
        _all(".tsx", *_CLASSES),
        {"package.json": manifest("tailwindcss", version="^4.1.0"), "src/index.css": test_tailwind.THEME},
        frame='export const A = () => <p className="§" />;',
        real=("*.tsx",),
        part=r'(?<=className=")[^"]*\[[^"]*',
    ),
    "selectors": Target(
        "dslint",
        _all(".toml", *_SELECTORS),
        {"src/a.tsx": _TREE},
        frame="[[written-rule]]\ntext = 'No.'\nnever = '''§'''\n",
        real=("*.css",),
        part=r"(?m)^[.\w\[:][^{};\n]*(?= \{)",
    ),
    "types": Target(
        "src/components/Card",
        _all(".tsx", *test_props.WAYS.values(), *(code for name, code in test_props.OPEN.items() if "ex" not in name)),
        {"src/a.tsx": 'import { Card } from "@/components"; <><Card tone="c" glow as="a" /><Card.Part /></>'},
        frame=test_props.REACT + "export { X as Card };\n§",
    ),
    "tokens": Target(
        "",
        [
            *_all("a.tokens.json", *(json.dumps(tree, indent=1, ensure_ascii=False) for tree in _TOKENS)),
            *(("DESIGN.md", _DESIGN), ("theme.css", test_tailwind.THEME), ("theme.scss", _SHEET)),
            ("_variables.scss", test_token_files.SASS),
            ("theme.scss", test_token_files.SASS_LOOP),
        ],
        {"src/styles/tokens.css": "", "src/a.css": _LITERALS},
        real=("*.tokens.json", "globals.css", "_variables.scss"),
    ),
    "docs": Target(
        "docs/components/a",
        [*_example("docs/*/*.md"), *_all(".md", test_props.TABLE, *test_cookbook.RECIPES.values())],
        {"src/a.tsx": _TREE},
        real=("*.md", "*.mdx"),
    ),
}
