"""Fitting a build into so many bytes.

Counts and weights pass through memory in blocks, so only the dense matrices can outgrow a budget.
Their size is known beforehand. What is cut depends on the corpus and the budget, never on the
machine.
"""

from bisect import bisect_right
from typing import NamedTuple

import loky
import numpy as np

from semdb.errors import NotBuiltError
from semdb.messages import command, naming, times
from semdb.spaces.blocks.workers import Workers
from semdb.spaces.catalog import MIN_WORDS
from semdb.spaces.reduction import usable_dimensions, working_width
from semdb.spaces.settings import SpaceSettings, min_count_for
from semdb.spaces.sizes import GB, MB, written_size
from semdb.store.connection import Store
from semdb.store.form_tables import form_count
from semdb.store.spaces import Cut
from semdb.store.subcorpora import Subcorpus

# Measured, in bytes. The program is Python, its libraries, their compiler and SQLite's cache.
_PROGRAM = 400 * MB
_PER_FORM = 32
_PER_PASSAGE = 200
_PER_WORD = 700  # its neighbors and its spelling
_PER_THREAD = 60 * MB
_PER_CELL = 64  # of a block in a thread's hands
_PER_FREED_CELL = 40  # which the allocator keeps after counting
# Chosen by hand.
_LEAST_SPARE = 2 * _PER_THREAD
_SPARE_SHARE = 1 / 4  # of the matrices' size, so that a large build has several threads

_MAX_CELLS, _MAX_THREADS = 4_000_000, 16
_FEWEST_KEPT = 2000  # a space that is cut to fewer words is of no use


class Fit(NamedTuple):
    min_count: int
    cut: Cut | None
    workers: Workers


def fit_to_budget(corpus: Subcorpus, settings: SpaceSettings) -> Fit:
    """Keep at most n words and n contexts, for the largest n that fits."""
    min_count = settings.min_count or min_count_for(corpus.tokens)
    frequency = np.sort(corpus.frequency[corpus.frequency >= min_count])[::-1]
    if settings.min_count and len(frequency) < MIN_WORDS:
        raise NotBuiltError(
            f"Only {len(frequency)} words occur {times(min_count)}, and a space needs {MIN_WORDS}."
            " Run " + command("build") + naming(" with a lower {min_count}."),
            parameter="min_count",
            value=min_count,
        )
    fixed = _PROGRAM + _PER_FORM * form_count(corpus.store) + _PER_PASSAGE * corpus.passages

    def matrices(limit: int) -> int:
        return _matrix_bytes(settings, min(len(frequency), limit), limit)

    def need(limit: int) -> int:
        return fixed + matrices(limit) + max(_LEAST_SPARE, int(matrices(limit) * _SPARE_SHARE))

    if need(_FEWEST_KEPT) > settings.memory:
        least = written_size(_rounded(need(_FEWEST_KEPT)))
        raise NotBuiltError(
            f"{written_size(settings.memory)} of memory is too little to build from this corpus."
            " Give " + command("build") + naming(" at least {memory}.", memory=least),
            parameter="memory",
            value=settings.memory,
            suggestions=[least],
        )
    everything = max(len(frequency), settings.max_contexts)
    limit = bisect_right(range(everything + 1), settings.memory, key=need) - 1
    # The SVD's matrices are made only when counting is over.
    unused = matrices(limit) if settings.dimensions else 0
    workers = workers_for(corpus.store, settings.memory - fixed - matrices(limit), unused)
    if limit == everything:
        return Fit(min_count, None, workers)
    cut = Cut(min(settings.max_contexts, limit), min_count, _rounded(need(everything)))
    # Words of equal frequency go together, so that a minimum count describes the cut.
    return Fit(int(frequency[limit]) + 1 if limit < len(frequency) else min_count, cut, workers)


def workers_for(store: Store, spare: int = GB, more_for_counting: int = 0) -> Workers:
    threads = max(1, min(loky.cpu_count(), _MAX_THREADS, spare // _PER_THREAD))
    all_cells = min((spare + more_for_counting) // _PER_CELL, spare // _PER_FREED_CELL)
    cells = min(all_cells // (threads + 1), _MAX_CELLS)
    # The system's temporary folder may be small, or lie in memory itself.
    return Workers(threads, cells, store.path.resolve().parent if store.is_writable else None)


def _matrix_bytes(settings: SpaceSettings, words: int, limit: int) -> int:
    contexts = min(settings.max_contexts, limit if settings.contexts == "typed" else words)
    if not settings.dimensions:
        return words * (4 * contexts + _PER_WORD)
    width = working_width(usable_dimensions(settings.dimensions, words))
    return 4 * width * (words + contexts) + words * _PER_WORD


def _rounded(size: int) -> int:
    """Up, to what `written_size` says exactly."""
    return size + -size % (10 * MB)
