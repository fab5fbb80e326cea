"""What can be asked about a word's selectional preferences."""

from typing import Literal, get_args

from semdb.parsing.words import PartOfSpeech
from semdb.questions.options import Direction, about
from semdb.questions.request import Request

PaperMethodName = Literal[
    "target-only", "selpref-only", "product", "selpref", "selpref-cut", "selpref-pow"
]
PAPER_METHODS: tuple[PaperMethodName, ...] = get_args(PaperMethodName)
# Erk and Padó's (2008) values for Experiment A, in their bag-of-words space.
PAPER_THRESHOLD, PAPER_POWER = 10, 20


class PreferRequest(Request):
    """A slot's likeliest fillers, or the probability of one filler, seen or not."""

    word: str
    relation: str
    filler: str | None = about("A filler to score, seen or unseen.")
    pos: PartOfSpeech | None = None
    direction: Direction | None = about(
        "What the fillers are to the word. By default, whichever is usual."
    )
    top: int = 10


class MeaningRequest(Request):
    """A word as Erk and Padó's (v, R, R⁻¹)."""

    word: str
    pos: PartOfSpeech | None = None
    space: str | None = about("The space for the 2008 paper's methods.")
    method: PaperMethodName = about("How fillers make a preference.", "selpref")
    threshold: float = PAPER_THRESHOLD
    power: float = PAPER_POWER
