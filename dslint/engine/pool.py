"""Runs batches of files in worker processes, which get the loaded project by forking."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from dslint.model.errors import DslintError

T = TypeVar("T")

# Below this many files, starting workers costs more than it saves. benchmarks/README.md has the measurement.
POOL_FROM = 150
_BATCH = 48
_MOST_WORKERS = 8

_work: Callable[[list[str]], Any]


def map_batches(
    work: Callable[[list[str]], T], paths: list[str], before_fork: Callable[[], None]
) -> Iterator[tuple[int, T]]:
    """Each batch's size and result."""
    batches = [paths[start : start + _BATCH] for start in range(0, len(paths), _BATCH)]
    workers = min(_worker_count(), len(batches))
    # A fork copies one thread only, so a lock that another thread holds would stay locked.
    if len(paths) < POOL_FROM or workers < 2 or not hasattr(os, "fork") or threading.active_count() > 1:
        yield from ((len(batch), work(batch)) for batch in batches)
        return
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    before_fork()
    # Neighbouring files import the same ones, which workers side by side would each parse.
    stride = -(-len(batches) // workers)
    batches = [batch for first in range(stride) for batch in batches[first::stride]]
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker, (work, os.getpid()))
    try:
        yield from zip(map(len, batches), pool.map(_run_batch, batches), strict=True)
    except BrokenProcessPool:
        raise DslintError("A worker process was killed, so the run is incomplete. Run it again.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _worker_count() -> int:
    if (chosen := os.environ.get("DSLINT_JOBS", "")).isdecimal():
        return int(chosen)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


def _start_worker(work: Callable[[list[str]], Any], parent: int) -> None:
    global _work
    _work = work
    # The collector would otherwise write to, and so copy, every page that the fork shares.
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """A worker would otherwise wait for ever if its parent were killed."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _run_batch(batch: list[str]) -> Any:
    return _work(batch)
