"""Stored neighbors as a table, and as synonyms for Solr, Elasticsearch and OpenSearch."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import IO, NamedTuple

from semdb.exporting.destination import text_output
from semdb.exporting.formats import NeighborFormat, format_of
from semdb.exporting.requests import (
    NeighborsExport,
)
from semdb.exporting.tables import write_table
from semdb.exporting.vocabulary import commonest_readings, selected_words
from semdb.progress import Progress
from semdb.spaces.catalog import find_space
from semdb.store.connection import Store
from semdb.store.spaces import StoredSpace, stored_neighbors
from semdb.store.words import Entry

_COLUMNS = ("word", "pos", "rank", "neighbor", "neighbor_pos", "score")
_SOLR_SYNTAX = re.compile(r"[\\,=#]")
# The neighbors of "Paris" and "she" are other cities and other people.
_WITHOUT_SYNONYMS = ("propn", "pron")


class Limits(NamedTuple):
    top: int
    min_score: float
    min_count: int


_TABLE_LIMITS = Limits(top=10, min_score=-1.0, min_count=1)
# Rare words score high by chance, so for synonyms the count matters more than the score.
_SYNONYM_LIMITS = Limits(top=3, min_score=0.5, min_count=30)


def export_neighbors(store: Store, request: NeighborsExport, progress: Progress) -> int:
    format = request.format or format_of(request.output, NeighborFormat)
    given = {name: getattr(request, name) for name in Limits._fields}
    usual = _SYNONYM_LIMITS if format == "solr" else _TABLE_LIMITS
    limits = usual._replace(**{name: value for name, value in given.items() if value is not None})
    space = find_space(store, request.space)
    entries = selected_words(store, space, request.pos, limits.min_count, progress)
    with text_output(request.output, store) as file:
        return _NeighborWriter(store, space, entries, request.pos, limits).write(file, format)


class _NeighborWriter:
    """A word that the limits leave out is nobody's neighbor either."""

    def __init__(
        self,
        store: Store,
        space: StoredSpace,
        entries: list[Entry],
        pos: str | None,
        limits: Limits,
    ) -> None:
        self._store, self._space, self._entries = store, space, entries
        self._pos, self._limits = pos, limits

    def write(self, file: IO[str], format: NeighborFormat) -> int:
        """Returns the number of rows or rules."""
        if format == "solr":
            return self._write_synonyms(file)
        rows = (
            (word.lemma, word.pos, rank, neighbor.lemma, neighbor.pos, score)
            for word, nearest in self._lists(self._entries)
            for rank, (neighbor, score) in enumerate(nearest, 1)
        )
        return write_table(file, format, _COLUMNS, rows)

    def _write_synonyms(self, file: IO[str]) -> int:
        """Pairs that choose each other, in a rule for each word: nearness is not transitive."""
        entries = [
            entry
            for entry in commonest_readings(self._entries)  # a query has no part of speech
            if self._pos or entry.pos not in _WITHOUT_SYNONYMS
        ]
        chosen = {word: [other for other, _ in near] for word, near in self._lists(entries)}
        rules = [
            f"{_solr_term(word)} => {', '.join(map(_solr_term, [word, *mutual]))}\n"
            for word, others in chosen.items()
            if (mutual := [other for other in others if word in chosen[other]])
        ]
        file.writelines(sorted(rules))
        return len(rules)

    def _lists(self, entries: list[Entry]) -> Iterator[tuple[Entry, list[tuple[Entry, float]]]]:
        by_id = {entry.id: entry for entry in entries}
        for entry in entries:
            nearest = (
                (by_id[other], score)
                for other, score in stored_neighbors(self._store, self._space.id, entry.id) or []
                if other in by_id and score >= self._limits.min_score
            )
            yield entry, list(islice(nearest, self._limits.top))


def _solr_term(entry: Entry) -> str:
    return _SOLR_SYNTAX.sub(r"\\\g<0>", entry.lemma)
