"""Lemmas and parts of speech against a treebank's, and what text in capitals loses.

    python benchmarks/word_accuracy.py en_ewt-ud-test.conllu [--errors]

A word is scored where a token of ours covers exactly the same characters. Lemmas are compared
without case and without a verb's particle.
"""

import argparse
from collections import Counter
from pathlib import Path

from triple_accuracy import located_triples, read_treebank, token_places

from semdb.parsing.models import choose_model
from semdb.parsing.parser import Parser


def located_forms(parses, lengths):
    sentence, offset = token_places(parses, lengths)
    forms = map(parses.form_at, range(len(parses)))
    return {(sentence[i], offset[i], form.text): form for i, form in enumerate(forms)}


def spelled_triples(parses, lengths):
    """The relation, and both words without case, at each place."""
    return {
        (place, *((word.lemma.lower(), word.pos) for word in words))
        for place, words in located_triples(parses, lengths).items()
    }


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("treebank", type=Path)
    arguments.add_argument("--errors", action="store_true", help="list wrong lemmas instead")
    options = arguments.parse_args()
    parser = Parser(choose_model(None), fast=True)
    treebank, texts = read_treebank(options.treebank, "en")
    parsed = parser.parse(texts)
    gold, ours = located_forms(*treebank), located_forms(*parsed)
    pairs = [(form, ours[place]) for place, form in gold.items() if form.word() and place in ours]
    wrong = Counter(
        (a.text.lower(), a.lemma, b.lemma) for a, b in pairs if a.lemma.lower() != b.lemma.lower()
    )
    if options.errors:
        for (text, wanted, found), count in wrong.most_common():
            print(f"{count} {text}: {found}, not {wanted}")
        return

    print("| Measure | Of | Right (%) |\n| --- | ---: | ---: |")
    print(f"| Lemmas | {len(pairs):,} | {100 - 100 * wrong.total() / len(pairs):.2f} |")
    tagged = sum(a.upos == b.upos for a, b in pairs)
    print(f"| Parts of speech | {len(pairs):,} | {100 * tagged / len(pairs):.2f} |")
    usual = spelled_triples(*parsed)
    for name, recase in (("capitals", str.upper), ("title case", _title_case)):
        kept = usual & spelled_triples(*parser.parse(list(map(recase, texts))))
        print(f"| Triples kept in {name} | {len(usual):,} | {100 * len(kept) / len(usual):.1f} |")


def _title_case(text: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in text.split(" "))


if __name__ == "__main__":
    main()
