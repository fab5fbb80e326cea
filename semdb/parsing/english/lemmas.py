"""English lemmas, chosen by evidence.

spaCy strips suffixes by rule, and so makes "taxis" of "taxes" and "pende" of "pending". Here a
dictionary gives a form's possible lemmas, and its tag and general frequency choose among them.
"""

import re
from functools import lru_cache

from semdb.corpus.dictionary import frequency, is_common_word, is_name, lemmas_by_class
from semdb.parsing.english.hyphens import is_compound_verb, split_at_head
from semdb.parsing.english.unlisted import unlisted_lemma
from semdb.parsing.words import Form

_CONTENT_CLASSES = ("NOUN", "VERB", "ADJ", "ADV", "PROPN")
_PARTICIPLES = ("VBG", "VBN")
_INFLECTED = (*_PARTICIPLES, "VBD", "VBZ", "NNS", "JJR", "JJS", "RBR", "RBS")

# The dictionary derives these from other words, but people look them up as they are.
_OWN_LEMMA = frozenset(["more", "most", "less", "least", "later", "further", "elder", "eldest"])
# Plurals whose singular is all but unused, or means something else.
_PLURAL_ONLY = frozenset(
    [
        *("data", "media", "means", "goods", "thanks", "troops", "trousers", "breeches", "pants"),
        *("scissors", "auspices", "crossroads", "tropics", "belongings", "surroundings", "alms"),
        *("earnings", "outskirts", "physics", "statistics", "mechanics", "optics", "politics"),
        *("ethics", "economics", "telecommunications", "biceps", "triceps", "dice", "graffiti"),
    ]
)
_PRONOUNS = {"us": "we", "these": "this", "those": "that"}
_PEOPLES = re.compile(r"[A-Z][a-z]{2,}(?:an|ist|ite|crat|[lnq]i)s|Jews|Arabs|Muslims")
_FRACTIONS = re.compile("thirds|quarters|(?:four|fif|six|seven|eigh|nin|ten)ths")
_ABBREVIATIONS = re.compile(r"[A-Z]{2,}s")
# The dictionary puts a form's likeliest verb first. A far commoner one overrules it.
_FAR_COMMONER = 20  # chosen by hand
_RAREST_SINGULAR = 5  # times rarer than the plural, in the name of a people; chosen by hand


@lru_cache(maxsize=150_000)
def repair_english(form: Form) -> Form:
    text = form.text.lower()
    if form.upos == "PRON":
        return form._replace(lemma=_PRONOUNS.get(form.lemma.lower(), form.lemma))
    if form.upos in ("VERB", "AUX") and text == "ai":  # of "ain't"
        return form._replace(lemma="be")
    if form.upos not in _CONTENT_CLASSES:
        return form
    if "@" in text or "://" in text:
        return form._replace(lemma=form.text, upos="PROPN")
    if form.upos in ("NOUN", "PROPN") and _ABBREVIATIONS.fullmatch(form.text):
        return form._replace(lemma=form.text[:-1])
    if form.upos in ("NOUN", "PROPN") and _is_name_in_other_case(form):
        return form._replace(lemma=text.capitalize(), upos="PROPN")
    if form.upos == "PROPN" and form.text != text:
        return form._replace(lemma=form.lemma[:-1]) if _is_a_people(form) else form
    before, head, after = split_at_head(text)
    if not head.isalpha():
        # spaCy has a list of clipped forms, such as "goin'". Nothing else here has an ending.
        return form if "'" in (text[0], text[-1]) else form._replace(lemma=form.text)
    upos = _word_class(form, head)
    is_finite = form.upos == "VERB" and form.xpos not in _PARTICIPLES
    if upos == "VERB" and head != text and not is_finite and not is_compound_verb(text):
        upos = "ADJ"  # there is no verb "to well-know"
    is_fixed = head != text and (upos in ("ADJ", "ADV") or _FRACTIONS.fullmatch(head))
    if upos == "PROPN" or is_fixed:
        return form._replace(lemma=text, upos=upos)
    is_inflected = form.xpos in _INFLECTED if form.xpos else form.lemma.lower() != text
    lemma = _lemma(head, upos, is_inflected=is_inflected or upos != form.upos)
    if lemma == text and not is_common_word(text) and _is_contracted(form):
        return form
    return form._replace(lemma=before + lemma + after, upos=upos)


def _is_name_in_other_case(form: Form) -> bool:
    """ "france" and "FRANCE", but not "china", nor a short word that may be an acronym."""
    text = form.text.lower()
    is_in_one_case = form.text == text or form.text.isupper()
    return is_in_one_case and len(text) > 3 and not is_common_word(text) and is_name(text)


def _is_a_people(form: Form) -> bool:
    """ "Americans", "Irish-Americans" and "Democrats", but not "Orleans"."""
    name = form.lemma.rpartition("-")[2]
    plural = name.lower()
    least = frequency(plural) / _RAREST_SINGULAR if _PEOPLES.fullmatch(name) else 0
    return least > 0 and frequency(plural[:-1]) >= least


def _is_contracted(form: Form) -> bool:
    """Half of "gonna" or "gotta", whose lemma spaCy has from a list."""
    return form.upos == "VERB" and form.lemma in ("go", "be", "have", "do", "get")


def _word_class(form: Form, text: str) -> str:
    """The tagger's class, unless the form can't have it."""
    known = lemmas_by_class(text)
    if form.upos in known:
        return form.upos
    if form.upos == "PROPN" and "NOUN" in known:  # "colors", in lower case
        return "NOUN"
    # "Ran" is only ever a verb, and "antibodies" a noun. "Warming" and "acts" can be either.
    if form.upos in ("NOUN", "PROPN", "VERB") and len(known) == 1:
        ((only, lemmas),) = known.items()
        is_verb = only == "VERB" and not text.endswith(("ing", "ed", "s"))
        if text not in lemmas and (is_verb or only == "NOUN"):
            return only
    if form.upos == "VERB" and form.xpos in _INFLECTED and not unlisted_lemma(text, "VERB"):
        is_participle = form.xpos in _PARTICIPLES and text.endswith(("ed", "ing"))
        if "ADJ" in known or (is_participle and not known):  # "unavailing", "talented"
            return "ADJ"
        if text.endswith("s") and not known and unlisted_lemma(text, "NOUN"):  # "ribosomes"
            return "NOUN"
    return form.upos


def _lemma(text: str, upos: str, *, is_inflected: bool) -> str:
    if text in _OWN_LEMMA or (upos == "NOUN" and text in _PLURAL_ONLY):
        return text
    if not (lemmas := lemmas_by_class(text).get(upos)):
        return (is_inflected and unlisted_lemma(text, upos)) or text
    others = [lemma for lemma in lemmas if lemma != text and "-" not in lemma]
    # "To found" by its tag, and "spread" in any tense. A plural is one whatever its tag.
    is_plural = upos == "NOUN" and text[:-1] == lemmas[0]
    if not others or (text in lemmas and not is_inflected and not is_plural):
        return text
    if lemmas[0] == text and upos != "NOUN":
        return text
    if len(others) == 1 or upos in ("ADJ", "ADV"):
        return others[0]
    if upos == "NOUN":  # "leave" is commoner than "leaf" only as a verb
        return max(others, key=lambda lemma: (lemma.endswith(("f", "fe")), frequency(lemma)))
    commonest = max(others, key=frequency)
    return commonest if frequency(commonest) > _FAR_COMMONER * frequency(others[0]) else others[0]
