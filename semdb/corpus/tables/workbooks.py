"""What has to be read from an XLSX file's own XML, because calamine does not tell it."""

import datetime
import posixpath
import re

from semdb.corpus import limits
from semdb.corpus.containers import Container
from semdb.errors import InputError

Cell = tuple[int, int]  # row and column, from 0

WORKBOOK = "xl/workbook.xml"
_CELL = rb'<(?:\w+:)?c\s(?:[^<>]*\s)?r="([A-Z]{1,3})(\d+)"[^<>]*(?<!/)>'
_FILLED_CELL = re.compile(_CELL + rb"(?!</)")
_NEGATIVE_CELL = re.compile(_CELL + rb"(?:<f[^<>]*>(?:[^<]*</f>)?)?<v>(-[\d.]+)</v>")


def check_areas(container: Container) -> None:
    """calamine makes room for each cell up to the last, and ends the process if there is none."""
    for part in _sheet_parts(container).values():
        letters, rows = set(), 0
        for cell in _FILLED_CELL.finditer(container.read(part)):
            letters.add(cell[1])
            rows = max(rows, int(cell[2]))
        last = max(letters, key=_column_number, default=b"")
        if rows * _column_number(last) > limits.SHEET_CELLS:
            raise InputError(
                f"has a sheet that reaches {last.decode()}{rows}, which is past the limit of"
                f" {limits.SHEET_CELLS:,} cells; delete any stray cell, or save it as CSV"
            )


def early_dates(container: Container, sheet: str) -> dict[Cell, datetime.datetime]:
    """Negative numbers as dates. LibreOffice saves a date before 1900 so."""
    settings = container.find_all(WORKBOOK, "{*}workbookPr")
    from_1904 = any(setting.get("date1904") in ("1", "true") for setting in settings)
    epoch = datetime.datetime(1904, 1, 1) if from_1904 else datetime.datetime(1899, 12, 30)
    cells = _NEGATIVE_CELL.findall(container.read(_sheet_parts(container)[sheet]))
    return {
        (int(row) - 1, _column_number(letters) - 1): epoch
        + datetime.timedelta(seconds=round(float(days) * 86_400))
        for letters, row, days in cells
        if float(days) > (datetime.datetime.min - epoch).days
    }


def _sheet_parts(container: Container) -> dict[str, str]:
    links = container.xml("xl/_rels/workbook.xml.rels")
    parts = {link.get("Id"): posixpath.join("/xl", link.get("Target"))[1:] for link in links}
    return {
        sheet.get("name"): parts[value]
        for sheet in container.find_all(WORKBOOK, "{*}sheets/{*}sheet")
        for name, value in sheet.items()
        if name.endswith("}id") and value in parts
    }


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters[::-1]))
