"""Removing documents by their own name, or that of their file, folder or collection."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path

from semdb.corpus.file_names import plain_name
from semdb.corpus.finding import list_sources
from semdb.errors import InputError
from semdb.ingestion.identity.matches import grouped
from semdb.ingestion.identity.paths import FileLocator, lies_in, location_of
from semdb.ingestion.results import RemovalReport
from semdb.messages import command
from semdb.progress import Progress
from semdb.store import counting, documents, files, state
from semdb.store.connection import Store, as_list
from semdb.store.documents import Listed

# A hash of the names of a removal whose build has not ended.
_UNFINISHED = "unfinished_removal"
_CHOICES_NAMED = 8


@contextmanager
def removing(store: Store, names: Sequence[str], progress: Progress) -> Iterator[RemovalReport]:
    """Removes the documents. If the block is cut short, the same names may come again, in vain."""
    request = hashlib.sha256(as_list(names).encode()).hexdigest()
    try:
        found = find_documents(store, names)
    except InputError:
        if state.setting(store, _UNFINISHED) != request:
            raise
        found = {}
    else:
        progress.stage("Removing")
        with store.transaction():
            counting.remove_documents(store, list(found))
            state.set_setting(store, _UNFINISHED, request)
    removed = list(dict.fromkeys(found.values()))
    yield RemovalReport(len(removed), removed)
    state.set_setting(store, _UNFINISHED, "")


def preview_removal(store: Store, names: Sequence[str]) -> RemovalReport:
    return RemovalReport(0, list(dict.fromkeys(find_documents(store, names).values())))


def find_documents(store: Store, names: Sequence[str]) -> dict[int, str]:
    """Full names by id. A name that fits nothing, or several collections, is an error."""
    stored = documents.all_documents(store)
    index = grouped((name, document) for document in stored for name in _names_of(document))
    found: set[Listed] = set()
    for given in names:
        name = plain_name(given).rstrip("/")
        exact = index.get(name, [])
        if len({document.collection for document in exact}) > 1:
            choices = sorted({f"{d.collection}/{name}" for d in exact}, key=repr)[:_CHOICES_NAMED]
            named = ", ".join(map(repr, choices))
            message = f"{given!r} is in several collections. Choose from {named}."
            raise InputError(message, value=given, suggestions=choices)
        on_disk = _at_path(store, given, stored) if not exact or os.path.exists(given) else []  # noqa: PTH110
        if exact and on_disk and set(exact).isdisjoint(on_disk):
            raise InputError(
                f"{given!r} names {_full_name(exact[0])!r} in the store, but the path {given} holds"
                f" {_full_name(on_disk[0])!r}. Write ./{given} for the path, or run this in another"
                " folder for the name."
            )
        matches = (
            exact
            or on_disk
            or [d for known, group in index.items() if fnmatchcase(known, name) for d in group]
        )
        if not matches:
            fault = f"The store has no document, file or collection {given!r}, so nothing was"
            advice = command("remove", "*", dry_run=True) + " lists what it has."
            raise InputError(fault + " removed. " + advice, value=given)
        found.update(matches)
    return {document.id: _full_name(document) for document in stored if document in found}


def _full_name(document: Listed) -> str:
    alone = document.collection == document.name
    return document.name if alone else f"{document.collection}/{document.name}"


def _names_of(document: Listed) -> set[str]:
    parts = document.file.split("/")
    inside = {document.name, *("/".join(parts[: n + 1]) for n in range(len(parts)))}
    return {document.collection, *inside, *(f"{document.collection}/{name}" for name in inside)}


def _at_path(store: Store, given: str, stored: Sequence[Listed]) -> list[Listed]:
    """Documents read from a path on disk, even from one that has since been deleted."""
    if not given or "\0" in given:
        return []
    path = Path(os.path.realpath(given))
    sources = list_sources([path]).sources if os.access(path, os.F_OK) else []
    locations = {location_of(path), *(source.location for source in sources)}
    where = FileLocator(store.path, [path])
    locations |= {
        file.location
        for file in files.stored_files(store)
        if (recorded := where.as_recorded(file))
        and lies_in(recorded, path)
        and where.is_certain(file)
    }
    return [document for document in stored if document.location in locations]
