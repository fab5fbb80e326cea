"""Answers about regions."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from semdb.results.evidence import Example
from semdb.results.tables import Result, Row


@dataclass(frozen=True, kw_only=True)
class NearUse(Example):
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
class RegionList(Result):
    _COLUMNS = RegionInfo.__match_args__

    regions: list[RegionInfo]
    notes: list[str] = field(default_factory=list)

    def rows(self) -> Iterable[Row]:
        return map(vars, self.regions)


@dataclass(frozen=True)
class Verdict(Result):
    """Whether one use lies in one word's region."""

    region: str
    membership: float
    inside: bool
    target: str
    pos: str
    nearest_uses: list[NearUse] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def rows(self) -> Iterable[Row]:
        return [{"region": self.region, "membership": self.membership, "inside": self.inside}]


@dataclass(frozen=True)
class HoldingRegions(Result):
    """The words whose regions hold one use, most firmly first."""

    _COLUMNS = ("region", "membership", "inside")

    target: str
    pos: str
    regions: list[Verdict]
    notes: list[str]

    def rows(self) -> Iterable[Row]:
        return (row for verdict in self.regions for row in verdict)


@dataclass(frozen=True)
class BoundingContext:
    context: str
    count: int
    membership: float


@dataclass(frozen=True)
class RegionOutline(Result):
    """Contexts deep in a region, near its edge, and just beyond, where similar words go."""

    region: RegionInfo
    core: list[BoundingContext]
    edge: list[BoundingContext]
    beyond: list[BoundingContext]

    def rows(self) -> Iterable[Row]:
        parts = ("core", "edge", "beyond")
        return ({"part": part} | vars(context) for part in parts for context in getattr(self, part))
