"""Reports of changes to the store."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from semdb.questions.result import Result, Row


@dataclass(frozen=True)
class IngestReport(Result):
    """Numbers of documents, except `skipped` (files, records or sentences) and `tokens` parsed."""

    added: int
    replaced: int
    unchanged: int
    removed: int
    skipped: int
    tokens: int
    seconds: float
    problems: list[str]
    warnings: list[str] = field(default_factory=list)
    built: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class RemovalReport(Result):
    removed: int
    documents: list[str]
    built: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def rows(self) -> Iterable[Row]:
        return ({"document": name} for name in self.documents)


@dataclass(frozen=True)
class CorrectionReport(Result):
    corrections: int
    changed_forms: int
    built: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The earlier table's corrections that this one lacks or changes, as "colour → color".
    dropped: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ReparseReport(Result):
    """Numbers of documents. Those `kept` came with a parse of their own, from a treebank."""

    reparsed: int
    kept: int
    tokens: int
    built: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
