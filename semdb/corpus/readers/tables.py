"""CSV, TSV and spreadsheets."""

from collections.abc import Iterator
from itertools import count

from semdb.corpus.documents import Document, Problem, ReadOptions
from semdb.corpus.readers.records import find_text_field, text_fields, to_document
from semdb.corpus.sources import Source
from semdb.corpus.tables.delimited import Table
from semdb.corpus.tables.sheets import Sheet, read_sheets
from semdb.errors import InputError


def read_table(source: Source, options: ReadOptions) -> Iterator[Document | Problem]:
    table = Table(source, options.encoding, lambda cells: bool(text_fields(cells, options)))
    if table.header:
        yield from _documents(table, {}, count(1), options)


def read_spreadsheet(source: Source, options: ReadOptions) -> Iterator[Document | Problem]:
    sheets = read_sheets(source, lambda cells: bool(text_fields(cells, options)))
    with_text = [sheet for sheet in sheets if text_fields(sheet.header, options)]
    numbers = count(1)
    for sheet in sheets:
        shared = {"sheet": sheet.name} if len(with_text) > 1 else {}
        if with_text and sheet not in with_text and not sheet.is_table:
            source.warnings.append(f"sheet {sheet.name!r} is taken to be notes, and is not read")
        elif sheet.is_hidden:
            yield Problem(f"sheet {sheet.name!r} is hidden; unhide it to have it read")
        else:
            try:
                yield from _documents(sheet, shared, numbers, options)
            except InputError as error:
                yield Problem(f"sheet {sheet.name!r} " + error.message)


def _documents(
    table: Table | Sheet, shared: dict[str, str], numbers: Iterator[int], options: ReadOptions
) -> Iterator[Document | Problem]:
    text_field = find_text_field(filter(None, table.header), options)
    for row, number in zip(table.rows(), numbers, strict=False):
        if isinstance(row, Problem):
            yield row
        else:
            record = (
                shared | row.fields(without=text_field) | {text_field: row.cells.get(text_field)}
            )
            yield to_document(record, number, row.place, options)
