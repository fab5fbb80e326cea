"""What can be asked about two words, two subcorpora or a run of periods."""

from typing import Annotated

from semdb.errors import UsageError
from semdb.messages import command
from semdb.questions.options import AnyPos, Pos, Top, Where, Word
from semdb.questions.request import FilePath, Request, Words, about

MAX_TREND_WORDS = 6

Against = Annotated[str, about("The second subcorpus. By default, the rest.")]


class CompareRequest(Request, frozen=True):
    """Two words; or one word in `where` and in `against`, which by default is the rest."""

    a: Word
    b: Word | None = None
    pos: AnyPos | None = None
    where: Where | None = None
    against: Against | None = None
    top: Top = 10

    def check(self) -> None:
        if self.where is None if self.b is None else self.against is not None:
            raise UsageError(
                "Compare two words, or one word in two subcorpora, as in "
                + command("compare", "follow", "pursue")
                + " or "
                + command("compare", "liberty", where="year<1900", against="year>=1900")
                + "."
            )


class SubcorporaRequest(Request, frozen=True):
    """The words that are key to each subcorpus, and those whose use differs most."""

    where: Where
    against: Against | None = None
    pos: Pos | None = None
    top: Top = 10


class TrendRequest(Request, frozen=True):
    words: Annotated[Words, about("One word, or a few.")]
    over: Annotated[str, about("A field that holds numbers or dates.")] = "year"
    step: Annotated[float, about("How much of it makes one point.", ge=1e-6, le=10**15)] | None = (
        None
    )
    pos: AnyPos | None = None
    where: Where | None = None
    plot: Annotated[FilePath, about("Draw it, as PNG or SVG.")] | None = None

    def check(self) -> None:
        if not 1 <= (count := len(self.words)) <= MAX_TREND_WORDS:
            raise UsageError(f"A trend is of 1 to {MAX_TREND_WORDS} words, not {count}.")
