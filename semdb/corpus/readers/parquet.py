"""Parquet."""

from collections.abc import Iterator

from pyarrow.parquet import ParquetFile

from semdb.corpus import limits
from semdb.corpus.documents import Document, Problem, ReadOptions
from semdb.corpus.readers.records import to_document
from semdb.corpus.sources import Source, plain_errors


def read_parquet(source: Source, options: ReadOptions) -> Iterator[Document | Problem]:
    with source.open() as stream, plain_errors("can't be read as Parquet"):
        file = ParquetFile(stream)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        limits.check_expansion(source.size, sum(group.total_byte_size for group in groups))
        rows = (row for batch in file.iter_batches(batch_size=256) for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            record = {name: value for name, value in row.items() if not isinstance(value, bytes)}
            yield to_document(record, number, f"row {number}", options)
