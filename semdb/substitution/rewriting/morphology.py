"""English words on their own: their forms, their number, and "a" or "an"."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from semdb.substitution.rewriting.dictionary import (
    UNLISTED,
    chosen_form,
    is_listed,
    listed_forms,
    paradigms,
    rarity,
    word_list,
)

# How much rarer than its lemma a form is, in the units of `rarity`.
_MASS_GAP = 180  # "advices" is past it, "histories" is not
_COUNT_GAP = 80  # "facts" is within it, "foods" is not
_SHORT_SUFFIX_GAP = 320  # "realer" is past it
_LONG_SUFFIX_GAP = 170  # "commoner" is past it, "quieter" is not
_ARCHAIC_GAP = 50  # of a participle, beside the past in -ed
_SHORT = re.compile(r"[^aeiou]*[aeiouy]+[^aeiouy]*e?|.*(y|le|ow|er)")
_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|onc?e\b|onetime|oneness|uni(?![mnd])|unidi|unanim|u[^aeiounp][aeiou]|ukr)[aeiou]"
    r"|hour|hono|honest|heir|8|1[18](\d\d)?(?!\d)"
)


class Number(IntEnum):
    """Also the column in the table of determiners."""

    SINGULAR = 0
    MASS = 1
    PLURAL = 2


def split_at_head(lemma: str, pos: str) -> tuple[str, str, str]:
    """The word that inflects, with what is before and after it: ("", "mother", "-in-law")."""
    parts = re.split(r"([ -])", lemma)
    words, links = parts[::2], word_list("prepositions") | word_list("particles")
    head = next((i for i, word in enumerate(words[1:]) if word in links), len(words) - 1)
    if pos == "verb" and " " in lemma:
        first = lemma.split(" ")[0]
        is_adverb = first in ("not", "never") or first.endswith("ly")
        head = first.count("-") + (is_adverb and not is_listed(first, "verb"))
    elif (
        pos == "noun" and head == len(words) - 2 and "-" in lemma and not words[head].endswith("er")
    ):
        head += 1  # "check-ups", but "runners-up"
    return "".join(parts[: 2 * head]), words[head], "".join(parts[2 * head + 1 :])


def inflected(word: str, pos: str, tag: str, attested: Sequence[str] = ()) -> str:
    """A noun or verb under a Penn tag. `attested` has the corpus's forms, commonest first."""
    if tag in ("", "VB", "VBP") or (pos == "noun" and word in word_list("same_in_plural")):
        return word
    listed = [form for form in listed_forms(word, pos, tag) if pos == "verb" or form != word]
    if tag == "VBN" and listed:
        # The dictionary has only "staid" and "blest" for "stayed" and "blessed".
        usual = min(map(rarity, listed)) - _ARCHAIC_GAP
        pasts = listed_forms(word, pos, "VBD")
        listed += [past for past in pasts if past.endswith("ed") and rarity(past) < usual]
    seen = [form for form in attested if form in listed or not (listed or form == word)]
    known = chosen_form(word, tag) or next(iter(seen), None) or min(listed, key=rarity, default="")
    return known or _regular(word, tag)


def finite(verb: str, tag: str, person: str, attested: Sequence[str] = ()) -> str:
    """A verb in the tense of `tag`, for a subject like "I", "it" or "they"."""
    if verb != "be":
        present = "VBZ" if person == "it" else "VBP"
        return inflected(verb, "verb", tag if tag == "VBD" else present, attested)
    if tag == "VBD":
        return "were" if person == "they" else "was"
    return {"I": "am", "it": "is", "they": "are"}[person]


def person_of(word: str, *, plural: bool) -> str:
    """The pronoun, of "I", "it" and "they", whose verbs a subject takes."""
    subject = paradigms("pronouns").get(word.lower(), [word.lower()])[0]
    plurals = ("we", "you", "they", "these", "those", "both", "many", "few", "several", "others")
    return "I" if subject == "I" else "they" if plural or subject in plurals else "it"


def with_suffix(word: str, pos: str, tag: str) -> str | None:
    """The comparative or superlative in one word, where that is usual."""
    if word in word_list("quantifiers") or lemma_of(word, "adj", ("JJR", "JJS")):
        return word
    if pos == "adv" and word.endswith("ly") and word != "early":
        return chosen_form(word, tag)
    if word.startswith("well-"):
        return f"{with_suffix('well', pos, tag)}{word.removeprefix('well')}"
    forms = listed_forms(word, "adj", tag) or listed_forms(word, "adv", tag)
    gap = _SHORT_SUFFIX_GAP if _SHORT.fullmatch(word) else _LONG_SUFFIX_GAP
    usual = [form for form in forms if rarity(form) < min(rarity(word) + gap, UNLISTED)]
    return chosen_form(word, tag) or min(usual, key=rarity, default=None)


def lemma_of(form: str, pos: str, tags: Sequence[str]) -> str | None:
    """The lemma of a candidate that came already inflected, such as "telling" or "better"."""
    stems = [form[:-cut] + end for cut in (1, 2, 3, 4) for end in ("", "e", "y")]
    lemmas = (*stems, "good", "bad", "far", "be", "have")
    return next((w for w in lemmas for tag in tags if form in listed_forms(w, pos, tag)), None)


def as_verb(word: str) -> str | None:
    """The verb's lemma, or None for a word that is known only as something else."""
    if is_listed(word, "verb") or word == "be":
        return word
    is_known = is_listed(word) or lemma_of(word, "noun", ["NNS"])
    is_verb = not is_known or rarity(_regular(word, "VBD")) < UNLISTED
    return lemma_of(word, "verb", ("VBG", "VBN", "VBD", "VBZ")) or (word if is_verb else None)


@lru_cache(100_000)
def fixed_number(noun: str) -> Number | None:
    """MASS for "evidence", PLURAL for "clothes", and None for a noun with both numbers."""
    if noun in word_list("same_in_plural") or noun in word_list("count"):
        return None
    if noun in word_list("plural"):
        return Number.PLURAL
    if noun in word_list("mass") or noun in word_list("singular_in_s") or noun.endswith("ics"):
        return Number.MASS
    plurals = listed_forms(noun, "noun", "NNS")
    if (plurals in ([], [noun]) or lemma_of(noun, "noun", ["NNS"])) and re.search(
        "[^isu']s$", noun
    ):
        return Number.PLURAL
    return Number.MASS if noun in plurals and _plural_gap(noun) > _MASS_GAP else None


def needs_determiner(noun: str) -> bool:
    """Whether the singular is seldom bare, as "fact" is and "truth" is not."""
    if fixed_number(noun) is not None or not is_listed(noun, "noun"):
        return False
    return noun not in listed_forms(noun, "noun", "NNS") or _plural_gap(noun) < _COUNT_GAP


def can_be_bare(noun: str) -> bool:
    return is_listed(noun, "noun") and not needs_determiner(noun)


def _plural_gap(noun: str) -> int:
    plural = rarity(inflected(noun, "noun", "NNS"))
    return UNLISTED if plural == UNLISTED else plural - rarity(noun)


def indefinite_article(text: str) -> str:
    word = re.split(r"[\W_]", text)[0]
    has_word_shape = re.fullmatch(r"[^AEIOU]?([AEIOU]+[^AEIOU]{1,2})+[AEIOU]*", word)
    is_initials = word.isupper() and not (len(word) > 3 and has_word_shape)
    if word[:1].isalpha() and (
        is_initials or len(word) == 1 or not re.search("(?i)[aeiouy]", word)
    ):
        return "an" if word[0].lower() in "aefhilmnorsx" else "a"
    return "an" if _VOWEL_SOUND.match(word.lower().replace("é", "e")) else "a"


def _regular(word: str, tag: str) -> str:
    if tag == "NNS" and word.endswith("man") and is_listed(word[:-3].removesuffix("s")):
        return word[:-3] + "men"
    if tag in ("NNS", "VBZ"):
        if re.search("(s|x|z|ch|sh)$", word):
            return re.sub("(?<=s)is$", "", word) + "es"
        return re.sub("(?<=[^aeiou])y$", "ie", word) + "s"
    stem = re.sub(r"^[^aeiou]+[aeiou]([bdglmnpt])$", r"\g<0>\1", word)
    if tag == "VBG":
        return re.sub("(?<=[^eoy])e$", "", stem) + "ing"
    return re.sub("(?<=[^aeiou])y$", "i", stem).removesuffix("e") + "ed"
