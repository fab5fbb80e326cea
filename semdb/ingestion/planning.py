"""Comparing documents with the store, to find the passages that still need parsing."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semdb.corpus.cleaning import clean_word
from semdb.corpus.documents import Document, Passage, Problem, ReadOptions
from semdb.corpus.metadata import plain_fields
from semdb.corpus.passages import cut_passages
from semdb.corpus.readers import READERS
from semdb.corpus.sources import Source
from semdb.errors import InputError
from semdb.ingestion.options import Skips
from semdb.progress import Progress
from semdb.store import counting, documents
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
        self, store: Store, options: ReadOptions, skips: Skips, progress: Progress
    ) -> None:
        self._store, self._options, self._skips, self._progress = store, options, skips, progress
        self.added: set[int] = set()
        self.replaced: set[int] = set()
        self.unchanged: set[int] = set()
        self.files_read: dict[int, Source] = {}

    def jobs(self, sources: Sequence[Source]) -> Iterator[Job]:
        for source in sources:
            file_id = documents.open_file(
                self._store, source.collection, source.name, source.location
            )
            try:
                yield from self._jobs_of_file(source, file_id)
            except InputError as error:
                self._skips.add(str(source), str(error).removeprefix(f"{source}: "))
            else:
                self.files_read[file_id] = source

    def vanished(self) -> list[int]:
        """Documents that their file no longer holds. A file with bad records proves nothing."""
        return [
            document_id
            for file_id, source in self.files_read.items()
            if str(source) not in self._skips.by_file
            for document_id in documents.documents_of_file(self._store, file_id)
            if not self._met(document_id)
        ]

    def _met(self, document_id: int) -> bool:
        return any(document_id in ids for ids in (self.added, self.replaced, self.unchanged))

    def _jobs_of_file(self, source: Source, file_id: int) -> Iterator[Job]:
        accounted = 0
        for document in READERS[source.extension](source, self._options):
            if isinstance(document, Problem):
                self._skips.add(str(source), document.reason)
                continue
            size, accounted = source.bytes_read() - accounted, source.bytes_read()
            passages = cut_passages(document, self._options)
            document_id, missing = (
                self._place(source, file_id, document, passages) if passages else (0, [])
            )
            self._progress.advance(size * (1 - len(missing) / max(len(passages), 1)))
            for number in missing:
                yield Job(document_id, number, passages[number], str(source), size / len(passages))

    def _place(
        self, source: Source, file_id: int, document: Document, passages: list[Passage]
    ) -> tuple[int, list[int]]:
        """Find or make the document's row. Returns its id, and the passages that it lacks."""
        name, versions = self._identify(source, document)
        digest = hashlib.sha256("\0".join(p.text for p in passages).encode()).hexdigest()[:32]
        same = next((version for version in versions if version.digest == digest), None)
        counting.delete_documents(
            self._store, [v.id for v in versions if not v.counted and v != same]
        )
        document_id = (
            same.id
            if same
            else documents.add_document(
                self._store, file_id, source.collection, name, digest, len(passages)
            )
        )
        documents.describe_document(
            self._store, document_id, file_id, plain_fields(document.metadata)
        )
        if same and same.counted:
            self.unchanged.add(document_id)
            return document_id, []
        (self.replaced if any(v.counted for v in versions) else self.added).add(document_id)
        stored = documents.stored_passage_numbers(self._store, document_id)
        return document_id, [number for number in range(len(passages)) if number not in stored]

    def _identify(self, source: Source, document: Document) -> tuple[str, list[documents.Version]]:
        """The document's id, unless this run has met that already; else its place in its file."""
        place = source.name if document.number is None else f"{source.name}#{document.number}"
        name = clean_word(document.id or "") or place
        while True:
            versions = documents.versions(self._store, source.collection, name)
            if not any(self._met(version.id) for version in versions):
                return name, versions
            name = f"{name} ({place})"
