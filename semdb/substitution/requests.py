"""What can be asked of the ranker."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from semdb.errors import UsageError
from semdb.messages import option
from semdb.preferences.requests import (
    PAPER_METHODS,
    PAPER_POWER,
    PAPER_THRESHOLD,
    PaperMethodName,
    PaperSpace,
    Power,
    Threshold,
)
from semdb.questions.options import Offset, Pos, Sentence, TargetWord, Top
from semdb.questions.request import Request, Words, about

Method = Literal["default", "neural", "region", PaperMethodName]


class RankRequest(Request, frozen=True):
    """Substitutes for a word in a sentence, best first."""

    sentence: Sentence
    target: TargetWord
    offset: Offset | None = None
    pos: Pos | None = None
    candidates: Annotated[Words, about("Rank these words, as in a,b,c.")] | None = None
    top: Top = 10
    explain: Annotated[bool, about("Show what raised each one.")] = False
    method: Annotated[Method, about("How to score.")] = "default"
    space: PaperSpace | None = None
    threshold: Threshold = PAPER_THRESHOLD
    power: Power = PAPER_POWER

    def check(self) -> None:
        if self.method not in PAPER_METHODS and self.space not in (None, "default"):
            message = option("space") + f" goes with the methods {', '.join(PAPER_METHODS)}."
            raise UsageError(message, parameter="space", value=self.space)


class LabelledSentence(NamedTuple):
    request: RankRequest
    gold: Mapping[str, float]  # each good substitute, and how good
    group: str  # sentences of one group share their target word
