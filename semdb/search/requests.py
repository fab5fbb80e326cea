"""What can be asked about a word's occurrences."""

from typing import Annotated, Literal

from semdb.parsing.words import PartOfSpeech
from semdb.questions.options import AnyPos, Direction, Top, Where, Word
from semdb.questions.request import Request, about


class ExamplesRequest(Request, frozen=True):
    """A page of `top` occurrences of a word, or of those behind one count of its profile."""

    word: Word
    pos: AnyPos | None = None
    relation: Annotated[str, about("Only in this relation, such as obj or obl:with.")] | None = None
    direction: (
        Annotated[Direction, about("What the fillers are to the word. By default, either.")] | None
    ) = None
    filler: Annotated[str, about("Only with this word at the relation's other end.")] | None = None
    filler_pos: Annotated[PartOfSpeech, about("That word's part of speech.")] | None = None
    where: Where | None = None
    order: (
        Annotated[
            Literal["best", "text", "random"],
            about("The clearest first (the default), as in the text, or a random sample."),
        ]
        | None
    ) = None
    seed: Annotated[int, about("Draw another random sample, the same each time.", ge=0)] | None = (
        None
    )
    top: Top = 20
    page: Annotated[int, about("Which page of sentences.", ge=1)] = 1

    @property
    def is_about_triples(self) -> bool:
        """Then an occurrence is one triple of a token, and not the token itself."""
        return (self.relation, self.direction, self.filler, self.filler_pos) != (None,) * 4
