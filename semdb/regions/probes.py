"""What a region is asked about."""

from collections.abc import Sequence
from typing import NamedTuple


class Probe(NamedTuple):
    """One use of a word. Words are rows of the default space, and contexts are (slot, filler)."""

    row: int
    links: Sequence[tuple[int, int]]
    adjacent: Sequence[tuple[int, int]] = ()
    sentence: Sequence[int] = ()  # the other words of its sentence
