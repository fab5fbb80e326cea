"""The files that no output may take the place of."""

from contextlib import suppress
from pathlib import Path

from semdb.corpus.archives import is_archive
from semdb.corpus.sources import Source
from semdb.errors import InputError, UsageError
from semdb.store.connection import Store
from semdb.store.files import stored_files
from semdb.store.inputs import is_recorded_input


def refuse_to_overwrite(path: Path, store: Store) -> None:
    if what := _precious(path, store):
        raise UsageError(f"The output {path} is {what}. Name another file.")


def _precious(path: Path, store: Store) -> str | None:
    if path.resolve() in store.own_files or (path.exists() and path.samefile(store.path)):
        return "the database itself"
    if not path.exists() or not path.stat().st_size:
        return None
    with path.open("rb") as file:
        if file.read(16) == b"SQLite format 3\0":
            return "a database"
    if is_archive(path):  # the store knows only its members, and no export is one
        return "an archive"
    return "a file that this store was made from" if _is_input(path, store) else None


def _is_input(path: Path, store: Store) -> bool:
    """By its place, in case it was edited since; or by its content, in case it was moved."""
    source, files = Source("", path.name, path), stored_files(store)
    if is_recorded_input(store, path) or source.location in {file.location for file in files}:
        return True
    with suppress(InputError):  # what can't be read was not ingested
        return source.digest in {file.digest for file in files}
    return False
