"""Each word's fillers for all its slots, packed to be read in one go."""

from collections.abc import Iterable

import numpy as np

from semdb.arrays import Ints
from semdb.store.connection import Store
from semdb.store.packing import pack, unpack
from semdb.store.spaces import missing_from_build


def write_fillers(store: Store, rows: Iterable[tuple[int, Ints, Ints]]) -> None:
    """Replace all with these (word id, sorted columns, counts)."""
    store.run("DELETE FROM slot_fillers")
    store.run_many(
        "INSERT INTO slot_fillers VALUES (?, ?)",
        ((word_id, pack(np.diff(columns, prepend=0), counts)) for word_id, columns, counts in rows),
    )


def read_fillers(store: Store, word_id: int) -> tuple[Ints, Ints]:
    blob = store.value("SELECT fillers FROM slot_fillers WHERE word_id = ?", word_id)
    if blob is None:
        raise missing_from_build("a word's preferences")
    steps, counts = unpack(blob)
    return np.cumsum(steps), counts
