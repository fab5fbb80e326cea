"""Running tasks on worker processes, in order, with a bounded number in flight."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

import loky
from threadpoolctl import threadpool_limits

from semdb.errors import SemdbError
from semdb.ingestion.tasks import Parsed, Task, parse_task

# Enough work in hand that the workers stay busy while the writer counts.
_TASKS_PER_WORKER = 16
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")

Key = TypeVar("Key")


def parse_all(
    tasks: Iterator[tuple[Key, Task]], workers: int | None
) -> Generator[tuple[Key, Task, Parsed, int], None, None]:
    """Each task with its key and its result, and the number of tasks that workers still have."""
    workers = workers or loky.cpu_count()
    first = list(islice(tasks, workers))
    workers, tasks = len(first), chain(first, tasks)
    if workers <= 1:
        with threadpool_limits(1):
            yield from ((key, task, parse_task(task), 0) for key, task in tasks)
        return

    executor = loky.ProcessPoolExecutor(
        workers, initializer=_start_worker, initargs=(os.getpid(),), env=_ONE_THREAD
    )
    in_flight: deque[tuple[Key, Task, Future[Parsed]]] = deque()
    try:
        while True:
            for key, task in islice(tasks, workers * _TASKS_PER_WORKER - len(in_flight)):
                with _interrupts_held():
                    in_flight.append((key, task, executor.submit(parse_task, task)))
            if not in_flight:
                return
            key, task, future = in_flight.popleft()
            yield key, task, future.result(), len(in_flight)
    except BrokenExecutor:
        raise SemdbError(
            "A worker process died, perhaps for lack of memory. Finished work is kept:"
            " run the same command again, with fewer --workers if it recurs."
        ) from None
    finally:
        executor.shutdown(kill_workers=True)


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

    def exit_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()
