"""Comparing documents with the store, to find the passages that still need parsing."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from semdb.corpus.cleaning import clean_word
from semdb.corpus.documents import Document, Passage, Problem, ReadOptions
from semdb.corpus.file_metadata import MetadataTable
from semdb.corpus.metadata import Fields, overlaid, plain_fields
from semdb.corpus.passages import cut_passages
from semdb.corpus.readers import Reader
from semdb.corpus.sources import Source
from semdb.errors import InputError
from semdb.ingestion.account import Account
from semdb.ingestion.language import RunLanguage
from semdb.progress import Progress
from semdb.store import counting, documents, files
from semdb.store.connection import Store


class Job(NamedTuple):
    """A passage to parse."""

    document_id: int
    number: int
    passage: Passage
    file: str
    bytes_on_disk: float  # its share of the input, for progress


class Planner:
    def __init__(
        self,
        store: Store,
        options: ReadOptions,
        table: MetadataTable | None,
        language: RunLanguage,
        account: Account,
        progress: Progress,
    ) -> None:
        self._store, self._options, self._table, self._language = store, options, table, language
        self._account, self._progress = account, progress
        self.added: set[int] = set()
        self.replaced: set[int] = set()
        self.unchanged: set[int] = set()
        self.files_read: dict[int, Source] = {}
        self._with_text: set[int] = set()
        self._with_bad_records: set[int] = set()

    def jobs(self, readings: Sequence[tuple[Source, Reader]]) -> Iterator[Job]:
        for source, reader in readings:
            file_id = files.open_file(self._store, *source.key, source.location, source.digest)
            try:
                yield from self._jobs_of_file(source, reader, file_id)
            except InputError as error:
                self._account.skip(source, str(error).removeprefix(f"{source}: "))
            else:
                self.files_read[file_id] = source

    def vanished(self) -> list[int]:
        """Documents that their file no longer holds.

        One with an id may be behind a bad record, and stays. Those known by their place must go,
        since the same text may now be in another place.
        """
        return [
            document_id
            for file_id, source in self.files_read.items()
            if file_id in self._with_text or file_id not in self._with_bad_records
            for document_id, name in documents.documents_of_file(self._store, file_id).items()
            if not self._met(document_id)
            and (file_id not in self._with_bad_records or name.startswith(f"{source.name}#"))
        ]

    def _met(self, document_id: int) -> bool:
        return any(document_id in ids for ids in (self.added, self.replaced, self.unchanged))

    def _jobs_of_file(self, source: Source, reader: Reader, file_id: int) -> Iterator[Job]:
        folders = plain_fields({"folder": list(PurePosixPath(source.name).parent.parts)})
        if self._table and (row := self._table.fields_of(source)) is not None:
            files.set_file_fields(self._store, file_id, row)
        from_table = files.file_fields(self._store, file_id)
        accounted, is_empty = 0, True
        for document in self._language.screened(source, reader(source, self._options)):
            is_empty = False
            if isinstance(document, Problem):
                self._with_bad_records.add(file_id)
                self._account.skip(source, document.reason)
                continue
            size, accounted = source.bytes_read() - accounted, source.bytes_read()
            if not (passages := cut_passages(document, self._options)):
                place = f"{document.place}: the record " if document.place else ""
                self._account.skip(source, f"{place}holds no text", harmless=True)
                continue
            self._with_text.add(file_id)
            fields = overlaid(folders, plain_fields(document.metadata), from_table)
            document_id, missing = self._place(source, file_id, document, passages, fields)
            self._progress.advance(size * (1 - len(missing) / len(passages)))
            for number in missing:
                yield Job(document_id, number, passages[number], str(source), size / len(passages))
        if is_empty:
            self._account.skip(source, "holds no text", harmless=True)

    def _place(
        self,
        source: Source,
        file_id: int,
        document: Document,
        passages: list[Passage],
        fields: Fields,
    ) -> tuple[int, list[int]]:
        """Find or make the document's row. Returns its id, and the passages that it lacks."""
        store = self._store
        name, versions = self._identify(source, file_id, document)
        digest = hashlib.sha256("\0".join(p.text for p in passages).encode()).hexdigest()[:32]
        same = next((version for version in versions if version.digest == digest), None)
        counting.delete_documents(store, [v.id for v in versions if not v.counted and v != same])
        document_id = (
            same.id
            if same
            else documents.add_document(
                store, file_id, source.collection, name, digest, len(passages)
            )
        )
        documents.describe_document(store, document_id, file_id, fields)
        if same and same.counted:
            self.unchanged.add(document_id)
            return document_id, []
        (self.replaced if any(v.counted for v in versions) else self.added).add(document_id)
        stored = documents.stored_passage_numbers(store, document_id)
        return document_id, [number for number in range(len(passages)) if number not in stored]

    def _identify(
        self, source: Source, file_id: int, document: Document
    ) -> tuple[str, list[documents.Version]]:
        """The document's name, and the stored versions of it.

        Ids repeat, as when every file numbers its records from 1. A later record then has its
        file added to its name, or its place if the id repeats within the file.
        """

        def versions_of(name: str) -> list[documents.Version]:
            return documents.versions(self._store, source.collection, name)

        place = source.name if document.number is None else f"{source.name}#{document.number}"
        name = clean_word(document.id or "") or place
        with_file = f"{name} ({source.name})"
        if document.id and versions_of(with_file):
            name = with_file
        while met := [version for version in versions_of(name) if self._met(version.id)]:
            elsewhere = met[0].file_id != file_id and not name.startswith(with_file)
            name = with_file if elsewhere else f"{name} ({place})"
        return name, versions_of(name)
