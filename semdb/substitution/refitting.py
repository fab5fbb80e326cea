"""Fitting the ranker to sentences that are labelled with good substitutes."""

from collections.abc import Iterator, Sequence

import numpy as np

from semdb.errors import InputError, SemdbError
from semdb.pretrained.encoder import Encoder
from semdb.progress import Progress
from semdb.substitution.fitting import Example, fit_weights
from semdb.substitution.ranker import Ranker
from semdb.substitution.requests import LabelledSentence
from semdb.substitution.weights import ListKind, load_weights, store_refitted_weights
from semdb.uses.reading import UseReader
from semdb.uses.use import Use


def refit(
    reader: UseReader,
    ranker: Ranker,
    encoder: Encoder | None,
    sentences: Sequence[LabelledSentence],
    progress: Progress,
) -> dict[str, int]:
    """Start from the shipped weights, so that a few sentences move them only a little.

    Returns how many sentences served for each kind of list.
    """
    store, fitted, used = ranker.space.store, {}, {}
    uses = list(reader.read([sentence.request for sentence in sentences]))
    if errors := [use for use in uses if isinstance(use, SemdbError)]:
        skipping = f"Skipping {len(errors):,} of {len(sentences):,} sentences."
        progress.warn(f"{skipping} The first: " + errors[0].message)
    for generated in (True, False):
        kind = ListKind(generated, ranker.has_lexicon, encoder is not None)
        start = load_weights(store, kind, shipped_only=True)
        found = list(examples_of(sentences, uses, ranker, encoder, progress, generated=generated))
        if found:
            fitted[str(kind)], used[str(kind)] = fit_weights(found, start), len(found)
    if not fitted:
        raise InputError(
            "None of the sentences can teach the ranker anything. Each needs a target and a"
            " substitute that the corpus knows."
        )
    with store.transaction():
        store_refitted_weights(store, fitted)
    return used


def examples_of(
    sentences: Sequence[LabelledSentence],
    uses: Sequence[Use | SemdbError],
    ranker: Ranker,
    encoder: Encoder | None,
    progress: Progress,
    *,
    generated: bool,
) -> Iterator[Example]:
    """One for each sentence whose list has both a good substitute and a bad one."""
    progress.stage(f"Weighing {'generated' if generated else 'given'} candidates", len(sentences))
    for sentence, use in zip(sentences, uses, strict=True):
        progress.advance(1)
        if isinstance(use, SemdbError):
            continue
        reading, pos = ranker.space.reading, use.word.pos
        gold = {reading(text, pos): weight for text, weight in sentence.gold.items()}
        if generated:
            candidates = ranker.candidates(use)
        else:
            given = {reading(text, pos) for text in sentence.request.candidates or ()}
            candidates = sorted(entry for entry in given if entry and entry != use.word)
        if len({gold.get(entry, 0) for entry in candidates}) < 2:
            continue
        found = ranker.features(use, candidates, encoder, generated=generated)
        gold_weights = np.array([gold.get(entry, 0) for entry in found.candidates], dtype=float)
        if gold_weights.any():
            features = {name: v[1:].astype(np.float32) for name, v in found.features.items()}
            yield Example(features, gold_weights, pos)
