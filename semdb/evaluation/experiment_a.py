"""Erk and Padó's (2008) Experiment A: how like a landmark verb another is, in a short phrase."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from semdb.evaluation.figures import Run
from semdb.evaluation.metrics import spearman
from semdb.evaluation.rating_files import Phrase, RatedPhrase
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
from semdb.substitution.counts.ranker import CountsRanker
from semdb.uses.reading import UseReader
from semdb.uses.use import Use

Scores = dict[Phrase, float]

_GRIDS = {
    "selpref-cut": [PaperMethod("selpref-cut", threshold=t) for t in (1, 2, 5, 10, 20)],
    "selpref-pow": [PaperMethod("selpref-pow", power=n) for n in (2, 5, 10, 20, 30)],
}


def evaluate_experiment_a(
    reader: UseReader,
    ranker: CountsRanker,
    spaces: Sequence[StructuredSpace],
    ratings: list[RatedPhrase],
) -> Iterator[Figure]:
    """θ and n are tuned on a seeded tenth of the phrases, and each method is scored on the rest."""
    phrases = list(dict.fromkeys(rating.phrase for rating in ratings))
    shuffled = np.random.default_rng(0).permutation(len(phrases))
    held_out = {phrases[i] for i in shuffled[: len(phrases) // 10]}
    tuning = [rating for rating in ratings if rating.phrase in held_out]
    scored = [rating for rating in ratings if rating.phrase not in held_out]
    known = {phrase: found for phrase in phrases if (found := _read_phrase(reader, phrase))}

    shares = {phrase: _share(ranker, *found) for phrase, found in known.items()}
    yield from _figures(Run("any space", "default"), shares, scored)
    for structured, name in product(spaces, PAPER_METHODS):
        grid = _GRIDS.get(name, [PaperMethod(name)])
        tried = {method: _paper_scores(structured, known, method) for method in grid}
        best = max(tried, key=lambda method: _rho(tried[method], tuning))
        run = Run(structured.space.stored.name, str(best))
        yield from _figures(run, tried[best], scored)
        if name in ("selpref", *_GRIDS):
            yield from _cosines_to_inputs(run, structured, [use for use, _ in known.values()], best)


def _read_phrase(reader: UseReader, phrase: Phrase) -> tuple[Use, Entry] | None:
    """The verb's use in a clause whose parse is certain, and the landmark."""
    space = reader.preferences.space
    verb, landmark = space.reading(phrase.verb, "verb"), space.reading(phrase.landmark, "verb")
    if not (verb and landmark):
        return None
    the, stop = Form("the", "the", "DET"), Form(".", ".", "PUNCT")
    tokens = [
        (the, "det", 1),
        (Form(phrase.subject, phrase.subject, "NOUN"), "nsubj", 2),
        (Form(verb.lemma, verb.lemma, "VERB"), "root", NO_TOKEN),
    ]
    if phrase.object:
        tokens += [(the, "det", 4), (Form(phrase.object, phrase.object, "NOUN"), "obj", 2)]
    forms, labels, heads = zip(*tokens, (stop, "punct", 2), strict=True)
    index = np.arange(len(forms))
    parses = Parses(
        forms, labels, index, index, np.array(heads), SPACE_AFTER + SENTENCE_START * (index == 0)
    )
    target = Target(parses, 2, Word(verb.lemma, "verb"), links_of(extract_triples(parses), 2))
    return reader.use_of(target, verb, []), landmark


def _share(ranker: CountsRanker, use: Use, landmark: Entry) -> float:
    """The landmark's share among the verb's own substitutes, which is comparable across items."""
    rivals = [entry for entry in ranker.candidates(use) if entry != landmark]
    return float(ranker.score(use, [landmark, *rivals], generated=False).scores[0])


def _paper_scores(
    structured: StructuredSpace, known: dict[Phrase, tuple[Use, Entry]], method: PaperMethod
) -> Scores:
    rows_of = structured.preferences.space.rows
    return {
        phrase: float(structured.scores(use.row, use.links, rows_of([landmark.id]), method)[0])
        for phrase, (use, landmark) in known.items()
    }


def _rho(scores: Scores, ratings: list[RatedPhrase]) -> float:
    ours = np.array([scores.get(rating.phrase, -1) for rating in ratings])
    return spearman(ours, np.array([rating.rating for rating in ratings]))


def _figures(run: Run, scores: Scores, ratings: list[RatedPhrase]) -> Iterator[Figure]:
    for high, measure in ((True, "mean, high"), (False, "mean, low")):
        if values := [scores[r.phrase] for r in ratings if r.high == high and r.phrase in scores]:
            yield run.figure(measure, float(np.mean(values)), digits=3)
    phrases = [rating.phrase for rating in ratings]
    yield run.correlation(list(map(scores.get, phrases)), [r.rating for r in ratings], phrases)


def _cosines_to_inputs(
    run: Run, structured: StructuredSpace, uses: list[Use], method: PaperMethod
) -> Iterator[Figure]:
    """The cosines of a verb in context to its own vector and to the noun's obj⁻¹ preference."""
    if (slot_index := structured.preferences.columns.slot_index.get(Slot("obj", HEADS))) is None:
        return
    cosines = []
    for verb, noun in {(use.row, use.links[-1].filler) for use in uses if use.links}:
        expected = structured.preference(noun, slot_index, method)
        inputs = np.array([structured.vectors([verb])[0], expected])
        if expected.any():
            cosines.append(similarities(in_context(inputs[0], [inputs[1]])[None], inputs)[0])
    names = "lexical vector", "obj⁻¹ preference"
    for name, values in zip(names, np.array(cosines).T, strict=False):
        yield run.figure(f"cosine to {name}", values.mean(), digits=2)
        yield run.figure(f"SD, {name}", values.std(), digits=2)
