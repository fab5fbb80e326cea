"""Documents and their metadata."""

from collections.abc import Iterable
from typing import NamedTuple

from semdb.corpus.metadata import Fields, Value
from semdb.store.connection import Store, as_list


class Version(NamedTuple):
    id: int
    digest: str
    counted: bool
    file_id: int


class Listed(NamedTuple):
    id: int
    collection: str
    name: str
    file: str
    location: str


class Totals(NamedTuple):
    documents: int
    sentences: int
    tokens: int


def digest_of(store: Store, document_id: int) -> str:
    return str(store.value("SELECT digest FROM documents WHERE id = ?", document_id))


def documents_of_file(store: Store, file_id: int) -> dict[int, str]:
    """Names by id."""
    return dict(store.run("SELECT id, name FROM documents WHERE file_id = ?", file_id))


def named_digests(store: Store, file_id: int) -> list[tuple[int, str, str]]:
    """The id, name and digest of each of a file's documents."""
    return store.run("SELECT id, name, digest FROM documents WHERE file_id = ?", file_id).fetchall()


def all_documents(store: Store) -> list[Listed]:
    rows = store.run(
        "SELECT d.id, d.collection, d.name, f.name, location"
        " FROM documents d JOIN files f ON f.id = file_id ORDER BY d.collection, d.name"
    )
    return [Listed(*row) for row in rows]


def versions(store: Store, collection: str, name: str) -> list[Version]:
    """The counted version of a document and the one that waits to be, as far as they exist."""
    sql = "SELECT id, digest, counted, file_id FROM documents WHERE collection = ? AND name = ?"
    return [Version(*row) for row in store.run(sql, collection, name)]


def add_document(
    store: Store, file_id: int, collection: str, name: str, digest: str, passages: int, rules: int
) -> int:
    return store.insert(
        "INSERT INTO documents (file_id, collection, name, digest, missing_passages, rules)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        *(file_id, collection, name, digest, passages, rules),
    )


def describe_document(
    store: Store, document_id: int, file_id: int, ordinal: int, metadata: Fields
) -> None:
    """Set where a document came from, and its metadata. Nothing is written if they are the same."""
    store.run(
        "UPDATE documents SET file_id = ?1, ordinal = ?2"
        " WHERE id = ?3 AND (file_id != ?1 OR ordinal != ?2)",
        *(file_id, ordinal, document_id),
    )
    set_fields(store, document_id, metadata)


def set_fields(store: Store, document_id: int, metadata: Fields) -> None:
    if metadata != document_fields(store, document_id):
        store.run("DELETE FROM metadata WHERE document_id = ?", document_id)
        store.run_many(
            "INSERT INTO metadata VALUES (?, ?, ?)", [(document_id, *p) for p in metadata]
        )


def metadata_of(store: Store, document_id: int) -> list[tuple[str, Value]]:
    sql = "SELECT field, value FROM metadata WHERE document_id = ? ORDER BY field, value"
    return store.run(sql, document_id).fetchall()


def document_fields(store: Store, document_id: int) -> Fields:
    return set(metadata_of(store, document_id))


def token_total(store: Store, ids: Iterable[int]) -> int:
    sql = "SELECT total(tokens) FROM documents WHERE id IN (SELECT value FROM json_each(?))"
    return int(store.value(sql, as_list(ids)))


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
