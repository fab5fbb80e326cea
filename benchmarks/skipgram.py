"""The peer for the spaces: gensim's skip-gram, trained on a store's lemmas and scored like them.

pip install gensim
python benchmarks/skipgram.py GOLD_FOLDER STORE.db [--workers N]
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

from semdb.evaluation.metrics import generalised_average_precision, spearman
from semdb.evaluation.ratings import read_pairs
from semdb.evaluation.substitutes import is_single_word, read_semeval
from semdb.parsing.parses import SENTENCE_START
from semdb.store import documents, passages, words
from semdb.store.connection import Store
from semdb.store.lookup import readings

SETS = (
    "simlex999/SimLex-999.txt",
    "simverb3500/SimVerb-500-dev.txt",
    "men/MEN_dataset_lemma_form.dev",
)


def write_sentences(store: Store, path: Path) -> None:
    """A sentence on each line, as the ids of its words."""
    word_of_form = {form_id: word_id for form_id, _, word_id in words.form_table(store)}
    table = np.array(
        [f"{word_of_form.get(i) or ''}" for i in range(max(word_of_form) + 1)], dtype=object
    )
    with path.open("w") as file:
        for form_ids, flags in passages.read_form_ids(store, documents.counted_ids(store)):
            file.write(
                "".join(
                    np.where(flags & SENTENCE_START, "\n", " ").astype(object) + table[form_ids]
                )
            )


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("gold", type=Path)
    arguments.add_argument("store", type=Path)
    arguments.add_argument("--workers", type=int, default=2)
    options = arguments.parse_args()
    store = Store(options.store)
    with tempfile.TemporaryDirectory() as folder:
        write_sentences(store, Path(folder, "lemmas"))
        settings = {"sg": 1, "vector_size": 300, "window": 5, "epochs": 5, "min_count": 10}
        vectors = Word2Vec(corpus_file=f"{folder}/lemmas", workers=options.workers, **settings).wv

    def similarity(first: str, first_pos: str | None, second: str, second_pos: str | None) -> float:
        keys = [
            next(
                (
                    str(e.id)
                    for e in readings(store, text, pos) + readings(store, text)
                    if str(e.id) in vectors
                ),
                None,
            )
            for text, pos in ((first, first_pos), (second, second_pos))
        ]
        return float(vectors.similarity(*keys)) if all(keys) else -2

    print("| Set | Skip-gram |\n| --- | ---: |")
    for name in SETS:
        pairs = read_pairs(options.gold / name)
        scores = [similarity(p.first, p.first_pos, p.second, p.second_pos) for p in pairs]
        rho = spearman(np.array(scores), np.array([pair.rating for pair in pairs]))
        print(f"| {name}, rho | {rho:.3f} |")
    gaps = []
    for request, gold, lemma in read_semeval(options.gold / "ls07/lst_all.gold"):
        if gold := {word: votes for word, votes in gold.items() if is_single_word(word)}:
            ranked = sorted(
                request.candidates,
                key=lambda word: -similarity(lemma, request.pos, word, request.pos),
            )
            gaps.append(generalised_average_precision(ranked, gold))
    print(f"| LS07, GAP, context ignored | {100 * np.mean(gaps):.1f} |")


if __name__ == "__main__":
    main()
