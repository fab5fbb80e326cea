"""Files, documents and their metadata."""

from collections.abc import Iterable
from typing import NamedTuple

from semdb.store.connection import Store, as_list


class StoredFile(NamedTuple):
    id: int
    collection: str
    name: str
    location: str
    digest: str | None


class Version(NamedTuple):
    id: int
    digest: str
    counted: bool


class Totals(NamedTuple):
    documents: int
    sentences: int
    tokens: int


def stored_files(store: Store) -> list[StoredFile]:
    rows = store.run("SELECT id, collection, name, location, digest FROM files ORDER BY id")
    return [StoredFile(*row) for row in rows]


def open_file(store: Store, collection: str, name: str, location: str) -> int:
    """Record that a file is being read. It has no digest until `close_file`."""
    file_id: int = store.run(
        "INSERT INTO files (collection, name, location) VALUES (?, ?, ?) ON CONFLICT DO UPDATE"
        " SET location = excluded.location, digest = NULL RETURNING id",
        *(collection, name, location),
    ).fetchall()[0][0]
    return file_id


def close_file(store: Store, file_id: int, digest: str) -> None:
    store.run("UPDATE files SET digest = ? WHERE id = ?", digest, file_id)


def drop_empty_files(store: Store) -> None:
    store.run("DELETE FROM files WHERE id NOT IN (SELECT file_id FROM documents)")


def documents_of_file(store: Store, file_id: int) -> list[int]:
    return store.column("SELECT id FROM documents WHERE file_id = ?", file_id)


def versions(store: Store, collection: str, name: str) -> list[Version]:
    """The counted version of a document and the one that waits to be, as far as they exist."""
    rows = store.run(
        "SELECT id, digest, counted FROM documents WHERE collection = ? AND name = ?",
        *(collection, name),
    )
    return [Version(*row) for row in rows]


def add_document(
    store: Store, file_id: int, collection: str, name: str, digest: str, passages: int
) -> int:
    return store.insert(
        "INSERT INTO documents (file_id, collection, name, digest, missing_passages)"
        " VALUES (?, ?, ?, ?, ?)",
        *(file_id, collection, name, digest, passages),
    )


def describe_document(
    store: Store, document_id: int, file_id: int, metadata: set[tuple[str, str | int | float]]
) -> None:
    """Set where a document came from, and its metadata. Nothing is written if they are the same."""
    store.run(
        "UPDATE documents SET file_id = ?1 WHERE id = ?2 AND file_id != ?1", file_id, document_id
    )
    if metadata != set(
        store.run("SELECT field, value FROM metadata WHERE document_id = ?", document_id)
    ):
        store.run("DELETE FROM metadata WHERE document_id = ?", document_id)
        store.run_many(
            "INSERT INTO metadata VALUES (?, ?, ?)", [(document_id, *p) for p in metadata]
        )


def stored_passage_numbers(store: Store, document_id: int) -> set[int]:
    return set(store.column("SELECT number FROM passages WHERE document_id = ?", document_id))


def counted_ids(store: Store) -> list[int]:
    return store.column("SELECT id FROM documents WHERE counted")


def count_existing(store: Store, ids: Iterable[int]) -> int:
    sql = "SELECT count(*) FROM documents WHERE id IN (SELECT value FROM json_each(?))"
    return int(store.value(sql, as_list(ids)))


def totals(store: Store, *, counted: bool = True) -> Totals:
    row = store.run(
        "SELECT count(*), total(sentences), total(tokens) FROM documents WHERE counted = ?", counted
    ).fetchone()
    return Totals(*map(int, row))
