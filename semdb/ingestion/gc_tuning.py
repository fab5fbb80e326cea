"""Making Python's garbage collector run less often."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEW_OBJECTS = 500_000  # between two collections; chosen by hand


@contextmanager
def less_frequent_gc() -> Iterator[None]:
    """An ingest makes millions of tuples and next to no cycles, so most runs of it are wasted."""
    before = gc.get_threshold()
    gc.set_threshold(_NEW_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*before)
