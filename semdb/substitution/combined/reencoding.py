"""Features of how little the model's reading of a sentence changes with each substitute in it."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from semdb.arrays import Floats
from semdb.pretrained.language_model import LanguageModel, Pieces
from semdb.substitution.registry import Features
from semdb.substitution.rewriting import Rewritten

_CONTEXT_WORDS, _MOST_PIECES = 7, 20  # on each side; chosen by hand


def reencoded_features(model: LanguageModel, sentences: Sequence[Rewritten]) -> Features:
    """`sentences[0]` has the target itself. Distances are in a middle layer, as logarithms."""
    original = sentences[0]
    head = len(" ".join(original.sentence[: original.start].split(" ")[: -_CONTEXT_WORDS - 1]))
    tail = len(" ".join(original.sentence[original.stop :].split(" ")[_CONTEXT_WORDS + 1 :]))
    parts = [
        (
            (model.start, *model.pieces(text[head:start].rstrip())[-_MOST_PIECES:]),
            model.pieces(f" {text[start:stop]}")[:_MOST_PIECES] or (model.mask,),
            (*model.pieces(text[stop : len(text) - tail].rstrip())[:_MOST_PIECES], model.end),
        )
        for _, text, start, stop in sentences
    ]
    encoded = list(model.encode([sum(each, ()) for each in parts], middle=True))
    words = [
        vectors[len(b) : -len(a)].mean(axis=0)
        for vectors, (b, _, a) in zip(encoded, parts, strict=True)
    ]
    rows = []
    for vectors, word, (before, _, after) in zip(encoded, words, parts, strict=True):
        # The pieces that are as they were, counted from either end.
        left = _shared_start(before, parts[0][0])
        right = _shared_start(after[::-1], parts[0][2][::-1])
        same = [*range(left), *range(-right, 0)]
        moved = _distance(vectors[same], encoded[0][same])
        beside = moved[left - 1 : left + 1].mean()
        rows.append([_distance(word, words[0]), moved.mean(), beside, moved.max()])
    columns = -np.log(np.array(rows).T + 1e-2)
    return dict(
        zip(("again.word", "again.around", "again.beside", "again.most"), columns, strict=True)
    )


def _shared_start(a: Pieces, b: Pieces) -> int:
    return sum(takewhile(bool, map(int.__eq__, a, b)))


def _distance(a: Floats, b: Floats) -> Floats:
    """A difference drops the few huge dimensions that all vectors share, as a cosine would not."""
    return np.asarray(np.linalg.norm(a - b, axis=-1))
