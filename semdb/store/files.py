"""The files that documents came from."""

import json
from typing import Any, NamedTuple

from semdb.corpus.metadata import Fields
from semdb.store.connection import Store

_UNFINISHED = "?"
# The path of text that was piped, or given in memory.
NO_FILE = ""


class StoredFile(NamedTuple):
    id: int
    collection: str
    name: str
    location: str
    digest: str
    finished: bool
    path: str | None
    size: int | None
    starts: bytes | None
    shard: str | None
    options: dict[str, Any] | None

    @property
    def key(self) -> tuple[str, str]:
        return self.collection, self.name

    def __str__(self) -> str:
        was_given_alone = self.collection.split("/")[-1] == self.name
        return self.collection if was_given_alone else "/".join(self.key)


def stored_files(store: Store) -> list[StoredFile]:
    rows = store.run(
        "SELECT id, collection, name, location, ltrim(digest, ?1), substr(digest, 1, 1) != ?1,"
        " path, size, starts, shard, options FROM files ORDER BY id",
        _UNFINISHED,
    )
    return [StoredFile._make([*row, options and json.loads(options)]) for *row, options in rows]


def tokens_by_file(store: Store) -> dict[int, int]:
    return dict(store.run("SELECT file_id, sum(tokens) FROM documents GROUP BY file_id"))


def add_file(
    store: Store, key: tuple[str, str], location: str, path: str | None, shard: str | None
) -> int:
    return store.insert(
        "INSERT INTO files (collection, name, location, path, shard, digest)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        *(*key, location, path, shard, _UNFINISHED),
    )


def open_file(store: Store, file_id: int, digest: str) -> None:
    """Record that a file is being read. If it is new or changed, it is unfinished until closed."""
    sql = "UPDATE files SET digest = ?1 || ?2 WHERE id = ?3 AND digest != ?2"
    store.run(sql, _UNFINISHED, digest, file_id)


def close_file(
    store: Store, file_id: int, digest: str, size: int | None, starts: bytes | None
) -> None:
    sql = "UPDATE files SET digest = ?, size = ?, starts = ? WHERE id = ?"
    store.run(sql, digest, size, starts, file_id)


def set_options(store: Store, file_id: int, options: dict[str, Any] | None) -> None:
    written = None if options is None else json.dumps(options)
    store.run("UPDATE files SET options = ? WHERE id = ?", written, file_id)


def move_file(store: Store, file_id: int, location: str, path: str | None) -> None:
    store.run("UPDATE files SET location = ?, path = ? WHERE id = ?", location, path, file_id)


def rename_file(store: Store, file: StoredFile, collection: str, name: str) -> None:
    """Rename a file, and those of its documents that are named after it."""
    store.run("UPDATE files SET collection = ?, name = ? WHERE id = ?", collection, name, file.id)
    rows = store.run("SELECT id, name FROM documents WHERE file_id = ?", file.id).fetchall()
    store.run_many(
        "UPDATE OR IGNORE documents SET collection = ?, name = ? WHERE id = ?",
        [(collection, renamed(document, file.name, name), number) for number, document in rows],
    )


def renamed(document: str, old_file: str, new_file: str) -> str:
    """A document's name, once its file has another."""
    if f"{document}#".startswith(f"{old_file}#"):
        return new_file + document.removeprefix(old_file)
    return document.replace(f" ({old_file})", f" ({new_file})").replace(
        f" ({old_file}#", f" ({new_file}#"
    )


def hand_over_documents(store: Store, from_file_id: int, to_file_id: int) -> None:
    store.run("UPDATE documents SET file_id = ? WHERE file_id = ?", to_file_id, from_file_id)
    store.run("DELETE FROM files WHERE id = ?", from_file_id)


def drop_empty_files(store: Store) -> None:
    store.run("DELETE FROM files WHERE id NOT IN (SELECT file_id FROM documents)")


def file_fields(store: Store, file_id: int) -> Fields:
    return set(store.run("SELECT field, value FROM file_metadata WHERE file_id = ?", file_id))


def set_file_fields(store: Store, file_id: int, fields: Fields) -> None:
    store.run("DELETE FROM file_metadata WHERE file_id = ?", file_id)
    store.run_many("INSERT INTO file_metadata VALUES (?, ?, ?)", [(file_id, *f) for f in fields])
