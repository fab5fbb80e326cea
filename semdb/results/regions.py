"""Answers about regions."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Example:
    """A sentence of the corpus, in which `text[start:stop]` is the word."""

    text: str
    document: str
    start: int
    stop: int
    score: float


@dataclass(frozen=True)
class RegionInfo:
    word: str
    pos: str
    kind: str
    tokens: str
    space: str
    uses: int
    included: list[str]


@dataclass(frozen=True)
class RegionList:
    regions: list[RegionInfo]
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Verdict:
    """Whether one use lies in one word's region."""

    region: str
    membership: float
    inside: bool
    target: str
    pos: str
    nearest_uses: list[Example] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class HoldingRegions:
    """The words whose regions hold one use, most firmly first."""

    target: str
    pos: str
    regions: list[Verdict]
    notes: list[str]


@dataclass(frozen=True)
class BoundingContext:
    context: str
    count: int
    membership: float


@dataclass(frozen=True)
class RegionOutline:
    """Contexts deep in a region, near its edge, and just beyond, where similar words go."""

    region: RegionInfo
    core: list[BoundingContext]
    edge: list[BoundingContext]
    beyond: list[BoundingContext]
