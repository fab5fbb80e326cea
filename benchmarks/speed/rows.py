"""What each part of the speed benchmark is given, and what it gives back."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


@dataclass(frozen=True)
class Bench:
    """A corpus of one size. Parts run in order, and the first ones make and build `store`."""

    size: str  # such as "5M"
    corpus: Path  # a folder of JSON Lines
    store: Path
    folder: Path  # for a part's own files
    is_largest: bool


class Row(NamedTuple):
    what: str
    semdb: str
    peer: str = ""
    ratio: str = ""
