"""Hits: the positions of the tokens that match a question, however they were found."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints
from semdb.store import passages
from semdb.store.connection import Store


class Hits(NamedTuple):
    position: Ints


def hits_of_forms(store: Store, starts: Ints, form_ids: Sequence[int]) -> Hits:
    """Every token with one of these forms, in the passages that start there. It needs no index."""
    wanted = np.zeros(max(form_ids, default=0) + 2, dtype=bool)
    wanted[list(form_ids)] = True
    found = [
        start + np.flatnonzero(wanted.take(forms, mode="clip"))
        for start, forms in passages.read_form_positions(store, starts)
    ]
    return Hits(np.concatenate([np.empty(0, dtype=np.int64), *found]))


def form_frequencies(store: Store, starts: Ints) -> Ints:
    """By form id, in the passages that start there."""
    frequency = np.zeros((store.value("SELECT max(id) FROM forms") or 0) + 1, dtype=np.int64)
    for _, forms in passages.read_form_positions(store, starts):
        np.add.at(frequency, forms, 1)
    return frequency
