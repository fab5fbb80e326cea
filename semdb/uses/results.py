"""A sentence as semdb reads it."""

from dataclasses import dataclass

from semdb.questions.result import Result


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
    _ROWS = "tokens"

    sentence: str  # as cleaned; the offsets count in this
    tokens: list[Token]
