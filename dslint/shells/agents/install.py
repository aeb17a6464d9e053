"""Installs the hook, the MCP server, the skills and the workflow into a repository. It only ever adds."""

import json
import os
import re
import tomllib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata, resources
from importlib.util import find_spec
from typing import Any, NamedTuple

from dslint.model.errors import DslintError
from dslint.model.paths import absolute, join, relative, shown, within
from dslint.shells.agents.jsonc import inserted
from dslint.store.documents import as_table, read_json
from dslint.store.files import Files, repository_root
from dslint.store.writing import write_atomically

_DATA = resources.files("dslint.shells.agents")
_HOOK = {"command": "dslint hook", "timeout": 60}
_RUNS_HOOK = re.compile(r"""dslint(?:\.exe)?[\\"']* hook\b""")
_NESTED_HOOKS = {
    "PostToolUse": {"matcher": "Edit|Write", "hooks": [{"type": "command", **_HOOK}]},
    "Stop": {"hooks": [{"type": "command", **_HOOK}]},
}
_CURSOR_HOOKS = {"postToolUse": {**_HOOK, "matcher": "Write"}, "stop": _HOOK}
_WORKFLOW = ".github/workflows/dslint.yml"
# No account can have this name, so the workflow cannot run a stranger's code.
_UNKNOWN_ACTION = "OWNER_OF_YOUR_COPY/dslint@main"
_ACTION = re.compile(r"\w[\w.-]*/[\w./-]+@[\w./-]+|\./[\w./-]*", re.ASCII)


class Host(NamedTuple):
    hooks_file: str
    hooks: dict[str, Any]
    servers_file: str
    skills_folder: str


HOSTS = {
    "claude": Host(".claude/settings.json", _NESTED_HOOKS, ".mcp.json", ".claude/skills"),
    "codex": Host(".codex/hooks.json", _NESTED_HOOKS, ".codex/config.toml", ".agents/skills"),
    "cursor": Host(".cursor/hooks.json", _CURSOR_HOOKS, ".cursor/mcp.json", ".cursor/skills"),
}


class Installer:
    """Nothing is written until `write`, so a file that cannot be merged stops the whole installation."""

    def __init__(self) -> None:
        here = absolute(".")
        repository = repository_root(here)
        # In a home folder that is a repository, these files would be the settings of every project.
        self._root = here if repository in (None, absolute(os.path.expanduser("~"))) else str(repository)
        self._planned: dict[str, bytes] = {}
        self._notes: list[str] = []

    def add_agent(self, name: str) -> None:
        host = HOSTS[name]
        if name == "cursor":
            self._add_json(host.hooks_file, ["version"], 1)
        for event, entry in host.hooks.items():
            self._add_json(host.hooks_file, ["hooks", event], [entry])
        if find_spec("mcp") is None:
            self._notes.append(
                "The MCP server was left out: it needs dslint's mcp extra. Install that, and run this again."
            )
        elif name == "codex":
            self._add_codex_server(host.servers_file)
        else:
            # Cursor does not start a server in the project's folder.
            arguments = ["mcp", "${workspaceFolder}"] if name == "cursor" else ["mcp"]
            self._add_json(host.servers_file, ["mcpServers", "dslint"], {"command": "dslint", "args": arguments})
        for skill in sorted((_DATA / "skills").iterdir(), key=lambda each: each.name):
            self._add_file(f"{host.skills_folder}/{skill.name}/SKILL.md", (skill / "SKILL.md").read_bytes())
        if name == "codex":
            policy = (_DATA / "templates" / "codex-user-only.yaml").read_bytes()
            self._add_file(f"{host.skills_folder}/evaluate/agents/openai.yaml", policy)

    def add_workflow(self, action: str | None) -> None:
        if action is not None and not _ACTION.fullmatch(action):
            raise DslintError(f"--action must be OWNER/REPOSITORY@REF or ./FOLDER, not {action!r}.")
        action = action or _installed_from() or _UNKNOWN_ACTION
        # A workflow reads ${{ in any string as code.
        folder = json.dumps(relative(absolute("."), self._root).replace("${{", "${{ '${{' }}"), ensure_ascii=False)
        text = (_DATA / "templates" / "workflow.yml").read_text("utf-8")
        text = text.replace(_UNKNOWN_ACTION, action).replace('working-directory: "."', f"working-directory: {folder}")
        if action == _UNKNOWN_ACTION and not os.path.lexists(join(self._root, _WORKFLOW)):
            self._notes.append(
                f"The workflow cannot run yet: in {_WORKFLOW}, replace {action} by the GitHub repository that holds"
                " your copy of dslint."
            )
        self._add_file(_WORKFLOW, text.encode(errors="replace"))

    def write(self) -> Iterator[str]:
        """Writes the files, and says what was done."""
        for path, data in self._planned.items():
            verb = "Added to" if os.path.exists(path) else "Wrote"
            write_atomically(path, data)
            yield f"{verb} {shown(path)}."
        yield from [] if self._planned else ["All of it is installed already."]
        yield from dict.fromkeys(self._notes)

    def _path(self, name: str) -> str:
        path = join(self._root, name)
        if not within(absolute(path), self._root):
            raise DslintError.at(path, None, "A symbolic link leads out of the repository, so nothing was installed.")
        return path

    def _add_file(self, name: str, data: bytes) -> None:
        path = self._path(name)
        if not os.path.lexists(path):
            self._planned[path] = data
        elif (Files().read(path) or b"").replace(b"\r\n", b"\n") != data:
            self._notes.append(f"{shown(path)} differs from dslint's own, and was left as it is.")

    def _read(self, path: str) -> tuple[bytes, str]:
        """The file's byte order mark and its text, with what is planned for it."""
        files = Files(self._planned)
        if path not in self._planned and not os.path.lexists(path):
            return b"", ""
        return BOM_UTF8 if (files.read(path) or b"").startswith(BOM_UTF8) else b"", files.text(path)

    def _add_json(self, name: str, keys: list[str], value: Any) -> None:
        """Sets a key that is missing. A list of hooks is added to, unless one of them runs dslint already."""
        path = self._path(name)
        mark, text = self._read(path)
        text = text if text.strip() else "{}\n"
        held = read_json(Files({path: text.encode()}), path)
        for depth, key in enumerate(keys):
            if not isinstance(held, dict):
                raise _misshapen(path, keys[:depth], "an object")
            if key not in held:
                for inner in reversed(keys[depth + 1 :]):
                    value = {inner: value}
                self._planned[path] = mark + inserted(text, keys[:depth], key, value).encode()
                return
            held = held[key]
        if isinstance(value, list) and not _RUNS_HOOK.search(json.dumps(held)):
            if not isinstance(held, list):
                raise _misshapen(path, keys, "a list")
            self._planned[path] = mark + inserted(text, keys, None, value[0]).encode()

    def _add_codex_server(self, name: str) -> None:
        path = self._path(name)
        mark, text = self._read(path)
        line_end = "\r\n" if "\r\n" in text else "\n"
        gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
        merged = text + f'{gap}[mcp_servers.dslint]\ncommand = "dslint"\nargs = ["mcp"]\n'.replace("\n", line_end)
        try:
            if "dslint" not in as_table(tomllib.loads(text).get("mcp_servers")):
                tomllib.loads(merged)
                self._planned[path] = mark + merged.encode()
        except tomllib.TOMLDecodeError as error:
            raise DslintError.at(path, None, f"[mcp_servers.dslint] cannot be added: {error}.") from None


def _misshapen(path: str, keys: list[str], shape: str) -> DslintError:
    return DslintError.at(path, None, f"{'.'.join(keys) or 'The file'} should be {shape}, so nothing was installed.")


def _installed_from() -> str | None:
    """The action at the very commit that pip installed, if that came from GitHub."""
    with suppress(metadata.PackageNotFoundError, ValueError):
        origin = as_table(json.loads(metadata.distribution("design-system-lint").read_text("direct_url.json") or "{}"))
        found = re.search(r"[/@]github\.com[/:]([\w.-]+/[\w.-]+?)(?:\.git)?/?$", str(origin.get("url")))
        if found and (commit := as_table(origin.get("vcs_info")).get("commit_id")):
            return f"{found[1]}@{commit}"
    return None
