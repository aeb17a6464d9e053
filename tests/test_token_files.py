"""Tokens from JSON, DESIGN.md and Sass."""

import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from token_helpers import fixes, naming, system_of, values_of

import dslint
from dslint.model.errors import DslintError


def color(value, **extensions):
    return {"$type": "color", "$value": value, "$extensions": {f"com.figma.{k}": v for k, v in extensions.items()}}


def write(folder, **trees):
    return folder.write({f"{name}.tokens.json": json.dumps(tree, indent=1) for name, tree in trees.items()})


@pytest.mark.parametrize(
    "value",
    [
        {"colorSpace": "srgb", "components": [1, 0, 0]},
        {"colorSpace": "srgb-linear", "components": [1, "none", 0]},
        {"colorSpace": "hsl", "components": ["none", 100, 50]},
        {"colorSpace": "hwb", "components": [0, 0, 0]},
        {"colorSpace": "lab", "components": [54.2905, 80.8049, 69.891]},
        {"colorSpace": "lch", "components": [54.2905, 106.837, 40.8577]},
        {"colorSpace": "oklab", "components": [0.62796, 0.22486, 0.12585]},
        {"colorSpace": "oklch", "components": [0.62796, 0.25768, 29.234]},
        {"colorSpace": "display-p3", "components": [0.91749, 0.20029, 0.13856]},
        {"colorSpace": "a98-rgb", "components": [0.85859, 0, 0]},
        {"colorSpace": "prophoto-rgb", "components": [0.70225, 0.27572, 0.10355]},
        {"colorSpace": "xyz-d65", "components": [0.41239, 0.21264, 0.01933]},
        {"colorSpace": "xyz-d50", "components": [0.43607, 0.22249, 0.01392]},
    ],
    ids=lambda value: value["colorSpace"],
)
def test_red_is_red_in_every_space(empty, value):
    [message] = write(empty, a={"danger": color(value)}).write({"a.css": ".a { color: red }"}).messages()
    assert "Use var(--danger), which has the same value" in message


def test_pointers_and_extended_groups(empty):
    size = {"$value": {"value": {"$ref": "#/base/gap/$value/value"}, "unit": "rem"}}
    base = {"$type": "dimension", "gap": {"$value": {"value": 2, "unit": "px"}}, "pad": {"$ref": "#/base/gap"}}
    write(empty, a={"base": base, "wide": {"$extends": "{base}", "gap": size}})
    assert values_of(empty) == {"--base-gap": "2px", "--base-pad": "2px", "--wide-gap": "2rem", "--wide-pad": "2px"}


def test_deprecation_is_inherited_unless_it_is_turned_off(empty):
    old = {"$deprecated": "Use {text.ink}", "a": color("#111"), "b": color("#111") | {"$deprecated": False}}
    write(empty, a={"old": old, "text": {"ink": color("#111")}})
    assert empty.write({"a.css": ".a { color: var(--old-a); fill: var(--old-b) }"}).messages() == [
        "--old-a is deprecated. Use --text-ink."
    ]


def test_a_resolver_gives_themes(empty):
    write(empty, base={"ink": color("{tone}")}, day={"tone": color("#111")}, night={"tone": color("#eee")})
    contexts = {"night": [{"$ref": "night.tokens.json"}], "day": [{"$ref": "day.tokens.json"}]}
    resolver = {
        "sets": {"base": {"sources": [{"$ref": "base.tokens.json"}, {"page": color("#fff")}]}},
        "modifiers": {"theme": {"contexts": contexts, "default": "day"}},
        "resolutionOrder": [{"$ref": "#/sets/base"}, {"$ref": "#/modifiers/theme"}],
    }
    tokens = system_of(empty.write({"kit.resolver.json": json.dumps(resolver)})).tokens
    assert (tokens["--ink"].themes, tokens["--page"].constant) == ({"default": "#111", "night": "#eee"}, True)


def test_figma_exports_a_file_for_each_theme_and_sizes_with_no_unit(empty):
    size = {"$type": "number", "$value": 8, "$extensions": {"com.figma.scopes": ["CORNER_RADIUS"]}}
    write(empty, Dark={"ink": color("#eee"), "sm": size}, Light={"ink": color("#111"), "sm": size})
    tokens = system_of(empty).tokens
    assert tokens["--ink"].themes == {"default": "#111", "Dark": "#eee"}
    assert (tokens["--sm"].kind, tokens["--sm"].value, tokens["--sm"].constant) == ("radius", "8px", True)


def test_tokens_studio_themes_choose_among_sets(empty):
    sets = {name: {"ink": {"value": value, "type": "color"}} for name, value in (("a", "#eee"), ("b", "#111"))}
    sets["use"] = {"faint": {"value": "rgba({ink}, 0.5)", "type": "color"}}
    themes = [{"name": name, "selectedTokenSets": {name: "enabled", "use": "enabled"}} for name in "ba"]
    faint = system_of(empty.write({"tokens.json": json.dumps(sets | {"$themes": themes})})).tokens["--faint"]
    assert (faint.themes, faint.measure[3]) == ({"default": "rgba(#111, 0.5)", "a": "rgba(#eee, 0.5)"}, 0.5)


def test_tokens_studio_in_a_folder(empty):
    step = {"sm": {"value": 4, "type": "spacing"}, "lg": {"value": "{gap.sm}*4", "type": "spacing"}}
    empty.write({"tokens/core.json": json.dumps({"gap": step}), "tokens/$metadata.json": '{"tokenSetOrder": ["core"]}'})
    assert system_of(empty).tokens["--gap-lg"].measure == (16,)


def test_style_dictionary_is_found_by_its_config(empty):
    platform = {"prefix": "kit", "buildPath": "build/", "files": [{"format": "css/variables", "destination": "v.css"}]}
    tree = "{ size: { font: { sm: { value: 0.75 }, body: { value: '{size.font.sm.value}' } } }, /* JSON5 */ }"
    empty.write({"config.json": json.dumps({"source": ["props/*.json5"], "platforms": {"css": platform}})})
    assert values_of(empty.write({"props/a.json5": tree})) == dict.fromkeys(
        ("--kit-size-font-sm", "--kit-size-font-body"), "0.75rem"
    )


def test_a_guessed_name_is_never_written_until_built_css_confirms_it(empty):
    write(empty, a={"color": {"textMuted": color("#777")}})
    empty.write({"dslint.toml": naming("a.tokens.json"), "a.css": ".a { color: #777; fill: var(--color-textMuted) }"})
    assert fixes(empty) == [("#777", None, False)]
    empty.write({"built.css": ":root { --ds-color-text-muted: #777 }"})
    assert fixes(empty) == [("#777", "var(--ds-color-text-muted)", True)]


@pytest.mark.parametrize(
    ("declaration", "is_misused"),
    [
        ("background: var(--ink)", True),
        ("border: thin solid var(--page)", True),
        ("border-radius: var(--gap)", True),
        ("color: var(--ink); fill: var(--ink); padding: var(--gap); color: var(--free)", False),
        ("background: color-mix(in srgb, var(--ink) 5%, transparent); --mine: var(--ink)", False),
    ],
)
def test_a_token_keeps_to_its_scopes(empty, declaration, is_misused):
    gap = {"$type": "number", "$value": 8, "$extensions": {"com.figma.scopes": ["GAP"]}}
    inks = {"ink": color("#111", scopes=["TEXT_FILL"]), "page": color("#fff", scopes=["FRAME_FILL"])}
    write(empty, a=inks | {"gap": gap, "free": color("#f00", scopes=["ALL_SCOPES"])})
    findings = empty.write({"a.css": f".a {{ {declaration} }}"}).check().findings
    assert [finding.rule for finding in findings] == ["misused-token"] * is_misused


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ('{\n"a": { "$value": "#111" }\n"b": 1 }', r"a\.tokens\.json:3: This is not valid JSON"),
        ('{ "ink": { "$value": "#111" },\n"b": { "$value": "{inc}" } }', r":2: b refers to inc.*mean ink\?"),
        ('{ "a": { "$value": "{b}" }, "b": { "$value": "{a}" } }', "a -> b -> a"),
        ('{ "a": { "$value": { "$ref": "#/b/$value" } } }', "a refers to #/b"),
        ('{ "a": { "$value": { "x": { "$ref": "#/a/$value/x" } } } }', "a refers to itself"),
        ('{ "a": { "$extends": "{b}" }, "b": { "$extends": "{a}" } }', "extends itself"),
        ('{ "a": { "$extends": "{b}" } }', "a extends b"),
        ('{ "a": { "$value": { "colorSpace": "srgb", "components": [1] } } }', "a needs three components"),
        ('{ "resolutionOrder": [{ "sources": [{ "$ref": "gone.json" }] }] }', "gone.json"),
        ('{ "a": { "$value": { "value": null, "unit": "px" } } }', "a is not a number"),
        ("[]", "holds no tokens"),
    ],
)
def test_a_broken_source_is_refused(empty, text, error):
    empty.write({"dslint.toml": naming("a.tokens.json"), "a.tokens.json": text, "a.css": ".a { top: 0 }"})
    with pytest.raises(DslintError, match=error):
        dslint.check(".")


KEYS = st.sampled_from(
    [
        *"$value $type $ref $extends $root $extensions $deprecated $themes $metadata value type unit a b 1".split(),
        *"colorSpace components fontSize color blur resolutionOrder sources contexts sets default mode".split(),
        "",
        "a b",
        "(",
    ]
)
LEAVES = st.sampled_from([None, True, 1, 0.5, "", "{a}", "{a.b} * 2", "#/a", "#/a/$value/1", "#f00", "color", "srgb"])
TREES = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(KEYS, TREES))
def test_any_json_is_read_or_refused(empty, tree):
    with suppress(DslintError):
        assert all(token.themes for token in system_of(write(empty, a=tree)).tokens.values())


def test_other_things_called_tokens_are_not_read(shop):
    before = values_of(shop)
    assert values_of(shop.write({"src/tokens.json": '{ "eth": { "value": "{x}" ', "tokens/a.json": "[1]"})) == before


def test_a_change_to_a_token_file_is_seen_through_the_cache(empty):
    empty.write({"a.css": ".a { color: #111 }"})
    assert "--ink" in write(empty, a={"ink": color("#111")}).messages()[0]
    assert "--text" in write(empty, a={"text": color("#111")}).messages()[0]


def test_design_md(empty):
    front = 'colors:\n  ink: "#111"\n  text: "{colors.ink}"\n  link: {colors.ink}\nspacing:\n  md: 16px\n'
    empty.write(
        {"DESIGN.md": f"---\n{front}typography:\n  h1:\n    fontSize: 3rem\n---\n", "a.css": ".a { gap: 1rem }"}
    )
    assert values_of(empty) == dict.fromkeys(("colors.ink", "colors.text", "colors.link"), "#111") | {
        "spacing.md": "16px",
        "typography.h1.fontSize": "3rem",
    }
    assert empty.messages() == ["1rem is a literal spacing. Use spacing.md, which has the same value."]


SASS = """$brand: #0d6efd !default;
$brand: red !default;
$spacer: 1rem;
$spacers: (sm: $spacer * .5, "lg": math.div($spacer * 3, 2));
$radius: map.get($spacers, sm);
"""


def test_sass_values_are_worked_out(empty):
    tokens = system_of(empty.write({"scss/_variables.scss": SASS})).tokens
    assert tokens["$brand"].value == "#0d6efd"
    assert [tokens[name].measure for name in ("$spacers.sm", "$spacers.lg", "$radius")] == [(8,), (24,), (8,)]


@pytest.mark.parametrize(
    ("code", "fix", "safe"),
    [
        ('@use "tokens" as *; .a { color: #0d6efd }', "$brand", True),
        ('@use "tokens"; .a { color: darken(#0d6efd, 5%) }', "tokens.$brand", True),
        ('@use "all" as k; .a { gap: 8px }', "map-get(k.$spacers, sm)", True),
        ('@import "tokens"; .a { margin: 0 -1rem }', "(-$spacer)", True),
        ('@import "tokens"; .a { --c: #0d6efd; color: var(--c) }', "#{$brand}", False),
        ('@import "tokens"; .a { $brand: 0; color: #0d6efd }', None, False),
        (".a { color: #0d6efd }", None, False),
        ('@use "some" as *; .a { color: #0d6efd }', "$brand", True),
        ('@use "some" as *; .a { gap: 1rem }', None, False),
        ('@use "other"; .a { color: #0d6efd }', None, False),
    ],
)
def test_a_sass_name_is_safe_only_in_scope(empty, code, fix, safe):
    files = {"_tokens.scss": SASS, "_all.scss": '@forward "tokens";', "_other.scss": '@use "tokens";', "a.scss": code}
    files["_some.scss"] = '@forward "tokens" show $brand;'
    assert [each[1:] for each in fixes(empty.write(files | {"dslint.toml": naming("_tokens.scss")}))] == [(fix, safe)]


def test_a_sass_library_is_read_with_the_teams_overrides(empty):
    library = {"package.json": "{}", "scss/bootstrap.scss": '@import "variables";', "scss/_variables.scss": SASS}
    empty.write({f"node_modules/bootstrap/{name}": text for name, text in library.items()})
    empty.write({"main.scss": '$brand: #f50; @import "bootstrap/scss/bootstrap"; .a { color: #f50 }'})
    assert fixes(empty) == [("#f50", None, False)]


def test_custom_properties_take_their_values_from_sass(empty):
    empty.write({"theme.scss": "$blue: #00f; :root { --color-link: #{$blue} }", "a.css": ".a { color: blue }"})
    assert fixes(empty) == [("blue", "var(--color-link)", True)]


def test_a_sheet_that_only_forwards_is_followed(empty):
    sheets = {
        "a/main.scss": '@use "middle";',
        "a/_middle.scss": '@forward "end";',
        "a/_end.scss": ":root { --ink: #111 }",
    }
    assert values_of(empty.write({"dslint.toml": naming("a/main.scss"), **sheets})) == {"--ink": "#111"}


def test_a_sass_token_file_may_have_a_name_in_camel_case(empty):
    empty.write({"_shopColours.scss": "$ink: #111; $paper: #fff; $brand: #05c;", "a.scss": ".a { color: #05c }"})
    empty.write({"theme/_roles.scss": "$late: #f70; $early: #0a0; $due: #aa0; .b { color: $late }"})
    assert ["Use $brand" in message for message in empty.messages()] == [True]


@pytest.mark.parametrize("rule", ["@mixin", "@define-mixin"])
def test_a_mixin_that_only_sets_many_variables_is_a_theme(empty, rule):
    def mixin(name, value):
        return f"{rule} {name} {{ {' '.join(f'--color-{each}: {value};' for each in 'abcdefgh')} }}"

    empty.write({"package.json": "{}", "colors.scss": mixin("light-colors", "#fff") + mixin("dark-colors", "#000")})
    token = system_of(empty).tokens["--color-a"]
    assert (token.value, token.dark_value) == ("#fff", "#000")
    assert empty.found() == []


LOOP = ":root { @each $name, $value in $colors { %s } }"
NESTED = "@if type-of($value) == map { @each $step, $c in $value { --c-#{$name}-#{$step}: #{$c} } } @else { %s }"
SASS_LOOP = "$colors: (text: #111, gray: (100: #eee, 200: #ccc));" + LOOP % NESTED % "--c-#{$name}: #{$value}"


def test_a_sass_loop_makes_a_token_of_each_entry(empty):
    colors = '$ink: #111;\n$colors: ("text": $ink, gray: (100: #eee, 200: #ccc), danger: #c00);'
    loop = LOOP % NESTED % "--c-#{$name}: #{$value}; --c-#{$name}-soft: #{rgba($value, 0.5)}"
    empty.write({"_maps.scss": colors, "main.scss": f'@use "maps" as *;\n{loop}', "a.css": ".a { color: #c00 }"})
    made = {name: value for name, value in values_of(empty).items() if name.startswith("--") and "soft" not in name}
    assert made == {"--c-text": "#111", "--c-danger": "#c00", "--c-gray-100": "#eee", "--c-gray-200": "#ccc"}
    assert system_of(empty).tokens["--c-danger-soft"].measure[3] == 0.5
    assert fixes(empty) == [("#c00", "var(--c-danger)", True)]


def test_a_sass_loop_may_make_a_dark_theme(empty):
    dark = LOOP.replace(":root", ".dark").replace("$colors", "$night")
    loops = (each % "--c-#{$name}: #{$value}" for each in (LOOP, dark))
    empty.write({"main.scss": "$colors: (text: #111); $night: (text: #eee);" + "".join(loops)})
    assert system_of(empty).tokens["--c-text"].themes == {"default": "#111", ".dark": "#eee"}


def test_what_a_sass_loop_hides_is_no_token_and_is_not_unknown(empty):
    loop = LOOP % "--c-#{$name}: #{$value}; --c-#{short($name)}: #{$value}; @if $on { --c-#{$name}-x: red }"
    empty.write({"main.scss": f"$colors: (text: #111);{loop}", "a.css": ".a { color: var(--c-t) }"})
    assert [name for name in values_of(empty) if name.startswith("--")] == ["--c-text"]
    assert empty.found() == []


def test_sass_loops_stop_at_their_limit(empty, monkeypatch):
    monkeypatch.setattr("dslint.system.tokens.sass_loops._MOST_STEPS", 3)
    loop = LOOP % "--c-#{$name}: #{$value}; --d-#{$name}: #{$value}"
    empty.write({"main.scss": f"$colors: (a: #111, b: #222);{loop}", "a.css": ".a { color: var(--d-b) }"})
    assert [name for name in values_of(empty) if name.startswith("--")] == ["--c-a", "--c-b", "--d-a"]
    assert empty.found() == []
