"""Answers about words out of context."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from semdb.preferences.association import Measure
from semdb.preferences.results import Filler
from semdb.questions.result import Result, Row
from semdb.store.words import Entry


@dataclass(frozen=True)
class WordCount:
    word: str
    pos: str
    frequency: int

    @classmethod
    def of(cls, entry: Entry) -> "WordCount":
        return cls(entry.lemma, entry.pos, entry.frequency)


@dataclass(frozen=True)
class Neighbor:
    word: str
    pos: str
    score: float


@dataclass(frozen=True)
class Neighbors(Result):
    _ROWS, _COLUMNS = "neighbors", Neighbor.__match_args__

    word: str
    pos: str
    neighbors: list[Neighbor]
    notes: list[str]


@dataclass(frozen=True)
class ProfileSlot:
    relation: str
    direction: str
    heading: str
    total: int
    fillers: list[Filler]


@dataclass(frozen=True)
class WordReport(Result):
    _COLUMNS = ("relation", "direction", *Filler.__match_args__)

    word: str
    pos: str
    frequency: int
    neighbors: list[Neighbor]
    profile: list[ProfileSlot]
    measure: Measure
    min_count: int  # fillers seen less often are left out
    where: str | None
    other_readings: list[WordCount]
    # Why there are no neighbors, if the word is too rare to have any.
    too_rare: str | None
    notes: list[str]

    def rows(self) -> Iterator[Row]:
        blank = dict.fromkeys(self._COLUMNS)
        for neighbor in self.neighbors:
            yield {**blank, "relation": "neighbor", **vars(neighbor)}
        for slot in self.profile:
            for filler in slot.fillers:
                yield {"relation": slot.relation, "direction": slot.direction, **vars(filler)}


@dataclass(frozen=True)
class ListedWord:
    word: str
    pos: str
    frequency: int
    per_million: float
    documents: int
    dispersion: float  # from 0, all in one spot, to 1, spread like the text itself


@dataclass(frozen=True)
class WordList(Result):
    _ROWS, _COLUMNS = "words", ListedWord.__match_args__

    total: int  # words that match, of which `words` are the most frequent
    tokens: int
    documents: int
    where: str | None
    words: list[ListedWord]
    notes: list[str]


@dataclass(frozen=True)
class SharedContext:
    relation: str
    direction: str
    word: str
    pos: str
    count_a: int
    count_b: int


@dataclass(frozen=True)
class Similarity(Result):
    a: WordCount
    b: WordCount
    score: float
    shared: list[SharedContext]
    notes: list[str]

    def rows(self) -> Iterable[Row]:
        return [{"a": self.a.word, "b": self.b.word, "score": self.score}]


@dataclass(frozen=True)
class MappedWord:
    word: str
    pos: str
    x: float
    y: float
    group: int  # words of one group are more like each other than like the rest


@dataclass(frozen=True)
class WordMap(Result):
    _ROWS = "words"

    words: list[MappedWord]
