"""A sentence as semdb reads it."""

from collections.abc import Iterable
from dataclasses import dataclass

from semdb.questions.result import Result, Row


@dataclass(frozen=True)
class Tie:
    """One of a token's triples."""

    relation: str
    direction: str  # what the other token is to this one
    offset: int  # the other token's

    def __str__(self) -> str:
        return f"{self.relation} {self.direction} {self.offset}"


@dataclass(frozen=True)
class Token:
    """Function words, numbers and punctuation have no `word` and no `pos`."""

    text: str
    offset: int
    space_after: bool
    word: str | None
    pos: str | None
    ties: list[Tie]


@dataclass(frozen=True)
class Tokens(Result):
    sentence: str  # as cleaned; the offsets count in this
    tokens: list[Token]

    def rows(self) -> Iterable[Row]:
        return map(vars, self.tokens)
