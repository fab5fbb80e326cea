"""Calls in a process that is warm, about words that it has not been asked about."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from statistics import median
from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from processes import duration, median_seconds, seconds_of
from questions import Questions
from rows import Row

import semdb
from semdb.exporting.vocabulary import key
from semdb.store.words import Entry

_CALLS = 100
_WARMING_CALLS = 10
_SCORE_PRECISION = 2e-4  # scores are stored to four decimals


def neighbors(
    database: semdb.Database, questions: Questions, vectors: KeyedVectors
) -> Iterator[Row]:
    def ours(word: Entry) -> Any:
        return database.neighbors(word.lemma, pos=word.pos)

    def theirs(word: Entry) -> Any:
        return vectors.most_similar(key(word))

    ours(questions.words[-1]), theirs(questions.words[-1])
    for band, words in questions.bands.items():
        seconds, peer = (median_seconds(call, words[:_CALLS]) for call in (ours, theirs))
        what = f"Warm `neighbors` of {band} words, against `most_similar`"
        yield Row(what, duration(seconds), duration(peer), f"{peer / seconds:.1f}x the speed")

    tags = np.array([name.rpartition("_")[2].lower() for name in vectors.index_to_key])

    def is_exact(word: Entry) -> bool:
        """By score, since words that tie may come in any order."""
        cosines = vectors.most_similar(key(word), topn=None)
        best = np.sort(cosines[tags == word.pos])[::-1][1:11]
        found = [
            cosines[vectors.key_to_index[key(Entry(0, near.word, near.pos, 0))]]
            for near in ours(word).neighbors
        ]
        return len(found) == len(best) and np.allclose(found, best, 0, _SCORE_PRECISION)

    exact = [is_exact(word) for word in questions.words[: 2 * _CALLS]]
    what = "Words whose 10 neighbors are gensim's, within the part of speech"
    yield Row(what, f"{sum(exact)} of {len(exact)}")


def calls(database: semdb.Database, questions: Questions) -> Iterator[Row]:
    def rank(use: semdb.Request, _: str, method: str = "default") -> None:
        database.rank(use.sentence, use.target, offset=use.offset, pos=use.pos, method=method)

    def classify(use: semdb.Request, region: str) -> None:
        database.regions.classify(use.sentence, use.target, region, offset=use.offset, pos=use.pos)

    yield Row("Warm `similarity`", _median(database.similarity, questions.pairs))
    yield Row("Warm `prefer`", _median(database.prefer, questions.slots))
    by_counts = partial(rank, method="counts")  # first, while the store's words are still unread
    yield Row("Warm `rank` by counts, parsing included", _median(by_counts, questions.uses))
    yield Row("Warm `rank`, parsing included", _median(rank, questions.uses))
    yield Row("Warm `regions.classify`, with examples", _median(classify, questions.uses[::-1]))


def _median(call: Callable[..., Any], inputs: Sequence[tuple[Any, ...]]) -> str:
    """Of the calls that get an answer."""
    seconds = []
    for arguments in inputs[: _WARMING_CALLS + _CALLS]:
        with suppress(semdb.SemdbError):
            seconds.append(seconds_of(call, *arguments))
    return duration(median(seconds[_WARMING_CALLS:]))
