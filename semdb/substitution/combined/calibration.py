"""The chance that a reader accepts a substitute. A share can't say that no word fits."""

import numpy as np

from semdb.arrays import Floats
from semdb.substitution.combined.extractor import Found
from semdb.substitution.combined.links import CLOSE
from semdb.substitution.combined.predictions import BESIDE, BLANK
from semdb.substitution.registry import Features

_WIDEST_GAP = 12  # in log probability; beyond it a word is simply out of place. Chosen by hand.


def fit_features(found: Found, log_shares: Floats, given_shares: Floats) -> Features:
    """For a logistic regression. In an idiom, the target alone is likely in its blank."""
    features, scores, ones = found.features, found.log_probabilities, np.ones(len(found.lemmas))

    def strongest(*relations: str) -> Floats:
        names = (key for name in relations for key in (f"{name}.here", f"own.{name}"))
        return np.asarray(np.max([features.get(name, 0 * ones) for name in names], axis=0))

    return {
        "fit.constant": ones,
        "fit.share": np.maximum(log_shares, -_WIDEST_GAP),
        "fit.given_share": np.maximum(given_shares, -_WIDEST_GAP),
        "fit.link": strongest(*CLOSE),
        "fit.opposite": strongest("antonym", "near_antonym"),
        "fit.beside": np.maximum(scores[:, BESIDE], -_WIDEST_GAP),
        "fit.blank": np.clip(scores[:, BLANK] - scores[0, BLANK], -_WIDEST_GAP, 0),
        "fit.target_blank": np.exp(scores[0, BLANK]) * ones,
        "fit.cosine": features["cosine.whole"],
        "fit.has_senses": ones * (found.senses is not None),
    }
