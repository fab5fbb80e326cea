"""Tables, by rich, which takes longer to import than a query takes."""

from collections.abc import Iterable, Sequence
from functools import cache

from rich.console import Console
from rich.table import Table

from semdb.cli.terminal import Fixed
from semdb.escaping import printable


@cache
def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def draw_table(rows: Iterable[Sequence[object]], header: Sequence[str] = ()) -> None:
    """Plain columns. Those that hold numbers are aligned right."""
    rows = list(rows)
    drawn = Table(box=None, show_header=bool(header), header_style="dim", pad_edge=False)
    for index in range(len(header) or max(map(len, rows), default=0)):
        numeric = any(isinstance(row[index], int | float | Fixed) for row in rows)
        name = printable(header[index]) if header else ""
        drawn.add_column(name, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        drawn.add_row(*map(_cell, row))
    console().print(drawn)


def _cell(value: object) -> str:
    value = Fixed(value, 3) if isinstance(value, float) else value
    if isinstance(value, Fixed):
        return f"{value.value:,.{value.places}f}"
    return f"{value:,}" if isinstance(value, int) else "" if value is None else printable(value)
