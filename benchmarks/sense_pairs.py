"""Does the sentence decide between two senses of a word?

    python benchmarks/sense_pairs.py STORE.db [--failures]

sense_pairs.tsv has fifty model-labelled pairs of short sentences, each with a paraphrase that is
wrong for the other. Nothing is fitted or tuned on them.
"""

import argparse
import csv
from pathlib import Path

import semdb


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("store", type=Path)
    arguments.add_argument("--failures", action="store_true", help="list them too")
    arguments.add_argument("--method", default="default", help="as in `semdb rank`")
    options = arguments.parse_args()
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        pairs = list(csv.reader(file, delimiter="\t"))[1:]

    ranked, decided = [], []
    with semdb.open(options.store, create=False) as db:
        for word, pos, first, of_first, second, of_second in pairs:
            for sentence, right, wrong in (
                (first, of_first, of_second),
                (second, of_second, of_first),
            ):
                asked = {"pos": pos, "candidates": [right, wrong], "method": options.method}
                best = db.rank(sentence, word, **asked).substitutes[0]
                ranked.append(best.word == right)
                if options.failures and not ranked[-1]:
                    print(f"rank: {sentence} {wrong} over {right} ({best.score})")
                for paraphrase in (right, wrong):
                    question = semdb.Request(sentence, word, pos=pos), paraphrase
                    (verdict,) = db.regions.classify_many([question])
                    inside = getattr(verdict, "inside", None)  # an error is a wrong decision
                    decided.append(inside == (paraphrase == right))
                    if options.failures and not decided[-1]:
                        print(f"region: {sentence} {paraphrase} {verdict}")

    both = sum(ranked[i] and ranked[i + 1] for i in range(0, len(ranked), 2))
    print("| Check | Right |\n| --- | ---: |")
    print(f"| `rank`: pairs with both sentences right | {both} of {len(pairs)} |")
    print(f"| `rank`: sentences | {sum(ranked)} of {len(ranked)} |")
    print(f"| `region classify`: decisions | {sum(decided)} of {len(decided)} |")


if __name__ == "__main__":
    main()
