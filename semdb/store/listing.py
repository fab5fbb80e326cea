"""Whole documents in a fixed order, for export."""

from collections.abc import Iterable
from typing import NamedTuple

from semdb.store.connection import Store, as_list


class Heading(NamedTuple):
    id: int
    collection: str
    name: str


class Place(NamedTuple):
    """Where a passage is stored."""

    document_id: int
    start: int
    tokens: int


def headings(store: Store, document_ids: Iterable[int]) -> list[Heading]:
    rows = store.run(
        "SELECT id, collection, name FROM documents"
        " WHERE tokens AND id IN (SELECT value FROM json_each(?)) ORDER BY collection, name",
        as_list(document_ids),
    )
    return list(map(Heading._make, rows))


def passages_of(store: Store, document_id: int) -> list[Place]:
    """In reading order, which a resumed ingest may not have stored them in."""
    rows = store.run(
        "SELECT document_id, start, tokens FROM passages"
        " WHERE document_id = ? AND tokens ORDER BY number",
        document_id,
    )
    return list(map(Place._make, rows))
