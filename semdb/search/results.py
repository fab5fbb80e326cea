"""Sentences of the corpus, alone and in groups."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from semdb.questions.result import Result, Row


@dataclass(frozen=True)
class Example:
    """A sentence in which `text[start:stop]` is the word."""

    text: str
    document: str
    start: int
    stop: int
    # The (start, stop) of the word at the relation's other end, and of a verb's particle.
    marks: list[tuple[int, int]] = field(default_factory=list)
    metadata: dict[str, Any] = field(default_factory=dict)

    def pieces(self) -> list[tuple[str, Literal["plain", "word", "mark"]]]:
        """The text cut up for highlighting."""
        found: list[tuple[str, Literal["plain", "word", "mark"]]] = []
        done = 0
        for start, stop in sorted({(self.start, self.stop), *self.marks}):
            found.append((self.text[done:start], "plain"))
            found.append((self.text[start:stop], "word" if start == self.start else "mark"))
            done = stop
        return [piece for piece in (*found, (self.text[done:], "plain")) if piece[0]]

    def row(self) -> Row:
        own = {
            "document": self.document,
            "text": self.text,
            "left": self.text[: self.start],
            "match": self.text[self.start : self.stop],
            "right": self.text[self.stop :],
        }
        return own | {f"meta.{k}" if k in own else k: v for k, v in self.metadata.items()}


@dataclass(frozen=True)
class Examples(Result):
    """One page of a word's occurrences."""

    _COLUMNS = ("document", "text", "left", "match", "right")

    word: str
    pos: str
    heading: str  # what was asked for, in plain words
    where: str | None
    total: int
    page: int
    pages: int
    examples: list[Example]
    notes: list[str]

    def rows(self) -> Iterable[Row]:
        return map(Example.row, self.examples)
