"""Runs one shell command, and leaves none of its processes behind.

This file is run as a script, with a pipe's number and the command. It ends the command when the pipe closes: at the
time limit, or when dslint dies in any way.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
lazy import ctypes

_PR_SET_CHILD_SUBREAPER = 36


def _parents() -> dict[int, int]:
    if sys.platform != "linux":
        with subprocess.Popen(["ps", "-A", "-o", "pid=", "-o", "ppid="], stdout=subprocess.PIPE) as listing:
            rows = [line.split() for line in listing.communicate()[0].splitlines()]
        return {int(child): int(parent) for child, parent in rows if int(child) != listing.pid}
    parents = {}
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as file:
            parents[int(name)] = int(file.read().rpartition(b")")[2].split()[1])
    return parents


def _kill_descendants() -> bool:
    """True if there was one."""
    parents, found, killed = _parents(), [os.getpid()], False
    for ancestor in found:
        found += [child for child, parent in parents.items() if parent == ancestor]
    for each in found[1:]:
        with suppress(OSError):
            os.kill(each, signal.SIGKILL)
            killed = True
    return killed


def _supervise(pipe: int, command: str) -> int:
    if sys.platform == "linux":
        # Orphans become our children, so a daemon stays in the tree.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    agent = subprocess.Popen(command, shell=True, process_group=0)

    def stop_when_closed() -> None:
        os.read(pipe, 1)
        _kill_descendants()

    threading.Thread(target=stop_when_closed, daemon=True).start()
    code = agent.wait()
    with suppress(OSError):
        os.killpg(agent.pid, signal.SIGKILL)
    with suppress(ChildProcessError):
        while _kill_descendants():
            os.wait()
    return code if code >= 0 else 128 - code


if __name__ == "__main__":
    os._exit(_supervise(int(sys.argv[1]), sys.argv[2]))
