"""What can be asked about words out of context."""

from semdb.errors import UsageError
from semdb.parsing.words import PartOfSpeech
from semdb.preferences.association import Measure
from semdb.questions.options import AnyPos, about
from semdb.questions.request import Request, Words

MAX_MAPPED_WORDS = 200


class QueryRequest(Request):
    """A word's neighbors, and the typical fillers of each of its relations."""

    word: str
    pos: AnyPos | None = None
    top: int = 10
    where: str | None = None
    measure: Measure = about("What fillers are ranked by.", "logdice")
    min_count: int | None = about("Leave out rarer fillers. By default it suits the word.", ge=0)
    space: str = "default"


class NeighborsRequest(Request):
    """Only the neighbors of `query`. A word without a vector is an error."""

    word: str
    pos: AnyPos | None = None
    top: int = 10
    where: str | None = None
    space: str = "default"


class WordListRequest(Request):
    """The most frequent words, with their dispersion over documents."""

    pattern: str | None = about("Such as 'un*able', where * is any text and ? one letter.")
    pos: PartOfSpeech | None = None
    where: str | None = None
    top: int = 50


class CompletionRequest(Request):
    """The word that `prefix` stands for, then the commonest with a lemma or form so begun."""

    prefix: str
    top: int = 10


class SimilarityRequest(Request):
    """How alike two words are, and the `top` contexts that they share."""

    a: str
    b: str
    pos: PartOfSpeech | None = None
    top: int = 10
    space: str = "default"


class VectorRequest(Request):
    """A word's vector, as a NumPy array."""

    word: str
    pos: PartOfSpeech | None = None
    space: str = "default"


class WordMapRequest(Request):
    """Those of the words that have vectors in a plane, the alike ones close together."""

    words: Words
    pos: PartOfSpeech | None = None
    space: str = "default"

    def check(self) -> None:
        if (count := len(self.words)) > MAX_MAPPED_WORDS:
            raise UsageError(f"A map holds up to {MAX_MAPPED_WORDS} words, not {count}.")
