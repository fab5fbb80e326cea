"""The pool of worker processes on this machine."""

from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import partial

import loky

from semdb.errors import SemdbError
from semdb.ingestion.pool import Pool
from semdb.ingestion.tasks import Parsed, Task, parse_task
from semdb.messages import naming
from semdb.processes import interrupts_held, worker_pool

_ENVIRONMENT = {
    **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    # loky would take the parser's caches for a leak, and restart the worker as they fill.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "2e9",
}


@contextmanager
def local_pool(workers: int) -> Iterator[Pool]:
    if workers <= 1:
        yield _Processes(None, 0)
        return
    # The writer shares these cores, and nobody else can do its work.
    executor = worker_pool(workers, _ENVIRONMENT, niceness=5)
    try:
        yield _Processes(executor, workers)
    except BrokenExecutor:
        raise SemdbError(
            naming(
                "A worker process died, perhaps for lack of memory. Finished work is kept: run the "
                "same command again, with fewer {workers} if it recurs."
            )
        ) from None
    finally:
        executor.shutdown(kill_workers=True)


class _Processes:
    """Without an executor, this process parses a task when its result is asked for."""

    def __init__(self, executor: loky.ProcessPoolExecutor | None, workers: int) -> None:
        self._executor, self._workers = executor, workers

    def workers(self) -> int:
        return self._workers

    def submit(self, task: Task) -> Callable[[], Parsed]:
        if not self._executor:
            return partial(parse_task, task)
        with interrupts_held():
            result: Callable[[], Parsed] = self._executor.submit(parse_task, task).result
        return result
