"""Features from the corpus: the verdicts of the counts ranker, each weighed by its evidence."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats
from semdb.store.words import Entry
from semdb.substitution import registry
from semdb.substitution.counts.extractor import CandidateFeatures
from semdb.substitution.counts.ranker import CountsRanker
from semdb.substitution.registry import Features
from semdb.substitution.weights import Weights, counts_kind, weighted_sum
from semdb.uses.use import Use

# A word with so many uses is trusted half as much as one with countless. Chosen by hand.
_HALF_TRUSTED_USES = 20


class CorpusEvidence(NamedTuple):
    features: Features
    # What the counts ranker found for the candidates that have vectors, and its weights.
    found: CandidateFeatures | None
    weights: Weights
    trust: Floats  # for each word, the factor on its verdicts


def corpus_features(
    ranker: CountsRanker | None,
    use: Use | None,
    entries: Sequence[Entry | None],
    special: Floats,
    proposed: int,
) -> CorpusEvidence:
    """`entries[0]` is the target's. `special` is how much commoner each is here than elsewhere.

    Verdicts are measured from their mean over the first `proposed` candidates.
    """
    frequency = np.array([entry.frequency if entry else 0 for entry in entries])
    trust = frequency / (frequency + _HALF_TRUSTED_USES)
    trust = np.sqrt(trust * trust[0])
    features: Features = {name: np.zeros(len(entries)) for name in sorted(registry.CORPUS.names)}
    features |= {"corpus.has": np.sign(frequency).astype(float), "corpus.special": special}
    known = [
        i for i, entry in enumerate(entries) if i and ranker and entry and ranker.space.has(entry)
    ]
    if not (ranker and use and known):
        return CorpusEvidence(features, None, {}, trust)
    found = ranker.features(use, [entry for i in known if (entry := entries[i])])
    # Refitted ones would change the verdicts under the weights that were fitted to them.
    weights = ranker.weights(counts_kind(generated=True, lexicon=False), shipped_only=True)
    for group in registry.feature_groups(lexicon=False):
        if own := group.among(found.features):
            verdicts = weighted_sum(own, weights, use.word.pos)[1:]
            usual = verdicts[: max(bisect_right(known, proposed), 1)].mean()
            features[f"corpus.{group.reason}"][known] = (verdicts - usual) * trust[known]
    features["corpus.cosine"][known] = found.features["cosine"][1:] * trust[known]
    features["corpus.special_cosine"] = features["corpus.cosine"] * max(special[0], 0)
    return CorpusEvidence(features, found, weights, trust)
