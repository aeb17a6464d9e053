"""Runs batches of files in worker processes, which get the loaded project by forking.

Each worker has a pipe of its own. The standard library's pools share one, and wait for ever if a worker is killed
while it writes there.
"""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import batched
from typing import Any
lazy import traceback
lazy from multiprocessing import get_context
lazy from multiprocessing.connection import Connection, wait

from dslint.model.errors import DslintError

# Below this many files, starting workers costs more than it saves. benchmarks/README.md has the measurement.
POOL_FROM = 150
_BATCH = 48
_MOST_WORKERS = 8


def map_batches[T](
    work: Callable[[list[str]], T], paths: list[str], before_fork: Callable[[], None]
) -> Iterator[tuple[int, T]]:
    """Each batch's size and result."""
    batches = [list(batch) for batch in batched(paths, _BATCH, strict=False)]
    workers = min(_worker_count(), len(batches))
    if not _pays(paths) or workers < 2:
        yield from ((len(batch), work(batch)) for batch in batches)
        return
    before_fork()
    # Neighbouring files import the same ones, which workers side by side would each parse.
    stride = -(-len(batches) // workers)
    batches = [batch for first in range(stride) for batch in batches[first::stride]]
    with _workers(workers, lambda index: work(batches[index])) as pipes:
        for batch, result in zip(batches, _results(pipes, len(batches)), strict=True):
            if isinstance(result, Exception):
                raise result
            yield len(batch), result


@contextmanager
def meanwhile(work: Callable[[list[str]], object], paths: list[str], before_fork: Callable[[], None]) -> Iterator[None]:
    """Gives the idle cores work that is only a head start, and drops what is left of it at the end."""
    if not _pays(paths) or (idle := _worker_count() - 1) < 1:
        yield
        return
    before_fork()
    with _workers(idle, lambda index: work(paths[index::idle])) as pipes:
        for index, pipe in enumerate(pipes):
            with suppress(OSError):
                pipe.send(index)
        yield


def _pays(paths: list[str]) -> bool:
    # A fork copies one thread only, so a lock that another thread holds would stay locked.
    return len(paths) >= POOL_FROM and hasattr(os, "fork") and threading.active_count() == 1


def _worker_count() -> int:
    if (chosen := os.environ.get("DSLINT_JOBS", "")).isdecimal():
        return int(chosen)
    return min(os.process_cpu_count() or 1, _MOST_WORKERS)


@contextmanager
def _workers(count: int, work: Callable[[int], object]) -> Iterator[list[Connection]]:
    context, pipes, processes = get_context("fork"), list[Connection](), []
    # Workers keep Ctrl-C blocked from their first instant, and the parent ends them.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        try:
            for _ in range(count):
                ours, theirs = context.Pipe()
                pipes.append(ours)
                process = context.Process(target=_serve, args=(work, theirs, pipes), daemon=True)
                process.start()
                processes.append(process)
                theirs.close()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        yield pipes
    finally:
        for process in processes:
            process.kill()
        for process, pipe in zip(processes, pipes, strict=False):
            process.join()
            pipe.close()


def _results(pipes: list[Connection], count: int) -> Iterator[Any]:
    """In order. A worker holds one batch ahead, so that it need not wait when it hands one in."""
    waiting, done = iter(range(count)), {}
    try:
        for pipe, index in zip(pipes * 2, waiting, strict=False):
            pipe.send(index)
        for wanted in range(count):
            while wanted not in done:
                for pipe in filter(wait(pipes).__contains__, pipes):
                    index, result = pipe.recv()
                    done[index] = result
                    if (following := next(waiting, None)) is not None:
                        pipe.send(following)
            yield done.pop(wanted)
    except EOFError, OSError:
        raise DslintError("A worker process was killed, so the run is incomplete. Run it again.") from None


def _serve(work: Callable[[int], object], pipe: Connection, parents: list[Connection]) -> None:
    # With only the parent at the other end, the pipe also tells of its death.
    for each in parents:
        each.close()
    # The collector would otherwise write to, and so copy, every page that the fork shares.
    gc.freeze()
    with suppress(EOFError, OSError):
        while True:
            index = pipe.recv()
            try:
                result = work(index)
            except Exception as error:
                error.add_note(traceback.format_exc())
                result = error
            pipe.send((index, result))
