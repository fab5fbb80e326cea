"""The user's corrections. Parses keep the parser's lemma; counts use the corrected one."""

from semdb.corpus.documents import Corrections
from semdb.parsing.words import Form, Word
from semdb.store.connection import Store, as_list


def stored_corrections(store: Store) -> Corrections:
    return {(lemma, pos): to for lemma, pos, to in store.run("SELECT * FROM corrections")}


def replace_corrections(store: Store, corrections: Corrections) -> None:
    rows = ({"lemma": old, "pos": pos, "corrected": to} for (old, pos), to in corrections.items())
    store.replace_rows("corrections", rows)


def corrected_word(form: Form, corrections: Corrections) -> Word | None:
    """The word that a form counts as."""
    word = form.word()
    return _corrected(word, corrections) if word and corrections else word


def corrected(store: Store, word: Word) -> Word:
    """What a word from a freshly parsed sentence counts as in this store."""
    lemma = word.lemma.casefold()
    rows = store.run(
        "SELECT * FROM corrections WHERE lemma IN (SELECT value FROM json_each(?))",
        as_list([lemma, lemma.partition(" ")[0]]),
    )
    return _corrected(word, {(lemma, pos): to for lemma, pos, to in rows})


def _corrected(word: Word, corrections: Corrections) -> Word:
    readings = [(word.lemma, "")]
    if word.pos == "verb":  # correcting "colour" corrects "colour in"
        verb, space, particle = word.lemma.partition(" ")
        readings.append((verb, space + particle))
    for lemma, rest in readings:
        folded = lemma.casefold()
        if target := corrections.get((folded, word.pos)) or corrections.get((folded, "")):
            if word.pos != "propn":
                target = target.lower()
            elif target.islower() and lemma[0].isupper():
                target = target[0].upper() + target[1:]
            return Word(target + rest, word.pos)
    return word
