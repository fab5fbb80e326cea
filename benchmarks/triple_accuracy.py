"""Triples from a treebank's raw text against triples from its gold trees.

    python benchmarks/triple_accuracy.py en_ewt-ud-test.conllu [--errors RELATION]

A triple is right when both tokens and the relation match. "With words" also asks that both lemmas
and parts of speech match.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

from semdb.corpus.cleaning import clean_characters, clean_paragraph
from semdb.corpus.documents import Passage
from semdb.parsing.conllu import read_conllu
from semdb.parsing.models import choose_model
from semdb.parsing.parser import Parser
from semdb.parsing.parses import Parses
from semdb.parsing.triples import extract_triples


def located_triples(parses: Parses, lengths: np.ndarray) -> dict[tuple, tuple]:
    """(sentence, head's offset, relation, dependent's offset) -> the two words."""
    sentence = np.repeat(np.arange(len(lengths)), lengths)
    written = [len("".join(text.split())) for text in parses.written()]
    # "n't" has a place of its own in "don't", but "dem" has none in "zum".
    own = np.array([len("".join(parses.form_at(i).text.split())) for i in range(len(parses))])
    token = np.cumsum(np.array(written) > 0)
    spelled_out = (np.bincount(token, own) == np.bincount(token, written))[token]
    widths = np.where(spelled_out, own, written)
    starts = np.cumsum(widths) - widths
    offset = starts - starts[(np.cumsum(lengths) - lengths)[sentence]]
    triples = extract_triples(parses)
    return {
        (sentence[h], offset[h], triples.relations[r], offset[d]): tuple(
            parses.form_at(token).word() for token in (h, d)
        )
        for h, r, d in zip(triples.head, triples.relation, triples.dependent, strict=True)
    }


def group(relation: str) -> str:
    base, _, subtype = relation.partition(":")
    return f"{base}:PREP" if subtype and relation != "nmod:poss" else relation


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("treebank", type=Path)
    arguments.add_argument("--model")
    arguments.add_argument("--errors", metavar="RELATION", help="list disagreements instead")
    arguments.add_argument("--half", type=int, choices=(1, 2), help="score one half of the file")
    options = arguments.parse_args()
    model = choose_model(options.model)

    blocks = clean_characters(options.treebank.read_text("utf-8")).strip().split("\n\n")
    if options.half:
        middle = len(blocks) // 2
        blocks = blocks[:middle] if options.half == 1 else blocks[middle:]
    passages = [Passage(block, True) for block in blocks]
    gold_parses, lengths, _ = read_conllu(passages, model.language)
    written = gold_parses.written()
    ends = np.cumsum(lengths)
    texts = [
        clean_paragraph("".join(written[e - n : e])) for e, n in zip(ends, lengths, strict=True)
    ]
    gold = located_triples(gold_parses, lengths)
    ours = located_triples(*Parser(model, fast=True).parse(texts))

    if options.errors:
        for key in sorted(gold.keys() ^ ours.keys()):
            if group(key[2]) == options.errors:
                head, dependent = gold.get(key) or ours[key]
                kind = "missed" if key in gold else "extra "
                print(f"{kind} {key[2]}({head.lemma}, {dependent.lemma})  {texts[key[0]]}")
        return

    right = gold.keys() & ours.keys()
    counts = [Counter(group(key[2]) for key in keys) for keys in (gold, ours, right)]
    rows = [(name, *(count[name] for count in counts)) for name, _ in counts[0].most_common()]
    rows.append(("all", len(gold), len(ours), len(right)))
    rows.append(("all, with words", len(gold), len(ours), sum(gold[k] == ours[k] for k in right)))
    print("| Relation | Gold triples | Precision | Recall |\n| --- | ---: | ---: | ---: |")
    for name, in_gold, found, correct in rows:
        precision, recall = 100 * correct / max(found, 1), 100 * correct / in_gold
        print(f"| {name} | {in_gold} | {precision:.1f} | {recall:.1f} |")


if __name__ == "__main__":
    main()
