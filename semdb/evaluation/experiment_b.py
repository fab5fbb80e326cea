"""Erk and Padó's (2008) Experiment B: substitutes from one word of context."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from semdb.errors import SemdbError
from semdb.evaluation.figures import Run
from semdb.evaluation.metrics import out_of_ten
from semdb.evaluation.results import Figure
from semdb.evaluation.substitution import ranked_words
from semdb.parsing.words import PARTS_OF_SPEECH
from semdb.preferences.methods import StructuredSpace
from semdb.preferences.table import Preferences
from semdb.store.slots import DEPENDENTS, HEADS, Slot
from semdb.substitution.counts.ranker import CountsRanker
from semdb.substitution.ranking import paper_scorer
from semdb.substitution.requests import LabelledSentence, RankRequest
from semdb.uses.reading import UseReader
from semdb.uses.use import Use

# subset: (the target's part of speech, its one context, that word's part of speech)
_SUBSETS = {
    "V-SUBJ": ("verb", Slot("nsubj", DEPENDENTS), "noun"),
    "V-OBJ": ("verb", Slot("obj", DEPENDENTS), "noun"),
    "N-OBJ": ("noun", Slot("obj", HEADS), "verb"),
}
_METHODS = ("target-only", "selpref-only", "product", "selpref-pow")
_POWER = 30  # the paper's, for this experiment


def evaluate_experiment_b(
    reader: UseReader,
    ranker: CountsRanker,
    spaces: Sequence[StructuredSpace],
    sentences: Sequence[LabelledSentence],
) -> Iterator[Figure]:
    """Out-of-ten precision on pooled candidates, from one context word alone."""
    uses = list(zip(sentences, reader.read([s.request for s in sentences]), strict=True))
    for subset, wanted in _SUBSETS.items():
        items = [
            (sentence, use, cut)
            for sentence, use in uses
            if not isinstance(use, SemdbError)
            and (cut := _with_one_context(reader.preferences, use, *wanted))
        ]
        if not items:
            continue
        labelled, whole, narrow = zip(*items, strict=True)
        runs = {}
        for structured, method in product(spaces, _METHODS):
            scorer = paper_scorer(
                structured, RankRequest.template({"method": method, "power": _POWER})
            )
            runs[f"{method} ({structured.space.stored.name})"] = scorer, narrow
        runs["counts (whole sentence)"] = ranker.score, whole
        scores = {"random order": list(map(_by_chance, labelled))}
        for name, (scorer, shown) in runs.items():
            scores[name] = [
                out_of_ten(ranked_words(ranker, scorer, use, s.request.candidates), s.gold)
                for s, use in zip(labelled, shown, strict=True)
            ]
        for name, values in scores.items():
            yield Run(subset, name).percentage("out of ten", values, [s.group for s in labelled])


def _by_chance(sentence: LabelledSentence) -> float:
    pool, gold = sentence.request.candidates or (), sentence.gold
    return min(1, 10 / max(len(pool), 1)) * sum(gold.get(w, 0) for w in pool) / sum(gold.values())


def _with_one_context(
    preferences: Preferences, use: Use, pos: str, slot: Slot, filler_pos: str
) -> Use | None:
    slots = {Slot(link.relation, link.direction) for link in use.target.links}
    if use.word.pos != pos or (slot.relation == "nsubj" and Slot("obj", DEPENDENTS) in slots):
        return None
    for link in use.links:
        of_filler = PARTS_OF_SPEECH[preferences.pos[link.filler]]
        if preferences.columns.slots[link.slot_index] == slot and of_filler == filler_pos:
            return replace(use, links=[link])
    return None
