"""From the names that a user gives to the documents that they mean."""

import os
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from semdb.corpus.file_names import plain_name
from semdb.corpus.finding import list_sources
from semdb.corpus.sources import Source
from semdb.errors import InputError
from semdb.store import documents
from semdb.store.connection import Store
from semdb.store.documents import Listed


def find_documents(store: Store, names: Sequence[str]) -> dict[int, str]:
    """Full names by id. A name that fits nothing, or several collections, is an error."""
    stored = documents.all_documents(store)
    index: dict[str, list[Listed]] = {}
    for document in stored:
        for name in _names_of(document):
            index.setdefault(name, []).append(document)
    found: set[Listed] = set()
    for given in names:
        name = plain_name(given).rstrip("/")
        exact = index.get(name, [])
        if len({document.collection for document in exact}) > 1:
            choices = ", ".join(sorted({repr(f"{d.collection}/{name}") for d in exact})[:8])
            raise InputError(f"{given!r} is in several collections. Choose from {choices}.")
        matches = (
            exact
            or _at_path(given, stored)
            or [d for known, group in index.items() if fnmatchcase(known, name) for d in group]
        )
        if not matches:
            raise InputError(
                f"The store has no document, file or collection {given!r}, so nothing was removed."
                " `semdb remove '*' --dry-run` lists what it has."
            )
        found.update(matches)
    return {document.id: _full_name(document) for document in stored if document in found}


def _full_name(document: Listed) -> str:
    alone = document.collection == document.name
    return document.name if alone else f"{document.collection}/{document.name}"


def _names_of(document: Listed) -> set[str]:
    parts = document.file.split("/")
    inside = {document.name, *("/".join(parts[: n + 1]) for n in range(len(parts)))}
    return {document.collection, *inside, *(f"{document.collection}/{name}" for name in inside)}


def _at_path(given: str, stored: Sequence[Listed]) -> list[Listed]:
    """Documents read from a path on disk, even from a file that has since been deleted."""
    if not given:
        return []
    path = Path(given)
    sources = list_sources([path]).sources if os.access(path, os.F_OK) else [Source("", "", path)]
    locations = {source.location for source in sources}
    return [document for document in stored if document.location in locations]
