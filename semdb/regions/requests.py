"""What can be asked about regions."""

from typing import Literal

from semdb.errors import UsageError
from semdb.messages import naming
from semdb.parsing.words import PartOfSpeech
from semdb.questions.options import about
from semdb.questions.request import Request, Words
from semdb.regions.settings import RegionSettings

MAX_MAPPED_REGIONS = 6

Kind = Literal["centered", "distributed", "combined"]
Tokens = Literal["context", "avg", "mult", "min", "sentence"]


class RegionRequest(Request, kw_only=True):
    """The options that say which of a word's regions is meant."""

    kind: Kind = about("The model of the region.", "combined")
    tokens: Tokens = about("How a use is represented. All but context are the paper's.", "context")
    space: str = "default"

    def check(self) -> None:
        if self.tokens == "context" and self.space != "default":
            raise UsageError(
                naming(
                    "Context tokens live in the default space. With {space}, give {tokens}.",
                    tokens="avg",
                ),
                parameter="tokens",
                value=self.tokens,
                suggestions=["avg"],
            )

    @property
    def settings(self) -> RegionSettings:
        return RegionSettings(self.kind, self.tokens, self.space)


class TrainRequest(RegionRequest):
    """Learn and store the regions of these words, or of all with at least `min_count` uses."""

    words: Words = about("The words to train.", ())
    pos: PartOfSpeech | None = None
    min_count: int | None = about("Train all words this frequent.", ge=1)
    include: Words = about("Widen with these words' uses, as in a,b.", ())
    hyponyms: bool = about("Widen with the lexicon's hyponyms.", False)

    def check(self) -> None:
        super().check()
        if bool(self.words) == (self.min_count is not None):
            raise UsageError(
                naming("Name the words to train, or give {min_count} for all that are so frequent.")
            )


class DropRequest(Request):
    """Drop the regions of these words, or with None of all. Returns those that went."""

    words: Words | None = about("The words whose regions go.")
    pos: PartOfSpeech | None = None
    kind: Kind | None = about("Only regions of this kind.")


class ClassifyRequest(RegionRequest):
    """Whether this use of `target` lies in the region of `word`."""

    sentence: str
    target: str
    word: str
    offset: int | None = None
    pos: PartOfSpeech | None = None
    examples: int = 3


class HoldingRequest(RegionRequest):
    """The words whose regions hold this use of `target`."""

    sentence: str
    target: str
    offset: int | None = None
    pos: PartOfSpeech | None = None
    top: int = 10
    examples: int = 0


class OutlineRequest(RegionRequest):
    """The contexts at a region's core, and on either side of its boundary."""

    word: str
    pos: PartOfSpeech | None = None
    top: int = 10

    def check(self) -> None:
        super().check()
        if self.tokens == "sentence":
            advice = naming("Choose other {tokens}.")
            raise UsageError(
                "Sentence tokens have no single contexts to show. " + advice,
                parameter="tokens",
                value=self.tokens,
            )


class RegionMapRequest(Request):
    """The words' regions in a plane, with one use if it is given.

    For a use without `words`: its best substitutes, and neighbors that don't fit it.
    """

    words: Words = about("One to six words. With a sentence, by default its substitutes.", ())
    pos: PartOfSpeech | None = None
    sentence: str | None = about("Also mark the use in this sentence.")
    target: str | None = about("The word of that sentence to mark.")
    offset: int | None = None
    examples: int = 0

    def check(self) -> None:
        if (self.sentence is None) != (self.target is None):
            raise UsageError("To mark a use, give both its sentence and its target word.")
        if len(self.words) > MAX_MAPPED_REGIONS or not (self.words or self.sentence is not None):
            raise UsageError(f"A map holds 1 to {MAX_MAPPED_REGIONS} words, not {len(self.words)}.")
