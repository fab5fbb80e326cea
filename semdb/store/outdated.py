"""Documents that were parsed by older rules, and the versions that take their place."""

from typing import NamedTuple

from semdb.parsing.version import RULES_VERSION
from semdb.store import counting, documents
from semdb.store.connection import Store


class Outdated(NamedTuple):
    id: int
    collection: str
    name: str
    digest: str
    tokens: int


def outdated_documents(store: Store) -> list[Outdated]:
    rows = store.run(
        "SELECT id, collection, name, digest, tokens FROM documents"
        " WHERE counted AND rules < ? ORDER BY id",
        RULES_VERSION,
    )
    return list(map(Outdated._make, rows))


def mark_current(store: Store, document_id: int) -> None:
    store.run("UPDATE documents SET rules = ? WHERE id = ?", RULES_VERSION, document_id)


def new_version(store: Store, old: Outdated, digest: str, passages: int) -> int:
    """The id of a version that waits for its passages. An interrupted run's one is taken up."""
    waiting_id, *made_from = store.run(
        "SELECT id, digest, rules FROM documents WHERE collection = ? AND name = ? AND NOT counted",
        *(old.collection, old.name),
    ).fetchone() or [None]
    if made_from == [digest, RULES_VERSION]:
        document_id = int(waiting_id)
    else:
        counting.delete_documents(store, [waiting_id] if waiting_id else [])
        document_id = store.insert(
            "INSERT INTO documents"
            " (file_id, collection, name, ordinal, digest, missing_passages, rules)"
            " SELECT file_id, collection, name, ordinal, ?, ?, ? FROM documents WHERE id = ?",
            *(digest, passages, RULES_VERSION, old.id),
        )
    documents.set_fields(store, document_id, documents.document_fields(store, old.id))
    return document_id
