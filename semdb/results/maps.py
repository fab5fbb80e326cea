"""Words and uses laid out in a plane. Only distances mean anything, not the axes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from semdb.results.regions import Verdict
from semdb.results.tables import Result, Row

Point = tuple[float, float]


@dataclass(frozen=True)
class MappedWord:
    word: str
    pos: str
    x: float
    y: float
    group: int  # words of one group are more like each other than like the rest


@dataclass(frozen=True)
class WordMap(Result):
    words: list[MappedWord]

    def rows(self) -> Iterable[Row]:
        return map(vars, self.words)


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
