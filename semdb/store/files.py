"""The files that documents came from."""

from typing import NamedTuple

from semdb.corpus.metadata import Fields
from semdb.store.connection import Store

_UNFINISHED = "?"


class StoredFile(NamedTuple):
    id: int
    collection: str
    name: str
    location: str
    digest: str
    finished: bool

    @property
    def key(self) -> tuple[str, str]:
        return self.collection, self.name


def stored_files(store: Store) -> list[StoredFile]:
    rows = store.run(
        "SELECT id, collection, name, location, ltrim(digest, ?1),"
        " substr(digest, 1, 1) != ?1 FROM files ORDER BY id",
        _UNFINISHED,
    )
    return [StoredFile(*row) for row in rows]


def open_file(store: Store, collection: str, name: str, location: str, digest: str) -> int:
    """Record that a file is being read. If it is new or changed, it is unfinished until closed."""
    file_id: int = store.run(
        "INSERT INTO files (collection, name, location, digest) VALUES (?1, ?2, ?3, ?4 || ?5)"
        " ON CONFLICT DO UPDATE SET location = ?3, digest = iif(digest = ?5, digest, ?4 || ?5)"
        " RETURNING id",
        collection,
        name,
        location,
        _UNFINISHED,
        digest,
    ).fetchall()[0][0]
    return file_id


def close_file(store: Store, file_id: int, digest: str) -> None:
    store.run("UPDATE files SET digest = ? WHERE id = ?", digest, file_id)


def rename_file(store: Store, file: StoredFile, collection: str, name: str) -> None:
    """Rename a file, and those of its documents that are named after it."""
    store.run("UPDATE files SET collection = ?, name = ? WHERE id = ?", collection, name, file.id)
    store.run(
        "UPDATE OR IGNORE documents SET collection = ?1, name = CASE"
        " WHEN substr(name || '#', 1, length(?2) + 1) = ?2 || '#'"
        " THEN ?3 || substr(name, length(?2) + 1)"
        " ELSE replace(name, ' (' || ?2 || ')', ' (' || ?3 || ')') END WHERE file_id = ?4",
        collection,
        file.name,
        name,
        file.id,
    )


def drop_empty_files(store: Store) -> None:
    store.run("DELETE FROM files WHERE id NOT IN (SELECT file_id FROM documents)")


def file_fields(store: Store, file_id: int) -> Fields:
    return set(store.run("SELECT field, value FROM file_metadata WHERE file_id = ?", file_id))


def set_file_fields(store: Store, file_id: int, fields: Fields) -> None:
    store.run("DELETE FROM file_metadata WHERE file_id = ?", file_id)
    store.run_many("INSERT INTO file_metadata VALUES (?, ?, ?)", [(file_id, *f) for f in fields])
