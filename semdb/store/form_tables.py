"""All forms at once, for a build. There may be millions, so no Python object is kept for one."""

from collections.abc import Iterator

import numpy as np

from semdb.arrays import Ints
from semdb.store.connection import Store


def form_count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM forms WHERE frequency"))


def word_of_form(store: Store) -> Ints:
    """By form id: the id of the word that it counts as, or 0."""
    table = np.zeros((store.value("SELECT max(id) FROM forms") or 0) + 1, dtype=np.int32)
    rows = store.run("SELECT id, word_id FROM forms WHERE word_id IS NOT NULL")
    while batch := rows.fetchmany(10_000):
        form_ids, word_ids = zip(*batch, strict=True)
        table[list(form_ids)] = word_ids
    return table


def function_forms(store: Store) -> Iterator[tuple[int, str]]:
    """(id, text) for the forms in use that count as no word."""
    return store.run("SELECT id, text FROM forms WHERE word_id IS NULL AND frequency")
