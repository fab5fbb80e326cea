"""Which early row of a table is its header. A title and notes may stand above it."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

ROWS_TO_SEARCH, _LONGEST_NAME = 30, 100  # chosen by hand
# A number or date, a comment, a label such as "Source:", a sentence, or five words.
_NOT_A_NAME = re.compile(r"^[\d\W]*\d[\d\W]*$|^#.|:$|\s.*[.!]$|(?:\S\s+\S.*?){4}")

IsHeader = Callable[[list[str]], bool]


class EarlyRow(NamedTuple):
    line: int
    last_line: int
    cells: list[str]
    delimiter: str = ""


def find_header(readings: Sequence[Sequence[EarlyRow]], is_header: IsHeader) -> EarlyRow | None:
    """The first row that `is_header` accepts and that is no record, else the likeliest row.

    Each reading has the filled rows that one delimiter gives, the likeliest delimiter first.
    """
    rows = sorted((row for reading in readings for row in reading), key=lambda row: row.line)
    tops = [
        row
        for reading in readings
        for row, below in pairwise(reading)
        if sum(map(bool, row.cells)) > 1 and len(row.cells) == len(below.cells)
    ]

    def is_record(row: EarlyRow) -> bool:
        return any(
            top.line < row.line
            and _width(top) >= _width(row)
            and (_has_names(top) or not _has_names(row))
            for top in tops
        )

    accepted = [row for row in rows if is_header(row.cells) and not is_record(row)]
    named = sorted(filter(_has_names, tops), key=lambda row: row.line)
    first = [row for row in rows if row.line == rows[0].line]
    # A line read with the wrong delimiter is a single cell.
    return max(accepted or named or first, key=lambda row: min(_width(row), 2), default=None)


def _width(row: EarlyRow) -> int:
    """A data frame's first column has no name."""
    return 1 + sum(map(bool, row.cells[1:]))


def _has_names(row: EarlyRow) -> bool:
    return not any(len(cell) > _LONGEST_NAME or _NOT_A_NAME.search(cell) for cell in row.cells)
