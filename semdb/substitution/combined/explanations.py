"""What raised or lowered a substitute, source by source."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from semdb.substitution import registry
from semdb.substitution.combined.extractor import Extractor, Found
from semdb.substitution.combined.predictions import BESIDE, BLANK
from semdb.substitution.counts.explanations import weighed_reasons
from semdb.substitution.registry import FeatureGroup
from semdb.substitution.results import Reason, Source
from semdb.substitution.weights import Weights, weighted_sum

# What a word is to the target.
_LINKS = {
    "synonym": "a synonym of",
    "similar": "similar to",
    "related": "related to",
    "hypernym": "broader than",
    "hyponym": "narrower than",
    "antonym": "an opposite of",
    "sister": "a sister term of",
    "cluster": "akin to",
    "near_antonym": "near an opposite of",
    "base": "made from an adjective like that of",
}
_OF_THE_PAIR = {f"corpus.{name}" for name in ("cosine", "has", "special", "special_cosine")}


def reasons_for(
    extractor: Extractor, found: Found, weights: Weights, index: int
) -> Iterator[Reason]:
    target, lemma = found.target, found.lemmas[index]

    def of_group(
        group: FeatureGroup, source: Source, text: str, words: Iterable[str] = ()
    ) -> Reason:
        scores = weighted_sum(group.among(found.features), weights, target.word.pos)
        gain = scores[index] - scores[1 : 1 + (found.generated or len(scores))].mean()
        return Reason(group.reason, text, round(float(gain), 3), words=[*words], source=source)

    beside, blank = (_one_in(found.log_probabilities[index, place]) for place in (BESIDE, BLANK))
    yield of_group(registry.MEANING, "model", f'model: {beside} after "{target.form.text} or"')
    yield of_group(registry.PLACE, "model", f"model: {blank} in this place")
    if found.senses:
        text, relations = f"WordNet: no link to {target.word.lemma}", []
        if links := found.senses.links.get(lemma):
            sense, relation, *_ = max(links, key=lambda k: found.chosen_sense[k.sense] / k.rivals)
            definition = found.senses.synsets[sense].gloss.partition('"')[0].strip("; ")
            text = f'WordNet: {_LINKS[relation]} {target.word.lemma}, as in "{definition}"'
            relations = [relation]
        yield of_group(registry.WORDNET, "wordnet", text, relations)
    if own := [name for name in registry.RELATIONS if found.features[f"own.{name}"][index]]:
        yield of_group(registry.OWN_LEXICON, "lexicon", f"lexicon: {', '.join(own)}", own)
    yield from _corpus_reasons(extractor, found, weights, index)


def _corpus_reasons(
    extractor: Extractor, found: Found, weights: Weights, index: int
) -> Iterator[Reason]:
    """Those of the counts ranker's that can be checked in the corpus, at their weight here."""
    counted, entry, pos = found.corpus.found, found.entries[index], found.target.word.pos
    if not (extractor.counts and counted and entry and entry in counted.candidates):
        return
    candidate = counted.candidates.index(entry)
    for reason in weighed_reasons(
        extractor.counts.extractor, counted, found.corpus.weights, candidate
    ):
        if reason.examples or reason.kind == "likeness":
            name = f"corpus.{reason.kind}"
            factor = (weights[name] + weights.get(f"{pos}/{name}", 0)) * found.corpus.trust[index]
            gain = factor * (reason.gain or 0)
            if reason.kind == "likeness":
                rest = {
                    k: v
                    for k, v in registry.CORPUS.among(found.features).items()
                    if k in _OF_THE_PAIR
                }
                scores = weighted_sum(rest, weights, pos)
                gain += scores[index] - scores[1:].mean()
            yield replace(reason, text=f"corpus: {reason.text}", gain=round(float(gain), 3))


def _one_in(log_probability: float) -> str:
    return f"1 in {float(f'{max(np.exp(-log_probability), 1):.2g}'):,.0f}"
