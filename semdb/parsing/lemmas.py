"""Repairs to lemmas that would split a word's counts."""

from collections.abc import Sequence

from semdb.parsing.english.lemmas import repair_english
from semdb.parsing.words import Form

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
