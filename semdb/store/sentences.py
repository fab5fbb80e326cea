"""Finding the sentence and the document that a token's position lies in."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.parsing.parses import SENTENCE_START
from semdb.store.connection import Store, as_list
from semdb.store.packing import unpack
from semdb.store.passages import StoredParses, stored_parses


@dataclass(frozen=True)
class Sentences:
    """The sentence around each of some positions, one after another in `stored`."""

    stored: StoredParses
    token: Ints  # where each position's token is in `stored`
    bounds: Ints  # where each sentence starts, and where the last one stops
    documents: list[tuple[int, str]]  # id and name

    @cached_property
    def _written(self) -> list[str]:
        return self.stored.parses.written()

    def text(self, number: int) -> str:
        return "".join(self._written[self.bounds[number] : self.bounds[number + 1]]).rstrip()

    def span(self, number: int, token: int) -> tuple[int, int]:
        """Where one of a sentence's tokens is in its text."""
        first = int(self.bounds[number])
        # The later words of a token such as "zum" are written as part of the first.
        while token > first and not self._written[token].strip():
            token -= 1
        start = sum(map(len, self._written[first:token]))
        return start, start + len(self._written[token].rstrip())

    def other_words(self, number: int) -> Ints:
        """The ids of the sentence's words, but for the one at its position."""
        first, stop = self.bounds[number : number + 2]
        others = np.delete(self.stored.word_id[first:stop], self.token[number] - first)
        return others[others > 0]


def ids_in_reading_order(store: Store) -> list[int]:
    return store.column("SELECT id FROM documents WHERE counted ORDER BY collection, name")


def stable_random_key(places: Ints) -> Floats:
    """For each place its own number from 0 to 1, spread as if at random. Fibonacci hashing."""
    return np.asarray((places * 0x9E3779B97F & 2**40 - 1) / 2**40)


class SentenceFinder:
    """Valid for one revision of the store."""

    def __init__(self, store: Store) -> None:
        self.store = store
        in_order = store.run(
            "SELECT start, passages.tokens, documents.id FROM documents"
            " CROSS JOIN passages ON document_id = documents.id"
            " WHERE counted ORDER BY collection, name, number"
        ).fetchall()
        starts, lengths, owners = np.array(in_order, dtype=np.int64).reshape(-1, 3).T
        order = np.argsort(starts)
        self._starts, self._owners = starts[order], owners[order]
        self._shift = (np.cumsum(lengths) - lengths - starts)[order]

    @cached_property
    def _shared_names(self) -> set[str]:
        sql = "SELECT name FROM documents WHERE counted GROUP BY name HAVING count(*) > 1"
        return set(self.store.column(sql))

    def places(self, positions: Ints) -> Ints:
        """Positions as if documents lay in order of name, whatever the order of ingest."""
        return np.asarray(positions + self._shift[self._passage(positions)])

    def document_ids(self, positions: Ints) -> Ints:
        return self._owners[self._passage(positions)]

    def sentences(self, positions: Ints) -> Sentences:
        """There must be at least one position."""
        starts = self._starts[self._passage(positions)]
        by_start = np.argsort(starts, kind="stable")
        distinct, firsts = np.unique(starts[by_start], return_index=True)
        rows = self.store.run(
            "SELECT start, parse, documents.id, collection, name FROM json_each(?) wanted"
            " CROSS JOIN passages ON start = wanted.value"
            " CROSS JOIN documents ON documents.id = document_id",
            as_list(distinct.tolist()),
        )
        cut: dict[int, tuple[Ints, int, tuple[int, str]]] = {}
        for (start, blob, document_id, collection, name), numbers in zip(
            rows, np.split(by_start, firsts[1:]), strict=True
        ):
            name = f"{collection}/{name}" if name in self._shared_names else name
            columns = unpack(blob)
            edges = np.append(np.flatnonzero(columns[-1] & SENTENCE_START), len(columns[0]))
            for number in numbers.tolist():
                token = int(positions[number]) - start
                after = edges.searchsorted(token, side="right")
                first, stop = edges[after - 1 : after + 1].tolist()
                block = [*(c[first:stop] for c in columns), np.arange(first, stop) + start]
                cut[number] = np.array(block), token - first, (document_id, name)
        blocks, offsets, documents = zip(*map(cut.get, range(len(positions))), strict=True)
        bounds = np.array([0, *accumulate(block.shape[1] for block in blocks)])
        stored = stored_parses(self.store, *np.hstack(blocks))
        return Sentences(stored, bounds[:-1] + offsets, bounds, list(documents))

    def _passage(self, positions: Ints) -> Ints:
        return np.searchsorted(self._starts, positions, side="right") - 1
