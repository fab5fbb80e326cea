"""What raised or lowered a substitute, in counts that can be checked against the corpus."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from semdb.messages import times
from semdb.preferences.headings import phrase
from semdb.preferences.table import Preferences
from semdb.spaces.columns import ADJACENT
from semdb.spaces.similarity import best_first
from semdb.store.words import Entry
from semdb.substitution import registry
from semdb.substitution.counts.extractor import CandidateFeatures, FeatureExtractor
from semdb.substitution.registry import FeatureGroup, Features
from semdb.substitution.results import Reason, SeenContext
from semdb.substitution.weights import Weights, weighted_sum
from semdb.uses.context_counts import ContextCounts
from semdb.uses.describing import describe

# How many reasons are shown, and the least gain in log odds for one. Chosen by hand.
_MOST_REASONS, _LEAST_GAIN = 5, 0.1


def explain(
    extractor: FeatureExtractor, found: CandidateFeatures, weights: Weights, candidate: int
) -> list[Reason]:
    """The reasons that matter most, the most favorable first."""
    return foremost(weighed_reasons(extractor, found, weights, candidate))


def weighed_reasons(
    extractor: FeatureExtractor, found: CandidateFeatures, weights: Weights, candidate: int
) -> Iterator[Reason]:
    for features, reason in _all_reasons(extractor, found, candidate + 1):
        if features.keys() <= weights.keys():
            scores = weighted_sum(features, weights, found.use.word.pos)[1:]
            yield replace(reason, gain=round(float(scores[candidate] - scores.mean()), 3))


def foremost(reasons: Iterable[Reason]) -> list[Reason]:
    by_size = sorted(reasons, key=lambda reason: -abs(reason.gain or 0))[:_MOST_REASONS]
    shown = [reason for reason in by_size if abs(reason.gain or 0) >= _LEAST_GAIN] or by_size[:1]
    return sorted(shown, key=lambda reason: -(reason.gain or 0))


def _all_reasons(
    extractor: FeatureExtractor, found: CandidateFeatures, index: int
) -> Iterator[tuple[Features, Reason]]:
    """One for each context and each other group of features, with the features behind it."""
    use, features = found.use, found.features
    target, word = use.word, found.candidates[index - 1]

    def of_group(group: FeatureGroup, text: str, **details: Any) -> tuple[Features, Reason]:
        return group.among(features), Reason(group.reason, text, **details)

    text = f"cosine {features['cosine'][index]:.2f}, frequency {word.frequency:,}"
    yield of_group(registry.SIMILARITY, f"likeness to {target.lemma}: {text}")
    for seen, share in found.by_context:
        yield share, _context_reason(extractor.preferences, seen, index, word)
    joined, either = (int(n[0]) for n in extractor.contrast.counts(use.row, found.rows[[index]]))
    text = f'contrast with {target.lemma}: coordinated {joined:,}, by "or" {either:,}'
    asked = {
        "word": word.lemma,
        "pos": word.pos,
        "relation": "conj",
        "filler": target.lemma,
        "filler_pos": target.pos,
    }
    yield of_group(registry.CONTRAST, text, count=joined, examples=asked)
    if registry.TOPIC.among(features):
        nearby = use.nearby[use.nearby != use.row]
        in_topic = extractor.topic.vectors(np.append(found.rows[index], nearby))
        closest = nearby[best_first(in_topic[1:] @ in_topic[0], 2)]
        names = [entry.lemma for entry in extractor.preferences.space.entries(closest.tolist())]
        text = f"topic of the sentence, nearest to {' and '.join(names)}"
        yield of_group(registry.TOPIC, text, words=names)
    if extractor.lexicon:
        links = extractor.lexicon.links(target.lemma, target.pos).get(word.lemma.casefold(), [])
        kinds = sorted({link.relation for link in links})
        text = f"lexicon: {', '.join(kinds) or 'no direct link'}"
        yield of_group(registry.LEXICON, text, words=kinds, source="lexicon")


def _context_reason(
    preferences: Preferences, seen: ContextCounts, index: int, entry: Entry
) -> Reason:
    word = entry.lemma
    context, counts, entries = seen.context, seen.counts[index], preferences.space.entries
    known = entries([context.filler]) if preferences.columns.is_word(context.filler) else []
    filler, pos = known[0].word if known else (context.text, None)
    name, count = describe(preferences, context, word, filler), int(counts[0])
    support = np.log1p(counts[1:]) * seen.similarity[1:]
    best = [i + 1 for i in best_first(support, 3).tolist() if support[i]]
    similar = {e.lemma: int(counts[i]) for i in best for e in entries([seen.fillers[i]])}
    text = f"{name} {times(count) if count else 'never'}"
    if similar:
        text += f"; with similar words: {', '.join(f'{w} {n:,}' for w, n in similar.items())}"
    slot = preferences.columns.slots[context.slot_index]
    in_order = name[1:-1] if slot.direction == ADJACENT else phrase(slot, word, filler)
    shown = SeenContext(in_order, *slot, filler, pos, similar)
    asked = None
    if pos and slot.direction != ADJACENT:
        asked = {
            "word": word,
            "pos": entry.pos,
            **slot._asdict(),
            "filler": filler,
            "filler_pos": pos,
        }
    return Reason(registry.CONTEXT.reason, text, count=count, context=shown, examples=asked)
