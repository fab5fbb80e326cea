"""Erk and Padó's Experiment B: substitutes from one word of context."""

from collections.abc import Sequence
from dataclasses import replace

from semdb.cache import ModelCache
from semdb.errors import SemdbError
from semdb.evaluation.figures import percentage
from semdb.evaluation.metrics import out_of_ten
from semdb.evaluation.results import Figure
from semdb.evaluation.substitution import ranked_words
from semdb.parsing.words import PARTS_OF_SPEECH
from semdb.store.slots import DEPENDENTS, HEADS, Slot
from semdb.substitution.requests import LabelledSentence, RankRequest
from semdb.uses.use import Use

# subset: (the target's part of speech, its one context, that word's part of speech)
_SUBSETS = {
    "V-SUBJ": ("verb", Slot("nsubj", DEPENDENTS), "noun"),
    "V-OBJ": ("verb", Slot("obj", DEPENDENTS), "noun"),
    "N-OBJ": ("noun", Slot("obj", HEADS), "verb"),
}


def evaluate_experiment_b(
    cache: ModelCache, sentences: Sequence[LabelledSentence], spaces: Sequence[str]
) -> list[Figure]:
    """Out-of-ten precision on pooled candidates, from one context word alone."""
    uses = cache.reader.read([sentence.request for sentence in sentences])
    known = [
        (s, use) for s, use in zip(sentences, uses, strict=True) if not isinstance(use, SemdbError)
    ]
    runs = {
        (space, method): cache.scorer(
            RankRequest.template({"method": method, "space": space, "power": 30})
        )
        for space in spaces
        for method in ("target-only", "selpref-only", "product", "selpref-pow")
    }
    runs["whole sentence", "default"] = cache.ranker.learned()
    figures = []
    for subset, wanted in _SUBSETS.items():
        items = [
            (s, use, narrow)
            for s, use in known
            if (narrow := _with_one_context(cache, use, *wanted))
        ]
        groups = [sentence.group for sentence, _, _ in items]
        if not items:
            continue
        pools = [sentence.request.candidates or () for sentence, _, _ in items]
        by_chance = [
            min(1, 10 / max(len(pool), 1))
            * sum(s.gold.get(w, 0) for w in pool)
            / sum(s.gold.values())
            for pool, (s, _, _) in zip(pools, items, strict=True)
        ]
        figures.append(percentage(subset, "random order", "out of ten", by_chance, groups))
        for (space, method), scorer in runs.items():
            values = [
                out_of_ten(
                    ranked_words(
                        cache.ranker,
                        use if method == "default" else narrow,
                        s.request.candidates,
                        scorer,
                    ),
                    s.gold,
                )
                for s, use, narrow in items
            ]
            figures.append(percentage(subset, f"{method} ({space})", "out of ten", values, groups))
    return figures


def _with_one_context(
    cache: ModelCache, use: Use, pos: str, slot: Slot, filler_pos: str
) -> Use | None:
    transitive = any(link[:2] == ("obj", DEPENDENTS) for link in use.target.links)
    if use.word.pos != pos or (slot.relation == "nsubj" and transitive):
        return None
    for link in use.links:
        of_filler = PARTS_OF_SPEECH[cache.space("default").vocabulary.pos[link.filler]]
        if cache.preferences.columns.slots[link.slot_index] == slot and of_filler == filler_pos:
            return replace(use, links=[link])
    return None
