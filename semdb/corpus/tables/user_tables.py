"""A table that the user gives to a command, such as metadata or corrections."""

from collections.abc import Iterator
from pathlib import Path

from semdb.corpus.documents import Problem, Row
from semdb.corpus.readers import SPREADSHEETS
from semdb.corpus.sources import Source
from semdb.corpus.tables.delimited import Table
from semdb.corpus.tables.headers import IsHeader
from semdb.corpus.tables.sheets import Sheet, read_sheets
from semdb.errors import InputError


def read_rows(path: Path, is_header: IsHeader, columns: str) -> Iterator[Row]:
    """The rows of a CSV file, or of each visible sheet that has the `columns`, with every cell."""
    source = Source("", path.name, path)
    tables: list[Table | Sheet] = (
        [sheet for sheet in read_sheets(source, is_header) if not sheet.is_hidden]
        if source.extension in SPREADSHEETS
        else [Table(source, None, is_header)]
    )
    if not (fitting := [table for table in tables if is_header(table.header)]):
        found = ", ".join(name for table in tables for name in table.header if name)
        raise InputError(f"it needs a header with {columns}. Its columns are: {found or 'none'}")
    for table in fitting:
        for row in table.rows():
            if isinstance(row, Problem):
                raise InputError(row.reason)
            yield Row(row.place, dict.fromkeys(filter(None, table.header), "") | row.cells)
