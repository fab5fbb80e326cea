"""What can be asked about a word's occurrences."""

from typing import Literal

from semdb.parsing.words import PartOfSpeech
from semdb.questions.options import AnyPos, Direction, about
from semdb.questions.request import Request

Order = Literal["best", "text", "random"]


class ExamplesRequest(Request):
    """A page of `top` occurrences of a word, or of those behind one count of its profile."""

    word: str
    pos: AnyPos | None = None
    relation: str | None = about("Only in this relation, such as obj or obl:with.")
    direction: Direction | None = about("What the fillers are to the word. By default, either.")
    filler: str | None = about("Only with this word at the relation's other end.")
    filler_pos: PartOfSpeech | None = about("That word's part of speech.")
    where: str | None = None
    order: Order | None = about(
        "The clearest first (the default), as in the text, or a random sample."
    )
    seed: int | None = about("Draw another random sample, the same each time.", ge=0)
    top: int = 20
    page: int = about("Which page of sentences.", 1, ge=1)

    @property
    def is_about_triples(self) -> bool:
        """Then an occurrence is one triple of a token, and not the token itself."""
        return (self.relation, self.direction, self.filler, self.filler_pos) != (None,) * 4
