"""What is asked about a word's preferences."""

from typing import NamedTuple


class SlotQuestion(NamedTuple):
    """Without a filler, it asks for the likeliest ones."""

    word: str
    relation: str
    filler: str | None = None
    pos: str | None = None
    direction: str | None = None
