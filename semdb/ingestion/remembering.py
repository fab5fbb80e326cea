"""How each file is read: by the options given now, and otherwise as it was the last time."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.metadata import field_name
from semdb.corpus.passages import cut_passages
from semdb.errors import InputError
from semdb.ingestion.account import Account
from semdb.ingestion.formats import reader_for
from semdb.ingestion.inputs import Input
from semdb.ingestion.options import IngestOptions
from semdb.ingestion.planning import text_digest
from semdb.store import documents, text
from semdb.store.connection import Store
from semdb.store.files import StoredFile

_RECORDS_TO_TRY = 20


def choose_reader(store: Store, given: Input, options: IngestOptions) -> None:
    """Raises `InputError`, and leaves the file without a digest, if it can't be read."""
    given.digest = given.reader = None
    file = given.stored
    remembered = {} if not file else file.options
    if file and remembered is None:
        remembered = _worked_out(store, given, file, options)
    given.options = options.reading_after(remembered or {})
    reader = reader_for(given.source, given.reading)
    given.digest, given.reader = given.source.digest, reader


def _worked_out(
    store: Store, given: Input, file: StoredFile, options: IngestOptions
) -> dict[str, Any]:
    """Format 1 kept no options. They are those under which the file gives its stored text."""
    stored = text.documents_in_order(store, file.id)
    digests = {document.digest for document in stored}
    plain = options.reading_after({})
    found = _first_documents(given, plain)
    if not (stored and found) or _matches(found, plain, digests) == len(found):
        return {}
    # The field that held the text is the one that did not become metadata.
    kept = {f for old in stored[:_RECORDS_TO_TRY] for f, _ in documents.metadata_of(store, old.id)}
    unused = [name for name in found[0].metadata if field_name(name) not in kept]
    trials: list[dict[str, Any]] = [{}, *({"text_field": name} for name in unused)]
    trials += [trial | {"sentence_per_line": True} for trial in trials]
    return max(
        trials,
        key=lambda trial: _matches(_first_documents(given, trial | plain), trial | plain, digests),
    )


def _first_documents(given: Input, options: dict[str, Any]) -> list[Document]:
    reading = ReadOptions(**options)
    with suppress(InputError):
        found = islice(reader_for(given.source, reading)(given.source, reading), _RECORDS_TO_TRY)
        return [document for document in found if isinstance(document, Document)]
    return []


def _matches(found: Sequence[Document], options: dict[str, Any], digests: set[str]) -> int:
    texts = (cut_passages(document, ReadOptions(**options)) for document in found)
    return sum(text_digest(passages) in digests for passages in texts if passages)


def warn_of_other_options(
    inputs: Sequence[Input], options: IngestOptions, account: Account
) -> None:
    """A new file is read by the options given now, which its neighbors may not be."""
    remembered = {
        (given.source.collection, given.source.extension): others
        for given in inputs
        if (others := {k: v for k, v in (given.options or {}).items() if k not in options.reading})
    }
    for given in inputs:
        kind = given.source.collection, given.source.extension
        if not given.stored and kind in remembered:
            flags = " ".join(
                f"--{name.replace('_', '-')}" + ("" if value is True else f" {value}")
                for name, value in remembered.pop(kind).items()
            )
            account.warn(
                f"Other files of {kind[0]!r} are read with {flags}, and {given.source} is new and"
                " is not. Give that again to read them all alike."
            )
