"""What every result can do: be a table, in a notebook, a DataFrame or a CSV file."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, TextIO

from semdb.escaping import spreadsheet_cell

Row = dict[str, Any]

_ROWS_IN_NOTEBOOK = 60


class Result:
    """Iterating gives flat rows, so `pandas.DataFrame(result)` works."""

    _ROWS: ClassVar[str | None] = None  # the field whose items are the rows; else it is one row
    _COLUMNS: ClassVar[Sequence[str]] = ()  # for a header when there are no rows

    def _columns(self, rows: list[Row]) -> list[str]:
        return list(dict.fromkeys(name for row in rows for name in row) or self._COLUMNS)

    def rows(self) -> Iterable[Row]:
        return map(vars, getattr(self, self._ROWS) if self._ROWS else [self])

    def __iter__(self) -> Iterator[Row]:
        return map(dict, self.rows())

    def write_csv(self, file: TextIO) -> None:
        rows = list(self)
        columns = self._columns(rows)
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows([spreadsheet_cell(row.get(name)) for name in columns] for row in rows)

    def _repr_html_(self) -> str:
        rows = list(self)
        columns, shown = self._columns(rows), rows[:_ROWS_IN_NOTEBOOK]
        remarks = [f"The first {len(shown)} of {len(rows):,} rows."] * (len(rows) > len(shown))
        # The classes keep MathJax from reading the text between two dollar signs as a formula.
        return (
            '<div class="tex2jax_ignore mathjax_ignore"><table>'
            f"<thead><tr>{_elements('th', columns)}</tr></thead><tbody>"
            + "".join(f"<tr>{_elements('td', map(row.get, columns))}</tr>" for row in shown)
            + f"</tbody></table>{_elements('p', [*remarks, *getattr(self, 'notes', ())])}</div>"
        )


def _elements(tag: str, values: Iterable[object]) -> str:
    from html import escape  # noqa: PLC0415 (it loads a table of entities)

    return "".join(f"<{tag}>{escape(_shown(value))}</{tag}>" for value in values)


def _shown(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(map(str, value))
    return "" if value is None else str(value)
