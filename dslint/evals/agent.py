"""Calls the user's agent command."""

import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, NamedTuple

from dslint.evals import supervisor
from dslint.evals.records import Ending
from dslint.store.git import outside_git_hooks

_MOST_BYTES = 1_000_000
_POLL_SECONDS = 0.02
_SECRET = re.compile(
    r"""((?:key|token|secret|password)["']?(?:=|: ?)|--[\w-]*(?:key|token|secret|password) +"""
    r"""|bearer +|://[^\s:/@]+:(?=\S+@))"""
    r"""(?:"[^"]*"|'[^']*'|[^\s"'@]+)|\bsk-[\w-]{16,}""",
    re.IGNORECASE,
)


class Stopped(Exception):
    """The run is ending, so this call does not count."""


class Answer(NamedTuple):
    ending: Ending
    exit_code: int | None
    seconds: float
    message: bytes
    log: bytes


def without_secrets(command: str) -> str:
    return _SECRET.sub(lambda match: f"{match[1] or ''}***", command)


def call(
    command: str, prompt: str, folder: str, variables: Mapping[str, str], timeout: float, stop: threading.Event
) -> Answer:
    environment = {name: value for name, value in outside_git_hooks().items() if name != "OLDPWD"}
    # Files, unlike pipes, never block, whatever the agent reads or leaves open.
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as message, tempfile.TemporaryFile() as log:
        given.write(prompt.encode(errors="replace"))
        given.seek(0)
        watched, held = os.pipe()
        started = time.monotonic()
        try:
            process = subprocess.Popen(
                [sys.executable, "-I", "-S", supervisor.__file__, str(watched), command],
                cwd=folder,
                env={**environment, **variables, "PWD": folder},
                stdin=given,
                stdout=message,
                stderr=log,
                pass_fds=[watched],
                start_new_session=True,
            )
            while process.poll() is None and not stop.is_set() and time.monotonic() - started < timeout:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
        finally:
            os.close(watched)
            os.close(held)
        code, seconds = process.returncode, round(time.monotonic() - started, 2)
        process.wait()
        if code is None and stop.is_set():
            raise Stopped
        ending: Ending = "timed out" if code is None else "crashed" if code else "finished"
        return Answer(ending, code, seconds, _end_of(message), _end_of(log))


def _end_of(file: IO[bytes]) -> bytes:
    file.seek(max(0, file.seek(0, os.SEEK_END) - _MOST_BYTES))
    return file.read()
