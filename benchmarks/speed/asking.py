"""Questions through each interface: a cold command, `--batch`, and the warm Python API."""

from collections.abc import Iterator

import asking_cold
import asking_warm
from gensim.models import KeyedVectors
from questions import Questions
from rows import Bench, Row

import semdb


def measure(bench: Bench) -> Iterator[Row]:
    exported, saved = bench.folder / "vectors.bin", bench.folder / "vectors.kv"
    with semdb.open(bench.store) as database:
        questions = Questions(database)
        database.export_vectors(exported)
        for pos, lemmas in questions.regions.items():
            database.regions.train(*lemmas, pos=pos)
    vectors = KeyedVectors.load_word2vec_format(exported, binary=True)
    vectors.save(str(saved), separately=["vectors"])

    yield from asking_cold.commands(bench, questions, saved)
    yield from asking_cold.batches(bench, questions)
    with semdb.open(bench.store, read_only=True) as database:
        yield from asking_warm.neighbors(database, questions, vectors)
        yield from asking_warm.calls(database, questions)
