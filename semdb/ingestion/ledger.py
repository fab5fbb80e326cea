"""A run's record of the files and documents that it has met, and their places in the store."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from semdb.corpus.file_metadata import MetadataTable
from semdb.corpus.metadata import Fields
from semdb.corpus.sources import Source
from semdb.errors import InputError
from semdb.ingestion.account import Account
from semdb.parsing.version import RULES_VERSION
from semdb.store import counting, documents, files
from semdb.store.connection import Store
from semdb.store.documents import Version


class Ledger:
    def __init__(self, store: Store, table: MetadataTable | None, account: Account) -> None:
        self._store, self._table, self._account = store, table, account
        self.added: set[int] = set()
        self.replaced: set[int] = set()
        self.unchanged: set[int] = set()
        self.files_read: dict[int, Source] = {}
        self.with_bad_records: set[int] = set()
        self._with_text: set[int] = set()
        self._replacing_others: set[int] = set()

    @contextmanager
    def reading(self, source: Source) -> Iterator[int]:
        """Gives the file's id. A file that fails midway is skipped, and stays unfinished."""
        file_id = files.open_file(self._store, *source.key, source.location, source.digest)
        try:
            yield file_id
        except InputError as error:
            self._account.skip(source, str(error).removeprefix(f"{source}: "))
        else:
            self.files_read[file_id] = source

    def file_fields(self, source: Source, file_id: int, own: Fields | None = None) -> Fields:
        """The file's row of the metadata table, else its `own` row, else the one it had before."""
        row = self._table.fields_of(source) if self._table else None
        if (row := own if row is None else row) is not None:
            files.set_file_fields(self._store, file_id, row)
        return files.file_fields(self._store, file_id)

    def name_of_record(self, source: Source, file_id: int, record_id: str, place: str) -> str:
        """The name of a document that is read from its file.

        Ids repeat, as when every file numbers its records from 1. A later record then has its
        file added to its name, or its place if the id repeats within the file.
        """
        return self._free_name(source, file_id, record_id or place, place, self._met)

    def name_of_merged(self, source: Source, file_id: int, name: str) -> str:
        """Shards can't see each other's ids, so a document only replaces one of the same file."""

        def is_taken(version: Version) -> bool:
            return version.file_id != file_id or self._met(version)

        return self._free_name(source, file_id, name, source.name, is_taken)

    def _free_name(
        self,
        source: Source,
        file_id: int,
        name: str,
        place: str,
        is_taken: Callable[[Version], bool],
    ) -> str:
        with_file = f"{name} ({source.name})"
        if name != place and documents.versions(self._store, source.collection, with_file):
            name = with_file
        while taken := list(
            filter(is_taken, documents.versions(self._store, source.collection, name))
        ):
            elsewhere = taken[0].file_id != file_id and not name.startswith(with_file)
            name = with_file if elsewhere else f"{name} ({place})"
        return name

    def place(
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
        self._with_text.add(file_id)
        versions = documents.versions(store, source.collection, name)
        same = next((version for version in versions if version.digest == digest), None)
        counting.delete_documents(store, [v.id for v in versions if not v.counted and v != same])
        document_id = (
            same.id
            if same
            else documents.add_document(
                store, file_id, source.collection, name, digest, passages, rules
            )
        )
        documents.describe_document(store, document_id, file_id, fields)
        if same and same.counted:
            self.unchanged.add(document_id)
            return document_id, []
        if any(v.file_id != file_id for v in versions) and file_id not in self._replacing_others:
            self._replacing_others.add(file_id)
            self._account.warn(
                f"{source} has ids that another file of {source.collection!r} had, such as"
                f" {name!r}, and replaces those documents. To keep both, ingest them in one run."
            )
        (self.replaced if any(v.counted for v in versions) else self.added).add(document_id)
        stored = documents.stored_passage_numbers(store, document_id)
        return document_id, [number for number in range(passages) if number not in stored]

    def vanished(self) -> list[int]:
        """Documents that their file no longer holds.

        One with an id may be behind a bad record, and stays. Those known by their place must go,
        since the same text may now be in another place.
        """
        met = self.added | self.replaced | self.unchanged
        return [
            document_id
            for file_id, source in self.files_read.items()
            if file_id in self._with_text or file_id not in self.with_bad_records
            for document_id, name in documents.documents_of_file(self._store, file_id).items()
            if document_id not in met
            and (file_id not in self.with_bad_records or name.startswith(f"{source.name}#"))
        ]

    def _met(self, version: Version) -> bool:
        return any(version.id in ids for ids in (self.added, self.replaced, self.unchanged))
