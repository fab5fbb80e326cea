"""What is asked of the ranker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

Method = Literal[
    "default",
    "neural",
    "region",
    "target-only",
    "selpref-only",
    "product",
    "selpref",
    "selpref-cut",
    "selpref-pow",
]
METHODS: tuple[str, ...] = get_args(Method)


class Request(NamedTuple):
    """A word in a sentence. `offset` is its position in characters."""

    sentence: str
    target: str
    offset: int | None = None
    pos: str | None = None
    candidates: Sequence[str] | None = None


@dataclass(frozen=True)
class RankOptions:
    method: str = "default"
    top: int = 10
    explain: bool = False
    # For the methods of Erk and Padó (2008).
    space: str | None = None
    threshold: float = 10
    power: float = 20


class LabelledSentence(NamedTuple):
    request: Request
    gold: Mapping[str, float]  # each good substitute, and how good
    group: str  # sentences of one group share their target word
