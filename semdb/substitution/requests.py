"""What can be asked of the ranker."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from semdb.errors import UsageError
from semdb.messages import option
from semdb.parsing.words import PartOfSpeech
from semdb.preferences.requests import PAPER_METHODS, PAPER_POWER, PAPER_THRESHOLD, PaperMethodName
from semdb.questions.options import about
from semdb.questions.request import Request, Words

Method = Literal["default", "neural", "counts", "region", PaperMethodName]
MODEL_METHODS = ("default", "neural")


class RankRequest(Request):
    """Substitutes for a word in a sentence, best first."""

    sentence: str
    target: str
    offset: int | None = None
    pos: PartOfSpeech | None = None
    candidates: Words | None = about("Rank these words, as in a,b,c.")
    top: int = 10
    explain: bool = about("Show what raised each one.", False)
    method: Method = about("How to score.", "default")
    space: str | None = about("The space for the 2008 paper's methods.")
    threshold: float = PAPER_THRESHOLD
    power: float = PAPER_POWER
    attested: bool = about("Offer only words that the corpus has.", False)

    def check(self) -> None:
        if self.method not in PAPER_METHODS and self.space not in (None, "default"):
            message = option("space") + f" goes with the methods {', '.join(PAPER_METHODS)}."
            raise UsageError(message, parameter="space", value=self.space)


class LabelledSentence(NamedTuple):
    request: RankRequest
    gold: Mapping[str, float]  # each good substitute, and how good
    group: str  # sentences of one group share their target word
