"""Writing to the terminal, where text from a corpus must stay text."""

import os
import shutil
import sys
import textwrap
from typing import Literal, NamedTuple

import typer

from semdb.cli.wording import for_shell
from semdb.escaping import printable

Style = Literal["bold", "dim"] | None


class Fixed(NamedTuple):
    """A number for `draw_table`, to so many decimal places rather than three."""

    value: float
    places: int


def width() -> int:
    return shutil.get_terminal_size().columns


def say(text: str = "", style: Style = None) -> None:
    lines = printable(for_shell(text)).split("\n")
    text = "\n".join(textwrap.fill(line, width(), break_on_hyphens=False) for line in lines)
    if style and not os.environ.get("NO_COLOR"):
        text = typer.style(text, bold=style == "bold" or None, dim=style == "dim" or None)
    typer.echo(text)


def complain(message: str) -> None:
    print(printable(for_shell(message)), file=sys.stderr)
