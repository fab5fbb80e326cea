"""What the store holds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from semdb.questions.result import Result, Row

_FIELDS_SHOWN = 100


@dataclass(frozen=True)
class SpaceInfo:
    name: str
    words: int
    dimensions: int
    min_count: int
    lag_tokens: int
    settings: dict[str, Any]
    notes: list[str]


@dataclass(frozen=True)
class FieldValue:
    value: str | int | float
    documents: int


@dataclass(frozen=True)
class FieldInfo:
    """A field of the documents' metadata, with its commonest values."""

    field: str
    documents: int
    distinct: int
    values: list[FieldValue]
    # The range, if most values are numbers or dates. A date counts as its year.
    low: float | None = None
    high: float | None = None
    # The range of dates, in ISO's spelling.
    first: str | None = None
    last: str | None = None
    unreadable: int = 0  # documents with a value that has no place in the range

    def span(self) -> str | None:
        """The range in words."""
        if self.low is None or self.high is None:
            return None
        return f"{self.first or self.low} to {self.last or self.high}"


@dataclass(frozen=True)
class Info(Result):
    documents: int
    sentences: int
    tokens: int
    triples: int
    words: int
    language: str | None
    model: str | None
    bytes: int
    reparse_due: int  # documents that were parsed by older rules
    spaces: list[SpaceInfo]
    fields: list[FieldInfo]
    notes: list[str]

    def main_fields(self) -> list[FieldInfo]:
        """As many as a page can show: those that most documents have, in order of name."""
        common = sorted(self.fields, key=lambda field: -field.documents)[:_FIELDS_SHOWN]
        return sorted(common, key=lambda field: field.field)

    def rows(self) -> Iterable[Row]:
        return [{name: value for name, value in vars(self).items() if not isinstance(value, list)}]
