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
    built: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
