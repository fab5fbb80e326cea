"""What defines a space, and the spaces that have names of their own."""

from dataclasses import dataclass
from typing import Literal

from semdb.errors import UsageError
from semdb.messages import naming, option
from semdb.spaces.sizes import GB

Contexts = Literal["typed", "window", "content-window", "path"]
PathValue = Literal["plain", "length", "relation"]
Weighting = Literal["raw", "ratio", "ppmi", "tempered-ppmi", "loglik"]
Similarity = Literal["cosine", "lin"]

MAX_UNREDUCED_CONTEXTS, STORED_NEIGHBORS = 10_000, 50  # chosen by hand
_MIN_COUNTS = {0: 2, 200_000: 3, 1_000_000: 5, 10_000_000: 10}  # by tokens; chosen by hand
# Fixed, and not read from the machine, so that the same input gives the same answers anywhere.
DEFAULT_MEMORY = 4 * GB


@dataclass(frozen=True)
class SpaceSettings:
    contexts: Contexts = "typed"
    # For windows, the words on each side. For typed contexts, the adjacent tokens on each side.
    window: int = 1
    path_length: int = 1
    path_value: PathValue = "plain"
    max_contexts: int = 100_000
    weighting: Weighting = "tempered-ppmi"
    dimensions: int = 700  # 0 leaves the contexts as the dimensions
    similarity: Similarity = "cosine"
    same_pos: bool = True  # whether neighbors share the word's part of speech
    min_count: int | None = None  # None suits it to the size of the corpus
    where: str | None = None  # a filter that selects the documents; None for all
    memory: int = DEFAULT_MEMORY  # in bytes, for the build

    def __post_init__(self) -> None:
        if "window" in self.contexts and not self.window:
            raise UsageError(option("window") + " must be 1 or more here.", parameter="window")
        if not self.dimensions and self.max_contexts > MAX_UNREDUCED_CONTEXTS:
            raise UsageError(
                f"A space without reduction has at most {MAX_UNREDUCED_CONTEXTS:,} contexts."
                " Lower " + naming("{max_contexts}, or give {dimensions}.")
            )
        if self.similarity == "lin" and self.dimensions:
            raise UsageError(
                naming("Lin's similarity needs unreduced weights: give {dimensions}.", dimensions=0)
            )


PRESETS = {
    "default": SpaceSettings(),
    "topic": SpaceSettings(
        "content-window", 5, max_contexts=30_000, dimensions=500, same_pos=False
    ),
    # Erk and Padó (2008), Experiment A; Experiment B has raw counts.
    "bow": SpaceSettings("window", 5, max_contexts=2000, weighting="ratio", dimensions=0),
    "syn": SpaceSettings("path", max_contexts=2000, weighting="ratio", dimensions=0),
    "bow-raw": SpaceSettings("window", 5, max_contexts=2000, weighting="raw", dimensions=0),
    "syn-raw": SpaceSettings("path", max_contexts=2000, weighting="raw", dimensions=0),
    "erk2009": SpaceSettings("path", max_contexts=500, weighting="raw", dimensions=0),
    "pado-lapata": SpaceSettings(
        "path",
        path_length=3,
        path_value="length",
        max_contexts=2000,
        weighting="loglik",
        dimensions=0,
        similarity="lin",
    ),
}
STANDARD_SPACES = ("default", "topic")


def min_count_for(tokens: int) -> int:
    """How often a word must occur to get a vector."""
    return max(count for size, count in _MIN_COUNTS.items() if tokens >= size)
