"""One occurrence of a word, as all models read it. Words are rows of the default space."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from semdb.arrays import Ints
from semdb.parsing.targets import Target
from semdb.preferences.table import Context
from semdb.store.words import Entry


@dataclass(frozen=True)
class UseContexts:
    """A word and what surrounds it. That is all a region needs, so it can do without a sentence."""

    row: int
    links: Sequence[Context]  # its dependencies
    adjacent: Sequence[Context] = ()  # the tokens beside it
    # The other words of the sentence.
    nearby: Ints = field(default_factory=lambda: np.empty(0, dtype=np.int64))


@dataclass(frozen=True, kw_only=True)
class Use(UseContexts):
    """A word in a parsed sentence, typed or stored."""

    target: Target
    word: Entry
    distance: Ints  # of each nearby word, in tokens
    notes: list[str]  # on how the target was read
