"""What Claude Code, Codex and Cursor send to a hook, and what each takes as a reply."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

from dslint.store.documents import as_strings, as_table

_PATCHED = re.compile(r"^[ \t]*\*\*\* (?:Add File|Update File|Delete File|Move to): (.+?)[ \t\r]*$", re.MULTILINE)
_PATH_KEYS = ("file_path", "path")


class Event(NamedTuple):
    # Cursor's names start with a small letter.
    name: str
    folder: str
    session: str
    # The files that a tool wrote, as the host names them.
    paths: list[str]
    # The agent was sent back already, or it did not stop of its own accord.
    must_stop: bool

    @property
    def is_edit(self) -> bool:
        return self.name in ("PostToolUse", "postToolUse")

    @property
    def is_stop(self) -> bool:
        return self.name in ("Stop", "stop")


def read_event(data: bytes) -> Event:
    """A field of the wrong type counts as missing."""
    payload = as_table(json.loads(data))

    def first(*keys: str) -> str:
        return next((text for key in keys for text in as_strings(payload.get(key)) if text), "")

    is_repeat = bool(payload.get("stop_hook_active") or payload.get("loop_count"))
    return Event(
        name=first("hook_event_name"),
        folder=first("cwd", "workspace_roots") or ".",
        session=first("session_id", "conversation_id"),
        paths=_written(payload.get("tool_input")),
        must_stop=is_repeat or first("status") in ("aborted", "error"),
    )


def _written(tool_input: Any) -> list[str]:
    if isinstance(tool_input, str):
        with suppress(ValueError):
            tool_input = json.loads(tool_input)
    table = as_table(tool_input)
    named = [path for key in _PATH_KEYS for path in as_strings(table.get(key))]
    patches = as_strings(table.get("command") if table else tool_input)
    return [path for path in (*named, *_PATCHED.findall("\n".join(patches))) if path and "\0" not in path]


def after_edit(event: Event, text: str) -> dict[str, Any]:
    if event.name == "postToolUse":
        return {"additional_context": text}
    return {"hookSpecificOutput": {"hookEventName": event.name, "additionalContext": text}}


def at_stop(event: Event, for_agent: str, for_user: str) -> dict[str, Any]:
    """Text for the agent sends it back to work. Cursor has no field that only its user sees."""
    if event.name == "stop":
        return {"followup_message": for_agent} if for_agent else {}
    sent_back = {"decision": "block", "reason": for_agent} if for_agent else {}
    return sent_back | ({"systemMessage": for_user} if for_user else {})
