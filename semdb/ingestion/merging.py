"""Copying the parses of other semdb files into the store."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from semdb.corpus.metadata import overlaid
from semdb.errors import InputError
from semdb.ingestion.inputs import Input
from semdb.ingestion.shards import ShardFile
from semdb.ingestion.tracking import DocumentTracker
from semdb.ingestion.writer import Writer
from semdb.progress import Progress
from semdb.store import counting
from semdb.store.files import renamed
from semdb.store.passages import append_passages
from semdb.store.shards import ShardReader, open_shard

COMMIT_TOKENS = 250_000  # chosen by hand


@dataclass
class Merger:
    writer: Writer
    tracker: DocumentTracker
    progress: Progress

    def merge(self, inputs: Sequence[tuple[Input, ShardFile]]) -> None:
        self.progress.stage("Merging", sum(file.tokens for _, file in inputs))
        passages, is_done = self._copy_shards(inputs), False
        while not is_done:
            tokens, is_done = 0, True
            with self.writer.store.transaction():
                for length in passages:
                    if (tokens := tokens + length) >= COMMIT_TOKENS:
                        is_done = False
                        break
                if tokens:
                    self.writer.record_language()
            self.progress.advance(tokens, tokens)
            self.writer.stored(tokens)

    def _copy_shards(self, inputs: Sequence[tuple[Input, ShardFile]]) -> Iterator[int]:
        """Copies one passage at each step, and yields its length."""
        for path, of_shard in groupby(inputs, key=lambda pair: pair[1].path):
            with open_shard(path) as shard:
                reader = ShardReader(shard, self.writer.store, self.writer.numbers)
                for given, file in of_shard:
                    with self.tracker.reading(given) as file_id:
                        yield from self._copy_file(file, file_id, reader)

    def _copy_file(self, file: ShardFile, file_id: int, reader: ShardReader) -> Iterator[int]:
        store, tracker = self.writer.store, self.tracker
        from_table = tracker.file_fields(file, file_id, reader.file_fields(file.file.id) or None)
        for document in reader.documents(file.file.id):
            name = renamed(document.name, file.file.name, file.name)
            name = tracker.free_name(file, file_id, name, file.name)
            fields = overlaid(document.fields, from_table)
            document_id, missing = tracker.register(
                file, file_id, name, document.digest, document.passages, fields, document.rules
            )
            if not missing:
                self.progress.advance(document.tokens)
            for number in missing:
                try:
                    columns = reader.passage(document.id, number)
                except InputError:
                    counting.delete_documents(store, [document_id])
                    raise
                append_passages(store, [((document_id, number), columns)])
                yield columns.shape[1]
