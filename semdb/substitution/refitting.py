"""Fitting the ranker to sentences that are labelled with good substitutes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from semdb.arrays import Ints
from semdb.errors import InputError, ModelError, SemdbError
from semdb.messages import joined
from semdb.progress import Progress
from semdb.questions.batches import attempt
from semdb.store.spaces import stored_spaces
from semdb.substitution.combined.extractor import Found
from semdb.substitution.combined.ranker import CombinedRanker
from semdb.substitution.counts.ranker import CountsRanker
from semdb.substitution.fitting import Example, fit_weights
from semdb.substitution.ranking import AT_ONCE, Rankers
from semdb.substitution.requests import LabelledSentence
from semdb.substitution.weights import (
    MODEL_KEY,
    Kind,
    combined_kind,
    counts_kind,
    load_weights,
    reencoded_kind,
    store_refitted_weights,
)
from semdb.uses.mentions import Mention
from semdb.uses.use import Use


def refit(
    rankers: Rankers, sentences: Sequence[LabelledSentence], progress: Progress, *, neural: bool
) -> dict[str, int]:
    """Start from the shipped weights, so that a few sentences move them only a little.

    Returns how many sentences served for each kind of list.
    """
    store = rankers.store
    mentions = list(rankers.mentions.find([sentence.request for sentence in sentences]))
    if errors := [mention for mention in mentions if isinstance(mention, SemdbError)]:
        skipping = f"Skipping {len(errors):,} of {len(sentences):,} sentences."
        progress.warn(f"{skipping} The first: " + errors[0].message)
    examples: dict[Kind, list[Example]] = defaultdict(list)
    if not isinstance(combined := rankers.combined, list):
        for kind, example in combined_examples(
            combined, sentences, mentions, progress, neural=neural
        ):
            examples[kind].append(example)
    elif neural or combined:
        raise ModelError(
            joined(" ", [*combined, "Without a language model its weights can't be fitted."])
        )
    if not neural and "default" in stored_spaces(store):
        uses = [attempt(rankers.reader.use_in, mention) for mention in mentions]
        for generated in (True, False):
            kind = counts_kind(generated=generated, lexicon=rankers.ranker.has_lexicon)
            examples[kind] += examples_of(
                sentences, uses, rankers.ranker, progress, generated=generated
            )
    if not (usable := {kind: lists for kind, lists in examples.items() if lists}):
        raise InputError(
            "None of the sentences can teach the ranker anything. Each needs a target, and a"
            " substitute that is known."
        )
    fitted = {
        kind.name: fit_weights(lists, load_weights(store, kind, shipped_only=True))
        for kind, lists in usable.items()
    }
    with store.transaction():
        model = {} if isinstance(combined, list) else {MODEL_KEY: combined.extractor.model.name}
        store_refitted_weights(store, {**fitted, **model})
    return {kind.name: len(lists) for kind, lists in usable.items()}


def combined_examples(
    ranker: CombinedRanker,
    sentences: Sequence[LabelledSentence],
    mentions: Sequence[Mention | SemdbError],
    progress: Progress,
    *,
    neural: bool,
) -> Iterator[tuple[Kind, Example]]:
    """A sentence's proposed candidates make one list, and its given ones another."""
    valid = [(s, m) for s, m in zip(sentences, mentions, strict=True) if isinstance(m, Mention)]
    progress.stage("Weighing candidates with the language model", len(valid))
    for start in range(0, len(valid), AT_ONCE):
        some, their_mentions = zip(*valid[start : start + AT_ONCE], strict=True)
        for sentence, found in zip(
            some, ranker.find_all(their_mentions, [s.request for s in some]), strict=True
        ):
            progress.advance(1)
            yield from _lists_of(ranker, sentence, found, neural=neural)


def _lists_of(
    ranker: CombinedRanker, sentence: LabelledSentence, found: Found, *, neural: bool
) -> Iterator[tuple[Kind, Example]]:
    weights = {ranker.lemma_of(name, found.target): n for name, n in sentence.gold.items()}
    gold = np.array([weights.get(lemma, 0) for lemma in found.lemmas], dtype=float)
    for candidates in (None, sentence.request.candidates or ()):
        generated = candidates is None
        listed: Ints = np.array(sorted(ranker.names(found, candidates)), dtype=np.int64)
        if not gold[listed].any():
            continue
        if neural:
            log_shares = ranker.log_shares(found, generated=generated)
            kind = reencoded_kind(generated=generated)
            listed, features = ranker.reencoded(found, log_shares, listed)
        else:
            kind = combined_kind(generated=generated, wordnet=found.senses is not None)
            features = {name: v[listed].astype(np.float32) for name, v in found.features.items()}
        if np.ptp(gold[listed]):
            yield kind, Example(features, gold[listed], found.target.word.pos)


def examples_of(
    sentences: Sequence[LabelledSentence],
    uses: Sequence[Use | SemdbError],
    ranker: CountsRanker,
    progress: Progress,
    *,
    generated: bool,
) -> Iterator[Example]:
    """One for each sentence whose list has both a good substitute and a bad one."""
    progress.stage(f"Weighing {'generated' if generated else 'given'} candidates", len(sentences))
    for sentence, use in zip(sentences, uses, strict=True):
        progress.advance(1)
        if isinstance(use, SemdbError):
            continue
        reading, pos = ranker.space.reading, use.word.pos
        gold = {reading(text, pos): weight for text, weight in sentence.gold.items()}
        if generated:
            candidates = ranker.candidates(use)
        else:
            given = {reading(text, pos) for text in sentence.request.candidates or ()}
            candidates = sorted(entry for entry in given if entry and entry != use.word)
        if len({gold.get(entry, 0) for entry in candidates}) < 2:
            continue
        found = ranker.features(use, candidates)
        gold_weights = np.array([gold.get(entry, 0) for entry in found.candidates], dtype=float)
        if gold_weights.any():
            features = {name: v[1:].astype(np.float32) for name, v in found.features.items()}
            yield Example(features, gold_weights, pos)
