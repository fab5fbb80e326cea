"""Parts of speech that a word's place in its sentence shows to be wrong."""

from collections.abc import Callable

import numpy as np

from semdb.arrays import Ints, Mask
from semdb.corpus.dictionary import is_common_word
from semdb.parsing.english.hyphens import is_descriptive
from semdb.parsing.parses import SENTENCE_START, Parses
from semdb.parsing.tree import Tree

# The fields of a `Form` that each repair sets.
_NAME = {"upos": "PROPN", "xpos": "NNP", "feats": "Number=Sing"}
_ADJECTIVE = {"upos": "ADJ", "xpos": "JJ", "feats": "Degree=Pos"}
_ADVERB = {"upos": "ADV"}
_PARTICIPLE = {"xpos": "VBN", "feats": "Aspect=Perf|Tense=Past|VerbForm=Part"}


def retag_by_context(parses: Parses) -> Parses:
    tree = Tree(parses)

    def written_at(tokens: Ints, test: Callable[[str], bool]) -> Mask:
        form, passes = parses.form[tokens], np.zeros(len(parses.forms), dtype=bool)
        used = np.flatnonzero(np.bincount(form))
        passes[used] = [test(parses.forms[index].text) for index in used.tolist()]
        return passes[form]

    def written(among: Mask, test: Callable[[str], bool]) -> Ints:
        tokens = np.flatnonzero(among[:-1])
        return tokens[written_at(tokens, test)]

    # "Soames" in the middle of a sentence is no plural, and "SLS" is no verb anywhere.
    titled = written(tree.upos("NOUN", "VERB"), str.istitle)
    titled = titled[~parses.flagged(SENTENCE_START)[titled]]
    inside = titled[written_at(titled - 1, lambda text: text.islower() or text == ",")]
    capitalised = np.append(inside, written(tree.upos("VERB", "ADJ", "ADV"), str.isupper))
    names = capitalised[written_at(capitalised, _is_unknown_word)]

    before_noun = tree.labelled("compound", "nmod", "amod") & (tree.head > tree.index)
    adjectives = written(before_noun & tree.xpos("NN", "NNS"), is_descriptive)
    tree.relabel(adjectives, "amod")
    # spaCy calls "how", "why" and "where" conjunctions, which would count as no word.
    adverbs = np.flatnonzero(tree.xpos("WRB") & tree.labelled("advmod"))

    # Without a subject, or after "the", "so-called" and "man-made" are no past tenses.
    is_finite = tree.has(tree.labelled("nsubj"))
    is_finite |= tree.labelled("conj") & is_finite[tree.head]
    is_finite &= ~np.roll(tree.xpos("DT", "PRP$", "POS", "IN", "JJ"), 1)
    participles = written(tree.xpos("VBD") & ~is_finite, lambda text: "-" in text)

    found = names, adjectives, adverbs, participles
    repairs = _NAME, _ADJECTIVE, _ADVERB, _PARTICIPLE
    return tree.parses().with_forms_changed(
        np.concatenate(found),
        np.repeat(range(len(found)), list(map(len, found))),
        lambda form, repair: form._replace(lemma=form.text, **repairs[repair]),
    )


def _is_unknown_word(text: str) -> bool:
    return text.isalpha() and len(text) > 2 and not is_common_word(text.lower())
