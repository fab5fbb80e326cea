"""From a token's position to its sentence and document."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints
from semdb.store.connection import Store, as_list
from semdb.store.passages import read_passages

_PASSAGES_AT_ONCE = 50


class Sentence(NamedTuple):
    text: str
    document: str
    start: int  # where the token is in the text
    stop: int
    other_words: Ints  # ids


def ids_in_reading_order(store: Store) -> list[int]:
    return store.column("SELECT id FROM documents WHERE counted ORDER BY collection, name")


class SentenceFinder:
    """Valid for one revision of the store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        in_order = store.column(
            "SELECT start FROM documents CROSS JOIN passages ON document_id = documents.id"
            " WHERE counted ORDER BY collection, name, number"
        )
        self._rank = np.argsort(in_order)
        self._starts = np.array(in_order, dtype=np.int64)[self._rank]

    def reading_order(self, positions: Ints) -> Ints:
        """The order of positions by document name, which does not depend on the order of ingest."""
        return np.lexsort((positions, self._rank[self._passage(positions)]))

    def sentences(self, positions: Ints) -> list[Sentence]:
        starts = self._starts[self._passage(positions)]
        distinct = np.unique(starts)
        found: dict[int, Sentence] = {}
        for first in range(0, len(distinct), _PASSAGES_AT_ONCE):
            chunk = distinct[first : first + _PASSAGES_AT_ONCE]
            found |= dict(self._read(chunk.tolist(), positions[np.isin(starts, chunk)]))
        return [found[position] for position in positions.tolist()]

    def _passage(self, positions: Ints) -> Ints:
        return np.searchsorted(self._starts, positions, side="right") - 1

    def _read(self, starts: list[int], positions: Ints) -> Iterator[tuple[int, Sentence]]:
        stored = read_passages(self._store, starts)
        names = dict(
            self._store.run(
                "SELECT start, name FROM passages JOIN documents ON id = document_id"
                " WHERE start IN (SELECT value FROM json_each(?))",
                as_list(starts),
            )
        )
        number = stored.parses.sentence_numbers()
        for position, start in zip(
            positions.tolist(), self._starts[self._passage(positions)].tolist(), strict=True
        ):
            token = int(np.searchsorted(stored.position, position))
            first, stop = np.searchsorted(number, [number[token], number[token] + 1]).tolist()
            written = stored.parses.part(first, stop).written()
            before = len("".join(written[: token - first]))
            others = np.delete(stored.word_id[first:stop], token - first)
            end = before + len(written[token - first].rstrip())
            yield (
                position,
                Sentence("".join(written).rstrip(), names[start], before, end, others[others > 0]),
            )
