"""What readers produce."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

# (lemma without case, part of speech or "" for any) -> the lemma to count it as
Corrections = dict[tuple[str, str], str]


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    input_format: str | None = None
    text_field: str | None = None
    sentence_per_line: bool = False


@dataclass(frozen=True)
class Document:
    """One text of a file: the whole file, or one of its records."""

    text: str
    id: str | None = None
    # Tells apart the records of one file that have no id.
    number: int | None = None
    metadata: dict[str, Any] = field(default_factory=dict)
    is_conllu: bool = False
    line: int = 1
    place: str = ""  # where a record is in its file, for messages


class Passage(NamedTuple):
    """A piece of a document that is parsed and stored as one.

    Prose has one cleaned paragraph on each line. CoNLL-U has whole sentences, from `line` on.
    """

    text: str
    is_conllu: bool = False
    line: int = 1


class Problem(NamedTuple):
    """A record that a reader had to leave out."""

    reason: str


class NumberCell(str):
    """The text of a cell that holds a number, so that 1.500 is not fifteen hundred."""


class Row(NamedTuple):
    """A row of a table or sheet, by the names of its columns."""

    place: str
    cells: dict[str, str]

    @classmethod
    def under(cls, header: list[str], cells: list[str], place: str) -> "Row":
        return cls(place, {name: cell for name, cell in zip(header, cells, strict=False) if name})

    def fields(self, *, without: str) -> dict[str, str | float]:
        """The other cells, as metadata."""
        return {
            name: float(cell) if isinstance(cell, NumberCell) else cell
            for name, cell in self.cells.items()
            if name != without
        }
