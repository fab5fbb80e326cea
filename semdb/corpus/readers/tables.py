"""CSV and TSV."""

from collections.abc import Iterator

from semdb.corpus.documents import Document, Problem, ReadOptions
from semdb.corpus.readers.records import find_text_field, text_fields, to_document
from semdb.corpus.sources import Source
from semdb.corpus.tables import Table


def read_table(source: Source, options: ReadOptions) -> Iterator[Document | Problem]:
    table = Table(source, options.encoding, lambda cells: bool(text_fields(cells, options)))
    if not table.header:
        return
    text_field = find_text_field(table.header, options)
    for number, row in enumerate(table.rows(), 1):
        if isinstance(row, Problem):
            yield row
        else:
            yield to_document({text_field: None} | row.cells, number, f"line {row.line}", options)
