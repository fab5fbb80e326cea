"""Features from the language model, and from how common a word is."""

from collections.abc import Sequence

import numpy as np

from semdb.arrays import Floats
from semdb.substitution.combined.predictions import BESIDE, BLANK, ITSELF, Prediction
from semdb.substitution.counts.ranker import LIGHT_VERBS
from semdb.substitution.registry import Features

# A log probability is measured from about that of a middling candidate, and has a floor.
_MIDDLING, _FLOOR = -10, -25


def log_probabilities(
    prediction: Prediction, lemmas: Sequence[str], forms: Sequence[str], as_pos: Sequence[float]
) -> Floats:
    """A row for each word, and a column for each of the prediction's places.

    A word's is the sum over its form and its lemma; `as_pos` is the log share of that spelling's
    uses that have this part of speech. The model has one place to fill, so several pieces can only
    be estimated: half by the first of them, and half by their mean.
    """
    model, scores = prediction.model, []
    spellings = [
        [model.pieces(f" {text}") for text in _spellings(*pair)]
        for pair in zip(lemmas, forms, strict=True)
    ]
    pieces = sorted({piece for each in spellings for spelling in each for piece in spelling})
    of_piece = dict(zip(pieces, prediction.scores(pieces), strict=True))
    for each, share in zip(spellings, as_pos, strict=True):
        if whole := [
            of_piece[s[0]] + part for s, part in zip(each, (0, share), strict=False) if len(s) == 1
        ]:
            scores.append(np.logaddexp.reduce(whole) if whole[1:] else whole[0])
        else:
            rows = [of_piece[piece] for piece in each[0]] or [np.full(3, _FLOOR)]
            scores.append((rows[0] + sum(rows) / len(rows)) / 2)
    return np.maximum(scores, _FLOOR)


def _spellings(lemma: str, form: str) -> list[str]:
    """Of a phrase, the first word: the verb of "gave up"."""
    return list(
        dict.fromkeys(text.partition(" ")[0] if " " in lemma else text for text in (form, lemma))
    )


def model_features(
    prediction: Prediction, lemmas: Sequence[str], scores: Floats, commonness: Floats
) -> Features:
    """`lemmas[0]` is the target, and `scores` are their `log_probabilities`."""
    model, target = prediction.model, lemmas[0]
    embeddings = np.array([model.embedding(lemma) for lemma in lemmas])
    cosine = embeddings @ embeddings[0]
    phrase = np.array([" " in lemma for lemma in lemmas], dtype=float)
    parts = np.array([len(model.pieces(f" {w}")) > 1 for w in lemmas], dtype=float) * (1 - phrase)
    whole = 1 - phrase - parts
    features: Features = {"is.parts": parts, "is.phrase": phrase}
    measures = {
        "beside": scores[:, BESIDE] - _MIDDLING,
        "itself": scores[:, ITSELF] - _MIDDLING,
        "blank": scores[:, BLANK] - _MIDDLING,
        "cosine": 10 * cosine,
        "common": commonness,
    }
    # Each measure is less sure for a word in parts, or a phrase, so those get weights of their own.
    for name, values in measures.items():
        features |= {f"{name}.whole": values * whole, f"{name}.squared": values**2 * whole / 10}
        features |= {f"{name}.parts": values * parts, f"{name}.phrase": values * phrase}
    # The model sees little of a target in parts, and then mistakes a shared piece for likeness.
    for name in ("beside", "itself", "cosine"):
        features[f"{name}.target_in_parts"] = measures[name] * parts[0]
    return features | {
        "common.more": np.maximum(commonness - commonness[0], 0) * whole,
        "is.prefixed": np.array([w.endswith(target) or target.endswith(w) for w in lemmas], float),
        "is.same_start": np.array([word[:4] == target[:4] for word in lemmas], dtype=float),
        "is.light": np.array([word in LIGHT_VERBS for word in lemmas], dtype=float),
    }
