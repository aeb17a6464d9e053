"""Selectors and counts over the rendered tree."""

import json

import pytest

HEAD = 'import { Button, Callout, Card, Dialog, DialogTitle, TextField } from "@/components";\n'


@pytest.fixture
def app(shop):
    """The example's system with no rule but one, which `found` takes as TOML."""
    for doc in (shop.root / "docs").rglob("*.md"):
        doc.write_text(doc.read_text(encoding="utf-8").partition("\n# ")[0], encoding="utf-8")
    plain = shop.found

    def found(check, code, *paths, **files):
        keys = "".join(f"{key.replace('_', '-')} = {json.dumps(value)}\n" for key, value in check.items())
        shop.write({"dslint.toml": f'[[written-rule]]\nid = "r"\ntext = "Keep it."\n{keys}', "src/a.tsx": HEAD + code})
        shop.write({f"src/{name}.tsx": HEAD + text for name, text in files.items()})
        return [each[2:] for each in plain(*paths) if each.startswith("r ")]

    shop.broken = found
    return shop


ONE = {"select": "Button[variant=primary]", "max": 1}
B = "<Button />"


@pytest.mark.parametrize(
    ("markup", "count"),
    [
        (f"{B}{B}{B}", 1),
        (f"{B}{{a && {B}}}", 1),
        (f"{{a && {B}}}{{a && b && {B}}}", 1),
        (f"{{a && {B}}}{{!a && {B}}}", 0),
        (f"{{a && {B}}}{{b && {B}}}", 0),
        (f"{{step === 1 && {B}}}{{step === 2 && {B}}}", 0),
        (f"{{a ? {B} : b ? {B} : {B}}}", 0),
        (f"{{a ? {B} : null}}{{a ? null : {B}}}", 0),
        (f"{{{{ one: {B}, two: {B} }}[a]}}", 0),
        (f"{{a || {B}}}", 0),
        (f"{B}<Button variant={{a}} /><Button {{...a}} /><Button variant={{a ? 'primary' : 'danger'}} />", 0),
        (f"{{a.map(() => {B})}}", 1),
        (f"{{a.map((x) => x.best && {B})}}", 0),
        (f"{{a && b.map(() => <li>{B}</li>)}}", 1),
        (f"{{[1].map(() => {B})}}", 0),
        (f"{B}<Card title={{{B}}} />", 1),
        (f"{B}<Dialog>{B}</Dialog><div role='tabpanel'>{B}</div>", 0),
        (f"<Dialog>{B}{B}</Dialog>", 1),
        (f"<React.Fragment>{B}</React.Fragment>{B}", 1),
        (f"<Suspense fallback={{{B}}}>{B}</Suspense>", 0),
        (f"<Route element={{{B}}} /><Route element={{{B}}} />", 0),
        (f"{B}<a onClick={{() => toast({B})}} />", 0),
    ],
)
def test_matches_add_up_only_where_both_are_shown(app, markup, count):
    code = (
        f'import {{ Suspense }} from "react"; import {{ Route }} from "router"; const A = ({{ a, b }}) => <>{markup}</>'
    )
    assert len(app.broken(ONE, code)) == count


@pytest.mark.parametrize(
    ("body", "count"),
    [
        (f"if (a) return {B}; return {B};", 0),
        (f"if (a) return null; return <>{B}{B}</>;", 1),
        (f"switch (a) {{ case 1: case 2: return {B}; default: return {B} }}", 0),
        (f"let x; if (a) x = {B}; else x = {B}; return <p>{{x}}</p>;", 0),
        (f"const x = {B}; return <p>{{x}}{B}</p>;", 1),
        (f"const row = () => {B}; return <p>{{row()}}{B}</p>;", 1),
        (f"const x = useMemo(() => (a ? {B} : {B}), []); return <p>{{x}}</p>;", 0),
        (f"try {{ return {B} }} catch {{ return {B} }}", 0),
    ],
)
def test_control_flow(app, body, count):
    assert len(app.broken(ONE, f"export function A({{ a }}) {{ {body} }}")) == count


@pytest.mark.parametrize(
    ("child", "use", "expected"),
    [
        (f"() => {B}", f"{B}<Child />", ["Child"]),
        (f"() => {B}", "<Child /><Child />", ["Child"]),
        (f"() => <>{B}{B}</>", f"{B}<Child />", ["Button"]),
        (f"({{ on }}) => on && {B}", f"{B}<Child on={{a}} />", ["Child"]),
        (f"({{ on }}) => on && {B}", f"{B}<Child /><Child on={{false}} />", []),
        (f"(props) => props.kind === 'x' && {B}", f"{B}<Child kind='y' />", []),
        ("({ children }) => <main>{children}</main>", f"{B}<Child>{B}</Child>", ["Button"]),
        ("({ children }) => <Dialog>{children}</Dialog>", f"{B}<Child>{B}</Child>", []),
        ("({ children }) => <Dialog>{children}</Dialog>", f"<Child>{B}{B}</Child>", ["Button"]),
        (f"({{ children, ok }}) => (ok ? children : {B})", f"<Child ok={{a}}>{B}</Child>", []),
        (f"memo(() => <p>{B}{{a && <Child />}}</p>)", "<Child />", ["Child"]),
    ],
)
def test_views_cross_files(app, child, use, expected):
    page = f'import {{ Child }} from "./child"; export default ({{ a }}) => <>{use}</>'
    assert app.broken(ONE, page, child=f"export const Child = {child}") == expected


def test_a_childs_file_alone_reports_the_view_that_it_breaks(app):
    page = f'import {{ Middle }} from "./parts"; export default () => <><Middle />{B}</>'
    files = {
        "parts": 'export * from "./middle";',
        "middle": 'import Leaf from "./leaf"; export const Middle = () => <Leaf />',
        "leaf": f"export default () => {B}",
        "other": f"export default () => <>{B}{B}</>",
    }
    assert app.broken(ONE, page, "src/leaf.tsx", **files) == ["Button"]
    (finding,) = app.check("src/leaf.tsx").findings
    assert finding.span.path.endswith("a.tsx")
    assert [each.span.path.rpartition("/")[2] for each in finding.related] == ["leaf.tsx", "a.tsx", "a.tsx"]


def test_deep_and_doubling_trees_stay_linear(app):
    chain = "".join(f"const C{n} = () => <p><C{n + 1} /></p>;" for n in range(3000)) + f"const C3000 = () => {B};"
    assert app.broken(ONE, f"{chain} export default () => <>{B}<C0 /></>") == ["C0"]
    doubling = "".join(f"const C{n} = () => <p><C{n + 1} /><C{n + 1} /></p>;" for n in range(200))
    check = {"never": "Card Card, Dialog:not(:has(DialogTitle))"}
    assert app.broken(check, f"{doubling} const C200 = () => <Card />; const A = () => <Dialog><C0 /></Dialog>") == [
        "Dialog"
    ]


@pytest.mark.parametrize(
    ("selector", "markup", "expected"),
    [
        ("Card Card", "<Card><Inner /></Card>", ["Inner"]),
        ("Card Card", "<Panel><Card /></Panel>", ["Card"]),
        ("Card Card", "<div><Inner /><Inner /></div>", []),
        ("Card > Card", "<Card><div><Card /></div></Card>", []),
        ("Card > Card", "<Card>{a && <><Card /></>}</Card>", ["Card"]),
        ("Callout:not(Card *)", "<div><Callout /></div>", []),
        ("Callout:not(Card > *)", "<div><Callout /></div>", ["Callout"]),
        ("Dialog:not(:has(DialogTitle))", "<Dialog><Inner /></Dialog>", ["Dialog"]),
        ("Dialog:not(:has(DialogTitle))", "<Dialog><Titled /></Dialog>", []),
        ("Dialog:not(:has(DialogTitle))", "<Dialog><Panel>Hola</Panel></Dialog>", ["Dialog"]),
        ("Dialog:not(:has(DialogTitle))", "<Dialog><Panel>{a}</Panel></Dialog>", []),
        ("Dialog:not(:has(DialogTitle))", "<Dialog {...a} /><Dialog><a.Part /></Dialog>", []),
        ("Button + Button", f"<p>{B} y {B}</p>", ["Button"]),
        ("Button + Button", f"<p>{B}{{a}}{B}</p><p>{{a ? {B} : {B}}}</p>", []),
        ("Button[size=md]", f"{B}<Button size='sm' />", ["Button"]),
        ("Button[disabled]", "<Button disabled={false} /><Button disabled={a} />", []),
        ("Button:empty", f"{B}<Button>{{a}}</Button><Button>Sí</Button>", ["Button"]),
        (
            "a[target=_blank]:not([rel~=noopener])",
            "<a target='_blank' rel='me' /><a target='_blank' rel='a noopener' />",
            ["a"],
        ),
        ("Callout[tone=danger]", "<Renamed tone={TONE} />", ["Renamed"]),
    ],
)
def test_selectors_have_three_values(app, selector, markup, expected):
    parts = """export const Inner = () => <Card />; export const Titled = () => <DialogTitle />;
        export const Panel = ({ children }) => <Card>{children}</Card>;"""
    page = 'import { Inner, Titled, Panel } from "./parts"; import { Callout as Renamed } from "@/components";'
    page += f'const TONE = "danger"; export default ({{ a }}) => <>{markup}</>'
    assert app.broken({"never": selector}, page, parts=parts) == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (B, ["Card"]),
        (B * 2, []),
        (B * 4, ["Button"]),
        (f"{B}{{a && {B}}}", []),
        (f"{{a ? {B} : {B}}}", ["Card"]),
        ("{a}", []),
        (f"{{a.map(() => {B})}}", []),
        ("<Two />", []),
        ("<Two /><Two />", ["Two"]),
    ],
)
def test_min_and_max_under_an_element(app, markup, expected):
    code = f"const Two = () => <>{B}{B}</>; export default ({{ a }}) => <><Card>{markup}</Card>{B * 9}</>"
    assert app.broken({"select": "Button", "min": 2, "max": 3, "per": "Card"}, code) == expected


def test_one_notion_of_an_elements_styles(app):
    app.write(
        {
            "src/a.module.css": ".raised { z-index: 2; & svg { z-index: 3 } } .flat { order: 1 }",
            "src/i.css": '@import "tailwindcss";',
        }
    )
    code = """import styled from "styled-components"; import css from "./a.module.css";
        const Up = styled(Card)`z-index: 4; &::after { z-index: 5 }`;
        export default () => <><Card style={{ zIndex: 1 }} /><Card className="md:z-10 [&>p]:z-20" /><Up />
          <Card className={css.raised} /><Card className={css.flat} /><p style={{ zIndex: 9 }} /></>"""
    assert app.broken({"select": "Card", "never_style": "z-index"}, code) == [
        "z-index",
        "zIndex",
        "md:z-10",
        "css.raised",
    ]


def test_text_is_what_is_shown(app):
    code = """const LATER = "Luego!"; // No!
        export default ({ a }) => <><Button>{a ? "Ya!" : "Ya"}</Button><Button>{LATER}</Button>
          <Button id="x!">{!a}</Button><Button title="Ojo&#33;"><b>Vale!</b></Button><p>Fuera!</p></>"""
    assert app.broken({"select": "Button", "never_text": "!$"}, code) == ["Luego!", "Ya!", "Ojo&#33;", "Vale!"]
    assert app.broken({"never_text": r"^Hola\.$"}, "export default ({ a }) => <p>Hola. {a}</p>") == []


def test_files_narrow_a_rule(app):
    code = "export default () => <hr />"
    assert app.broken({"never": "hr", "files": ["src/b.*"]}, code, b=code) == ["hr"]


def test_restyled_component(shop):
    shop.write(
        {
            "src/i.css": '@import "tailwindcss";',
            "dslint.toml": '[rules.restyled-component]\nallow = { Card = ["padding"] }',
        }
    )
    page = '<><Button className="mt-2 w-full px-8 font-bold" /><Card className="p-4 rounded-none" /></>'
    shop.write({"src/a.tsx": HEAD + page})
    assert shop.messages() == [
        "px-8 overrides the padding of Button. Use its size (sm or md).",
        "font-bold overrides the type of Button. "
        "Use its size (sm or md) or its variant (primary, secondary or danger).",
        "rounded-none overrides the shape of Card. Leave it as it is, or add a variant to the component.",
    ]


def test_a_styled_wrapper_restyles_once_wherever_it_is_rendered(shop):
    page = "const Big = styled(Button)`padding: 1em;`; export const Far = styled(Card)`font-weight: 700;`;"
    page += "<><Big /><Big /></>"
    shop.write({"dslint.toml": '[rules]\nrestyled-component = "minor"', "src/a.tsx": HEAD + page})
    assert shop.found() == ["restyled-component padding", "restyled-component font-weight"]
