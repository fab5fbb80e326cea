"""What can be asked about a word's senses."""

from typing import Annotated

from semdb.questions.options import Pos, SentenceCount, Where, Word
from semdb.questions.request import Request, about


class SensesRequest(Request, frozen=True):
    """A word's uses in groups, each with its fillers, substitutes and sentences."""

    word: Word
    pos: Pos | None = None
    where: Where | None = None
    groups: (
        Annotated[int, about("How many. By default, as many as the uses call for.", ge=1, le=20)]
        | None
    ) = None
    examples: SentenceCount = 3
