"""Labelled sentences to examples for fitting the ranker."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from semdb.errors import SemdbError
from semdb.progress import Progress
from semdb.substitution.fitting import Example
from semdb.substitution.ranker import Ranker
from semdb.substitution.requests import LabelledSentence
from semdb.uses.use import Use

if TYPE_CHECKING:
    from semdb.substitution.encoder import Encoder


def examples_of(
    sentences: Sequence[LabelledSentence],
    uses: Sequence[Use | SemdbError],
    ranker: Ranker,
    progress: Progress,
    *,
    generated: bool,
    encoder: "Encoder | None" = None,
) -> Iterator[Example]:
    """One for each sentence whose list has both a good substitute and a bad one."""
    progress.stage(f"Weighing {'generated' if generated else 'given'} candidates", len(sentences))
    for sentence, use in zip(sentences, uses, strict=True):
        progress.advance(1)
        if isinstance(use, SemdbError):
            continue
        gold = {
            ranker.extractor.space.reading(text, use.word.pos): merit
            for text, merit in sentence.gold.items()
        }
        if generated:
            candidates = ranker.candidates(use)
        else:
            entries = {
                ranker.extractor.space.reading(text, use.word.pos)
                for text in sentence.request.candidates or ()
            }
            candidates = sorted(entry for entry in entries if entry and entry != use.word)
        if len({gold.get(entry, 0) for entry in candidates}) < 2:
            continue
        evidence = ranker.extractor.evidence(use, candidates)
        if encoder:
            evidence = ranker.with_encoder(evidence, encoder, generated=generated)
        merit = np.array([gold.get(entry, 0) for entry in evidence.candidates], dtype=float)
        if merit.any():
            features = {
                name: values[1:].astype(np.float32) for name, values in evidence.features.items()
            }
            yield Example(features, merit, use.word.pos)
