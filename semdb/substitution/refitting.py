"""Fitting the ranker to a user's own labelled sentences."""

from collections.abc import Sequence

from semdb.errors import InputError, SemdbError
from semdb.progress import Progress
from semdb.substitution.encoder import Encoder
from semdb.substitution.fitting import fit_weights
from semdb.substitution.ranker import Ranker
from semdb.substitution.requests import LabelledSentence
from semdb.substitution.training import examples_of
from semdb.substitution.weights import kind_of_list, shipped_weights, store_refitted_weights
from semdb.uses.reading import UseReader


def refit(
    reader: UseReader,
    ranker: Ranker,
    encoder: Encoder | None,
    sentences: Sequence[LabelledSentence],
    progress: Progress,
) -> dict[str, int]:
    """Start from the shipped weights, so that a few sentences move them only a little.

    Returns how many sentences served for each kind of list.
    """
    store, neural = reader.preferences.space.store, encoder is not None
    uses = list(reader.read([sentence.request for sentence in sentences]))
    if errors := [use for use in uses if isinstance(use, SemdbError)]:
        progress.warn(
            f"Skipping {len(errors):,} of {len(sentences):,} sentences. The first: "
            + errors[0].message
        )
    shipped, fitted, used = shipped_weights(store), {}, {}
    for generated in (True, False):
        kind = kind_of_list(generated=generated, lexicon=ranker.has_lexicon, neural=neural)
        examples = list(
            examples_of(sentences, uses, ranker, progress, generated=generated, encoder=encoder)
        )
        if examples:
            fitted[kind], used[kind] = fit_weights(examples, shipped[kind]), len(examples)
    if not fitted:
        raise InputError(
            "None of the sentences can teach the ranker anything. Each needs a target and a"
            " substitute that the corpus knows."
        )
    with store.transaction():
        store_refitted_weights(store, fitted)
    return used
