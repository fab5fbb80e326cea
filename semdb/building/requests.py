"""What a build can be asked for."""

from typing import Any

import msgspec

from semdb.questions.options import about
from semdb.questions.request import Request
from semdb.spaces.settings import PRESETS, Contexts, PathValue, Similarity, Weighting


class BuildRequest(Request):
    """Compute one space, or all, from the stored parses.

    `where` makes a named space from a subcorpus. `memory` is in bytes, or like "2GB".
    """

    space: str | None = about(f"One space: a name of your own, or {', '.join(PRESETS)}.")
    like: str | None = about("Start from this space's or preset's settings.")
    where: str | None = None
    memory: str | int | None = about("Use at most this much, as in 2GB. At first it is 4GB.")
    contexts: Contexts | None = about("What counts as a context.")
    window: int | None = about("Words on each side.", ge=0, le=20)
    path_length: int | None = about("The longest dependency path, 1 to 4.", ge=1, le=4)
    path_value: PathValue | None = about("What one path counts for.")
    max_contexts: int | None = about("Keep this many frequent contexts.", ge=1, le=10**7)
    weighting: Weighting | None = about("How counts become weights.")
    dimensions: int | None = about("Reduce to this many; 0 for no SVD.", ge=0, le=2000)
    similarity: Similarity | None = about("How vectors are compared.")
    min_count: int | None = about("Rarer words get no vector.", ge=1, le=10**9)
    same_pos: bool | None = about("Neighbors share the word's part of speech.")

    @property
    def changes(self) -> dict[str, Any]:
        """The fields of `SpaceSettings` that are given."""
        given = msgspec.structs.asdict(self) | {"space": None, "like": None}
        return {name: value for name, value in given.items() if value is not None}
