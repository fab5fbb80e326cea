"""Repairs to lemmas that would split a word's counts.

spaCy's English lemmatizer trusts the tag and strips suffixes by rule. So it leaves "lakes" alone
when the tag says singular, and makes "specie" of "species". A dictionary overrules it.
"""

from collections.abc import Sequence
from functools import lru_cache

import lemminflect

from semdb.parsing.words import Form

_OPEN_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
# The dictionary derives these from other words, but people look them up as they are.
_OWN_LEMMA = frozenset(["more", "most", "less", "least", "later", "further", "data", "media"])

# The German model leaves the cases of personal pronouns as they are, and some forms of "sein".
_GERMAN_PRONOUNS = {
    **{"mich": "ich", "mir": "ich", "dich": "du", "dir": "du", "ihn": "er", "ihm": "er"},
    **{"uns": "wir", "euch": "ihr", "ihnen": "sie"},
}


def repair_lemmas(forms: Sequence[Form], language: str | None) -> list[Form]:
    if language == "en":
        return list(map(repair_english, forms))
    return list(map(_repair_german, forms) if language == "de" else forms)


def _repair_german(form: Form) -> Form:
    text = form.text.lower()
    if form.upos == "PRON" and text in _GERMAN_PRONOUNS:
        return form._replace(lemma=_GERMAN_PRONOUNS[text])
    return form._replace(lemma="sein") if text in ("bin", "bist", "seid") else form


@lru_cache(maxsize=150_000)
def repair_english(form: Form) -> Form:
    text = form.text.lower()
    if form.upos not in _OPEN_CLASSES and not (form.upos == "PROPN" and form.text == text):
        return form
    if text in _OWN_LEMMA:
        return form._replace(lemma=text)
    if form.upos == "ADJ" and text in ("better", "best"):
        return form._replace(lemma="good")
    known: dict[str, tuple[str, ...]] = lemminflect.getAllLemmas(text)
    upos = form.upos if form.upos in known else _true_class(form.upos, text, known)
    if upos not in known or (upos == form.upos and form.lemma.lower() in known[upos]):
        return form
    return form._replace(lemma=known[upos][0], upos=upos)


def _true_class(upos: str, text: str, known: dict[str, tuple[str, ...]]) -> str:
    """The class of a form that the dictionary does not list under the tagger's class."""
    if upos == "PROPN" and "NOUN" in known:  # "colors", in lower case
        return "NOUN"
    # "Ran" is only ever a verb, and "antibodies" a noun; "warming" and "wounded" can be either.
    if upos in ("NOUN", "PROPN", "VERB") and not text.endswith(("ing", "ed")):
        for only in ("NOUN", "VERB"):
            if list(known) == [only] and text not in known[only]:
                return only
    return upos
