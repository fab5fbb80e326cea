"""What can be asked about regions."""

from typing import Annotated, Literal

from semdb.errors import UsageError
from semdb.messages import option
from semdb.questions.options import (
    Offset,
    Pos,
    Sentence,
    SentenceCount,
    SpaceName,
    TargetWord,
    Top,
    Word,
)
from semdb.questions.request import Request, Words, about
from semdb.regions.settings import RegionSettings

MAX_MAPPED_WORDS = 6

Kind = Literal["centered", "distributed", "combined"]
Tokens = Literal["context", "avg", "mult", "min", "sentence"]


class RegionRequest(Request, frozen=True, kw_only=True):
    """The options that say which of a word's regions is meant."""

    kind: Annotated[Kind, about("The model of the region.")] = "combined"
    tokens: Annotated[
        Tokens, about("How a use is represented. All but context are the paper's.")
    ] = "context"
    space: SpaceName = "default"

    def check(self) -> None:
        if self.tokens == "context" and self.space != "default":
            raise UsageError(
                "Context tokens live in the default space. With "
                + option("space")
                + ", give "
                + option("tokens", "avg")
                + ".",
                parameter="tokens",
                value=self.tokens,
                suggestions=["avg"],
            )

    @property
    def settings(self) -> RegionSettings:
        return RegionSettings(self.kind, self.tokens, self.space)


class TrainRequest(RegionRequest, frozen=True):
    words: Annotated[Words, about("The words to train.")] = ()
    pos: Pos | None = None
    min_count: Annotated[int, about("Train all words this frequent.", ge=1)] | None = None
    include: Annotated[Words, about("Widen with these words' uses, as in a,b.")] = ()
    hyponyms: Annotated[bool, about("Widen with the lexicon's hyponyms.")] = False

    def check(self) -> None:
        super().check()
        if bool(self.words) == (self.min_count is not None):
            raise UsageError(
                "Name the words to train, or give "
                + option("min_count")
                + " for all that are so frequent."
            )


class DropRequest(Request, frozen=True):
    words: Annotated[Words, about("The words whose regions go.")] | None = None
    pos: Pos | None = None
    kind: Annotated[Kind, about("Only regions of this kind.")] | None = None


class ClassifyRequest(RegionRequest, frozen=True):
    """Whether this use of `target` lies in the region of `word`."""

    sentence: Sentence
    target: TargetWord
    word: Annotated[str, about("The word whose region to test.")]
    offset: Offset | None = None
    pos: Pos | None = None
    examples: SentenceCount = 3


class HoldingRequest(RegionRequest, frozen=True):
    """The words whose regions hold this use of `target`."""

    sentence: Sentence
    target: TargetWord
    offset: Offset | None = None
    pos: Pos | None = None
    top: Top = 10
    examples: SentenceCount = 0


class OutlineRequest(RegionRequest, frozen=True):
    """The contexts at a region's core, and on either side of its boundary."""

    word: Word
    pos: Pos | None = None
    top: Top = 10

    def check(self) -> None:
        super().check()
        if self.tokens == "sentence":
            advice = "Choose other " + option("tokens") + "."
            raise UsageError(
                "Sentence tokens have no single contexts to show. " + advice,
                parameter="tokens",
                value=self.tokens,
            )


class RegionMapRequest(Request, frozen=True):
    """The words' regions in a plane, with one use if it is given.

    For a use without `words`: its best substitutes, and neighbors that don't fit it.
    """

    words: Annotated[
        Words, about("One to six words. With a sentence, by default its substitutes.")
    ] = ()
    pos: Pos | None = None
    sentence: Annotated[str, about("Also mark the use in this sentence.")] | None = None
    target: Annotated[str, about("The word of that sentence to mark.")] | None = None
    offset: Offset | None = None
    examples: SentenceCount = 0

    def check(self) -> None:
        if (self.sentence is None) != (self.target is None):
            raise UsageError("To mark a use, give both its sentence and its target word.")
        if len(self.words) > MAX_MAPPED_WORDS or not (self.words or self.sentence is not None):
            raise UsageError(f"A map holds 1 to {MAX_MAPPED_WORDS} words, not {len(self.words)}.")
