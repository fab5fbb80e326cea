"""The chance that a reader accepts a substitute. A share can't say that no word fits."""

import numpy as np

from semdb.arrays import Floats
from semdb.substitution.combined.extractor import Found
from semdb.substitution.combined.predictions import BESIDE, BLANK
from semdb.substitution.registry import Features

_WIDEST_GAP = 12  # in log probability; beyond it a word is simply out of place. Chosen by hand.


def fit_features(found: Found, log_shares: Floats, given_shares: Floats) -> Features:
    """For a logistic regression: the word's standing in its list, and how good the list is.

    The list's measures are means over the proposed words, each weighted by its share.
    """
    features, scores, ones = found.features, found.log_probabilities, np.ones(len(found.lemmas))
    proposed = slice(1, 1 + found.generated)

    def of_list(values: Floats) -> Floats:
        return ones * (np.exp(log_shares[proposed]) @ values[proposed])

    link = features.get("close.here", 0 * ones) + features["own.synonym"]
    below_target = np.clip(scores[:, BLANK] - scores[0, BLANK], -_WIDEST_GAP, 0)
    return {
        "fit.constant": ones,
        "fit.share": np.clip(log_shares, -_WIDEST_GAP, 0),
        "fit.given_share": np.clip(given_shares, -_WIDEST_GAP, 0),
        "fit.link": link,
        "fit.below_target": below_target,
        "fit.in_expression": ones * (found.expression is not None),
        "fit.list_link": of_list(link),
        "fit.list_beside": of_list(scores[:, BESIDE]),
        "fit.list_below_target": of_list(below_target),
        "fit.list_cosine": of_list(features["cosine.whole"]),
    }
