"""What raised a substitute, in counts that can be checked against the corpus."""

from collections.abc import Iterator, Mapping

import numpy as np

from semdb.preferences.table import Preferences
from semdb.spaces.columns import ADJACENT
from semdb.spaces.similarity import best_first
from semdb.store.lookup import times
from semdb.store.slots import DEPENDENTS
from semdb.substitution.context_fit import Features, Sightings
from semdb.substitution.evidence import Evidence, Witnesses
from semdb.substitution.uses import Context
from semdb.substitution.weights import weighted_sum

_REASONS = 5
_NOTICEABLE = 0.1


def describe(
    preferences: Preferences, context: Context, word: str, filler: str | None = None
) -> str:
    """A context as a triple, such as obj(run, company), or as the words in a row."""
    relation, direction = preferences.columns.slots[context.slot]
    filler = filler or context.text
    if direction != ADJACENT:
        return (
            f"{relation}({word}, {filler})"
            if direction == DEPENDENTS
            else f"{relation}({filler}, {word})"
        )
    offset = int(relation)
    row = [word, *"_" * (abs(offset) - 1), filler or ("[end]" if offset > 0 else "[start]")]
    return f'"{" ".join(row if offset > 0 else row[::-1])}"'


def explain(
    witnesses: Witnesses, evidence: Evidence, weights: Mapping[str, float], candidate: int
) -> list[str]:
    """Each reason starts with what it adds to the log odds, against the list's average."""
    index = candidate + 1
    reasons = []
    for features, text in _findings(witnesses, evidence, index):
        scores = weighted_sum(features, weights, evidence.use.word.pos, len(evidence.rows))
        reasons.append((float(scores[index] - scores[1:].mean()), text))
    reasons.sort(key=lambda reason: -abs(reason[0]))
    shown = [reason for reason in reasons[:_REASONS] if abs(reason[0]) >= _NOTICEABLE] or reasons[
        :1
    ]
    return [f"{gain:+.1f} {text}" for gain, text in sorted(shown, reverse=True)]


def _findings(
    witnesses: Witnesses, evidence: Evidence, index: int
) -> Iterator[tuple[Features, str]]:
    target, word = evidence.use.word, evidence.candidates[index - 1]
    in_contexts = {name for _, share in evidence.by_context for name in share}
    groups: dict[str, Features] = {}
    for name, values in evidence.features.items():
        if name not in in_contexts:
            groups.setdefault(name.rpartition(".")[0], {})[name] = values

    cosine = evidence.features["cosine"][index]
    yield (
        groups[""],
        f"likeness to {target.lemma}: cosine {cosine:.2f}, frequency {word.frequency:,}",
    )
    for seen, share in evidence.by_context:
        yield share, _sighting(witnesses, seen, index, word.lemma)
    joined, either = (
        int(n[0]) for n in witnesses.contrast.counts(evidence.use.row, evidence.rows[[index]])
    )
    yield (
        groups["contrast"],
        f'contrast with {target.lemma}: coordinated {joined:,}, by "or" {either:,}',
    )
    if "topic" in groups:
        nearby = evidence.use.nearby[evidence.use.nearby != evidence.use.row]
        in_topic = witnesses.topic.vectors(np.append(evidence.rows[index], nearby))
        closest = nearby[best_first(in_topic[1:] @ in_topic[0], 2)]
        names = (entry.lemma for entry in witnesses.candidates.entries(closest.tolist()))
        yield groups["topic"], f"topic of the sentence, nearest to {' and '.join(names)}"
    if witnesses.lexicon:
        links = witnesses.lexicon.links(target.lemma, target.pos).get(word.lemma.casefold(), [])
        kinds = ", ".join(sorted({link.relation for link in links}))
        yield groups["lexicon"], f"lexicon: {kinds or 'no direct link'}"
    if "neural" in groups:
        yield (
            groups["neural"],
            f"encoder: cosine {groups['neural']['neural.word'][index]:.2f} in place",
        )


def _sighting(witnesses: Witnesses, seen: Sightings, index: int, lemma: str) -> str:
    preferences, counts, filler = witnesses.preferences, seen.counts[index], seen.context.filler
    words = (
        witnesses.candidates.entries([filler]) if filler < preferences.columns.word_count else []
    )
    name = describe(preferences, seen.context, lemma, words[0].lemma if words else None)
    text = f"{name} {times(int(counts[0])) if counts[0] else 'never'}"
    support = np.log1p(counts[1:]) * seen.likeness[1:]
    best = [i + 1 for i in best_first(support, 3).tolist() if support[i]]
    similar = [
        f"{e.lemma} {counts[i]:,.0f}"
        for i in best
        for e in witnesses.candidates.entries([seen.fillers[i]])
    ]
    return f"{text}; with similar words: {', '.join(similar)}" if similar else text
