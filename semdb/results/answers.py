"""Answers to questions."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class SpaceInfo:
    name: str
    words: int
    dimensions: int
    min_count: int
    lag_tokens: int
    settings: dict[str, Any]


@dataclass(frozen=True)
class Info:
    documents: int
    sentences: int
    tokens: int
    triples: int
    words: int
    language: str | None
    model: str | None
    bytes: int
    spaces: list[SpaceInfo]
    notes: list[str]


@dataclass(frozen=True)
class WordCount:
    word: str
    pos: str
    frequency: int


@dataclass(frozen=True)
class Neighbor:
    word: str
    pos: str
    score: float


@dataclass(frozen=True)
class Filler:
    word: str
    pos: str
    count: int
    score: float


@dataclass(frozen=True)
class ProfileSlot:
    relation: str
    direction: str
    heading: str
    total: int
    fillers: list[Filler]


@dataclass(frozen=True)
class WordReport:
    word: str
    pos: str
    frequency: int
    neighbors: list[Neighbor]
    profile: list[ProfileSlot]
    other_readings: list[WordCount]
    # Why there are no neighbors, if the word is too rare to have any.
    too_rare: str | None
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
class Similarity:
    a: WordCount
    b: WordCount
    score: float
    shared: list[SharedContext]
    notes: list[str]


@dataclass(frozen=True)
class Preference:
    """A slot's likeliest fillers, or one filler that was asked about."""

    word: str
    pos: str
    relation: str
    direction: str
    heading: str
    total: int
    fillers: list[Filler]
    # The plausibility of the filler that was asked about, and seen fillers that are like it.
    score: float | None
    similar: list[Filler]
    notes: list[str]


@dataclass(frozen=True)
class Substitute:
    word: str
    form: str
    score: float | None
    reasons: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Ranking:
    target: str
    pos: str
    form: str
    method: str
    contexts: list[str]
    substitutes: list[Substitute]
    notes: list[str]


@dataclass(frozen=True)
class Figure:
    """One measured figure, with its 95% bootstrap interval where it has one."""

    subset: str
    method: str
    measure: str
    value: float
    low: float | None = None
    high: float | None = None
    items: int | None = None
    coverage: float | None = None


@dataclass(frozen=True)
class Evaluation:
    task: str
    figures: list[Figure]
    notes: list[str] = field(default_factory=list)
