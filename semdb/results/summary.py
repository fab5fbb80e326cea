"""What the store holds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from semdb.results.tables import Result, Row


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
    # The range, if most values are numbers.
    low: float | None
    high: float | None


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
    spaces: list[SpaceInfo]
    fields: list[FieldInfo]
    notes: list[str]

    def rows(self) -> Iterable[Row]:
        return [{name: value for name, value in vars(self).items() if not isinstance(value, list)}]
