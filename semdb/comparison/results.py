"""Two words, or two subcorpora, side by side."""

from collections.abc import Iterator
from dataclasses import dataclass

from semdb.questions.result import Result, Row
from semdb.words.results import Neighbor


@dataclass(frozen=True)
class Side:
    """A word in a subcorpus. `where` is None for the whole corpus."""

    word: str
    pos: str
    where: str | None
    label: str  # what tells it from the other side
    frequency: int
    per_million: float
    neighbors: list[Neighbor]


@dataclass(frozen=True)
class ComparedFiller:
    """`score` is the lower logDice for a shared filler, and else the log-likelihood of the gap."""

    word: str
    pos: str
    count_a: int
    count_b: int
    score: float


@dataclass(frozen=True)
class ComparedSlot:
    relation: str
    direction: str
    heading: str
    total_a: int
    total_b: int
    more_a: list[ComparedFiller]
    shared: list[ComparedFiller]
    more_b: list[ComparedFiller]


@dataclass(frozen=True)
class Comparison(Result):
    """Two words, or one word in two subcorpora."""

    _COLUMNS = ("relation", "direction", "typical_of", *ComparedFiller.__match_args__)

    a: Side
    b: Side
    similarity: float | None  # of two words' vectors
    slots: list[ComparedSlot]
    notes: list[str]

    def rows(self) -> Iterator[Row]:
        for slot in self.slots:
            for side, fillers in (("a", slot.more_a), ("both", slot.shared), ("b", slot.more_b)):
                about = {"relation": slot.relation, "direction": slot.direction, "typical_of": side}
                yield from (about | vars(filler) for filler in fillers)
        for side, neighbors in (("a", self.a.neighbors), ("b", self.b.neighbors)):
            yield from ({"relation": "neighbor", "typical_of": side} | vars(n) for n in neighbors)


@dataclass(frozen=True)
class SubcorpusInfo:
    where: str
    documents: int
    tokens: int


@dataclass(frozen=True)
class Keyword:
    word: str
    pos: str
    count_a: int
    count_b: int
    log_ratio: float  # doublings of its rate from b to a
    score: float


@dataclass(frozen=True)
class ChangedWord:
    word: str
    pos: str
    count_a: int
    count_b: int
    score: float  # from 0, the same contexts, to 1, none in common
    contexts_a: list[str]
    contexts_b: list[str]


@dataclass(frozen=True)
class SubcorpusComparison(Result):
    _COLUMNS = ("list", *Keyword.__match_args__)

    a: SubcorpusInfo
    b: SubcorpusInfo
    key_a: list[Keyword]
    key_b: list[Keyword]
    changed: list[ChangedWord]
    notes: list[str]

    def rows(self) -> Iterator[Row]:
        for name in ("key_a", "key_b", "changed"):
            yield from ({"list": name} | vars(word) for word in getattr(self, name))


@dataclass(frozen=True)
class TrendPoint:
    """The documents whose field is at least `start` and below `stop`; `where` selects them."""

    word: str
    pos: str
    start: float
    stop: float
    where: str
    tokens: int
    count: int
    per_million: float


@dataclass(frozen=True)
class Trend(Result):
    _ROWS = "points"

    field: str
    step: float
    where: str | None
    points: list[TrendPoint]  # word by word, each in rising order of the field
    notes: list[str]
