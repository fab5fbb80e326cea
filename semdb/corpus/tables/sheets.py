"""Rows of a spreadsheet's sheets."""

import datetime
import io
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from semdb.corpus.containers import Container
from semdb.corpus.documents import NumberCell, Row
from semdb.corpus.sources import Source, plain_errors
from semdb.corpus.tables.headers import ROWS_TO_SEARCH, EarlyRow, IsHeader, find_header
from semdb.corpus.tables.workbooks import WORKBOOK, Cell, check_areas, early_dates
from semdb.errors import InputError


class Sheet:
    def __init__(
        self, name: str, grid: list[list[str]], is_header: IsHeader, *, is_hidden: bool
    ) -> None:
        self.name, self.is_hidden, self._grid = name, is_hidden, grid
        filled = (number for number, cells in enumerate(grid, 1) if any(cells))
        early = [
            EarlyRow(number, number, grid[number - 1])
            for number, _ in zip(filled, range(ROWS_TO_SEARCH), strict=False)
        ]
        _, self._header_row, self.header, _ = find_header([early], is_header) or EarlyRow(1, 1, [])
        self._is_header = is_header

    @property
    def is_table(self) -> bool:
        """Rather than a few lines of notes."""
        return sum(map(bool, self.header)) > 1 or len(self._grid) > ROWS_TO_SEARCH

    def fill_down(self, first: Cell, last: Cell) -> None:
        """A merged cell describes each of its rows. Their text, though, is there only once."""
        top, column = first
        is_inside = self._header_row <= top < len(self._grid) and column < len(self.header)
        if is_inside and not self._is_header([self.header[column]]):
            for cells in filter(any, self._grid[top + 1 : last[0] + 1]):
                cells[column] = self._grid[top][column]

    def rows(self) -> Iterator[Row]:
        for number, cells in enumerate(self._grid[self._header_row :], self._header_row + 1):
            if any(cells) and cells != self.header:
                yield Row.under(self.header, cells, f"sheet {self.name!r}, row {number}")


def read_sheets(source: Source, is_header: IsHeader) -> list[Sheet]:
    """Those that are not empty."""
    with plain_errors("can't be read as a spreadsheet"):
        content = source.whole_bytes()
        container = Container(source) if content.startswith(b"PK") else None
        xlsx = container if container and WORKBOOK in container.parts else None
        if xlsx:
            check_areas(xlsx)
        is_excel = bool(xlsx or not container)  # rather than ODS
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = []
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            cells = book.get_sheet_by_name(about.name, load_merged_cells=is_excel)
            grid = cells.to_python(skip_empty_area=False)
            if is_excel:
                _restore_early_dates(grid, about.name, xlsx)
            texts = [list(map(_as_text, row)) for row in grid]
            is_hidden = about.visible != SheetVisibleEnum.Visible
            sheets.append(Sheet(about.name, texts, is_header, is_hidden=is_hidden))
            for first, last in cells.merged_cell_ranges if is_excel else []:
                sheets[-1].fill_down(first, last)
    return [sheet for sheet in sheets if sheet.header]


def _restore_early_dates(grid: list[list[Any]], sheet: str, xlsx: Container | None) -> None:
    """From Excel's formats, calamine gives a date before 1900 as its time of day alone."""
    times = {
        (row, column): value
        for row, values in enumerate(grid)
        for column, value in enumerate(values)
        if isinstance(value, datetime.time)
    }
    if times and xlsx:
        for (row, column), date in early_dates(xlsx, sheet).items():
            if (row, column) in times:
                grid[row][column] = date
        return
    true_times = {column for (_, column), time in times.items() if time != datetime.time()}
    if lost := [row + 1 for row, column in times if column not in true_times]:
        raise InputError(
            f"sheet {sheet!r}, row {lost[0]}: a date before 1900 can't be read from XLS;"
            " save the file as XLSX or ODS"
        )


def _as_text(value: Any) -> str:
    """As a CSV file would have it, with dates in the one order that can't be mistaken."""
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() else NumberCell(f"{value:.15g}")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return str(value).lower() if isinstance(value, bool) else str(value).strip()
