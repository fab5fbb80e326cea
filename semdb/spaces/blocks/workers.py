"""A build's threads, and the size of the block that each holds. No result depends on them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Workers:
    threads: int = 1
    cells: int = 1_000_000  # of a sparse matrix, that one thread holds
    folder: Path | None = None  # for temporary files; None is the system's

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Results in order. Unlike an executor's `map`, this takes items only as threads free."""
        running: deque[Future[Result]] = deque()
        with ThreadPoolExecutor(self.threads) as pool:
            for item in items:
                running.append(pool.submit(work, item))
                if len(running) > self.threads:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()

    def each(self, work: Callable[[Item], None], items: Iterable[Item]) -> None:
        deque(self.map(work, items), maxlen=0)


def spans(length: int, step: int) -> list[slice]:
    return [slice(start, min(start + step, length)) for start in range(0, length, step)]


def in_batches(
    items: Iterable[Item], size_of: Callable[[Item], float], limit: float
) -> Iterator[list[Item]]:
    """Consecutive items whose sizes add up to `limit` at most. A larger item comes alone."""
    batch: list[Item] = []
    size = 0.0
    for item in items:
        if batch and size + size_of(item) > limit:
            yield batch
            batch, size = [], 0
        batch.append(item)
        size += size_of(item)
    if batch:
        yield batch
