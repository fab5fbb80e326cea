"""Writing and reading vectors and lists of neighbors."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.store.connection import Store, as_list
from semdb.store.packing import pack, unpack
from semdb.store.spaces import (
    SCORE_UNIT,
    Origin,
    StoredSpace,
    drop_space,
    missing_from_build,
    settings_json,
)

ROWS_AT_ONCE = 2048
# SQL that holds for a row of `vectors` that has all its values, given the dimensions as ?3.
WHOLE_VECTOR = "length(vector) = 2 * coalesce(length(columns), ?3)"


class Vocabulary(NamedTuple):
    """The words of a space, most frequent first. A word's index here is its row."""

    word_id: Ints
    pos: Ints  # index into PARTS_OF_SPEECH
    frequency: Ints

    def row_of_id(self) -> Ints:
        """A table from word id to row, or -1. Index it with `take(ids, mode="clip")`."""
        rows = np.full(int(self.word_id.max(initial=0)) + 2, -1, dtype=np.int32)
        rows[self.word_id] = np.arange(len(self.word_id))
        return rows


def add_space(
    store: Store,
    name: str,
    settings: dict[str, Any],
    vocabulary: Vocabulary,
    *,
    dimensions: int,
    min_count: int,
    origin: Origin,
) -> int:
    """Start a space, in place of any of that name."""
    drop_space(store, name)
    return store.insert(
        "INSERT INTO spaces (name, settings, dimensions, min_count, size, changed_tokens, removals,"
        " words) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        *(name, settings_json(settings, origin), dimensions, min_count, len(vocabulary.word_id)),
        *(*origin.built_at, pack(*vocabulary)),
    )


def write_vectors(store: Store, space_id: int, ids: Ints, vectors: Floats, *, dense: bool) -> None:
    def row(word_id: int, vector: Floats) -> tuple[int, int, bytes, bytes | None]:
        if dense:
            return space_id, word_id, vector.astype("<f2").tobytes(), None
        columns = np.flatnonzero(vector).astype("<u2")
        return space_id, word_id, vector[columns].astype("<f4").tobytes(), columns.tobytes()

    store.run_many("INSERT INTO vectors VALUES (?, ?, ?, ?)", map(row, ids.tolist(), vectors))


def write_neighbors(store: Store, space_id: int, lists: Iterable[tuple[int, Ints, Floats]]) -> None:
    def compact(values: Ints) -> str:
        return json.dumps(values.tolist(), separators=(",", ":"))

    store.run_many(
        "INSERT INTO nearest VALUES (?, ?, ?, ?)",
        (
            (space_id, word_id, compact(ids), compact(np.rint(scores * SCORE_UNIT).astype(int)))
            for word_id, ids, scores in lists
        ),
    )


def read_vocabulary(store: Store, space: StoredSpace) -> Vocabulary:
    return Vocabulary(*unpack(store.value("SELECT words FROM spaces WHERE id = ?", space.id)))


def read_vectors(store: Store, space: StoredSpace, word_ids: Ints) -> Iterator[Floats]:
    """The words' vectors in order, as matrices of a bounded number of rows."""
    cursor = store.run(
        "SELECT vector, columns FROM json_each(?1) wanted"
        f" LEFT JOIN vectors ON space_id = ?2 AND word_id = wanted.value AND {WHOLE_VECTOR}",
        *(as_list(word_ids.tolist()), space.id, space.dimensions),
    )
    while rows := cursor.fetchmany(ROWS_AT_ONCE):
        blobs, places = zip(*rows, strict=True)
        if None in blobs:
            raise missing_from_build(f"a vector of the space {space.name!r}")
        if places[0] is None:
            yield np.frombuffer(b"".join(blobs), "<f2").reshape(len(rows), -1)
            continue
        matrix = np.zeros((len(rows), space.dimensions), dtype=np.float32)
        for vector, (values, columns) in zip(matrix, rows, strict=True):
            vector[np.frombuffer(columns, "<u2")] = np.frombuffer(values, "<f4")
        yield matrix
