"""What defines a region, besides its word."""

from typing import NamedTuple

MIN_USES = 10  # to train a region; chosen by hand
# Membership is a probability. Erk (2009) draws the boundary where inside becomes the likelier side.
INSIDE_ABOVE = 0.5


def model_of(tokens: str) -> str:
    """The way that a use is represented decides the model, and so what a kind means."""
    return "context" if tokens == "context" else "erk2009"


class RegionSettings(NamedTuple):
    kind: str
    tokens: str
    space: str

    def __str__(self) -> str:
        return f"{self.kind}, {self.tokens} ({self.space})"


DEFAULT_REGION = RegionSettings("combined", "context", "default")
