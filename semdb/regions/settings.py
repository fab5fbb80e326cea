"""What defines a region."""

from dataclasses import dataclass
from typing import Literal, get_args

from semdb.errors import UsageError

Kind = Literal["centered", "distributed", "combined"]
Tokens = Literal["context", "avg", "mult", "min", "sentence"]

MIN_USES = 10


@dataclass(frozen=True)
class RegionSettings:
    kind: str = "combined"
    tokens: str = "context"
    space: str = "default"

    def __post_init__(self) -> None:
        for name, choices in (("kind", get_args(Kind)), ("tokens", get_args(Tokens))):
            if getattr(self, name) not in choices:
                raise UsageError(
                    f"{name} is one of {', '.join(choices)}, not {getattr(self, name)!r}."
                )
        if self.tokens == "context" and self.space != "default":
            raise UsageError(
                "Context tokens live in the default space. With --space, give --tokens avg."
            )
