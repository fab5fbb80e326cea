"""The peer for the spaces: gensim's skip-gram, trained on a store's lemmas."""

from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

from semdb.parsing.parses import SENTENCE_START
from semdb.spaces.settings import min_count_for
from semdb.store import documents, form_tables, passages, state
from semdb.store.connection import Store


def write_sentences(store: Store, path: Path) -> None:
    """A sentence on each line, as the ids of its words."""
    table = np.array([f"{i or ''}" for i in form_tables.word_of_form(store)], dtype=object)
    with path.open("w") as file:
        for form_ids, flags in passages.read_form_ids(store, documents.counted_ids(store)):
            gaps = np.where(flags & SENTENCE_START, "\n", " ").astype(object)
            file.write("".join(gaps + table[form_ids]))


def untrained(store: Store, sentences: Path, workers: int) -> Word2Vec:
    """With the vocabulary of the store's spaces. Writes its input to `sentences`."""
    write_sentences(store, sentences)
    min_count = min_count_for(state.token_count(store))
    model = Word2Vec(sg=1, vector_size=300, window=5, min_count=min_count, workers=workers)
    model.build_vocab(corpus_file=str(sentences))
    return model


def train(model: Word2Vec, sentences: Path) -> None:
    model.train(corpus_file=str(sentences), total_words=model.corpus_total_words, epochs=5)
