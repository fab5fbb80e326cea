"""What can be asked about a word's senses."""

from semdb.parsing.words import PartOfSpeech
from semdb.questions.options import about
from semdb.questions.request import Request


class SensesRequest(Request):
    """A word's uses in groups, each with its fillers, substitutes and sentences."""

    word: str
    pos: PartOfSpeech | None = None
    where: str | None = None
    groups: int | None = about("How many. By default, as many as the uses call for.", ge=1, le=20)
    examples: int = 3
