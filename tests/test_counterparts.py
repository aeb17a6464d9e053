"""What a message offers for a component or a prop that comes from another library."""

import pytest
from token_helpers import manifest

FILLER = "".join(f"export declare const Widget{number}: FC<{{}}>;" for number in range(20))
STYLES = "; ".join(f"style{number}?: string" for number in range(50))
TYPES = f"""import type {{ FC }} from "react";
export interface Options {{ a: 1 }}
export interface InputOptions {{ a: 1 }}
interface Styles {{ {STYLES} }}
export declare const Box: FC<Styles>, Text: FC<Styles>, Button: FC<Styles & {{ loading?: boolean }}>;
export declare const Stack: FC<{{ sx?: object }}>, Separator: FC<{{}}>, Input: FC<{{}}>, InputGroup: FC<{{}}>;
export declare const Dialog: {{ Root: FC<{{}}>; Backdrop: FC<{{}}> }}, Tabs: {{ Root: FC<{{}}>; Trigger: FC<{{}}> }};
export declare const Grid: FC<{{
  /**
   * The way that it flows. `down` is not supported.
   *
   * For that, use Stack instead.
   * @default "row"
   */
  flow?: "row" | "wrap" }}>;
/** @deprecated */
export declare const Tag: FC<{{}}>;
{FILLER}"""


@pytest.fixture
def hint(empty):
    package = {"package.json": '{ "types": "index.d.ts" }', "index.d.ts": TYPES}
    empty.write({"package.json": manifest("@kit/ui")} | {f"node_modules/@kit/ui/{n}": t for n, t in package.items()})

    def of(tag):
        name = tag.split()[0].partition(".")[0]
        (message,) = empty.write({"a.tsx": f'import {{ {name} }} from "@kit/ui"; <{tag} />'}).messages()
        return message.partition(". ")[2]

    return of


@pytest.mark.parametrize(
    ("tag", "meant"),
    [
        ("Divider", "Separator"),
        ("TextField", "Input"),
        ("Modal", "Dialog.Root"),
        ("ModalOverlay", "Dialog.Backdrop"),
        ("Dialog.Overlay", "Dialog.Backdrop"),
        ("Tab", "Tabs.Trigger"),
        ("Buton", "Button"),
    ],
)
def test_another_librarys_name_leads_to_the_systems(hint, tag, meant):
    assert hint(tag) == f"Did you mean {meant}?"


@pytest.mark.parametrize(
    ("tag", "related"),
    [("InputLeftGroup", "It has InputGroup and Input. "), ("ModalFooter", ""), ("Chip", ""), ("Calendar", "")],
)
def test_a_large_system_lists_only_current_components_that_share_a_word(hint, tag, related):
    assert hint(tag) == f"{related}dslint system lists all that it has."


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ("Button glow", "Its own props, in @kit/ui, are loading, besides those of Box."),
        ("Text glow", "It takes the props of Box, in @kit/ui."),
        ("Stack mt={2}", "Write it in sx. It is defined in @kit/ui."),
        ('Stack alignItems="center"', "Write it in sx. It is defined in @kit/ui."),
        ("Stack glow", "Its own props, in @kit/ui, are sx."),
    ],
)
def test_style_props_do_not_crowd_out_a_components_own(hint, tag, expected):
    assert hint(tag) == expected


@pytest.mark.parametrize(
    ("content", "component"), [("<CloseIcon />", "IconButton"), ("<svg />", "IconButton"), ("<svg />Close", "Button")]
)
def test_a_button_around_an_icon_is_told_of_the_icon_button(empty, content, component):
    kit = "export const Button = (p: {}) => null, IconButton = (p: {}) => null;"
    empty.write({"src/components/ui/kit.tsx": kit, "src/a.tsx": f"<button>{content}</button>"})
    assert [finding.instead for finding in empty.check().findings] == [component]


def test_a_value_that_the_props_comment_rules_out_gets_the_comments_advice(hint):
    advice = "Its comment in @kit/ui says: `down` is not supported. For that, use Stack instead."
    assert hint('Grid flow="down"') == advice
    assert hint('Grid flow="up"').startswith('Use "row" or "wrap"')
