"""Rows of CSV and TSV files, as spreadsheets and scripts really save them."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from typing import Any

from semdb.corpus import limits
from semdb.corpus.cleaning import without_fence
from semdb.corpus.documents import Problem, Row
from semdb.corpus.sources import Source
from semdb.corpus.tables.headers import ROWS_TO_SEARCH, EarlyRow, IsHeader, find_header

_DELIMITERS = ",;\t|"
_EXCEL_HINT = re.compile(r'"?sep=.', re.IGNORECASE)


class Table:
    def __init__(self, source: Source, encoding: str | None, is_header: IsHeader) -> None:
        self._source, self._encoding = source, encoding
        with closing(source.lines(encoding)) as lines:
            top = [
                "" if _EXCEL_HINT.match(line) else without_fence(line[:100_000])
                for line in islice(lines, ROWS_TO_SEARCH)
            ]
        delimiters = _DELIMITERS if source.extension == ".csv" else f"\t{_DELIMITERS}"
        readings = [list(_early_rows(top, delimiter)) for delimiter in delimiters]
        header = find_header(readings, is_header) or EarlyRow(1, 1, [], ",")
        _, self._header_end, self.header, self._delimiter = header
        # In a single column, a comma and the space after it are part of the text.
        self._dialect = {"strict": True, "skipinitialspace": len(self.header) > 1}

    def rows(self) -> Iterator[Row | Problem]:
        reader = _reader(self._body(), self._delimiter, quoting=self._quoting(), **self._dialect)
        while True:
            line = self._header_end + reader.line_num + 1
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                last = self._header_end + reader.line_num
                lines = f"lines {line} to {last}" if last > line else f"line {line}"
                yield Problem(f"{lines}: a quote is unclosed or not doubled ({error})")
                continue
            stripped = [cell.strip() for cell in cells]
            if not without_fence("".join(stripped)) or stripped == self.header:  # joined files
                continue
            if len(self.header) == 1:
                cells = [self._delimiter.join(cells)]
            elif any(stripped[len(self.header) :]):
                yield Problem(
                    f"line {line}: the row has {len(cells)} cells and the header"
                    f" {len(self.header)}; put quotes around a cell that holds {self._delimiter!r}"
                )
                continue
            yield Row.under(self.header, cells, f"line {line}")

    def _body(self) -> Iterator[str]:
        return islice(self._source.lines(self._encoding), self._header_end, None)

    def _quoting(self) -> int:
        """Spreadsheets quote the cells of a TSV file or a list; scripts leave the text as it is."""
        if self._delimiter == "\t" or len(self.header) == 1:
            with suppress(csv.Error):
                for _ in _reader(self._body(), self._delimiter, **self._dialect):
                    pass
                return csv.QUOTE_MINIMAL
            return csv.QUOTE_NONE
        return csv.QUOTE_MINIMAL


def _early_rows(lines: list[str], delimiter: str) -> Iterator[EarlyRow]:
    reader, line = _reader(lines, delimiter), 1
    for cells in reader:
        if any(stripped := [cell.strip() for cell in cells]):
            yield EarlyRow(line, reader.line_num, stripped, delimiter)
        line = reader.line_num + 1


def _reader(lines: Iterable[str], delimiter: str, **dialect: Any) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_SIZE))
    return csv.reader(lines, delimiter=delimiter, **{"skipinitialspace": True, **dialect})
