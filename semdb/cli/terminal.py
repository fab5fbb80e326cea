"""Writing to the terminal, where text from a corpus must stay text."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

import typer

from semdb.cli.wording import for_shell
from semdb.escaping import printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

Style = Literal["bold", "dim"] | None


class Fixed(NamedTuple):
    """A number for `table`, to so many decimal places rather than three."""

    value: float
    places: int


@cache
def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def width() -> int:
    return shutil.get_terminal_size().columns


def say(text: str = "", style: Style = None) -> None:
    """Without rich, which takes longer to import than a query takes."""
    lines = printable(for_shell(text)).split("\n")
    text = "\n".join(textwrap.fill(line, width(), break_on_hyphens=False) for line in lines)
    if style and not os.environ.get("NO_COLOR"):
        text = typer.style(text, bold=style == "bold" or None, dim=style == "dim" or None)
    typer.echo(text)


def complain(message: str) -> None:
    print(printable(for_shell(message)), file=sys.stderr)


def table(rows: Iterable[Sequence[object]], header: Sequence[str] = ()) -> "Table":
    """Plain columns. Those that hold numbers are aligned right."""
    from rich.table import Table

    rows = list(rows)
    drawn = Table(box=None, show_header=bool(header), header_style="dim", pad_edge=False)
    for index in range(len(header) or max(map(len, rows), default=0)):
        numeric = any(isinstance(row[index], int | float | Fixed) for row in rows)
        name = printable(header[index]) if header else ""
        drawn.add_column(name, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        drawn.add_row(*map(_cell, row))
    return drawn


def _cell(value: object) -> str:
    value = Fixed(value, 3) if isinstance(value, float) else value
    if isinstance(value, Fixed):
        return f"{value.value:,.{value.places}f}"
    return f"{value:,}" if isinstance(value, int) else "" if value is None else printable(value)
