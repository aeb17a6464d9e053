import asyncio
import json
import os
import sys

import pytest
from mcp import Client, StdioServerParameters


def connected(folder):
    arguments = ["-m", "dslint", "mcp", str(folder.root)]
    return Client(
        StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ), cwd=folder.root.parent)
    )


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return json.loads(result.content[0].text)


@pytest.mark.asyncio
async def test_each_tool_answers_from_the_disk_as_it_is(shop):
    shop.write({"src/a/A.tsx": 'import { Button } from "@/components";\nexport const A = () => <Button loading />;'})
    async with connected(shop) as client:
        assert all(tool.description and tool.annotations.read_only_hint for tool in (await client.list_tools()).tools)
        checked, scored, snippet, token, button, names, rules = await asyncio.gather(
            call(client, "check", paths=["src/a/A.tsx"]),
            call(client, "score", path="src/a"),
            call(client, "check_snippet", code='<Button size="xl" />'),
            call(client, "find_token", value="12px"),
            call(client, "describe_component", name="Button"),
            call(client, "describe_component"),
            call(client, "list_written_rules"),
        )
        assert [(each["rule"], each["path"], each["line"]) for each in checked["findings"]] == [
            ("unknown-prop", "src/a/A.tsx", 2)
        ]
        assert scored["score"] == 1
        assert [(each["rule"], each["line"]) for each in snippet["findings"]] == [("unknown-prop-value", 1)]
        assert [each["name"] for each in token["tokens"]] == ["--ds-space-300"]
        assert button["props"][0]["values"] == ["primary", "secondary", "danger"]
        assert "Button" in names["components"] and "LegacyInput" not in names["components"]
        assert ("one-primary", "code") in [(each["id"], each["checked_by"]) for each in rules["rules"]]
        shop.write({"src/a/a.css": ".a { color: #6b7280 }\n" * 60})
        many = await call(client, "check", paths=["src/a"])
        assert (many["findings"][0]["weight"], len(many["findings"]), many["left_out"]) == ("major", 50, 11)


@pytest.mark.asyncio
async def test_a_refusal_gives_its_reason(shop):
    refusals = [
        ("check", {"paths": ["missing.tsx"]}, "No such file"),
        ("check", {"paths": [".."]}, "outside the project"),
        ("score", {"path": "a\0"}, "outside the project"),
        ("check_snippet", {"code": "a", "language": "tsz"}, "is not read"),
        ("describe_component", {"name": "Buton"}, "Did you mean Button?"),
        ("find_token", {"value": "Button"}, "not a token"),
        ("list_written_rules", {"folder": "nowhere"}, "no folder"),
    ]
    async with connected(shop) as client:
        for tool, arguments, reason in refusals:
            result = await client.call_tool(tool, arguments)
            assert result.is_error and reason in result.content[0].text
