"""Rows as TSV or CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import IO

from semdb.escaping import spreadsheet_cell
from semdb.exporting.formats import TableFormat


def write_table(
    file: IO[str], format: TableFormat, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> int:
    """Returns the number of rows."""
    writer = csv.writer(file, delimiter="," if format == "csv" else "\t", lineterminator="\n")
    writer.writerow(header)
    cells, rows, written = _SafeCells(), iter(rows), 0
    while block := list(islice(rows, 10_000)):
        columns = [
            map(cells.__getitem__, column) if isinstance(column[0], str) else column
            for column in zip(*block, strict=True)
        ]
        writer.writerows(zip(*columns, strict=True))
        written += len(block)
    return written


class _SafeCells(dict[object, object]):
    """Words repeat, so each is examined once."""

    def __missing__(self, value: object) -> object:
        return self.setdefault(value, spreadsheet_cell(value))
