"""Answers about regions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from semdb.questions.result import Result, Row
from semdb.search.results import Example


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
    model: str  # "context" or "erk2009", which gives `kind` its meaning


@dataclass(frozen=True)
class RegionList(Result):
    _COLUMNS = ("word", "pos", "kind", "tokens", "space", "uses", "included")

    regions: list[RegionInfo]
    notes: list[str] = field(default_factory=list)

    def rows(self) -> Iterable[Row]:
        return ({name: getattr(info, name) for name in self._COLUMNS} for info in self.regions)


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
    model: str = field(kw_only=True)  # as in RegionInfo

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


Point = tuple[float, float]


@dataclass(frozen=True)
class MappedContext:
    phrase: str  # the two words in English order, such as "manage company"
    relation: str
    direction: str
    filler: str
    filler_pos: str
    x: float
    y: float


@dataclass(frozen=True)
class MappedRegion:
    word: str
    pos: str
    contexts: list[MappedContext]  # the most typical first
    outlines: list[list[Point]]  # around 85% of the contexts, and around half
    verdict: Verdict | None  # on the marked use


@dataclass(frozen=True)
class RegionMap(Result):
    """A few words' regions, and the place of one use among them."""

    regions: list[MappedRegion]
    use: Point | None
    notes: list[str]

    def rows(self) -> Iterator[Row]:
        for region in self.regions:
            membership = region.verdict.membership if region.verdict else None
            about = {"region": region.word, "membership": membership}
            yield from (about | vars(context) for context in region.contexts)
        if self.use:
            yield {"phrase": "the use", "x": self.use[0], "y": self.use[1]}
