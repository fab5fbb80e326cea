"""Rows of CSV and TSV files, as spreadsheets and scripts really save them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from typing import Any, NamedTuple

from semdb.corpus import limits
from semdb.corpus.cleaning import without_fence
from semdb.corpus.documents import Problem
from semdb.corpus.sources import Source

_DELIMITERS = ",;\t|"
# A title and notes may stand above the header.
_LINES_TO_SEARCH = 30
_EXCEL_HINT = re.compile(r'"?sep=.', re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


class Table:
    """The header is the widest early row that `is_header` accepts, else the widest early row."""

    def __init__(
        self, source: Source, encoding: str | None, is_header: Callable[[list[str]], bool]
    ) -> None:
        self._source, self._encoding = source, encoding
        with closing(source.lines(encoding)) as lines:
            top = [line[:100_000] for line in islice(lines, _LINES_TO_SEARCH)]
        delimiters = _DELIMITERS if source.extension == ".csv" else f"\t{_DELIMITERS}"
        choices = [
            (delimiter, number, cells)
            for number, line in enumerate(top)
            if not _EXCEL_HINT.match(line)
            for delimiter in delimiters
            if any(cells := [cell.strip() for cell in next(_reader([line], delimiter))])
        ]
        accepted = [choice for choice in choices if is_header(choice[2])]
        # Rows of prose split at any comma, so without a known header look only at the first lines.
        early = [choice for choice in choices if choice[1] == choices[0][1]]
        self._delimiter, self._lines_above, self.header = max(
            accepted or early, key=lambda c: min(sum(map(bool, c[2])), 2), default=(",", 0, [])
        )
        # In a single column, a comma and the space after it are part of the text.
        self._dialect = {"strict": True, "skipinitialspace": len(self.header) > 1}

    def rows(self) -> Iterator[Row | Problem]:
        reader = _reader(self._body(), self._delimiter, quoting=self._quoting(), **self._dialect)
        while True:
            line = self._lines_above + reader.line_num + 2
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                last = self._lines_above + reader.line_num + 1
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
            yield Row(line, {n: cell for n, cell in zip(self.header, cells, strict=False) if n})

    def _body(self) -> Iterator[str]:
        return islice(self._source.lines(self._encoding), self._lines_above + 1, None)

    def _quoting(self) -> int:
        """Spreadsheets quote the cells of a TSV file or a list; scripts leave the text as it is."""
        if self._delimiter == "\t" or len(self.header) == 1:
            with suppress(csv.Error):
                for _ in _reader(self._body(), self._delimiter, **self._dialect):
                    pass
                return csv.QUOTE_MINIMAL
            return csv.QUOTE_NONE
        return csv.QUOTE_MINIMAL


def _reader(lines: Iterable[str], delimiter: str, **dialect: Any) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_SIZE))
    return csv.reader(lines, delimiter=delimiter, **{"skipinitialspace": True, **dialect})
