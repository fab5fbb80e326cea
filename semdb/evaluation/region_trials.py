"""Which tokens each verb's region is trained and tested on, in the experiments of Erk (2009)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints
from semdb.evaluation.region_verbs import VerbData

_NEGATIVE_SHARE = 0.03  # the paper's
# Chosen by hand. With its hyponyms, a verb such as "change" has tens of thousands of tokens.
_MAX_INSIDE = 2000


class Trial(NamedTuple):
    """One verb's tokens, as rows of (verb, object)."""

    verb: int
    train_inside: Ints
    train_outside: Ints
    test_inside: Ints
    test_outside: Ints

    @property
    def has_tokens(self) -> bool:
        sets = self.train_inside, self.train_outside, self.test_inside, self.test_outside
        return all(map(len, sets))


def own_tokens(
    data: VerbData, verbs: Sequence[int], test_share: float = _NEGATIVE_SHARE
) -> Iterator[Trial]:
    for verb in verbs:
        others = [other for other in verbs if other != verb]
        yield _trial(data, verb, ([verb], others), ([verb], others), test_share)


def trained_hyponyms(data: VerbData) -> Iterator[Trial]:
    for verb in data.direct_hypernyms:
        below = data.hyponyms(verb)
        others = sorted(data.families - {verb, *below})
        yield _trial(data, verb, ([verb, *below], others), (below, others))


def unseen_words(data: VerbData, *, synonyms: bool) -> Iterator[Trial]:
    """The verbs of the test, outside as well as inside, take no part in training.

    If only those inside were new, a model could score by telling new verbs from old ones.
    Only half of the verbs outside are left to test, so half of the tokens inside are too.
    """
    for verb in data.direct_hypernyms:
        shuffled = np.random.default_rng(verb).permutation
        below = shuffled(data.hyponyms(verb)).tolist()
        known, unseen = ([], data.synonyms(verb)) if synonyms else (below[1::2], below[::2])
        others = shuffled(sorted(data.families - {verb, *below, *data.synonyms(verb)})).tolist()
        train, test = ([verb, *known], others[::2]), (unseen, others[1::2])
        yield _trial(data, verb, train, test, inside_share=0.5)


def _trial(
    data: VerbData,
    verb: int,
    train: tuple[Sequence[int], Sequence[int]],
    test: tuple[Sequence[int], Sequence[int]],
    test_share: float = _NEGATIVE_SHARE,
    inside_share: float = 1,
) -> Trial:
    """`train` and `test` each have the verbs inside, and then those outside."""
    random = np.random.default_rng(verb)

    def sampled(verbs: Sequence[int], objects: Mapping[int, Ints], share: float) -> Ints:
        """A pair counts once, however frequent it is."""
        pairs = [np.column_stack([np.full(len(objects[v]), v), objects[v]]) for v in verbs]
        tokens = np.vstack([np.empty((0, 2), dtype=np.int64), *pairs])
        return tokens[random.permutation(len(tokens))[: max(round(share * len(tokens)), 5)]]

    return Trial(
        verb,
        sampled(train[0], data.training, 1)[:_MAX_INSIDE],
        sampled(train[1], data.training, _NEGATIVE_SHARE),
        sampled(test[0], data.test, inside_share)[:_MAX_INSIDE],
        sampled(test[1], data.test, test_share),
    )
