"""An English substitute in the form that its place needs."""

from collections.abc import Sequence
from typing import NamedTuple

from semdb.substitution.rewriting.dictionary import is_listed, paradigms, word_list
from semdb.substitution.rewriting.frame import FINITE, POSSESSIVE, POSSESSIVE_ALONE, Needs
from semdb.substitution.rewriting.morphology import (
    Number,
    as_verb,
    finite,
    fixed_number,
    inflected,
    needs_determiner,
    split_at_head,
    with_suffix,
)

# Fewer sightings of a form under a tag may all be the tagger's errors.
_TRUSTED_COUNT = 5

Attested = Sequence[tuple[str, str, str, int]]  # text, tag, features and count, commonest first


class Inflected(NamedTuple):
    text: str
    number: Number = Number.SINGULAR
    has_suffix: bool = False  # of a comparative or superlative


def english_form(needs: Needs, lemma: str, seen: Attested) -> Inflected:
    if needs.pos == "pron":
        row = paradigms("pronouns").get(lemma.lower())
        is_possessive = needs.case in (POSSESSIVE, POSSESSIVE_ALONE)
        return Inflected(row[needs.case] if row else lemma + "'s" * is_possessive)
    if needs.pos in ("adj", "adv") and needs.tag:
        if compared := with_suffix(lemma, needs.pos, needs.tag):
            return Inflected(compared, has_suffix=True)
        degree = "more " if needs.tag == "JJR" else "most "
        return Inflected(degree * (needs.adds_degree_word and not lemma.startswith(degree)) + lemma)
    if needs.pos not in ("noun", "verb"):
        return Inflected(lemma)

    before, head, after = split_at_head(lemma, needs.pos)
    attested = [t.lower() for t, tag, _, n in seen if tag == needs.tag and n >= _TRUSTED_COUNT]
    attested = [] if before or after.startswith("-") or not head.islower() else attested
    if needs.pos == "verb":
        verb = as_verb(head) or ("" if after else head)
        if not verb or (after and head in word_list("modals")):
            return Inflected(lemma)
        if before == "not " and needs.tag in FINITE:
            return Inflected(f"{finite('do', needs.tag, needs.person)} not {verb}{after}")
        return Inflected(before + _verb(needs, verb, attested) + after)
    number = fixed_number(head)
    if number is None and (needs.tag or (needs.is_quantified and needs_determiner(head))):
        head, number = inflected(head, "noun", "NNS", attested), Number.PLURAL
    return Inflected(before + head + after, number or Number.SINGULAR)


def _verb(needs: Needs, verb: str, attested: list[str]) -> str:
    tag = needs.be_for_do if verb == "be" and needs.be_for_do else needs.tag
    if needs.needs_do and verb != "be":
        return verb
    if tag in FINITE:
        return finite(verb, tag, needs.person, attested if tag != "VBP" else ())
    return inflected(verb, "verb", tag, attested)


def is_separable(verb: str) -> bool:
    """Whether a pronoun goes inside: "give it up", "take it into account", but "look after it"."""
    first, *rest = verb.split()
    prepositions = word_list("prepositions")
    if len(rest) != 1:
        return len(rest) == 2 and rest[0] in prepositions and rest[1] not in prepositions
    if rest[0] in word_list("particles_or_prepositions"):
        return first in word_list("moving")
    return rest[0] in word_list("particles") or (
        rest[0] not in prepositions and is_listed(rest[0], "adj")
    )


def ends_in_preposition(lemma: str) -> bool:
    """True of "rely on" and "fond of", but not of "carry on", which needs no object."""
    first, *rest = lemma.split()
    if len(rest) == 1 and rest[0] in word_list("particles_or_prepositions"):
        return first not in word_list("moving") | word_list("going")
    return bool(rest) and rest[-1] in word_list("prepositions")
