"""Answers about what fills a word's slots."""

from dataclasses import dataclass

from semdb.questions.result import Result


@dataclass(frozen=True)
class Filler:
    word: str
    pos: str
    count: int
    score: float


@dataclass(frozen=True)
class Preference(Result):
    """A slot's likeliest fillers, or one filler that was asked about."""

    _ROWS = "fillers"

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
