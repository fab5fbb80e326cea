"""Tracking which documents a run has added, replaced or left unchanged, and naming their rows."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from semdb.corpus.file_metadata import MetadataTable
from semdb.corpus.metadata import Fields
from semdb.corpus.sources import Source
from semdb.errors import InputError
from semdb.ingestion.identity.paths import FileLocator
from semdb.ingestion.inputs import Input
from semdb.ingestion.requests import IngestRequest
from semdb.ingestion.run_log import RunLog
from semdb.ingestion.shards import ShardFile
from semdb.parsing.version import RULES_VERSION
from semdb.store import counting, documents, files
from semdb.store.connection import Store
from semdb.store.documents import Version
from semdb.store.files import NO_FILE


class DocumentTracker:
    def __init__(
        self, store: Store, table: MetadataTable | None, options: IngestRequest, log: RunLog
    ) -> None:
        self._store, self._table, self._log = store, table, log
        self._options, self._where = options, FileLocator(store.path, [])
        self.added: set[int] = set()
        self.replaced: set[int] = set()
        self.unchanged: set[int] = set()
        # Documents that another file has brought again, and that count once.
        self.repeated: set[int] = set()
        self.files_read: dict[int, Input] = {}
        self._with_bad_records: set[int] = set()
        self._bad_at_the_end: set[int] = set()
        self._with_text: set[int] = set()
        self._records_in: Counter[int] = Counter()
        self._given: Input | None = None
        self._replaceable: set[int] = set()

    @contextmanager
    def reading(self, given: Input) -> Iterator[int]:
        """Gives the file's id. A file that fails midway is skipped, and stays unfinished."""
        source, self._given = given.source, given
        file_id = given.stored.id if given.stored else self._add_file(given)
        files.open_file(self._store, file_id, source.digest)
        self._replaceable = {file_id}
        if self._options.replace and given.has_no_file:
            stored = files.stored_files(self._store)
            self._replaceable |= {file.id for file in stored if file.path == NO_FILE}
        try:
            yield file_id
            _ = given.size_and_starts  # while it is at hand, and a fault can still skip it
        except InputError as error:
            self._log.skip_failed(source, error)
        else:
            self.files_read[file_id] = given

    def _add_file(self, given: Input) -> int:
        source, path, shard = given.source, given.path, None
        has_no_file = given.has_no_file
        if isinstance(source, ShardFile):
            path, shard = source.original_path, source.shard_location
            has_no_file = source.file.path == NO_FILE
        kept = NO_FILE if has_no_file else self._where.kept(path) if path else None
        return files.add_file(self._store, source.key, source.location, kept, shard)

    def bad_record(self, file_id: int) -> None:
        self._bad_at_the_end.add(file_id)
        self._records_in[file_id] += 1

    def file_fields(self, source: Source, file_id: int, own: Fields | None = None) -> Fields:
        """The file's row of the metadata table, else its `own` row, else the one it had before."""
        row = self._table.fields_of(source) if self._table else None
        if (row := own if row is None else row) is not None:
            files.set_file_fields(self._store, file_id, row)
        return files.file_fields(self._store, file_id)

    def free_name(self, source: Source, file_id: int, name: str, place: str) -> str:
        """An id holds within its file, and never leads to a document of another.

        Ids repeat, as when every file numbers its records from 1. A later record then has its
        file added to its name, or its place if the id repeats within the file.
        """

        def is_taken(version: Version) -> bool:
            return version.file_id not in self._replaceable or self._met(version)

        versions = partial(documents.versions, self._store, source.collection)
        with_file = f"{name} ({source.name})"
        if name != place and versions(with_file):
            name = with_file
        while taken := list(filter(is_taken, versions(name))):
            elsewhere = taken[0].file_id != file_id and not name.startswith(with_file)
            name = with_file if elsewhere else f"{name} ({place})"
        return name

    def register(
        self,
        source: Source,
        file_id: int,
        name: str,
        digest: str,
        passages: int,
        fields: Fields,
        rules: int = RULES_VERSION,
    ) -> tuple[int, list[int]]:
        """Find or make the document's row. Returns its id, and the passages that it lacks."""
        store = self._store
        if self._given and file_id not in self._with_text:  # options that find none are not kept
            files.set_options(store, file_id, self._given.options)
        self._with_text.add(file_id)
        self._records_in[file_id] += 1
        if file_id in self._bad_at_the_end:
            self._bad_at_the_end.remove(file_id)
            self._with_bad_records.add(file_id)
        versions = documents.versions(store, source.collection, name)
        same = next((version for version in versions if version.digest == digest), None)
        counting.delete_documents(store, [v.id for v in versions if not v.counted and v != same])
        row = file_id, source.collection, name, digest, passages, rules
        document_id = same.id if same else documents.add_document(store, *row)
        documents.describe_document(store, document_id, file_id, self._records_in[file_id], fields)
        if same and same.counted:
            self.unchanged.add(document_id)
            return document_id, []
        (self.replaced if any(v.counted for v in versions) else self.added).add(document_id)
        stored = documents.stored_passage_numbers(store, document_id)
        return document_id, [number for number in range(passages) if number not in stored]

    def vanished(self) -> list[int]:
        """Documents that their file no longer holds. One with no text loses any only by `prune`.

        A document with an id may be behind a bad record, and stays. Those known by their place
        must go, since the same text may now be in another place.
        """
        met, prune = self.added | self.replaced | self.unchanged, self._options.prune
        doubtful = self._with_bad_records | (set() if prune else self._bad_at_the_end)
        return [
            document_id
            for file_id, given in self.files_read.items()
            if file_id in self._with_text or (prune and file_id not in self._bad_at_the_end)
            for document_id, name in documents.documents_of_file(self._store, file_id).items()
            if document_id not in met
            and (file_id not in doubtful or name.startswith(f"{given.source.name}#"))
        ]

    def _met(self, version: Version) -> bool:
        return any(version.id in ids for ids in (self.added, self.replaced, self.unchanged))
