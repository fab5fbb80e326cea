"""The tasks' names, apart from their code so that `--help` need not load it."""

from typing import Literal, get_args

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
TASKS: tuple[str, ...] = get_args(Task)
