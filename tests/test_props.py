"""Reading components' APIs from their types."""

import json

import pytest

SETTINGS = '[system]\ncomponents = ["ui"]\n'
REACT = 'import * as React from "react";\n'


def check(folder, source, uses, name="ui/kit.tsx", more=None):
    page = f'import * as K from "./ui/kit";\nexport const Page = (p) => <>{uses}</>;'
    return folder.write({"dslint.toml": SETTINGS, name: REACT + source, "page.tsx": page, **(more or {})}).found()


P = '{ tone?: "a" | "b" }'
WAYS = {
    "function": f"export function X(props: {P}) {{ return null }}",
    "arrow": f"export const X = ({{ tone }}: {P}) => null",
    "FC": f"export const X: React.FC<{P}> = (props) => null",
    "forwardRef": f"export const X = React.forwardRef<HTMLElement, {P}>((props, ref) => null)",
    "forwardRef by parameter": f"export const X = React.forwardRef(function X(props: {P}, ref) {{ return null }})",
    "memo": f"const Inner = (props: {P}) => null; export const X = React.memo(Inner)",
    "class": f"export class X extends React.Component<{P}> {{ render() {{ return null }} }}",
    "subclass": f"class B<T> extends React.PureComponent<T> {{}} export class X extends B<{P}> {{}}",
    "assign": f"export const X = Object.assign((props: {P}) => null, {{ Part: () => null }})",
    "cast": f"export const X = make() as React.ComponentType<{P}>",
    "factory": f"declare function make<T>(f: (props: T) => any): React.FC<T>; export const X = make((p: {P}) => 0)",
    "merged interfaces": f"interface A {{ id?: string }} interface A {P} export const X = (props: A) => null",
    "Pick and Omit": f'type A = {P} & {{ glow: 1 }}; export const X = (p: Pick<Omit<A, "glow">, "tone">) => null',
    "table": 'const T = ["a", "b"] as const; export const X = (props: { tone: (typeof T)[number] }) => null',
    "keys": "const T = { a: 1, b: 2 }; export const X = (props: { tone: keyof typeof T }) => null",
    "enum": 'enum T { A = "a", B = "b" } export const X = (props: { tone: T }) => null',
    "template": 'type T = "A" | "B"; export const X = (props: { tone: `${Lowercase<T>}` }) => null',
    "mapped": 'type M<T> = { [K in keyof T]?: T[K] | T[K][] }; export const X = (p: M<{ tone: "a" | "b" }>) => null',
    "conditional": f"type U<T> = T extends Array<infer I> ? I : never; export const X = (p: U<{P}[]>) => null",
    "union": 'export const X = (props: { tone: "a"; one: 1 } | { tone: "b"; two: 2 }) => null',
    "generic": 'export const X = <T extends "a" | "b" = "b",>(props: { tone?: T }) => null',
    "overloads": 'export function X(p: { tone: "a" }): null; export function X(p: { tone: "b" }): null;'
    " export function X(p: any) { return null }",
    "cva": 'import { cva, type VariantProps } from "class-variance-authority";'
    ' const look = cva("", { variants: { tone: { a: "", b: "" } } });'
    " export const X = (props: VariantProps<typeof look>) => null",
    "tv": 'import { tv, type VariantProps } from "tailwind-variants";'
    ' const base = tv({ variants: { tone: { a: "" } } });'
    ' const look = tv({ extend: base, variants: { tone: { b: "" } } });'
    " export const X = (props: VariantProps<typeof look>) => null",
    "another's props": f"const Y = (props: {P}) => null; export const X = (p: React.ComponentProps<typeof Y>) => null",
}


@pytest.mark.parametrize("source", WAYS.values(), ids=WAYS)
def test_each_way_to_write_a_component(empty, source):
    found = check(empty, source, '<K.X tone="a" /><K.X tone="b" key="k" data-x /><K.X tone="c" glow />')
    assert found == ["unknown-prop-value c", "unknown-prop glow"]


OPEN = {
    "any": "export const X = (props: any) => null",
    "an index signature": "export const X = (props: { [name: string]: unknown }) => null",
    "a missing package": 'import type { P } from "gone"; export const X = (props: P & { id: 1 }) => null',
    "an unknown factory": "export const X = connect()(Y)",
    "a cycle": "type A = B; type B = A; export const X = (props: A) => null",
    "endless recursion": "type R<T> = R<[T]> & R<{ a: T }>; export const X = (props: R<1>) => null",
    "an explosion": "type D = 0|1|2|3|4|5|6|7|8|9; type K = `k${D}${D}${D}${D}${D}${D}${D}`;"
    "type E<T> = T extends 1 ? E<[T]> | E<{ a: T }> : E<[T, T]> | E<[T]>;"
    "export const X = (props: Record<K, 1> & E<any>) => null",
    "an interface that extends itself": "interface A extends A {} export const X = (props: A) => null",
    "a rest with no types": "export const X = ({ id, ...rest }) => null",
    "broken syntax": "interface A { id: string; ??? } export const X = (props: A) => null",
}


@pytest.mark.parametrize("source", OPEN.values(), ids=OPEN)
def test_what_cannot_be_known_is_open_and_counted(empty, source):
    assert check(empty, source, '<K.X glow tone="c" />') == []
    assert empty.check().counts["open uses"] == 1


@pytest.mark.parametrize(
    "type_", ['"a" | (string & {})', '"a" | string', '"a" | React.ReactNode', '"a" | `${number}px`']
)
def test_names_close_while_values_stay_open(empty, type_):
    assert check(empty, f"export const X = (p: {{ tone: {type_} }}) => null", '<K.X tone="3px" glow />') == [
        "unknown-prop glow"
    ]


def test_dom_props_need_no_install(empty):
    source = 'export const X = (props: Omit<React.ComponentProps<"button">, "form">) => null'
    found = check(empty, source, '<K.X type="submit" onClick={p.go} /><K.X type="sumbit" href="/" form="f" />')
    assert found == ["unknown-prop-value sumbit", "unknown-prop href", "unknown-prop form"]


def test_a_polymorphic_component_takes_the_props_of_its_element(empty):
    source = """export const X = <C extends React.ElementType = "button",>(
        props: { as?: C; tone?: "a" } & React.ComponentProps<C>) => null"""
    fine = '<K.X as="a" href="/" type="text/html" /><K.X as={p.Link} to="/" /><K.X {...p} href="/" />'
    wrong = '<K.X href="/" /><K.X as="a" glow /><K.X as={p.Link} tone="c" />'
    assert check(empty, source, fine + wrong) == ["unknown-prop href", "unknown-prop glow", "unknown-prop-value c"]


def test_parts_are_dotted_destructured_assigned_or_in_a_namespace(empty):
    source = f"export function X() {{ return null }} const Item = (props: {P}) => null; X.Item = Item;"
    source += " export namespace X { export type Item = 1; export const Row = () => null }"
    more = {"other.tsx": 'import { X } from "./ui/kit"; const { Item, Gone } = X; <><Item glow /><Gone /></>'}
    assert check(empty, source, '<K.X.Item tone="c" /><K.X.Row /><K.X.Cell />', more=more) == [
        "unknown-prop glow",
        "unknown-component Gone",
        "unknown-prop-value c",
        "unknown-component K.X.Cell",
    ]


def test_a_part_that_another_file_attaches_is_not_invented(empty):
    more = {"ui/index.js": 'import { X } from "./kit"; X.Late = () => null;'}
    assert check(empty, "export const X = () => null", "<K.X.Late />", more=more) == []


def test_values_in_constants_and_branches(shop):
    page = """import { Button } from "@/components";
        const KINDS = { save: "primary", drop: "destroy" };
        const maybe = (on) => { const size = on ? "xl" : "sm"; return size !== "xl" && <Button size={size} /> };
        export const A = ({ kind, size = "xs" }) => <Button variant={KINDS[kind]} size={size} />;
        export const B = () => <Button variant={"ghost" as any} />;
        export const C = () => (
          // @ts-expect-error the types are behind
          <Button glow />
        );"""
    assert shop.write({"src/a.tsx": page}).found() == ["unknown-prop-value destroy", "unknown-prop-value xs"]


def test_graded_code_cannot_cast_its_way_out(shop):
    shop.write({"src/app/x/a.tsx": 'import { Button } from "@/components"; <Button variant={"ghost" as any} />'})
    assert json.loads(shop.run("score", "--format", "json", "src/app/x").stdout)["results"][0]["score"] == 1


def test_styled_and_as_are_uses(shop):
    page = """import styled from "styled-components"; import { Button, Card, LegacyInput } from "@/components";
        const Old = styled(LegacyInput)`order: 1;`; const Plain = styled(Button)`order: 1;`;
        const Own = styled(Button)`order: ${(p) => p.rank};`;
        <><Old /><Plain variant="ghost" $x /><Own rank={1} variant="mine" /><Plain as={LegacyInput} /></>"""
    assert shop.write({"src/a.tsx": page}).found() == [
        "deprecated-component LegacyInput",
        "unknown-prop-value ghost",
        "deprecated-component LegacyInput",
    ]


KIT = {
    "package.json": '{ "dependencies": { "@kit/ui": "1" } }',
    "node_modules/.pnpm/kit/node_modules/@kit/ui/package.json": '{ "name": "@kit/ui", "types": "index.d.ts" }',
    "node_modules/.pnpm/kit/node_modules/@kit/ui/index.d.ts": """import type { Base } from "base";
        export interface Tones { calm: true }
        export declare const Badge: import("react").FC<Base & { tone?: keyof Tones }>;
        /** @deprecated Use {@link Badge}. */
        export { Badge as Chip };""",
    "node_modules/.pnpm/kit/node_modules/base/package.json": '{ "name": "base" }',
    "node_modules/.pnpm/kit/node_modules/base/index.d.ts": "export interface Base { id?: string }",
}


@pytest.fixture
def kit(empty):
    empty.write(KIT)
    (empty.root / "node_modules/@kit").mkdir()
    (empty.root / "node_modules/@kit/ui").symlink_to(empty.root / "node_modules/.pnpm/kit/node_modules/@kit/ui")
    return empty


def test_a_package_in_pnpms_layout(kit):
    page = 'import { Badge, Chip, Bagde } from "@kit/ui"; import Z from "@kit/ui/Z";'
    kit.write({"a.tsx": page + '<><Badge id="x" tone="loud" glow /><Chip /><Bagde /><Z /></>'})
    assert kit.messages() == [
        'Badge has no tone "loud". Use "calm", as defined in @kit/ui.',
        "Badge has no prop glow. Its own props, in @kit/ui, are id and tone.",
        "Chip is deprecated. Use Badge.",
        "@kit/ui has no component Bagde. Did you mean Badge?",
        "The design system has no component Z. It has Tones, Badge and Chip.",
    ]


def test_the_cache_follows_augmentations_and_packages(kit):
    kit.write({"a.tsx": 'import { Badge } from "@kit/ui"; <Badge tone="loud" glow />'})
    assert kit.found() == ["unknown-prop-value loud", "unknown-prop glow"]
    kit.write({"theme.ts": 'export {}; declare module "@kit/ui" { interface Tones { loud: true } }'})
    assert kit.found() == ["unknown-prop glow"]
    kit.write({"node_modules/.pnpm/kit/node_modules/base/index.d.ts": "export interface Base { glow?: boolean }"})
    assert kit.found() == []


def test_a_package_that_is_not_installed_is_named(empty):
    empty.write({"package.json": '{ "dependencies": { "@mui/material": "7" } }'})
    report = empty.write({"a.tsx": 'import { Nope } from "@mui/material"; <><Nope glow /><button /></>'}).check()
    assert report.findings == []
    assert any("@mui/material is not installed" in note for note in report.notes)


TABLE = """---
name: Tag
---
## Props

| Prop | Type | Values | Default | Note |
|---|---|---|---|---|
| `tone` | enum | `calm`, `loud` | `calm` | |
| `icon` | enum | any name, such as `star` | | |
| `small` | boolean | | | Deprecated: use size. |
"""


def test_a_props_table_closes_values_and_only_a_setting_closes_names(empty):
    empty.write({"docs/components/tag.md": TABLE, "a.jsx": '<Tag tone="red" icon="moon" small glow onClick={go} />'})
    assert empty.found() == ["unknown-prop-value red", "deprecated-prop small"]
    empty.write({"dslint.toml": "[system]\ncomplete-props = true\n"})
    assert empty.found() == ["unknown-prop-value red", "deprecated-prop small", "unknown-prop glow"]


def test_types_outrank_a_stale_table(empty):
    doc = TABLE.replace("name: Tag", "name: X\ncode: ui/kit.tsx")
    source = 'export const X = (props: { tone: "calm" | "new" }) => null'
    assert check(empty, source, '<K.X tone="new" />', more={"docs/components/x.md": doc}) == []


@pytest.mark.parametrize(
    "docgen",
    [
        {"reactDocgen": {"props": {"tone": {"type": {"name": "enum", "value": [{"value": "'a'"}]}}}}},
        {"reactDocgen": {"props": {"tone": {"tsType": {"name": "union", "elements": [{"value": "'a'"}]}}}}},
        {"reactDocgenTypescript": {"props": {"tone": {"type": {"name": "enum", "value": [{"value": '"a"'}]}}}}},
        {"reactComponentMeta": {"props": {"tone": {"type": {"name": '"a" | undefined'}}}}},
    ],
)
def test_storybooks_manifest(empty, docgen):
    entry = {"name": "Tag", "import": 'import { Tag } from "kit";', **docgen, "subcomponents": {"Tag.Icon": docgen}}
    manifest = {"v": 0, "components": {"tag": entry, "bad": {"name": "Bad", "error": {"name": "x"}}}}
    page = 'import { Tag } from "kit"; import { Tag as Other } from "else";'
    page += '<><Tag tone="b" glow /><Tag.Icon tone="c" /><Other tone="d" /></>'
    empty.write({"manifests/components.json": json.dumps(manifest), "a.jsx": page})
    assert empty.found() == ["unknown-prop-value b"]


def test_native_elements(shop):
    fine = '<input type="hidden" /><input {...p} /><input type="checkbox" /><select /><table />'
    fine += '<input className="sr-only" />'
    shop.write({"src/a.tsx": f'const B = styled.button``; (p) => <>{fine}<input type="Email" /><dialog /></>'})
    assert shop.found() == ["native-element button", "native-element input", "native-element dialog"]
    shop.write({"dslint.toml": '[rules.native-element]\nelements = { table = "Card" }\n'})
    assert "native-element table" in shop.found()


def test_the_system_command(shop):
    overview = json.loads(shop.run("system", "--format", "json").stdout)
    assert overview["token_counts"]["space"] == 5
    assert [each["name"] for each in overview["components"] if each["deprecated"] is not None] == ["LegacyInput"]
    assert '"primary" | "secondary" | "danger" (default primary)' in shop.run("system", "Button").stdout
    assert "--ds-color-background-accent" in shop.run("system", "#2F5FE0").stdout
    assert "0.5rem" in shop.run("system", "--ds-space-200").stdout
    missing = shop.run("system", "Buton")
    assert (missing.returncode, "Did you mean Button?" in missing.stderr) == (2, True)


def test_defaults_come_from_wherever_they_are_stated(empty):
    source = """import type { VariantProps } from "cva";
        declare const look: ((p?: { tone?: "a" | "b" }) => string) & { config: { defaultVariants: { tone: "b" } } };
        type Props = VariantProps<typeof look> & { gap?: number; edge?: boolean;
          /** @default 'md' */
          size?: string };
        export const X = ({ gap = 2 }: Props) => null; X.defaultProps = { edge: true };"""
    check(empty, source, "")
    props = json.loads(empty.run("system", "X", "--format", "json").stdout)["components"][0]["props"]
    assert {prop["name"]: prop["default"] for prop in props} == {"tone": "b", "gap": "2", "edge": "true", "size": "md"}


def test_a_deprecated_function_stays_so_behind_a_default_export(empty):
    source = "/** @deprecated Use Y. */ function X() { return null } export default React.memo(X)"
    assert check(empty, source, "", more={"b.tsx": 'import Old from "./ui/kit"; <Old />'}) == [
        "deprecated-component Old"
    ]


def test_a_value_in_another_files_constant_is_reported_there_for_either_file(shop):
    page = 'import { Button } from "@/components"; import { SIZE } from "./k"; <Button size={SIZE} />'
    shop.write({"src/k.ts": 'export const SIZE = "huge";', "src/a.tsx": page})
    assert shop.found() == shop.found("src/a.tsx") == shop.found("src/k.ts") == ["unknown-prop-value huge"]


@pytest.mark.parametrize(("file", "found"), [("a.jsx", ["color"]), ("a.tsx", ["title", "target", "glow", "color"])])
def test_javascript_may_pass_what_a_packages_types_leave_out(kit, file, found):
    [types] = (name for name, text in KIT.items() if "const Badge" in text)
    kit.write({types.replace(".d.ts", ".js"): "Badge.propTypes = { glow: PropTypes.bool }"})
    kit.write({file: 'import { Badge } from "@kit/ui"; <Badge title="a" target="_blank" glow color="info" />'})
    assert kit.found() == [f"unknown-prop {name}" for name in found]


@pytest.mark.parametrize(("name", "expected"), [("bricks", ["native-element button"]), ("headless-bricks", [])])
def test_a_package_of_any_name_is_the_system_if_it_has_the_everyday_controls(empty, name, expected):
    types = "".join(
        f"export declare function {each}(props: {{}}): null;" for each in "Button Badge Input Modal".split()
    )
    empty.write(
        {
            "package.json": f'{{"dependencies": {{"{name}": "1"}}}}',
            f"node_modules/{name}/package.json": '{"peerDependencies": {"react": "*"}}',
            f"node_modules/{name}/index.d.ts": types,
            "a.css": ":root { --color-text: #111; --color-page: #fff }",
            "a.tsx": "export const A = () => <button />;",
        }
    )
    assert empty.found() == expected


def test_number_keys_and_interfaces_that_wait_to_be_augmented(empty):
    types = """declare const steps: { 2: string; "3": string }; export interface Switches {}
      type Extra = Switches extends { enabled: true } ? { node?: null } : {};
      export declare function Gap(props: { x?: keyof typeof steps } & Extra): null;"""
    empty.write(
        {
            "package.json": '{"dependencies": {"@kit/ui": "1"}}',
            "node_modules/@kit/ui/package.json": "{}",
            "node_modules/@kit/ui/index.d.ts": types,
            "a.tsx": 'import { Gap } from "@kit/ui"; <><Gap x={2} node={null} /><Gap x="3" /><Gap x={4} glow /></>;',
        }
    )
    assert empty.found() == ["unknown-prop-value 4", "unknown-prop glow"]


def test_a_responsive_css_prop_takes_its_keywords_and_what_a_browser_would(empty):
    source = """import type { Screen } from "not-installed";
      type Flow = "-moz-initial" | "inherit" | "revert" | "unset" | "row" | "column";
      export const X = (p: { flow?: Flow | Partial<Record<Screen | string, Flow>> }) => null"""
    uses = '<K.X flow="across" /><K.X flow="unset" /><K.X flow="row !important" /><K.X flow="var(--flow)" />'
    assert check(empty, source, uses) == ["unknown-prop-value across"]
    assert 'Use "row" or "column",' in empty.check().findings[0].message


@pytest.mark.parametrize(
    ("names", "more", "expected"),
    [
        ("Button Select Checkbox", {}, ["native-element button"]),
        ("Button Header Footer", {}, []),
        ("Button Select Checkbox", {"client/package.json": "{}"}, []),
    ],
)
def test_a_kit_at_any_depth_is_the_system_if_it_has_the_everyday_controls(empty, names, more, expected):
    kit = {f"client/js/ui/components/{name}.tsx": f"export const {name} = () => <i />;" for name in names.split()}
    app = {"package.json": "{}", "a.css": ":root { --color-text: #111 }", "a.tsx": "export default () => <button />;"}
    assert empty.write({**kit, **app, **more}).found() == expected


@pytest.mark.parametrize(("parameter", "found"), [('C extends React.ElementType = "p"', []), ('C = "p"', ["glow"])])
def test_props_taken_from_a_polymorphic_component_are_those_of_any_element(empty, parameter, found):
    source = f"""declare const Text: <{parameter},>(props: {{ as?: C; type?: "a" }} & Rest<C>) => null;
        type Rest<C> = C extends React.ElementType ? React.ComponentProps<C> : {{}};
        export declare const X: React.FC<Omit<React.ComponentProps<typeof Text>, "type">>;"""
    assert check(empty, source, "<K.X glow />") == [f"unknown-prop {name}" for name in found]


def test_the_keys_of_prop_types_and_default_props_are_props(empty):
    source = f"""export declare class X extends React.Component<{P}> {{
        static propTypes: {{ scale: unknown }}; static defaultProps: {{ shape: string }} }}"""
    assert check(empty, source, '<K.X scale={2} shape="round" popovertarget="a" glow />') == ["unknown-prop glow"]


def test_an_iterable_is_told_from_an_object_and_may_be_a_string(empty):
    source = f"""type Slot = {P} | string | Iterable<string>;
        export const X = (props: Exclude<Slot, string | Iterable<string>>) => null;
        export const Y = (props: {{ keys?: "all" | Iterable<string>; rows?: "all" | Iterable<number> }}) => null;"""
    found = check(empty, source, '<K.X tone="a" glow /><K.Y keys="some" rows="few" />')
    assert found == ["unknown-prop glow", "unknown-prop-value few"]
