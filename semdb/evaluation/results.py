"""Scores on benchmarks."""

from dataclasses import dataclass, field

from semdb.questions.result import Result


@dataclass(frozen=True)
class Figure:
    """One measured figure, with its 95% bootstrap interval where it has one."""

    subset: str
    method: str
    measure: str
    value: float
    low: float | None = None
    high: float | None = None
    items: int | None = None
    coverage: float | None = None


@dataclass(frozen=True)
class Evaluation(Result):
    _ROWS = "figures"

    task: str
    figures: list[Figure]
    notes: list[str] = field(default_factory=list)
