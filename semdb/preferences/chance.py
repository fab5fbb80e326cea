"""A count against what chance would give."""

import numpy as np

from semdb.arrays import Floats

# Added to seen and expected counts, so that a ratio of tiny numbers says little. Chosen by hand.
PRIOR_COUNT = 0.5


def log_ratio(seen: Floats, expected: Floats) -> Floats:
    return np.log((seen + PRIOR_COUNT) / (expected + PRIOR_COUNT))


def densities(
    seen: Floats, expected: Floats, weight: Floats, relative_frequency: Floats
) -> tuple[Floats, Floats]:
    """How far above chance a filler and its neighbors (the last axis) were seen: tokens, types.

    A neighbor counts for less if it is more frequent than the filler, or it would drown the rest.
    """
    damped = weight / np.sqrt(np.maximum(relative_frequency, 1))
    return (
        log_ratio(np.vecdot(seen, damped), np.vecdot(expected, damped)),
        log_ratio(np.vecdot(np.log1p(seen), weight), np.vecdot(np.log1p(expected), weight)),
    )
