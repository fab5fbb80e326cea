"""Answers about a word in a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from semdb.questions.result import Result, Row

ReasonKind = Literal["likeness", "context", "contrast", "topic", "lexicon", "encoder", "score"]
Source = Literal["model", "wordnet", "lexicon", "corpus"]


@dataclass(frozen=True)
class SeenContext:
    """One of the sentence's contexts, with the substitute in the target's place."""

    phrase: str  # such as "manage company"
    # For words in a row, `direction` is "adjacent" and `relation` the distance.
    relation: str
    direction: str
    filler: str
    filler_pos: str | None
    similar: dict[str, int]  # the counts with fillers like this one


@dataclass(frozen=True)
class Reason:
    """What raised or lowered a substitute. It prints as one line."""

    kind: ReasonKind
    text: str
    gain: float | None = None  # in log odds, against the list's average
    count: int | None = None  # of the context, or of the two words coordinated
    words: list[str] = field(default_factory=list)  # of the topic, or the lexicon's relations
    context: SeenContext | None = None
    source: Source = "corpus"
    # The keywords with which `examples` gives the sentences behind `count`.
    examples: dict[str, str] | None = None

    def __str__(self) -> str:
        return self.text if self.gain is None else f"{self.gain:+.1f} {self.text}"


@dataclass(frozen=True)
class Substitute:
    word: str
    form: str
    score: float | None
    reasons: list[Reason] = field(default_factory=list)
    frequency: int = 0  # in the corpus
    fit: float | None = None  # the chance that a reader accepts it
    sentence: str | None = None  # with the substitute in the target's place


@dataclass(frozen=True)
class Ranking(Result):
    _COLUMNS = Substitute.__match_args__

    target: str
    pos: str
    form: str
    method: str
    contexts: list[str]
    substitutes: list[Substitute]
    notes: list[str]

    def rows(self) -> Iterable[Row]:
        return map(vars, self.substitutes)
