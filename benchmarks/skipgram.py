"""Score gensim's skip-gram, trained on a store's lemmas, as the spaces are scored.

pip install gensim
python benchmarks/skipgram.py GOLD_FOLDER STORE.db [--workers N]
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from speed import skipgram_peer

from semdb.evaluation.metrics import generalised_average_precision, spearman
from semdb.evaluation.rating_files import read_pairs
from semdb.evaluation.substitute_files import is_single_word, read_semeval
from semdb.store.connection import Store
from semdb.store.lookup import readings

SETS = (
    "simlex999/SimLex-999.txt",
    "simverb3500/SimVerb-500-dev.txt",
    "men/MEN_dataset_lemma_form.dev",
)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("gold", type=Path)
    arguments.add_argument("store", type=Path)
    arguments.add_argument("--workers", type=int, default=2)
    options = arguments.parse_args()
    store = Store(options.store)
    with tempfile.TemporaryDirectory() as folder:
        sentences = Path(folder, "lemmas")
        model = skipgram_peer.untrained(store, sentences, options.workers)
        skipgram_peer.train(model, sentences)
    vectors = model.wv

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
