"""How strongly a filler is tied to a slot."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal

import semdb.preferences
from semdb.store.words import Entry

Measure = Literal["logdice", "pmi", "loglik"]

# The more uses a word has, the more often a parser's error recurs among them. So from
# each of these frequencies on, a filler needs the next count. They were chosen by hand.
_FREQUENCIES = (1000, 5000, 25_000, 75_000, 150_000)
_MIN_COUNTS = (1, 2, 3, 5, 10, 20)


def min_filler_count(word: Entry) -> int:
    """How often a filler must be seen to be shown, unless the user says otherwise."""
    return _MIN_COUNTS[bisect_right(_FREQUENCIES, word.frequency)]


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
    return semdb.preferences.signed_log_likelihood(tables, tokens)
