"""What defines a region, besides its word."""

from typing import NamedTuple

MIN_USES = 10


class RegionSettings(NamedTuple):
    kind: str
    tokens: str
    space: str


DEFAULT_REGION = RegionSettings("combined", "context", "default")
