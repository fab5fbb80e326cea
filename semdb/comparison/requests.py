"""What can be asked about two words, two subcorpora or a run of periods."""

from semdb.errors import UsageError
from semdb.messages import command
from semdb.parsing.words import PartOfSpeech
from semdb.questions.options import AnyPos, about
from semdb.questions.request import FilePath, Request, Words

MAX_TREND_WORDS = 6


class CompareRequest(Request):
    """Two words; or one word in `where` and in `against`, which by default is the rest."""

    a: str
    b: str | None = None
    pos: AnyPos | None = None
    where: str | None = None
    against: str | None = None
    top: int = 10

    def check(self) -> None:
        lacks_a_side = self.b is None and self.where is None
        if lacks_a_side or (self.b is not None and self.against is not None):
            raise UsageError(
                "Compare two words, or one word in two subcorpora, as in "
                + command("compare", "follow", "pursue")
                + " or "
                + command("compare", "liberty", where="year<1900", against="year>=1900")
                + "."
            )


class SubcorporaRequest(Request):
    """The words that are key to each subcorpus, and those whose use differs most."""

    where: str
    against: str | None = None
    pos: PartOfSpeech | None = None
    top: int = 10


class TrendRequest(Request):
    """The words' frequencies along a numeric field."""

    words: Words
    over: str = about("A field that holds numbers or dates.", "year")
    step: float | None = about("How much of it makes one point.", ge=1e-6, le=10**15)
    pos: AnyPos | None = None
    where: str | None = None
    plot: FilePath | None = about("Draw it, as PNG or SVG.")

    def check(self) -> None:
        if not 1 <= (count := len(self.words)) <= MAX_TREND_WORDS:
            raise UsageError(f"A trend is of 1 to {MAX_TREND_WORDS} words, not {count}.")
