"""Documents that come again by another way: in an export, through a pipe, or from memory."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from semdb.corpus import memory
from semdb.corpus.documents import Document, Passage
from semdb.corpus.file_names import names_a_treebank
from semdb.corpus.metadata import Fields, overlaid
from semdb.errors import InputError
from semdb.ingestion.identity.matches import grouped
from semdb.ingestion.inputs import Input
from semdb.ingestion.requests import IngestRequest
from semdb.store import documents, files, text
from semdb.store.connection import Store

# `export conllu` gives each document the digest of the text that it was parsed from.
DIGEST_COMMENT = "# semdb_digest = "
_DIGEST = re.compile(rf"\n{DIGEST_COMMENT}(\w+)")
_EXPORT = re.compile(rb"# newdoc id = .*\n# language = \w+\r?\n(#.*\n)*?# sent_id = 1-1\r?\n")
_SENTENCE = re.compile(r"^# text = (.*)", re.MULTILINE)
_TOP_BYTES = 20_000  # searched for an export's marks; chosen by hand


class Record(NamedTuple):
    document: Document
    id: str
    place: str  # its name if it has no id
    passages: list[Passage]
    digest: str
    fields: Fields


class _Earlier(NamedTuple):
    id: int
    file: files.StoredFile
    name: str


def is_export(given: Input) -> bool:
    """Whether `export conllu` wrote the file."""
    if given.place and not names_a_treebank(given.source.name):
        return False
    try:
        with given.source.open() as stream:
            top = stream.read(_TOP_BYTES)
    except InputError:
        return False
    return DIGEST_COMMENT.encode() in top or bool(_EXPORT.match(top))


def _by_digest(earlier: dict[str, list[_Earlier]], record: Record) -> int | None:
    mark = _DIGEST.search(record.document.text, 0, _TOP_BYTES)
    same = earlier.get(mark[1]) if mark else None
    if not same:
        return None
    return (same.pop() if len(same) > 1 else same[0]).id


def _export_names(document: _Earlier) -> tuple[str, str]:
    return document.name, f"{document.file.collection}/{document.name}"


def _text_of(record: Record) -> str:
    if record.document.is_conllu:
        return _unspaced("".join(_SENTENCE.findall(record.document.text)))
    return _unspaced("".join(passage.text for passage in record.passages))


def _unspaced(written: str) -> str:
    return "".join(written.split())


class Repeats:
    def __init__(self, store: Store, options: IngestRequest) -> None:
        self._store, self._options = store, options

    def finder(self, given: Input, file_id: int) -> Callable[[Record], int | None]:
        """A function from each of the file's records to the stored document that it repeats."""
        exported = given.is_export
        if self._options.allow_duplicates:
            return lambda _: None
        if not (exported or given.has_no_file):
            in_export = self._finder_by_name(self._in_treebanks, file_id)
            # Two treebanks may be two analyses of one text.
            return lambda record: None if record.document.is_conllu else in_export(record)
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
            named = grouped(
                (name, old)
                for olds in earlier.values()
                for old in olds
                for name in _export_names(old)
            )
            by_name = self._finder_by_name(named, file_id)
            return lambda record: _by_digest(earlier, record) or by_name(record)
        in_memory = given.source.label == memory.LABEL
        return lambda record: self._given_again(earlier, record) if in_memory or record.id else None

    @cached_property
    def _in_treebanks(self) -> dict[str, list[_Earlier]]:
        """By name, the stored documents that may have come from an export."""
        return grouped(
            (name, _Earlier(document_id, file, name))
            for file in files.stored_files(self._store)
            if names_a_treebank(file.name)
            for document_id, name, _ in documents.named_digests(self._store, file.id)
        )

    def _finder_by_name(
        self, named: dict[str, list[_Earlier]], file_id: int
    ) -> Callable[[Record], int | None]:
        """An export and its source have the same names and text, but for white space."""
        if not named:
            return lambda _: None
        own = {digest for _, _, digest in documents.named_digests(self._store, file_id)}

        def find(record: Record) -> int | None:
            if record.digest in own:  # it has been counted, perhaps on purpose
                return None
            for old in named.get(record.id or record.place, ()):
                if old.file.id >= file_id:
                    continue
                if _unspaced(text.document_text(self._store, old.id)) == _text_of(record):
                    return old.id
            return None

        return find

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
