"""Documents that come again by another way: in an export, through a pipe, or from memory."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from semdb.corpus import memory
from semdb.corpus.documents import Document
from semdb.corpus.metadata import Fields, overlaid
from semdb.errors import InputError
from semdb.ingestion.identity.matches import grouped
from semdb.ingestion.inputs import Input
from semdb.ingestion.options import IngestOptions
from semdb.store import documents, files
from semdb.store.connection import Store

# `export conllu` gives each document the digest of the text that it was parsed from.
DIGEST_COMMENT = "# semdb_digest = "
_DIGEST = re.compile(rf"\n{DIGEST_COMMENT}(\w+)")
_EXPORT = re.compile(rb"# newdoc id = .*\n# language = \w+\r?\n(#.*\n)*?# sent_id = 1-1\r?\n")
_TOP_BYTES = 20_000


class Record(NamedTuple):
    document: Document
    id: str
    digest: str
    fields: Fields


class _Earlier(NamedTuple):
    id: int
    file: files.StoredFile
    name: str


def is_export(given: Input) -> bool:
    """Whether `export conllu` wrote the file."""
    if given.place and ".conll" not in given.source.name.lower():
        return False
    try:
        with given.source.open() as stream:
            top = stream.read(_TOP_BYTES)
    except InputError:
        return False
    return DIGEST_COMMENT.encode() in top or bool(_EXPORT.match(top))


class Repeats:
    def __init__(self, store: Store, options: IngestOptions) -> None:
        self._store, self._options = store, options

    def finder(self, given: Input, file_id: int) -> Callable[[Record], int | None]:
        """A function from each of the file's records to the stored document that it repeats."""
        exported = given.is_export
        if self._options.allow_duplicates or not (exported or given.has_no_file):
            return lambda _: None
        # Of two files that hold a document, the one that came first keeps it.
        earlier = grouped(
            (digest, _Earlier(document_id, file, name))
            for file in files.stored_files(self._store)
            if file.id < file_id
            and (
                exported or (file.path, file.collection) == (files.NO_FILE, given.source.collection)
            )
            for document_id, name, digest in documents.named_digests(self._store, file.id)
        )
        if exported:
            return partial(self._exported, earlier)
        in_memory = given.source.label == memory.LABEL
        return lambda record: self._given_again(earlier, record) if in_memory or record.id else None

    def _exported(self, earlier: dict[str, list[_Earlier]], record: Record) -> int | None:
        mark = _DIGEST.search(record.document.text, 0, _TOP_BYTES)
        same = earlier.get(mark[1]) if mark else None
        if not same:
            return None
        return (same.pop() if len(same) > 1 else same[0]).id

    def _given_again(self, earlier: dict[str, list[_Earlier]], record: Record) -> int | None:
        """The same text, id and metadata. A field that only one of them has is no difference."""
        candidates = earlier.get(record.digest, [])
        for index, old in enumerate(candidates):
            had_id = not f"{old.name}#".startswith(f"{old.file.name}#")
            if record.id and had_id and not f"{old.name} (".startswith(f"{record.id} ("):
                continue
            fields = documents.document_fields(self._store, old.id)
            if (joined := overlaid(fields, record.fields)) == overlaid(record.fields, fields) or (
                self._options.replace
            ):
                documents.set_fields(self._store, old.id, joined)
                return candidates.pop(index).id
        return None
