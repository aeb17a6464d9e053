"""A name is followed to its definition, however it is imported."""

import json

import pytest

COLORS = {"lib/colors.ts": 'export const RED = "#123456"'}
USE = "; export const A = () => <p style={{ color: RED }} />"


def aliases(paths, **more):
    return json.dumps({"compilerOptions": {"paths": paths, **more}})


def package(**fields):
    return json.dumps({"name": "@kit/colors", **fields})


WORKSPACE = {"dslint.toml": "", "package.json": '{ "workspaces": ["lib"] }'}
SPECIFIERS = [
    ("../lib/colors", {}),
    ("../lib/colors.js", {}),
    ("../lib", {"lib/index.ts": 'export * from "./colors"'}),
    ("../lib", {"lib/index.ts": 'export * from "./b"', "lib/b.ts": 'export * from "."; export * from "./colors"'}),
    ("../lib", {"lib/index.ts": 'import { RED as R } from "./colors"; export { R as RED }'}),
    ("~c", {"tsconfig.json": aliases({"~c": ["lib/colors.ts"]})}),
    ("~/colors", {"tsconfig.json": aliases({"*": ["nowhere/*"], "~/*": ["nowhere/*", "*"]}, baseUrl="lib")}),
    ("lib/colors", {"tsconfig.json": '{ /* a */ "compilerOptions": { "baseUrl": ".", }, }'}),
    ("x/colors", {"src/jsconfig.json": aliases({"x/*": ["../lib/*"]})}),
    ("x/colors", {"tsconfig.json": '{ "extends": "./lib/base" }', "lib/base.json": aliases({"x/*": ["./*"]})}),
    (
        "x/colors",
        {
            "tsconfig.json": '{ "extends": ["./tsconfig.json", "./missing", "@kit/config/base.json"] }',
            "node_modules/@kit/config/base.json": aliases({"x/*": ["${configDir}/lib/*"]}),
        },
    ),
    (
        "x/colors",
        {"tsconfig.json": '{ "references": [{ "path": "./app.json" }] }', "app.json": aliases({"x/*": ["lib/*"]})},
    ),
    ("#lib/colors", {"package.json": '{ "imports": { "#lib/*": "./lib/*.ts" } }'}),
    ("@kit/colors", {**WORKSPACE, "lib/package.json": package(main="colors.ts")}),
    ("@kit/colors", {**WORKSPACE, "lib/package.json": package(exports={"import": {"default": "./colors.ts"}})}),
    ("@kit/colors/x/colors", {**WORKSPACE, "lib/package.json": package(exports={"./x/*": "./*.ts"})}),
    (
        "@kit/colors",
        {"dslint.toml": "", "pnpm-workspace.yaml": "packages:\n- '*'", "lib/package.json": package(main="colors.js")},
    ),
]


@pytest.mark.parametrize(("specifier", "files"), SPECIFIERS)
def test_a_specifier_resolves(shop, specifier, files):
    shop.write({**COLORS, **files, "src/a.tsx": f'import {{ RED }} from "{specifier}"{USE}'})
    assert shop.found() == ["literal-color #123456"]


@pytest.mark.parametrize(
    "code",
    [
        'import { LegacyInput as X } from "@/components"; <X />',
        'import * as X from "@/components"; <X.LegacyInput />',
        'import * as ui from "@/components"; const { LegacyInput: X } = ui; <X />',
        'import { ui as X } from "./barrel"; <X.LegacyInput />',
        'import X from "./barrel"; <X />',
        'const { LegacyInput: X } = require("./components"); <X />',
    ],
)
def test_a_component_is_itself_under_any_name(shop, code):
    barrel = 'export * as ui from "./components"; export { LegacyInput as default } from "./components"'
    shop.write({"src/barrel.ts": barrel, "src/a.tsx": code})
    assert [finding.rule for finding in shop.check().findings] == ["deprecated-component"]


@pytest.mark.parametrize(
    "code",
    ['import { LegacyInput } from "other-kit"', 'import { LegacyInput } from "./mine"', "const LegacyInput = () => 1"],
)
def test_another_component_of_the_same_name_is_not(shop, code):
    shop.write({"src/mine.tsx": "export const LegacyInput = () => <p />", "src/a.tsx": f"{code}; <LegacyInput />"})
    assert shop.found() == []


def test_a_constant_is_reported_in_its_own_file_only(shop):
    shop.write({**COLORS, "src/a.tsx": f'import {{ RED }} from "../lib/colors"{USE}'})
    assert shop.found("src/a.tsx") == []
    assert shop.found("lib/colors.ts") == ["literal-color #123456"]
