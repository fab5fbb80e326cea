"""Reading another store, a shard, in order to merge it. It is never written to."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints
from semdb.corpus.metadata import Fields
from semdb.errors import InputError, StoreError
from semdb.parsing.parses import SENTENCE_START
from semdb.store import documents, files
from semdb.store.connection import Store
from semdb.store.failures import FileError
from semdb.store.forms import FormNumbers, load_forms, name_ids, names_by_id
from semdb.store.packing import LARGEST_ID, to_signed, unpack

_DAMAGED = "is damaged: a stored parse can't be read. Restore a copy, or ingest its text again"


class ShardDocument(NamedTuple):
    id: int
    name: str
    digest: str
    passages: int
    tokens: int
    rules: int
    fields: Fields


@contextmanager
def open_shard(path: Path) -> Iterator[Store]:
    """The shard as it is now, even if someone starts to change it."""
    try:
        shard = Store(path, read_only=True)
    except FileError as error:
        raise InputError(error.reason) from error
    with closing(shard):
        shard.run("BEGIN")
        yield shard


@contextmanager
def input_errors(shard: Store) -> Iterator[None]:
    """A fault of a shard is bad input, and must not pass for one of the store being written."""
    try:
        with shard.plain_errors():
            yield
    except FileError as error:
        raise InputError(error.reason) from error


class ShardReader:
    """A shard's documents, with their parses in the form and label ids of `store`."""

    def __init__(self, shard: Store, store: Store, numbers: FormNumbers) -> None:
        self._shard, self._numbers = shard, numbers
        with input_errors(shard):
            labels = names_by_id(shard, "labels")
            last_form = shard.value("SELECT max(id) FROM forms") or 0
        self._label_ids = dict(zip(labels, name_ids(store, "labels", labels.values()), strict=True))
        self._form_ids = np.zeros(
            min(last_form, LARGEST_ID) + 1, dtype=np.int32
        )  # 0 until it is met

    def file_fields(self, file_id: int) -> Fields:
        with input_errors(self._shard):
            return files.file_fields(self._shard, file_id)

    def documents(self, file_id: int) -> Iterator[ShardDocument]:
        shard = self._shard
        with input_errors(shard):
            for document_id, *row, tokens_found in shard.run(
                "SELECT d.id, name, digest, count(start), d.tokens, rules, total(p.tokens)"
                " FROM documents d LEFT JOIN passages p ON document_id = d.id"
                " WHERE file_id = ? AND counted GROUP BY d.id ORDER BY ordinal, d.id",
                file_id,
            ):
                fields = documents.document_fields(shard, document_id)
                document = ShardDocument._make([document_id, *row, fields])
                if document.tokens != tokens_found:
                    raise InputError(_DAMAGED)
                yield document

    def passage(self, document_id: int, number: int) -> Ints:
        """The columns that `append_passages` takes."""
        with input_errors(self._shard):
            sql = "SELECT parse FROM passages WHERE document_id = ? AND number = ?"
            blob = self._shard.value(sql, document_id, number)
            try:
                form, label, distance, flags = unpack(blob)
                new = np.unique(form[self._form_ids[form] == 0]).tolist()
                used, label = np.unique(label, return_inverse=True)
                label_ids = np.array([self._label_ids[i] for i in used.tolist()], dtype=np.int64)
            except (StoreError, ValueError, LookupError):
                raise InputError(_DAMAGED) from None
            forms, _ = load_forms(self._shard, new)
        # What is stored must be countable, or no later ingest could finish.
        if len(forms) != len(new) or not _holds_whole_sentences(distance, flags):
            raise InputError(_DAMAGED)
        self._form_ids[new] = self._numbers.ids(forms)
        return np.stack([self._form_ids[form], label_ids[label], distance, flags])


def _holds_whole_sentences(distance: Ints, flags: Ints) -> bool:
    head = np.arange(len(distance)) + to_signed(distance)
    return bool(np.all(flags[:1] & SENTENCE_START) and np.all((head >= 0) & (head < len(head))))
