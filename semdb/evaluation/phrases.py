"""Ratings of a verb against a landmark in a tiny context: Erk and Padó's Experiment A."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from semdb.cache import ModelCache
from semdb.evaluation.figures import correlation
from semdb.evaluation.metrics import spearman
from semdb.evaluation.ratings import RatedPhrase, read_phrases
from semdb.evaluation.results import Figure
from semdb.parsing.parses import NO_TOKEN, SENTENCE_START, SPACE_AFTER, Parses
from semdb.parsing.targets import Target, links_of
from semdb.parsing.triples import extract_triples
from semdb.parsing.words import Form, Word
from semdb.preferences.methods import PaperMethod, StructuredSpace
from semdb.preferences.requests import PAPER_METHODS
from semdb.preferences.structured import in_context
from semdb.spaces.similarity import similarities
from semdb.store.slots import HEADS, Slot
from semdb.store.words import Entry
from semdb.uses.use import Use

Item = tuple[str, str, str | None, str]  # verb, subject, object, landmark
Scores = dict[Item, float]

_GRIDS = {
    "selpref-cut": [PaperMethod("selpref-cut", threshold=t) for t in (1, 2, 5, 10, 20)],
    "selpref-pow": [PaperMethod("selpref-pow", power=n) for n in (2, 5, 10, 20, 30)],
}


def evaluate_phrases(cache: ModelCache, path: Path, spaces: Sequence[str]) -> list[Figure]:
    """θ and n are tuned on a seeded tenth of the items, and every method is scored on the rest."""
    ratings = read_phrases(path)
    items = list(dict.fromkeys(rating[:4] for rating in ratings))
    held_out = {
        items[i] for i in np.random.default_rng(0).permutation(len(items))[: len(items) // 10]
    }
    tuning = [rating for rating in ratings if rating[:4] in held_out]
    scored = [rating for rating in ratings if rating[:4] not in held_out]
    known = {item: found for item in items if (found := _read_item(cache, item))}

    figures = list(
        _figures(
            "any space",
            "default",
            {item: _share(cache, *found) for item, found in known.items()},
            scored,
        )
    )
    for name in spaces:
        structured = cache.structured(name)
        for method_name in PAPER_METHODS:
            tried = {
                m: _paper_scores(structured, known, m)
                for m in _GRIDS.get(method_name, [PaperMethod(method_name)])
            }
            best = max(tried, key=lambda method: _rho(tried[method], tuning))
            figures += _figures(name, str(best), tried[best], scored)
            if method_name in ("selpref", *_GRIDS):
                figures += _closeness_to_inputs(
                    structured, [use for use, _ in known.values()], best
                )
    return figures


def _read_item(cache: ModelCache, item: Item) -> tuple[Use, Entry] | None:
    """The item as a clause whose parse is certain, and its landmark."""
    verb, landmark = (cache.space("default").reading(word, "verb") for word in (item[0], item[3]))
    if not (verb and landmark):
        return None
    the, stop = Form("the", "the", "DET"), Form(".", ".", "PUNCT")
    tokens = [
        (the, "det", 1),
        (Form(item[1], item[1], "NOUN"), "nsubj", 2),
        (Form(verb.lemma, verb.lemma, "VERB"), "root", NO_TOKEN),
    ]
    if item[2]:
        tokens += [(the, "det", 4), (Form(item[2], item[2], "NOUN"), "obj", 2)]
    forms, labels, heads = zip(*tokens, (stop, "punct", 2), strict=True)
    index = np.arange(len(forms))
    parses = Parses(
        forms, labels, index, index, np.array(heads), SPACE_AFTER + SENTENCE_START * (index == 0)
    )
    target = Target(parses, 2, Word(verb.lemma, "verb"), links_of(extract_triples(parses), 2))
    return cache.reader.use_of(target, verb, []), landmark


def _share(cache: ModelCache, use: Use, landmark: Entry) -> float:
    """The landmark's share among the verb's own substitutes, which is comparable across items."""
    rivals = [entry for entry in cache.ranker.candidates(use) if entry != landmark]
    return float(cache.ranker.learned()(use, [landmark, *rivals], generated=False).scores[0])


def _paper_scores(
    structured: StructuredSpace, known: dict[Item, tuple[Use, Entry]], method: PaperMethod
) -> Scores:
    rows_of = structured.preferences.space.rows
    return {
        item: float(structured.scores(use.row, use.links, rows_of([landmark.id]), method)[0])
        for item, (use, landmark) in known.items()
    }


def _rho(scores: Scores, ratings: list[RatedPhrase]) -> float:
    return spearman(
        np.array([scores.get(r[:4], -1) for r in ratings]), np.array([r.rating for r in ratings])
    )


def _figures(
    space: str, method: str, scores: Scores, ratings: list[RatedPhrase]
) -> Iterator[Figure]:
    items = [rating[:4] for rating in ratings]
    for high, measure in ((True, "mean, high"), (False, "mean, low")):
        if values := [scores[r[:4]] for r in ratings if r.high == high and r[:4] in scores]:
            yield Figure(space, method, measure, round(float(np.mean(values)), 3))
    yield correlation(
        space, method, [scores.get(item) for item in items], [r.rating for r in ratings], items
    )


def _closeness_to_inputs(
    structured: StructuredSpace, uses: list[Use], method: PaperMethod
) -> Iterator[Figure]:
    """The cosines of a verb in context to its own vector and to the noun's obj⁻¹ preference."""
    slot = structured.preferences.columns.slot_index.get(Slot("obj", HEADS))
    cosines = []
    for verb, noun in (
        {(use.row, use.links[-1].filler) for use in uses if use.links} if slot else ()
    ):
        inputs = np.array(
            [structured.vectors([verb])[0], structured.preference(noun, slot or 0, method)]
        )
        if inputs[1].any():
            cosines.append(similarities(in_context(inputs[0], [inputs[1]])[None], inputs)[0])
    for name, values in zip(
        ("lexical vector", "obj⁻¹ preference"), np.array(cosines).T, strict=False
    ):
        for measure, value in ((f"cosine to {name}", values.mean()), (f"SD, {name}", values.std())):
            yield Figure(structured.space.stored.name, str(method), measure, round(float(value), 2))
