"""The pool of worker processes on this machine."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import partial

import loky

from semdb.errors import SemdbError
from semdb.ingestion.pool import Pool
from semdb.ingestion.tasks import Parsed, Task, parse_task

_ENVIRONMENT = {
    **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    # loky would take the parser's caches for a leak, and restart the worker as they fill.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "2e9",
}


@contextmanager
def local_pool(workers: int) -> Iterator[Pool]:
    if workers <= 1:
        yield _ThisProcess()
        return
    executor = loky.ProcessPoolExecutor(
        workers, initializer=_start_worker, initargs=(os.getpid(),), env=_ENVIRONMENT
    )
    try:
        yield _Processes(executor, workers)
    except BrokenExecutor:
        raise SemdbError(
            "A worker process died, perhaps for lack of memory. Finished work is kept:"
            " run the same command again, with fewer --workers if it recurs."
        ) from None
    finally:
        executor.shutdown(kill_workers=True)


class _ThisProcess:
    """Parses a task when its result is asked for."""

    def workers(self) -> int:
        return 0

    def submit(self, task: Task) -> Callable[[], Parsed]:
        return partial(parse_task, task)


class _Processes:
    def __init__(self, executor: loky.ProcessPoolExecutor, workers: int) -> None:
        self._executor, self._workers = executor, workers

    def workers(self) -> int:
        return self._workers

    def submit(self, task: Task) -> Callable[[], Parsed]:
        with _interrupts_held():
            result: Callable[[], Parsed] = self._executor.submit(parse_task, task).result
        return result


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts in here does not hear Ctrl-C while it is still importing."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops us
    if os.name == "posix":
        os.nice(5)  # the writer shares these cores, and nobody else can do its work

    def exit_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()
