"""What can be asked about words out of context."""

from typing import Annotated

from semdb.errors import UsageError
from semdb.preferences.association import Measure
from semdb.questions.options import (
    AnyPos,
    Pos,
    SpaceName,
    Top,
    Where,
    Word,
)
from semdb.questions.request import Request, Words, about

MAX_MAPPED_WORDS = 200


class QueryRequest(Request, frozen=True):
    """A word's neighbors, and the typical fillers of each of its relations."""

    word: Word
    pos: AnyPos | None = None
    top: Top = 10
    where: Where | None = None
    measure: Annotated[Measure, about("What fillers are ranked by.")] = "logdice"
    min_count: (
        Annotated[int, about("Leave out rarer fillers. By default it suits the word.", ge=1)] | None
    ) = None
    space: SpaceName = "default"


class NeighborsRequest(Request, frozen=True):
    """Only the neighbors of `query`. A word without a vector is an error."""

    word: Word
    pos: AnyPos | None = None
    top: Top = 10
    where: Where | None = None
    space: SpaceName = "default"


class WordListRequest(Request, frozen=True):
    """The most frequent words, with their dispersion over documents."""

    pattern: (
        Annotated[str, about("Such as 'un*able', where * is any text and ? one letter.")] | None
    ) = None
    pos: Pos | None = None
    where: Where | None = None
    top: Top = 50


class CompletionRequest(Request, frozen=True):
    """The word that `prefix` stands for, then the commonest with a lemma or form so begun."""

    prefix: Annotated[str, about("What has been typed so far.")]
    top: Top = 10


class SimilarityRequest(Request, frozen=True):
    """How alike two words are, and the `top` contexts that they share."""

    a: Word
    b: Word
    pos: Pos | None = None
    top: Top = 10
    space: SpaceName = "default"


class VectorRequest(Request, frozen=True):
    """A word's vector, as a NumPy array."""

    word: Word
    pos: Pos | None = None
    space: SpaceName = "default"


class WordMapRequest(Request, frozen=True):
    """Those of the words that have vectors in a plane, the alike ones close together."""

    words: Annotated[Words, about("The words to lay out.")]
    pos: Pos | None = None
    space: SpaceName = "default"

    def check(self) -> None:
        if (count := len(self.words)) > MAX_MAPPED_WORDS:
            raise UsageError(f"A map holds up to {MAX_MAPPED_WORDS} words, not {count}.")
