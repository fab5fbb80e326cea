"""What can be asked about a sentence itself."""

from typing import Protocol

from semdb.questions.request import Request


class UseRequest(Protocol):
    """Any request that names a word in a sentence. `offset` is its position in characters."""

    @property
    def sentence(self) -> str: ...
    @property
    def target(self) -> str: ...
    @property
    def offset(self) -> int | None: ...
    @property
    def pos(self) -> str | None: ...


class TokensRequest(Request):
    """A sentence's tokens, each with its word, its triples and the offset that `rank` takes."""

    sentence: str
