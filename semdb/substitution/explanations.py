"""What raised a substitute, in counts that can be checked against the corpus."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from semdb.messages import times
from semdb.preferences.headings import phrase
from semdb.spaces.columns import ADJACENT
from semdb.spaces.similarity import best_first
from semdb.substitution.context_fit import Features
from semdb.substitution.extractor import Evidence, FeatureExtractor
from semdb.substitution.results import Reason, SeenContext
from semdb.substitution.weights import weighted_sum
from semdb.uses.context_counts import ContextCounts
from semdb.uses.describing import describe

_REASONS = 5
_NOTICEABLE = 0.1


def explain(
    extractor: FeatureExtractor, evidence: Evidence, weights: Mapping[str, float], candidate: int
) -> list[Reason]:
    """The reasons that matter most, the most favorable first."""
    index = candidate + 1
    gains = []
    for features, reason in _findings(extractor, evidence, index):
        scores = weighted_sum(features, weights, evidence.use.word.pos, len(evidence.rows))
        gains.append((float(scores[index] - scores[1:].mean()), reason))
    gains.sort(key=lambda pair: -abs(pair[0]))
    shown = [pair for pair in gains[:_REASONS] if abs(pair[0]) >= _NOTICEABLE] or gains[:1]
    shown.sort(key=lambda pair: -pair[0])
    return [replace(reason, gain=round(gain, 3)) for gain, reason in shown]


def _findings(
    extractor: FeatureExtractor, evidence: Evidence, index: int
) -> Iterator[tuple[Features, Reason]]:
    target, word = evidence.use.word, evidence.candidates[index - 1]
    in_contexts = {name for _, share in evidence.by_context for name in share}
    groups: dict[str, Features] = {}
    for name, values in evidence.features.items():
        if name not in in_contexts:
            groups.setdefault(name.rpartition(".")[0], {})[name] = values

    cosine = evidence.features["cosine"][index]
    text = f"likeness to {target.lemma}: cosine {cosine:.2f}, frequency {word.frequency:,}"
    yield groups[""], Reason("likeness", text)
    for seen, share in evidence.by_context:
        yield share, _sighting(extractor, seen, index, word.lemma)
    joined, either = (
        int(n[0]) for n in extractor.contrast.counts(evidence.use.row, evidence.rows[[index]])
    )
    text = f'contrast with {target.lemma}: coordinated {joined:,}, by "or" {either:,}'
    yield groups["contrast"], Reason("contrast", text, count=joined)
    if "topic" in groups:
        nearby = evidence.use.nearby[evidence.use.nearby != evidence.use.row]
        in_topic = extractor.topic.vectors(np.append(evidence.rows[index], nearby))
        closest = nearby[best_first(in_topic[1:] @ in_topic[0], 2)]
        names = [entry.lemma for entry in extractor.space.entries(closest.tolist())]
        text = f"topic of the sentence, nearest to {' and '.join(names)}"
        yield groups["topic"], Reason("topic", text, words=names)
    if extractor.lexicon:
        links = extractor.lexicon.links(target.lemma, target.pos).get(word.lemma.casefold(), [])
        kinds = sorted({link.relation for link in links})
        text = f"lexicon: {', '.join(kinds) or 'no direct link'}"
        yield groups["lexicon"], Reason("lexicon", text, words=kinds)
    if "neural" in groups:
        text = f"encoder: cosine {groups['neural']['neural.word'][index]:.2f} in place"
        yield groups["neural"], Reason("encoder", text)


def _sighting(extractor: FeatureExtractor, seen: ContextCounts, index: int, lemma: str) -> Reason:
    preferences, counts, row = extractor.preferences, seen.counts[index], seen.context.filler
    words = extractor.space.entries([row]) if row < preferences.columns.word_count else []
    filler, pos = (words[0].lemma, words[0].pos) if words else (seen.context.text, None)
    name, count = describe(preferences, seen.context, lemma, filler), int(counts[0])
    support = np.log1p(counts[1:]) * seen.likeness[1:]
    best = [i + 1 for i in best_first(support, 3).tolist() if support[i]]
    similar = {
        e.lemma: int(counts[i]) for i in best for e in extractor.space.entries([seen.fillers[i]])
    }
    text = f"{name} {times(count) if count else 'never'}"
    if similar:
        text += f"; with similar words: {', '.join(f'{w} {n:,}' for w, n in similar.items())}"
    slot = preferences.columns.slots[seen.context.slot_index]
    in_order = name[1:-1] if slot.direction == ADJACENT else phrase(slot, lemma, filler)
    context = SeenContext(in_order, *slot, filler, pos, similar)
    return Reason("context", text, count=count, context=context)
