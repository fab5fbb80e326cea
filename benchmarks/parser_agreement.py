"""The fast parse path against stock spaCy, before any repairs of ours.

python benchmarks/parser_agreement.py CORPUS [--words 4400000]
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
from corpus_sample import paragraphs_of, sample_texts
from threadpoolctl import threadpool_limits

from semdb.parsing.fast.pipeline import FastPipeline
from semdb.parsing.models import choose_model
from semdb.parsing.parses import SENTENCE_START, Parses
from semdb.parsing.pipelines import PlainPipeline, load_language

PASSAGES_AT_ONCE = 20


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
    arguments.add_argument("--words", type=int, default=4_400_000)
    options = arguments.parse_args()
    texts = sample_texts(options.corpus, options.words)
    model = choose_model(None)
    fast, stock = FastPipeline(load_language(model)), PlainPipeline(load_language(model))
    tokens, different = 0, Counter()
    # Batch after batch through one pipeline, as in a worker, so that its caches fill and are used.
    for start in range(0, len(texts), PASSAGES_AT_ONCE):
        paragraphs = paragraphs_of(texts[start : start + PASSAGES_AT_ONCE])
        with threadpool_limits(1):
            ours, theirs = (analyses(pipeline.parse(paragraphs)[0]) for pipeline in (fast, stock))
        tokens += len(theirs["Lemmas"])
        for name, values in theirs.items():
            different[name] += sum(a != b for a, b in zip(values, ours[name], strict=True))

    print("| Analysis | Tokens | Different |\n| --- | ---: | ---: |")
    for name, count in different.items():
        print(f"| {name} | {tokens:,} | {count:,} |")


if __name__ == "__main__":
    main()
