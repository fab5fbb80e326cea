"""The fast parse path against stock spaCy, before any repairs of ours.

python benchmarks/parser_agreement.py CORPUS [--words 260000]
"""

import argparse
from pathlib import Path

import numpy as np
from corpus_sample import paragraphs_of, sample_texts
from threadpoolctl import threadpool_limits

from semdb.parsing.fast.pipeline import FastPipeline
from semdb.parsing.models import choose_model
from semdb.parsing.parses import SENTENCE_START, Parses
from semdb.parsing.pipelines import PlainPipeline, load_language


def analyses(parses: Parses) -> dict[str, list]:
    forms = [parses.form_at(token) for token in range(len(parses))]
    labels = np.array(parses.labels)[parses.label].tolist()
    return {
        "Tags (fine and coarse)": [(form.xpos, form.upos) for form in forms],
        "Features": [form.feats for form in forms],
        "Lemmas": [form.lemma for form in forms],
        "Labelled arcs": list(zip(parses.head.tolist(), labels, strict=True)),
        "Sentence starts": parses.flagged(SENTENCE_START).tolist(),
    }


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--words", type=int, default=260_000)
    options = arguments.parse_args()
    paragraphs = paragraphs_of(sample_texts(options.corpus, options.words))
    model = choose_model(None)
    with threadpool_limits(1):
        fast = analyses(FastPipeline(load_language(model)).parse(paragraphs)[0])
        stock = analyses(PlainPipeline(load_language(model)).parse(paragraphs)[0])

    print("| Analysis | Tokens | Different | Equal (%) |\n| --- | ---: | ---: | ---: |")
    for name, values in stock.items():
        different = sum(a != b for a, b in zip(values, fast[name], strict=True))
        equal = 100 - 100 * different / len(values)
        print(f"| {name} | {len(values):,} | {different:,} | {equal:.3f} |")


if __name__ == "__main__":
    main()
