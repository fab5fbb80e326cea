"""What can be scored."""

from typing import Literal

from semdb.errors import UsageError
from semdb.messages import option
from semdb.questions.options import about
from semdb.questions.request import FilePath, Request

Task = Literal[
    "similarity",
    "sp10k",
    "ml2008",
    "gs2011",
    "ls07",
    "coinco",
    "swords",
    "substitutes",
    "experiment-b",
    "regions",
]
_TASKS_WITH_METHODS = ("ls07", "coinco", "swords", "substitutes", "regions")


class EvaluationRequest(Request):
    """Score the store on a public benchmark, or rerun a paper's experiment."""

    task: Task
    path: FilePath
    method: str | None = about("The method of rank to score; for regions, KIND,TOKENS.")
    space: str | None = about("The space to score.")

    def check(self) -> None:
        if self.method and self.task not in _TASKS_WITH_METHODS:
            message = f"{self.task} runs its own methods, and takes no " + option("method") + "."
            raise UsageError(message, parameter="method", value=self.method)
