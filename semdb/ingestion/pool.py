"""Running tasks on workers, in order, with a bounded number in flight."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Protocol, TypeVar

from semdb.ingestion.tasks import Parsed, Task

# Enough work in hand that the workers stay busy while the writer counts.
_TASKS_PER_WORKER = 16  # chosen by hand
# The writer holds the text of each, and could not keep up with more workers than this feeds.
_MOST_TASKS = 128  # chosen by hand

Key = TypeVar("Key")


class Pool(Protocol):
    """Where tasks are parsed: on this machine, or on a cluster."""

    def workers(self) -> int:
        """How many there are just now. With none, one task at a time is handed over."""

    def submit(self, task: Task) -> Callable[[], Parsed]:
        """Hand a task over. The returned function waits for its result."""


def parse_all(
    tasks: Iterator[tuple[Key, Task]], pool: Pool
) -> Iterator[tuple[Key, Task, Parsed, int]]:
    """Each task with its key and its result, and the number of tasks that workers still have."""
    in_flight: deque[tuple[Key, Task, Callable[[], Parsed]]] = deque()
    while True:
        limit = min(max(pool.workers() * _TASKS_PER_WORKER, 1), _MOST_TASKS)
        for key, task in islice(tasks, max(limit - len(in_flight), 0)):
            in_flight.append((key, task, pool.submit(task)))
        if not in_flight:
            return
        key, task, result = in_flight.popleft()
        yield key, task, result(), len(in_flight)
