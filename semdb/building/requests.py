"""What a build can be asked for."""

from typing import Annotated, Any

import msgspec

from semdb.questions.options import Where
from semdb.questions.request import Request, about
from semdb.spaces.settings import PRESETS, Contexts, PathValue, Similarity, Weighting


class BuildRequest(Request, frozen=True):
    """Compute one space, or all, from the stored parses.

    `where` makes a named space from a subcorpus. `memory` is in bytes, or like "2GB".
    """

    space: (
        Annotated[str, about(f"One space: a name of your own, or {', '.join(PRESETS)}.")] | None
    ) = None
    like: Annotated[str, about("Start from this space's or preset's settings.")] | None = None
    where: Where | None = None
    memory: (
        Annotated[str | int, about("Use at most this much, as in 2GB. At first it is 4GB.")] | None
    ) = None
    contexts: Annotated[Contexts, about("What counts as a context.")] | None = None
    window: Annotated[int, about("Words on each side.", ge=0, le=20)] | None = None
    path_length: (
        Annotated[int, about("The longest dependency path, 1 to 4.", ge=1, le=4)] | None
    ) = None
    path_value: Annotated[PathValue, about("What one path counts for.")] | None = None
    max_contexts: (
        Annotated[int, about("Keep this many frequent contexts.", ge=1, le=10**7)] | None
    ) = None
    weighting: Annotated[Weighting, about("How counts become weights.")] | None = None
    dimensions: (
        Annotated[int, about("Reduce to this many; 0 for no SVD.", ge=0, le=2000)] | None
    ) = None
    similarity: Annotated[Similarity, about("How vectors are compared.")] | None = None
    min_count: Annotated[int, about("Rarer words get no vector.", ge=1, le=10**9)] | None = None
    same_pos: Annotated[bool, about("Neighbors share the word's part of speech.")] | None = None

    @property
    def changes(self) -> dict[str, Any]:
        """The fields of `SpaceSettings` that are given."""
        given = msgspec.structs.asdict(self) | {"space": None, "like": None}
        return {name: value for name, value in given.items() if value is not None}
