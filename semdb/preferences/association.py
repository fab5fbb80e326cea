"""How strongly a filler is tied to a slot."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, get_args

from semdb.errors import UsageError
from semdb.words.results import Measure

if TYPE_CHECKING:
    from semdb.arrays import Ints


def log_dice(count: int, slot_total: int, filler_frequency: int) -> float:
    """Rychlý's (2008) score, which does not depend on the size of the corpus."""
    return 14 + math.log2(2 * count / (slot_total + filler_frequency))


def associations(
    measure: Measure, tables: Sequence[tuple[int, int, int]], tokens: int
) -> list[float]:
    """A score for each (count, slot total, filler frequency)."""
    if measure == "logdice":
        return [log_dice(*table) for table in tables]
    if measure == "pmi":
        return [math.log2(count * tokens / (total * filler)) for count, total, filler in tables]
    if measure == "loglik":
        return signed_log_likelihood(tables, tokens)
    raise UsageError(f"The measures are {', '.join(get_args(Measure))}, not {measure!r}.")


def signed_log_likelihood(
    tables: "Sequence[tuple[int, int, int]] | Ints", total: int
) -> list[float]:
    """G² for each (count, row total, column total); negative where the count is under chance."""
    import numpy as np

    from semdb.spaces.weighting import log_likelihood

    both, row, column = np.array(tables, dtype=np.float64).reshape(-1, 3).T
    # One token can fill a slot twice, through conjuncts; the table's cells must still add up.
    both = np.minimum(both, np.minimum(row, column))
    scores = np.sign(both * total - row * column) * log_likelihood(both, row, column, total)
    return list(scores.tolist())
