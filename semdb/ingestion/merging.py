"""Copying the parses of other semdb files into the store."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from semdb.corpus.metadata import overlaid
from semdb.errors import InputError
from semdb.ingestion.inputs import Input
from semdb.ingestion.ledger import Ledger
from semdb.ingestion.shards import ShardFile
from semdb.ingestion.writer import Writer
from semdb.progress import Progress
from semdb.store import counting
from semdb.store.files import renamed
from semdb.store.passages import append_passages
from semdb.store.shards import ShardReader, open_shard

COMMIT_TOKENS = 250_000


def merge(
    inputs: Sequence[tuple[Input, ShardFile]], writer: Writer, ledger: Ledger, progress: Progress
) -> None:
    progress.stage("Merging", sum(file.tokens for _, file in inputs))
    passages = _copy_shards(inputs, writer, ledger, progress)
    is_done = False
    while not is_done:
        tokens, is_done = 0, True
        with writer.store.transaction():
            for length in passages:
                if (tokens := tokens + length) >= COMMIT_TOKENS:
                    is_done = False
                    break
            if tokens:
                writer.record_language()
        progress.advance(tokens, tokens)
        writer.stored(tokens)


def _copy_shards(
    inputs: Sequence[tuple[Input, ShardFile]], writer: Writer, ledger: Ledger, progress: Progress
) -> Iterator[int]:
    """Copies one passage at each step, and yields its length."""
    for path, of_shard in groupby(inputs, key=lambda pair: pair[1].path):
        with open_shard(path) as shard:
            reader = ShardReader(shard, writer.store, writer.numbers)
            for given, file in of_shard:
                with ledger.reading(given) as file_id:
                    yield from _copy_file(file, file_id, reader, writer, ledger, progress)


def _copy_file(
    file: ShardFile,
    file_id: int,
    reader: ShardReader,
    writer: Writer,
    ledger: Ledger,
    progress: Progress,
) -> Iterator[int]:
    from_table = ledger.file_fields(file, file_id, reader.file_fields(file.file.id) or None)
    for document in reader.documents(file.file.id):
        name = ledger.free_name(
            file, file_id, renamed(document.name, file.file.name, file.name), file.name
        )
        fields = overlaid(document.fields, from_table)
        document_id, missing = ledger.place(
            file, file_id, name, document.digest, document.passages, fields, document.rules
        )
        if not missing:
            progress.advance(document.tokens)
        for number in missing:
            try:
                columns = reader.passage(document.id, number)
            except InputError:
                counting.delete_documents(writer.store, [document_id])
                raise
            append_passages(writer.store, [((document_id, number), columns)])
            yield columns.shape[1]
