"""Features of how little an encoder's vectors change when a candidate takes the target's place."""

from collections.abc import Sequence

import numpy as np

from semdb.arrays import Floats, unit_rows
from semdb.parsing.targets import Target
from semdb.pretrained.encoder import Encoder
from semdb.substitution.features.registry import Features

# How much of the sentence is read on each side, chosen by hand.
_MAX_TOKENS, _MAX_PIECES = 10, 60


def neural_features(encoder: Encoder, target: Target, forms: Sequence[str]) -> Features:
    """`forms[0]` is the target's own."""
    written, token, particle = target.parses.written(), target.token, target.particle_token()
    before = encoder.pieces("".join(written[:token][-_MAX_TOKENS:]))[-_MAX_PIECES:]
    following = enumerate(written[token + 1 :][:_MAX_TOKENS], token + 1)
    after = encoder.pieces("".join(text for i, text in following if i != particle))[:_MAX_PIECES]
    words = [encoder.pieces(form)[:_MAX_PIECES] or [encoder.end] for form in forms]

    left, right = len(before) + 1, len(after) + 1
    in_place = encoder.encode([before + word + after for word in words])
    word = unit_rows(np.array([states[left:-right].mean(axis=0) for states in in_place]))
    sentence = unit_rows(np.array([states.mean(axis=0) for states in in_place]))
    alone = unit_rows(np.array([states.mean(axis=0) for states in encoder.encode(words)]))
    around = unit_rows(np.array([np.vstack([s[:left], s[-right:]]) for s in in_place]))
    drift = 1 - np.einsum("wtd,td->wt", around, around[0])
    return {
        "neural.word": word @ word[0],
        "neural.word_log": _closeness(1.05 - word @ word[0]),
        "neural.sentence": _closeness(1 - sentence @ sentence[0]),
        "neural.around": _closeness(drift.mean(axis=1)),
        "neural.beside": _closeness(drift[:, left - 1 : left + 1].mean(axis=1)),
        "neural.most_moved": _closeness(drift.max(axis=1)),
        "neural.alone": alone @ alone[0],
        "neural.alone_to_use": alone @ word[0],
        "neural.use_to_alone": word @ alone[0],
        "neural.kept_meaning": (word * alone).sum(axis=1),
        "neural.alone_to_sentence": alone @ sentence[0],
        "neural.pieces": np.log([len(pieces) for pieces in words]),
    }


def _closeness(distance: Floats) -> Floats:
    return -np.log(np.maximum(distance, 0) + 1e-3)
