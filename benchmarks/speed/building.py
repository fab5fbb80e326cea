"""`semdb build` as a whole process: both default spaces, their neighbors, and the preferences."""

import shutil
from collections.abc import Iterator
from contextlib import closing

import loky
import skipgram_peer
from processes import duration, memory, run_semdb, seconds_of
from rows import Bench, Row

import semdb
from semdb.store.connection import Store

_TIGHT_BUDGET = "1GiB"


def measure(bench: Bench) -> Iterator[Row]:
    built = run_semdb("build", "--db", bench.store)
    what = "`build`, against the training of gensim's skip-gram"
    if bench.size == "0.2M":  # start-up is most of it
        yield Row(what, duration(built.seconds))
    else:
        peer = _skipgram_seconds(bench)
        ratio = f"{peer / built.seconds:.1f}x faster"
        yield Row(what, duration(built.seconds), duration(peer), ratio)
    yield Row("`build`, peak memory", memory(built.peak_bytes))
    with semdb.open(bench.store) as database:
        info = database.info()
    yield Row("File size, built", f"{info.bytes / info.tokens:.1f} bytes a token")
    if bench.is_largest:
        yield _within_budget(bench)


def _skipgram_seconds(bench: Bench) -> float:
    """On all cores, as `build` is. Writing its input and counting its words are not timed."""
    sentences = bench.folder / "lemmas"
    with closing(Store(bench.store)) as store:
        model = skipgram_peer.untrained(store, sentences, loky.cpu_count())
    return seconds_of(skipgram_peer.train, model, sentences)


def _within_budget(bench: Bench) -> Row:
    copy = shutil.copy(bench.store, bench.folder)  # later parts need the uncut spaces
    built = run_semdb("build", "--db", copy, "--memory", _TIGHT_BUDGET)
    figures = f"{memory(built.peak_bytes)}, {duration(built.seconds)}"
    return Row(f"`build --memory {_TIGHT_BUDGET}`, peak memory and time", figures)
