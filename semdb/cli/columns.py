"""Short lists side by side, each under its heading."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from semdb.cli.terminal import Style, say, width
from semdb.escaping import printable

_WIDTH = 24
_GAP = 4

Line = tuple[str, str]  # a name, and the figures to its right


class Column(NamedTuple):
    heading: str
    caption: Line
    lines: Sequence[Line]


def draw_columns(columns: Sequence[Column]) -> None:
    across = max(1, (width() + _GAP) // (_WIDTH + _GAP))
    for first in range(0, len(columns), across):
        row = columns[first : first + across]
        headings = [[(line, "") for line in textwrap.wrap(c.heading, _WIDTH)] for c in row]
        if any(headings):
            say()
        _side_by_side(headings, "bold")
        _side_by_side([[column.caption] for column in row], "dim")
        _side_by_side([column.lines for column in row])


def _side_by_side(lists: Sequence[Sequence[Line]], style: Style = None) -> None:
    rows = zip_longest(*lists, fillvalue=("", ""))
    if lines := [(" " * _GAP).join(_cell(*line) for line in row).rstrip() for row in rows]:
        say("\n".join(lines), style)


def word_names(words: Sequence[tuple[str, str]]) -> list[str]:
    """For (word, part of speech): the word, with the latter only where the list repeats it."""
    spellings = [word for word, _ in words]
    return [f"{word} ({pos})" if spellings.count(word) > 1 else word for word, pos in words]


def _cell(left: str, right: str) -> str:
    left, right = printable(left), right and f" {printable(right)}"
    room = _WIDTH - cell_len(right)
    if cell_len(left) > room:
        left = set_cell_size(left, room - 1) + "…"
    return set_cell_size(left, room) + right
