"""The fields that documents can be chosen by."""

from collections.abc import Mapping

from semdb.corpus.metadata import Value, plain_value
from semdb.store.connection import Store
from semdb.store.documents import metadata_of

# Every document has these, unless the user's metadata has a field of the same name.
_OWN_FIELDS = {"document": "d.name", "id": "d.name", "collection": "d.collection", "file": "f.name"}


def metadata_fields(store: Store) -> list[str]:
    return store.column(
        "SELECT DISTINCT field FROM metadata JOIN documents ON id = document_id"
        " WHERE counted ORDER BY field"
    )


def all_fields(store: Store) -> list[str]:
    return list(dict.fromkeys([*metadata_fields(store), "document", "collection", "file"]))


def documents_by_value(store: Store, field: str) -> dict[Value, list[int]]:
    """Empty if there is no such field."""
    rows = store.run(
        "SELECT value, id FROM metadata CROSS JOIN documents ON id = document_id"
        " WHERE field = ? AND counted",
        field,
    ).fetchall()
    if not rows and field in _OWN_FIELDS:
        rows = store.run(
            f"SELECT {_OWN_FIELDS[field]}, d.id FROM documents d JOIN files f ON f.id = file_id"
            " WHERE counted"
        ).fetchall()
        rows = [(plain_value(name), document_id) for name, document_id in rows]
    found: dict[Value, list[int]] = {}
    for value, document_id in rows:
        found.setdefault(value, []).append(document_id)
    return found


def all_documents_by_value(store: Store) -> dict[str, dict[Value, list[int]]]:
    """`documents_by_value` for each field of the metadata, in one pass."""
    found: dict[str, dict[Value, list[int]]] = {}
    for field, value, document_id in store.run(
        "SELECT field, value, id FROM metadata CROSS JOIN documents ON id = document_id"
        " WHERE counted"
    ):
        found.setdefault(field, {}).setdefault(value, []).append(document_id)
    return dict(sorted(found.items()))


def values_by_field(store: Store, document_id: int) -> dict[str, Value | list[Value]]:
    found: dict[str, list[Value]] = {}
    for field, value in metadata_of(store, document_id):
        found.setdefault(field, []).append(value)
    return {field: values if len(values) > 1 else values[0] for field, values in found.items()}


def commonest_first(values: Mapping[Value, list[int]]) -> list[Value]:
    return sorted(values, key=lambda value: (-len(values[value]), str(value)))
