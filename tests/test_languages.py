"""The same rules in HTML, Vue, Svelte and Python."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dslint
from dslint.extract import extract
from dslint.model.expressions import Entry

SCREENS = {
    "tsx": """
import { LegacyInput } from "@/components";
const GAP = "13px";
export const Screen = ({ bad }) => (
  <form style={{ padding: GAP }}>
    <h1 style={{ color: "#246" }}>Pedido #123 & más</h1>
    {bad && <p style={{ background: "var(--ds-color-blue-500)" }}>No</p>}
    <p style={{ color: "var(--ds-color-text-eror)" }}>Sí</p>
    <LegacyInput />
    <button>Enviar</button>
  </form>
);
""",
    "vue": """
<script setup lang="ts">
import { LegacyInput } from "@/components";
defineProps<{ bad: boolean }>();
const GAP = "13px";
</script>
<template>
  <form :style="{ padding: GAP }">
    <h1 style="color: #246">Pedido #123 & más</h1>
    <p v-if="bad" :style="[{ background: 'var(--ds-color-blue-500)' }]">No</p>
    <p style="color: var(--ds-color-text-eror)">Sí</p>
    <LegacyInput />
    <button>Enviar</button>
  </form>
</template>
""",
    "svelte": """
<script lang="ts">
  import { LegacyInput } from "@/components";
  let { bad } = $props();
  const GAP = "13px";
</script>
<form style="padding: {GAP}">
  <h1 style:color="#246">Pedido #123 & más</h1>
  {#if bad}<p style="background: var(--ds-color-blue-500)">No</p>{/if}
  <p style="color: var(--ds-color-text-eror)">Sí</p>
  <LegacyInput />
  <button>Enviar</button>
</form>
""",
    "html": """
<form style="padding: 13px">
  <H1 STYLE='color: #246'>Pedido #123 & más</h1>
  {% if bad %}<p style="background: var(--ds-color-blue-500)">No{% endif %}
  <p style="color: var(--ds-color-text-eror)">Sí
  <legacy-input></legacy-input>
  <button>Enviar</button>
</form>
""",
    "py": """
import reflex as rx
from app.components import LegacyInput

GAP = "13px"


def screen(bad):
    return rx.el.form(
        rx.el.h1("Pedido #123 & más", color="#246"),
        rx.cond(bad, rx.el.p("No", style={"background": "var(--ds-color-blue-500)"})),
        rx.el.p("Sí", color="var(--ds-color-text-eror)"),
        LegacyInput(),
        rx.el.button("Enviar"),
        padding=GAP,
    )
""",
}
FAULTS = [
    "deprecated-component legacyinput",
    "literal-color #246",
    "literal-dimension 13px",
    "native-element button",
    "primitive-token --ds-color-blue-500",
    "unknown-token --ds-color-text-eror",
]
RULES = """
## Reglas

- Máximo un aviso por vista.
  ```dslint
  id: one-aside
  select: aside
  max: 1
  ```
- Nunca anides formularios.
  ```dslint
  id: no-nesting
  never: form form
  ```
- Toda lista tiene elementos.
  ```dslint
  id: no-empty-list
  never: ul:not(:has(li))
  ```
"""
REFLEX = "import reflex as rx\n"
NICEGUI = "from nicegui import html, ui\n"


def found(project, ending, code):
    return project.write({f"src/a.{ending}": code}).found("src")


def template(code, script=""):
    return f"<script setup lang='ts'>{script}</script><template>{code}</template>"


@pytest.fixture
def tailwind(empty):
    css = '@import "tailwindcss";\n@theme { --color-brand: #246; }'
    return empty.write({"package.json": '{"dependencies": {"tailwindcss": "^4"}}', "src/app.css": css})


@pytest.mark.parametrize("ending", SCREENS)
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.lstrip().replace("\n", "\r\n")])
def test_one_screen_has_the_same_faults_in_each_language(shop, ending, saved):
    if ending == "py":
        # Python cannot import the React component, so its doc names it alone.
        shop.write({"docs/components/legacy-input.md": "---\nname: LegacyInput\nstatus: deprecated\n---\n"})
    findings = found(shop, ending, saved(SCREENS[ending]))
    assert sorted(each.lower().replace("legacy-", "legacy") for each in findings) == FAULTS


@pytest.mark.parametrize(
    ("ending", "code", "texts"),
    [
        ("html", "<a href=/a/b?c=d style=color:#246>a > b < c</a>", ["#246"]),
        ("html", "<!-- <p style='color: #111'> --><textarea><p style='color: #222'></textarea>", []),
        ("html", "<script>const a = '<p style=\"color: #111\">'</script><meta name=theme-color content=#222>", []),
        ("html", '<p style="color: {{ ink|default:"#111" }}; margin: {{ n }}px; fill: #246">', ["#246"]),
        ("html", '<p style="color: var(--ds-color-<%= name %>); gap: <?= $gap ?>px">', []),
        ("html", "<style>a { {% if x %}color: #246;{% else %}color: {{ y }};{% endif %} }</style>", ["#246"]),
        ("html", "{# <p style='color: #111'> #}{% comment %}<button>{% endcomment %}", []),
        ("html", '<p style="font-family: &quot;A&quot;; color: #246">', ["#246"]),
        ("html", '<input {% if x %}type="hidden"{% endif %}><input [type]="kind"><INPUT TYPE=HIDDEN>', []),
        ("html", '<svg><path fill="#111"/></svg><div/><style type="text/less">a { .b() }</style>', []),
        ("vue", template("<p :style='s'/>", "const s = computed(() => ({ color: '#246' }))"), ["#246"]),
        ("vue", template("<p :style='{ color }'/>", "withDefaults(defineProps(), { color: '#246' })"), ["#246"]),
        ("vue", template('<p :style="`gap: ${n}px; color: #246`">{{ a < b ? "<b>" : c }}</p>'), ["#246"]),
        ("vue", template("<i v-for='({c}, n) of all' :style='{color: c}'/>", "const all = [{c: '#246'}]"), ["#246"]),
        ("vue", template("<X #default='{ c }'><i :style='{ color: c }'/></X>", "const c = '#111'"), []),
        ("vue", template("<p :style='{ padding: 13 }' @click='a++; b()' v-pre>{{ ( }}</p>"), []),
        ("vue", template("<form><Input></Input><Link>a</link></Form>"), []),
        ("vue", "<script>let c='#111'; export default {}</script><template><i :style='{color: c}'/></template>", []),
        ("vue", "<docs><b></docs><style lang=scss>// a\na { color: v-bind(c); b { fill: #246 } }</style>", ["#246"]),
        ("svelte", "<script>export let c = '#246'; $: s = `color: ${c}`</script><p style={s}>a & b > c</p>", ["#246"]),
        ("svelte", "<script>const color = $derived(a ? '#246' : b)</script><p style:color></p>", ["#246"]),
        ("svelte", "{#each [{ c: '#246' }] as { c }, i (c)}<i style:color|important={c}></i>{:else}-{/each}", ["#246"]),
        ("svelte", "{#await a then b}{@const c = '#246'}<i style:color={c}></i>{:catch}!{/await}", ["#246"]),
        ("svelte", "{#snippet a<T>(b: T)}<i {@attach c} {...d} {e}>{/[}\"]/.test(b)}</i>{/snippet}{@render a(1)}", []),
        ("svelte", "<a onclick={() => { // it's }\n}}>{'}'}{`${'`'}`}</a>{#each { length: 3 }, i}{i}{/each}", []),
        ("svelte", '<ul><li>a<li style="color: var(--ds-{c}); gap: var(--ds-row)"></ul><X --ds-row="1" />', []),
        ("py", REFLEX + 'rx.box(bg="#246", margin_x="13px", _hover={"bg_color": "#357"})', ["#246", "13px", "#357"]),
        ("py", REFLEX + 'def f():\n  return rx.box(**card)\ncard = dict(color=rx.cond(a, "#246", b))', ["#246"]),
        ("svelte", "<script>let c = '#111'</script><X bind:value={c} /><i style:color={c}></i>", []),
        ("py", REFLEX + 'import geo\ndef f(): ...\nf(style={"fill": "#246"})\ngeo.M(style={"fill": "#111"})', ["#246"]),
        ("py", REFLEX + 'rx.theme(accent_color="blue")\nrx.hstack("#111", spacing="4")\nplot(color="#222")', []),
        ("py", REFLEX + 'rx.text(border=f"{n}px solid #246", color=f"var(--ds-{n})")', ["#246"]),
        ("py", 'import dash_mantine_components as dmc\ndmc.Text(c="red", p=13, m="md", bg="#246")', ["13", "#246"]),
        ("py", 'from dash import dcc, Input\nInput("a", "b")\ndcc.Graph(figure={"color": "#111"})', []),
        ("py", NICEGUI + 'ui.label("#111").props("a").style("color: #246; " "gap: 13px")', ["#246", "13px"]),
        ("py", NICEGUI + 'def f(label):\n  label.style(add="color: #246", remove="color: #111")', ["#246"]),
        ("py", 'lazy import reflex as rx\nrx.box(*[*a for a in b], {**c for c in d}, bg="#246")', ["#246"]),
        ("py", 'lazy from nicegui import ui\nui.label(t"{a} #111").style("color: #246")', ["#246"]),
        ("py", 'from fasthtml.common import *\nDiv(Style("a { fill: #357 }"), style="color: #246")', ["#357", "#246"]),
    ],
)  # fmt: skip
def test_values_are_found_where_they_are_styles(shop, ending, code, texts):
    assert [each.partition(" ")[2] for each in found(shop, ending, code)] == texts


@pytest.mark.parametrize(
    ("ending", "code"),
    [
        ("html", '<p class="flex {% if a %}bg-red-500{% endif %}"><p class="bg-{{ hue }}-500">'),
        ("vue", template("<p :class=\"['flex', { 'bg-red-500': a }, `text-${b}`]\" />")),
        ("svelte", '<p class="text-{b}" class:bg-red-500={a}></p>'),
        ("svelte", "<p class={['flex', a && 'bg-red-500']}></p>"),
        ("py", REFLEX + 'rx.box("bg-blue-500", class_name=["flex", rx.cond(a, "bg-red-500", f"text-{b}")])'),
        ("py", REFLEX + 'Card.create(class_name="bg-red-500", title="bg-blue-500")'),
        ("py", NICEGUI + 'ui.row().classes("flex bg-red-500", remove="bg-blue-500")'),
        ("py", 'from fasthtml import common as fh\nfh.P(cls=" ".join(["flex", "bg-red-500"]))'),
    ],
)
def test_classes(tailwind, ending, code):
    assert found(tailwind, ending, code) == ["primitive-token bg-red-500"]


@pytest.mark.parametrize(
    ("ending", "code", "rules"),
    [
        ("html", "<aside></aside><div><aside></aside></div>", ["one-aside"]),
        ("html", "{% if a %}<aside></aside>{% else %}<aside></aside>{% endif %}<ul>{% include 'x' %}</ul>", []),
        ("html", "<ul><li>a<li>b</ul><form><p>a<form></form></form><ul> </ul>", ["no-nesting", "no-empty-list"]),
        ("vue", template("<aside v-if='a' /> <!-- b --> <aside v-else-if='b' /><aside v-else />"), []),
        ("vue", template("<aside v-show='a' /><aside v-if='!a' /><ul><slot /></ul><ul v-html='b' />"), []),
        ("vue", template("<aside v-for='a in b' />"), ["one-aside"]),
        ("vue", template("<form><Transition><form /></Transition></form>"), ["no-nesting"]),
        ("svelte", "{#if a}<aside />{:else if b}<aside />{:else}<aside />{/if}<ul>{@render a()}</ul>", []),
        ("svelte", "{#await a}<aside />{:then}<aside />{/await}", []),
        ("svelte", "{#each a as b}<aside />{/each}", ["one-aside"]),
        ("py", REFLEX + "def f():\n  return rx.box(rx.cond(a, rx.el.aside(), rx.el.aside()), rx.el.ul(*b))", []),
        ("py", REFLEX + "def f():\n  return rx.foreach(a, lambda b: rx.el.aside())", ["one-aside"]),
        ("py", REFLEX + "def f(a):\n  if a: return rx.el.aside()\ndef g():\n  return rx.box(f(a=1), f(a=0))", []),
        ("py", REFLEX + "def f():\n  return rx.box([*[rx.el.aside()] for b in a])", ["one-aside"]),
        ("py", "from dash import html\nlayout = html.Div([html.Aside(), html.Aside()])", ["one-aside"]),
        ("py", NICEGUI + "with html.form():\n  with ui.row():\n    html.form()", ["no-nesting"]),
        ("py", NICEGUI + "def f():\n  if a:\n    html.aside()\n  else:\n    html.aside()", []),
    ],
)
def test_written_rules(shop, ending, code, rules):
    shop.write({"docs/rules/layout.md": RULES})
    assert [each.split()[0] for each in found(shop, ending, code)] == rules


@pytest.mark.parametrize("ending", ["vue", "svelte"])
def test_a_view_reaches_into_other_components(shop, ending):
    wrap = template if ending == "vue" else lambda code, script="": f"<script>{script}</script>{code}"
    shop.write({"docs/rules/layout.md": RULES, f"src/Side.{ending}": wrap("<aside /><form><slot /></form>")})
    page = wrap("<aside /><Side><form /></Side>", f"import Side from './Side.{ending}'")
    assert sorted(each.split()[0] for each in found(shop, ending, page)) == ["no-nesting", "one-aside"]


PROPS = "{ variant?: 'solid' | 'ghost'; \n/** @deprecated Use variant. */\nisFlat?: boolean }"


@pytest.mark.parametrize(
    "script",
    [
        f"<script setup lang='ts'>withDefaults(defineProps<{PROPS}>(), {{ variant: 'solid' }})</script>",
        "<script lang='ts'>export default defineComponent({ props: { variant: String as PropType<'solid' | 'ghost'>,"
        "\n/** @deprecated Use variant. */\nisFlat: Boolean } })</script>",
    ],
)
def test_vue_props(tailwind, script):
    old = "<!-- @deprecated Use Button. -->\n<template><i /></template>"
    tailwind.write({"src/components/ui/Button.vue": script, "src/components/ui/OldChip.vue": old})
    code = template('<ui-button variant="loud" :is-flat="a" tabindex="0" anything /><old-chip /><button />')
    assert [each.split()[0] for each in found(tailwind, "vue", code)] == [
        "unknown-prop-value",
        "deprecated-prop",
        "deprecated-component",
        "native-element",
    ]


@pytest.mark.parametrize(
    ("script", "invented"),
    [
        (f"let {{ variant = 'solid' }}: {PROPS} = $props()", ["unknown-prop loading"]),
        ("export let variant: 'solid' | 'ghost' = 'solid'", ["unknown-prop loading"]),
        ("export let variant: 'solid' | 'ghost'; use($$restProps)", []),
        ("import type { A } from 'svelte/elements'; let p: A & { variant: 'solid' } = $props()", []),
    ],
)
def test_svelte_props(tailwind, script, invented):
    barrel = "import Root from './button.svelte'; export { Root, Root as Button }"
    folder = "src/lib/components/ui/button"
    tailwind.write({f"{folder}/button.svelte": f"<script lang='ts'>{script}</script>", f"{folder}/index.ts": barrel})
    code = "<script>import * as B from '$lib/components/ui/button/index.js'</script>"
    code += '<B.Root variant="loud" loading on:click slot="a" --gap="0" /><B.Icon />'
    assert found(tailwind, "svelte", code) == ["unknown-prop-value loud", *invented, "unknown-component B.Icon"]
    assert tailwind.messages("src")[0].startswith("Button has no variant")


@pytest.mark.parametrize(
    ("ending", "code"),
    [
        ("html", '<x-chip tone="loud" old></x-chip>'),
        ("py", REFLEX + 'from ui import XChip\nXChip(tone="loud", old=1, other=2)'),
    ],
)
def test_props_that_only_a_doc_describes(shop, ending, code):
    table = "| Prop | Type | Description |\n|---|---|---|\n"
    table += "| `tone` | `'calm' \\| 'warm'` | |\n| `old` | `boolean` | Deprecated. |"
    shop.write({"docs/components/chip.md": f"---\nname: XChip\nstatus: stable\n---\n## Props\n\n{table}\n"})
    assert found(shop, ending, code) == ["unknown-prop-value loud", "deprecated-prop old"]


@pytest.mark.parametrize("keyword", ["from", "lazy from"])
def test_a_python_constant_is_reported_in_its_own_module(shop, keyword):
    shop.write({"src/site/styles.py": REFLEX + 'INK = "#246"\nUNUSED = "#111"'})
    page = f"{REFLEX}{keyword} .site import styles\nrx.text(color=styles.INK)"
    assert found(shop, "py", page) == ["literal-color #246"]


@pytest.mark.parametrize("code", ["let satisfies: string = 'a'", "type A = {\n  id: string\n  in_reply_to?: string\n}"])
def test_names_that_start_as_keywords_do(code):
    assert extract(f"<script lang='ts'>{code}</script>".encode(), ".svelte").problem is None


def test_tokens_in_the_root_component(empty):
    app = "<style>:root { --app-text: #246; --app-page: #fff; --app-line: #ddd }</style>"
    empty.write({"package.json": "{}", "src/App.vue": app})
    assert found(empty, "vue", template('<p style="color: #246" />')) == ["literal-color #246"]


@pytest.mark.parametrize(
    ("ending", "before", "after"),
    [
        ("html", "<p style='gap: 16px'>", "<p style='gap: var(--ds-space-400)'>"),
        ("html", "<head><style>p { gap: 16px }</style></head>", None),
        ("vue", "<template><p :style=\"{ gap: '1rem' }\"/></template>", "{ gap: 'var(--ds-space-400)' }"),
        ("vue", template("<p :style='{ gap }'>{{ gap }}</p>", "const gap = '16px'"), None),
        ("svelte", '<p style:gap="16px"></p>', 'style:gap="var(--ds-space-400)"'),
        ("py", REFLEX + "rx.box( gap = '''16px''' )  # é", "rx.box( gap = '''var(--ds-space-400)''' )  # é"),
        ("py", REFLEX + "rx.box(id='é', gap=16)", "gap='var(--ds-space-400)'"),
    ],
)
def test_safe_fixes_keep_the_quoting(shop, ending, before, after):
    shop.write({f"src/a.{ending}": before}).run("check", "--fix")
    assert (after or before) in shop.read(f"src/a.{ending}")


@pytest.mark.parametrize(
    ("ending", "code"),
    [
        ("html", '<!-- dslint-ignore literal-color: brand -->\n<p\n  id="a"\n  style="color: #246">'),
        ("html", '{# dslint-ignore literal-color: brand #}\n<p style="color: #246">'),
        ("vue", "\n<style>\na { color: #246 } /* dslint-ignore literal-color: brand */</style>"),
        ("vue", template("<p :style=\"{\n// dslint-ignore literal-color: brand\ncolor: '#246' }\" />")),
        ("svelte", '<!-- dslint-ignore literal-color: brand -->\n<p style:color="#246"></p>'),
        ("py", REFLEX + 'rx.text(color="#246")  # dslint-ignore literal-color: brand'),
    ],
)
def test_suppressions(shop, ending, code):
    assert found(shop, ending, code) == []
    assert shop.check("src").counts["suppressed"] == 1


@pytest.mark.parametrize(
    ("ending", "code", "message"),
    [
        ("html", '<p class="a>', "the tag <p is never closed"),
        ("html", "<div>" * 500, "nested more than 400"),
        ("vue", "<template><div></template>", "<div> is never closed"),
        ("vue", template("<p :class='a +' />"), "Syntax error"),
        ("svelte", "{#if a}<p></p>", "{#if} is never closed"),
        ("svelte", "<p>{a</p>", "brace is never closed"),
        ("py", REFLEX + "rx.box(", "Syntax error"),
        ("py", REFLEX + "a = " + "1 + " * 5000 + "1", "nested more than 400"),
        ("py", REFLEX + "a = = 1\nb = " + "2 + " * 20000 + "2", "nested more than 400"),
        ("py", REFLEX + "(" * 5000, "nested deeper"),
    ],
    ids=lambda value: value[-20:],
)
def test_broken_files(shop, ending, code, message):
    assert [each.split()[0] for each in found(shop, ending, code)] == ["unreadable-code"]
    assert message in shop.messages("src")[0]


def test_what_is_not_read_is_said(shop):
    red = '<p style="color: #246">'
    shop.write(
        {
            "src/a.vue": "<template lang='pug'>p(a='<')</template><style lang='less'>a { .b(); }</style>",
            "src/api.html": f'<meta name="generator" content="pdoc">{red}',
            "src/welcome.html": f"<!--[if mso]><![endif]-->{red}",
        }
    )
    report = shop.check("src")
    assert report.findings == []
    for words in ('lang="pug"', 'lang="less"', "api.html, generated HTML", "welcome.html, e-mail HTML"):
        assert words in " ".join(report.notes)


def test_other_python_is_neither_counted_nor_parsed(shop):
    before = shop.check().counts["files"]
    shop.write({"src/a.py": "import dashboard  # dash\nbroken(", "src/test_a.py": REFLEX + "broken("})
    assert shop.check().counts["files"] == before
    code = "import sys, dslint; dslint.check(['.']); print({'libcst', 'dslint.syntax.markup'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize(
    ("files", "score"),
    [
        ({"index.html": "<meta name=generator content=x><form><input></form>"}, 0),
        ({"a.html": '<link rel=stylesheet href="a.css"><p>', "a.css": "p { gap: var(--ds-space-100) }"}, 3),
        ({"a.vue": template("<Card class='a' />", "import { Card } from '@/components'")}, 3),
        ({"a.py": REFLEX + 'rx.text(gap="var(--ds-space-100)", color="#246")'}, 2),
        ({"a.py": "print(1)"}, None),
    ],
)
def test_scores(shop, files, score):
    shop.write({f"attempt/{name}": code for name, code in files.items()})
    assert dslint.score("attempt").score == score


@given(st.sampled_from(["vue", "svelte", "html", "py"]), st.data())
def test_no_span_leaves_a_damaged_file(ending, data):
    source = SCREENS[ending].encode()
    start = data.draw(st.integers(0, len(source)))
    end = data.draw(st.integers(start, len(source)))
    source = source[:start] + data.draw(st.sampled_from([b"", b"{", b"<", b'"', b"}", b"{{"])) + source[end:]
    facts = extract(source, f".{ending}")
    ends = [each.start + len(each.name) for each in facts.elements]
    ends += [p.end or p.start + len(p.name) for each in facts.elements for p in each.props if isinstance(p, Entry)]
    assert max([*ends, facts.problem.end if facts.problem else 0]) <= len(source)
