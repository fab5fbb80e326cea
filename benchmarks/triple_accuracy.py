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


def read_treebank(
    path: Path, language: str, half: int | None = None
) -> tuple[tuple[Parses, np.ndarray], list[str]]:
    """The gold parses with each sentence's length, and the sentences' text."""
    blocks = clean_characters(path.read_text("utf-8")).strip().split("\n\n")
    if half:
        middle = len(blocks) // 2
        blocks = blocks[:middle] if half == 1 else blocks[middle:]
    parses, lengths, _ = read_conllu([Passage(block, True) for block in blocks], language)
    written, ends = parses.written(), np.cumsum(lengths)
    texts = ["".join(written[e - n : e]) for e, n in zip(ends, lengths, strict=True)]
    return (parses, lengths), list(map(clean_paragraph, texts))


def token_places(parses: Parses, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each token's sentence, and its offset there without spaces."""
    sentence = np.repeat(np.arange(len(lengths)), lengths)
    written = [len("".join(text.split())) for text in parses.written()]
    # "n't" has a place of its own in "don't", but "dem" has none in "zum".
    own = np.array([len("".join(parses.form_at(i).text.split())) for i in range(len(parses))])
    token = np.cumsum(np.array(written) > 0)
    spelled_out = (np.bincount(token, own) == np.bincount(token, written))[token]
    widths = np.where(spelled_out, own, written)
    starts = np.cumsum(widths) - widths
    return sentence, starts - starts[(np.cumsum(lengths) - lengths)[sentence]]


def located_triples(parses: Parses, lengths: np.ndarray) -> dict[tuple, tuple]:
    """(sentence, head's offset, relation, dependent's offset) -> the two words."""
    sentence, offset = token_places(parses, lengths)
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

    treebank, texts = read_treebank(options.treebank, model.language, options.half)
    gold = located_triples(*treebank)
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
