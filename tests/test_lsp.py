import asyncio
import json
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from lsprotocol import types
from pytest_lsp import ClientServerConfig

from dslint.engine.options import Options
from dslint.shells.lsp.server import create_server

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
IMPORT = 'import { Button } from "@/components";\n'
in_each_encoding = pytest.mark.parametrize("encoding", CODECS)


class Editor:
    def __init__(self, client, root, encoding):
        self.client, self.root, self.texts, self.versions = client, root, {}, {}
        self.codec, self.unit = CODECS[encoding]

    def uri(self, name):
        return (self.root / name).as_uri()

    async def type(self, name, text):
        uri, version = self.uri(name), self.versions.get(name, 0) + 1
        self.texts[name], self.versions[name] = text, version
        self.client.diagnostics.pop(uri, None)
        if version == 1:
            item = types.TextDocumentItem(uri, "typescriptreact", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        else:
            change = types.TextDocumentContentChangeWholeDocument(text)
            identifier = types.VersionedTextDocumentIdentifier(version, uri)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(identifier, [change]))
        return await self.until(name, lambda _: True)

    async def until(self, name, is_awaited):
        async with asyncio.timeout(60):
            while (found := self.client.diagnostics.get(self.uri(name))) is None or not is_awaited(found):
                await asyncio.sleep(0.01)
        return list(found)

    def index(self, name, position):
        lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", self.texts[name])
        head = lines[position.line].encode(self.codec)[: position.character * self.unit].decode(self.codec)
        return len("".join(lines[: position.line]) + head)

    def under(self, name, span):
        return self.texts[name][self.index(name, span.start) : self.index(name, span.end)]

    def at(self, name, word):
        lines = self.texts[name][: self.texts[name].rindex(word)].split("\n")
        return types.Position(len(lines) - 1, len(lines[-1].encode(self.codec)) // self.unit)

    async def actions(self, name, word, only=None):
        """From each action's title to the text that it leaves."""
        where = types.Range(self.at(name, word), self.at(name, word))
        context, found = types.CodeActionContext([], only), {}
        params = types.CodeActionParams(types.TextDocumentIdentifier(self.uri(name)), where, context)
        for action in await self.client.text_document_code_action_async(params):
            (edit,) = action.edit.changes[self.uri(name)]
            start, end = self.index(name, edit.range.start), self.index(name, edit.range.end)
            found[action.title] = self.texts[name][:start] + edit.new_text + self.texts[name][end:]
        return found

    async def hover(self, name, word):
        params = types.HoverParams(types.TextDocumentIdentifier(self.uri(name)), self.at(name, word))
        return await self.client.text_document_hover_async(params)


@asynccontextmanager
async def editing(folder, encoding="utf-16"):
    client = await ClientServerConfig(server_command=[sys.executable, "-m", "dslint", "lsp", "--stdio"]).start()
    capabilities = types.ClientCapabilities(
        general=types.GeneralClientCapabilities(position_encodings=[encoding]),
        text_document=types.TextDocumentClientCapabilities(
            hover=types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown])
        ),
    )
    try:
        result = await client.initialize_session(types.InitializeParams(capabilities, root_uri=folder.root.as_uri()))
        assert result.capabilities.position_encoding == encoding
        yield Editor(client, folder.root, encoding)
    finally:
        await client.shutdown_session()
        await client.stop()


def codes(diagnostics):
    return [diagnostic.code for diagnostic in diagnostics]


@pytest.mark.asyncio
@in_each_encoding
async def test_diagnostics_fixes_and_hover_land_on_the_right_characters(shop, encoding):
    name = "src/a b/[id]/ñ.tsx"
    text = (
        f"\ufeff{IMPORT}// \u2028 \x0c\r\nexport const A = () => "
        '<p title="ñ😀" style={{ color: "#6b7280", gap: "12px" }}>😀<Button size="xl" /></p>;\r\n'
    )
    async with editing(shop, encoding) as editor:
        found = await editor.type(name, text)
        assert [editor.under(name, each.range).strip('"') for each in found] == ["#6b7280", "12px", "xl"]
        assert [each.severity for each in found] == [2, 2, 1]
        fixed = text.replace("#6b7280", "var(--ds-color-text-muted)")
        assert (await editor.actions(name, "#6b7280"))["Use var(--ds-color-text-muted)"] == fixed
        everything = await editor.actions(name, "export", only=["source.fixAll"])
        assert list(everything.values()) == [fixed.replace("12px", "var(--ds-space-300)")]
        hover = await editor.hover(name, "Button")
        assert editor.under(name, hover.range) == "Button"
        assert '"primary" | "secondary" | "danger"' in hover.contents.value
        assert "Rule one-primary: Nunca" in hover.contents.value
        assert codes(await editor.type(name, *everything.values())) == ["unknown-prop-value"]


@pytest.mark.asyncio
async def test_a_token_shows_its_themes_and_a_doc_stays_text(shop):
    doc = "docs/components/button.md"
    shop.write({doc: shop.read(doc).replace("Nunca pongas", "Nunca ```` ![x](y) pongas")})
    async with editing(shop) as editor:
        await editor.type("src/a.css", ".a { color: var(--ds-color-text-default) }")
        shown = (await editor.hover("src/a.css", "text-default")).contents.value
        assert "default: #1b1f2a" in shown and '[data-theme="dark"]: #f2f4f8' in shown
        assert await editor.hover("src/a.css", ".a") is None
        await editor.type("src/A.tsx", IMPORT + "export const A = () => <Button />;")
        first, *inside, last = (await editor.hover("src/A.tsx", "Button")).contents.value.split("\n")
        assert first == f"{last}text" and last not in "".join(inside)


@pytest.mark.asyncio
async def test_the_ignore_action_writes_the_comment_of_that_place(shop):
    cases = {
        "a.css": (".a {\n  color: #6b7280;\n}\n", "  /* dslint-ignore literal-color: */\n"),
        "a.tsx": ('const a = <p\r\n\tstyle={{ color: "#6b7280" }} />;', "\t// dslint-ignore literal-color: \r\n"),
        "b.tsx": ('const a = <p>\n <b style={{ color: "#6b7280" }} />\n</p>;', " {/* dslint-ignore literal-color: */}"),
        "a.html": ('<div>\n<p style="color: #6b7280">a</p>\n</div>', "<!-- dslint-ignore literal-color: -->\n"),
        "a.vue": ("<style>\n.a {\ncolor: #6b7280 }\n</style>", "/* dslint-ignore literal-color: */\n"),
        "a.py": ('import reflex as rx\na = rx.text(\n  color="#6b7280")\n', "  # dslint-ignore literal-color: \n"),
    }
    async with editing(shop) as editor:
        for name, (text, comment) in cases.items():
            assert codes(await editor.type(name, text)) == ["literal-color"]
            ignored = (await editor.actions(name, "#6b7280"))["Ignore literal-color on this line"]
            assert comment in ignored
            assert codes(await editor.type(name, ignored)) == ["unused-suppression"]
            assert await editor.type(name, ignored.replace("literal-color:", "literal-color: a logo")) == []


@pytest.mark.asyncio
async def test_half_typed_code_brings_no_new_finding(shop):
    whole = IMPORT + 'export const A = () => <p style={{ color: "#6b7280" }} />;\n'
    async with editing(shop) as editor:
        await editor.type("src/A.tsx", whole)
        half = whole + "export const B = () => <Button siz />;\nexport const C = () => <div style={{"
        assert codes(await editor.type("src/A.tsx", half)) == ["literal-color", "unreadable-code"]
        assert codes(await editor.type("src/A.tsx", half + "}} />")) == ["literal-color", "unknown-prop"]


@pytest.mark.asyncio
async def test_it_follows_the_system_and_survives_bad_settings(shop):
    shop.commit()
    tokens = shop.read("src/styles/tokens.css")
    async with editing(shop) as editor:
        assert codes(await editor.type("src/a.css", ".a { color: var(--ds-color-text-new) }")) == ["unknown-token"]
        shop.write({"src/styles/tokens.css": tokens + ":root { --ds-color-text-new: #123456 }"})
        await editor.until("src/a.css", lambda found: not found)
        await editor.type("src/styles/tokens.css", tokens)
        await editor.until("src/a.css", lambda found: codes(found) == ["unknown-token"])
        shop.write({"dslint.toml": '[rules]\nunknown-tokn = "off"\n'})
        (error,) = await editor.until("src/a.css", lambda found: codes(found) == [None])
        assert "dslint.toml:2" in error.message and "Did you mean unknown-token?" in error.message
        assert await editor.actions("src/a.css", "--ds") == {}
        assert len(editor.client.messages) == 1
        shop.write({"dslint.toml": '[rules]\nunknown-token = "off"\n'})
        await editor.until("src/a.css", lambda found: not found)


@pytest.mark.asyncio
async def test_closing_clears_and_other_files_are_left_alone(shop):
    async with editing(shop) as editor:
        item = types.TextDocumentItem("untitled:1", "css", 1, ".a { color: #6b7280 }")
        editor.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        assert await editor.type("README.md", "#6b7280") == []
        assert await editor.type("../elsewhere/a.css", item.text) == []
        assert codes(await editor.type("src/a.css", item.text)) == ["literal-color"]
        closed = types.TextDocumentIdentifier(editor.uri("src/a.css"))
        editor.client.text_document_did_close(types.DidCloseTextDocumentParams(closed))
        await editor.until("src/a.css", lambda found: not found)
        assert editor.client.messages == []
        assert "in no project with a design system" in editor.client.log_messages[0].message


def test_a_notification_leaves_nothing_behind():
    protocol = create_server(Options()).protocol
    protocol.handle_message(types.SetTraceNotification(types.SetTraceParams(types.TraceValue.Verbose)))
    assert protocol.trace == types.TraceValue.Verbose and protocol._request_futures == {}


@pytest.mark.outside
def test_neovim_shows_the_diagnostics_with_the_documented_set_up(shop, tmp_path):
    manual = (Path(__file__).parent.parent / "docs/integrations.md").read_text()
    script = tmp_path / "init.lua"
    script.write_text(re.search(r"```lua\n(.*?)```", manual, re.DOTALL)[1])
    shop.write({"src/a.css": ".a { color: inherit }\n"})
    session = """
        vim.api.nvim_buf_set_lines(0, 0, -1, false, { '/* ñ😀 */ .a { color: #6b7280 }' })
        vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)
        local found = vim.diagnostic.get(0)[1]
        local text = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
        vim.lsp.buf.code_action({ context = { only = { 'source.fixAll' } }, apply = true })
        vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end)
        io.stdout:write(vim.json.encode({ found.code, text, vim.api.nvim_get_current_line() }))
    """
    (tmp_path / "session.lua").write_text(session)
    variables = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("STATE", "DATA", "CONFIG", "CACHE")}
    variables["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["nvim", "--headless", "-n", "-u", script, "src/a.css", f"+luafile {tmp_path}/session.lua", "+qa!"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=180, env=os.environ | variables)
    assert json.loads(done.stdout) == ["literal-color", "#6b7280", "/* ñ😀 */ .a { color: var(--ds-color-text-muted) }"]
