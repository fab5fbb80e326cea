"""Keeping Python's cycle collector out of the way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEW_OBJECTS = 500_000


@contextmanager
def rare_collections() -> Iterator[None]:
    """An ingest makes millions of tuples and next to no cycles, so the usual searches are waste."""
    before = gc.get_threshold()
    gc.set_threshold(_NEW_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*before)
