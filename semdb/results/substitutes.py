"""Answers about a word in a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from semdb.results.tables import Result, Row


@dataclass(frozen=True)
class Substitute:
    word: str
    form: str
    score: float | None
    reasons: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Ranking(Result):
    target: str
    pos: str
    form: str
    method: str
    contexts: list[str]
    substitutes: list[Substitute]
    notes: list[str]

    def rows(self) -> Iterable[Row]:
        return map(vars, self.substitutes)
