"""A word's uses in groups."""

from collections.abc import Iterator
from dataclasses import dataclass

from semdb.questions.result import Result, Row
from semdb.search.results import Example
from semdb.substitution.results import Substitute


@dataclass(frozen=True)
class SenseFiller:
    relation: str
    direction: str
    word: str
    pos: str
    phrase: str  # the two words in English order, such as "follow rule"
    count: int  # among the group's sampled uses


@dataclass(frozen=True)
class Sense:
    share: float
    fillers: list[SenseFiller]
    substitutes: list[Substitute]
    examples: list[Example]


@dataclass(frozen=True)
class Senses(Result):
    """A sample of a word's uses in groups, the largest first."""

    word: str
    pos: str
    frequency: int
    sampled: int
    where: str | None
    senses: list[Sense]
    notes: list[str]

    def rows(self) -> Iterator[Row]:
        for number, sense in enumerate(self.senses, 1):
            about = {
                "sense": number,
                "share": sense.share,
                "substitutes": [substitute.word for substitute in sense.substitutes],
                "fillers": [filler.phrase for filler in sense.fillers],
            }
            quoted = [{"text": e.text, "document": e.document} for e in sense.examples]
            yield from (about | sentence for sentence in quoted or [{}])
