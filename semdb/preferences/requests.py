"""What can be asked about a word's selectional preferences."""

from typing import Annotated, Literal, get_args

from semdb.questions.options import Direction, Pos, Top, Word
from semdb.questions.request import Request, about

PaperMethodName = Literal[
    "target-only", "selpref-only", "product", "selpref", "selpref-cut", "selpref-pow"
]
PAPER_METHODS: tuple[PaperMethodName, ...] = get_args(PaperMethodName)
# Erk and Padó's (2008) values for Experiment A, in their bag-of-words space.
PAPER_THRESHOLD, PAPER_POWER = 10, 20

PaperSpace = Annotated[str, about("The space for the 2008 paper's methods.")]
Threshold = Annotated[float, about("θ of selpref-cut.", ge=0)]
Power = Annotated[float, about("n of selpref-pow.", gt=0)]


class PreferRequest(Request, frozen=True):
    """A slot's likeliest fillers, or the probability of one filler, seen or not."""

    word: Word
    relation: Annotated[str, about("A relation, such as obj or obl:with.")]
    filler: Annotated[str, about("A filler to score, seen or unseen.")] | None = None
    pos: Pos | None = None
    direction: (
        Annotated[
            Direction, about("What the fillers are to the word. By default, whichever is usual.")
        ]
        | None
    ) = None
    top: Top = 10


class MeaningRequest(Request, frozen=True):
    """A word as Erk and Padó's (v, R, R⁻¹)."""

    word: Word
    pos: Pos | None = None
    space: PaperSpace | None = None
    method: Annotated[PaperMethodName, about("How fillers make a preference.")] = "selpref"
    threshold: Threshold = PAPER_THRESHOLD
    power: Power = PAPER_POWER
