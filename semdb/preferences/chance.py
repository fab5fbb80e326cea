"""A count against what chance would give."""

import numpy as np

from semdb.arrays import Floats

# Added to seen and expected counts, so that a ratio of two tiny numbers says little.
PRIOR_COUNT = 0.5


def log_ratio(seen: Floats, expected: Floats) -> Floats:
    return np.log((seen + PRIOR_COUNT) / (expected + PRIOR_COUNT))
