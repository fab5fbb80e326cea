"""Reports of changes to the store."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class IngestReport:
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
class RemovalReport:
    removed: int
    documents: list[str]
    built: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class CorrectionReport:
    corrections: int
    changed_forms: int
    built: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class CheckReport:
    ok: bool
    documents: int
    tokens: int
    problems: list[str]
    notes: list[str] = field(default_factory=list)
