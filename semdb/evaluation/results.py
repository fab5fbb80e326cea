"""Scores on benchmarks."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from semdb.questions.result import Result, Row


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
    task: str
    figures: list[Figure]
    notes: list[str] = field(default_factory=list)

    def rows(self) -> Iterable[Row]:
        return map(vars, self.figures)
