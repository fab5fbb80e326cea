"""Lemmas of inflected words that the dictionary lacks: new, rare and technical ones.

An ending comes off only by the rules of English spelling, and only if general usage bears the
result out or has nothing to say against it.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from semdb.corpus.dictionary import RAREST_LISTED, frequency, lemmas_by_class

VERB_PREFIXES = ("re", "co", "de", "be", "pre", "dis", "mis", "out", "over", "under", "inter")

_Endings = list[tuple[re.Pattern[str], str]]


def _endings(*rules: tuple[str, str]) -> _Endings:
    return [(re.compile(f"(?:{ending})$"), replacement) for ending, replacement in rules]


_DOUBLED = r"(?<=[^aeiou][aeiou]([bdgklmnprtvz]))\1"
_S_FORMS = (
    ("(?<=..[^aeiou])ies", "y"),
    ("(?:(?<=ss|sh|ch)|(?<=x))es", ""),
    ("(?<=.[^isu])s", ""),
)
_REGULAR_PLURALS = _endings(*_S_FORMS)
_PLURALS = _endings(
    *_S_FORMS,
    *(("(?:(?<=[aiu]s)|(?<=[zo]))es", ""), ("ses", "sis"), ("(?<=[iu])s", ""), ("ves", "f")),
    *(("men", "man"), ("ae", "a"), ("(?<=...)i", "us")),
)
_VERB_FORMS = _endings(
    *_S_FORMS,
    ("(?<=[^aeiou])ied", "y"),
    ("(?<![uv])(?<![^su]s)(?:ed|ing)", ""),
    ("(?<![aeo])(?:ed|ing)", "e"),
    (f"{_DOUBLED}(?:ed|ing)", ""),
    ("(?<=ic)k(?:ed|ing)", ""),
)
# "Striped" is not from "strip", which would double its p.
_DOUBLES_ITS_END = re.compile("[^aeiou]*[aeiou][^aeiouwxy]")
# Verbs that are coined every day, and whose lemma is certain.
_COINED_VERBS = _endings(
    ("(?<=..[^aeo]at|...iz|...is|...yz|...ys)(?:es|ed|ing)", "e"),
    ("(?<=..if)(?:ies|ied|ying)", "y"),
)
_DEGREES = _endings(
    *(("i(?:er|est)", "y"), ("er|est", ""), ("r|st", "")), (f"{_DOUBLED}(?:er|est)", "")
)
# A lemma this much rarer than its form is a stray or a typo, as "sapien" is beside "sapiens".
_RAREST_LEMMA = 1 / 20  # chosen by hand


@lru_cache(maxsize=50_000)
def unlisted_lemma(text: str, upos: str) -> str | None:
    if upos == "NOUN":
        return _singular(text)
    if upos == "VERB":
        return _infinitive(text)
    return next((s for s in _stripped(text, _DEGREES) if s in _lemmas(s, upos)), None)


def _singular(plural: str) -> str | None:
    is_field = plural.endswith("ics") and frequency(plural) > 2 * frequency(plural[:-1])
    if is_field or plural.endswith(("species", "series")):  # "combinatorics", "miniseries"
        return None
    least = _RAREST_LEMMA * frequency(plural)
    regular = next(_stripped(plural, _REGULAR_PLURALS), None)
    attested = [lemma for lemma in _stripped(plural, _PLURALS) if frequency(lemma) > least]
    if plural[:-1] in attested and not plural.endswith(("ies", "ses", "hes", "xes")):
        return plural[:-1]  # "floes" is from "floe", though "flo" is commoner
    if attested:
        return max(attested, key=frequency)
    return regular if least < RAREST_LISTED else None


def _infinitive(form: str) -> str | None:
    attested = [
        lemma
        for lemma in _stripped(form, _VERB_FORMS)
        if frequency(lemma)
        and not (_DOUBLES_ITS_END.fullmatch(lemma) and form[len(lemma) :] in ("ed", "ing"))
    ]
    if attested and _has_other_participle(form):
        return max(attested, key=frequency)
    if "ADJ" in lemmas_by_class(form):
        return None
    for prefix in VERB_PREFIXES:
        rest = form.removeprefix(prefix)
        if 3 < len(rest) < len(form) and (lemmas := _lemmas(rest, "VERB")):
            return prefix + lemmas[0]
    return None if form.startswith("un") else next(_stripped(form, _COINED_VERBS), None)


def _has_other_participle(form: str) -> bool:
    """Beside "fracking" there is "fracked", but "talented" has no "talenting"."""
    stem = re.sub("(?:ed|ing|e?s)$", "", form)
    others = {stem + "ed", stem + "ing", stem[:-1] + "ied", stem[:-1] + "ying"} - {form}
    return max(map(frequency, others)) > _RAREST_LEMMA**2 * frequency(form)


def _stripped(text: str, endings: _Endings) -> Iterator[str]:
    for ending, replacement in endings:
        if (found := ending.search(text)) and found.start() > 1:
            yield text[: found.start()] + replacement


def _lemmas(text: str, upos: str) -> tuple[str, ...]:
    return lemmas_by_class(text).get(upos, ())
