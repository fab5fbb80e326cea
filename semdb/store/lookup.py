"""Finding the word of the corpus that a user means by some text, or saying why there is none.

A text may stand for each word that has it as its lemma, or is sometimes written so. The word with
most such uses is meant. docs/commands.md states the rule for users.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from semdb.corpus.cleaning import clean_word
from semdb.errors import PartOfSpeechError, UnknownWordError, WordError
from semdb.messages import did_you_mean, option, times, with_article
from semdb.parsing.version import RULES_VERSION
from semdb.parsing.words import Word, lowered
from semdb.store import function_words, state, words
from semdb.store.connection import Store
from semdb.store.spellings import may_be_several_tokens, suggest_spellings, token_around
from semdb.store.words import Entry, StoredForm

# What a use in another case counts for: "lake" is the noun, but "congress" is "Congress".
_OTHER_CASE = 0.02  # chosen by hand
# The share with which "have" the verb stands in for the auxiliary, where relations are needed.
_STAND_IN_SHARE = 0.1  # chosen by hand
_NAMED = 4


class Reading(NamedTuple):
    """A word that a text may stand for."""

    word: Entry
    uses: int  # those that the text covers: all of a lemma's, else the ones written so
    weight: float
    form_ids: list[int] | None  # of those uses; None for all of a lexeme's


def all_readings(store: Store, text: str, pos: str | None = None) -> list[Reading]:
    """Likeliest first, with function words, plural names, and phrasal verbs made from `text`."""
    forms = words.forms_written(store, clean_word(text))
    found = _lexemes(store, text, forms) + _function_words(store, clean_word(text), forms)
    plurals = [
        Reading(w, w.frequency, 0, None) for w in words.plural_names(store, clean_word(text))
    ]
    known = {reading.word for reading in found}
    return _ranked(found + [r for r in plurals if r.word not in known], text, pos)


def readings(store: Store, text: str, pos: str | None = None) -> list[Entry]:
    """The words with lexemes that `text` may stand for as it is, likeliest first."""
    found = _lexemes(store, text, words.forms_written(store, clean_word(text)))
    return [r.word for r in _ranked(found, text, pos) if not _lacks_particle(r.word, text)]


def _lexemes(store: Store, typed: str, forms: list[StoredForm]) -> list[Reading]:
    text = clean_word(typed)
    written: dict[Entry, list[StoredForm]] = defaultdict(list)
    for form in forms:
        if form.word.id:
            written[form.word].append(form)
    # A treebank's lemma may have characters that cleaning changes.
    named = {word for lemma in {text, typed} for word in words.with_lemma(store, lemma)}
    return [_reading(w, text, written[w], w in named) for w in named | set(written)]


def _function_words(store: Store, text: str, forms: list[StoredForm]) -> list[Reading]:
    lemma = lowered(text, state.recorded_language(store))
    own = [form for form in forms if not form.word.id]
    # Finding "was" from "be" takes a pass over all forms, which a tagging error is not worth.
    is_mistagged = _total(own) < function_words.MISTAGGED_SHARE * _total(forms)
    covered: dict[Entry, list[StoredForm]] = defaultdict(list)
    for form in {*own, *([] if is_mistagged else function_words.inflected_forms(store, lemma))}:
        covered[form.word].append(form)
    found = []
    for word, its_forms in covered.items():
        reading = _reading(word, text, its_forms, False)
        if is_mistagged:
            found.append(reading._replace(word=word._replace(frequency=reading.uses)))
        else:
            found.append(
                reading._replace(word=function_words.function_word(store, word.lemma, word.pos))
            )
    return found


def _reading(word: Entry, text: str, forms: list[StoredForm], is_lemma: bool) -> Reading:
    uses = word.frequency if is_lemma else _total(forms)
    if forms:
        as_typed = [f for f in forms if text in (f.text, f"{f.text} {f.particle}")]
        share = _total(as_typed) / _total(forms)
    else:
        share = float(word.lemma == text)
    weight = uses * max(share, _OTHER_CASE)
    is_whole = word.id and uses == word.frequency
    return Reading(word, uses, weight, None if is_whole else [form.id for form in forms])


def _total(forms: Sequence[StoredForm]) -> int:
    return sum(form.frequency for form in forms)


def _lacks_particle(word: Entry, text: str) -> bool:
    return word.pos == "verb" and " " in word.lemma and len(text.split()) == 1


def _ranked(found: list[Reading], typed: str, pos: str | None) -> list[Reading]:
    text = clean_word(typed)
    is_acronym = len(text) > 1 and text.isupper()

    def rank(reading: Reading) -> tuple[object, ...]:
        lemma = reading.word.lemma
        same_letters = lemma.casefold() == text.casefold()
        return (
            # With a part of speech the lemma wins, so that every word can be reached.
            not (pos and lemma == typed),
            not ((pos or is_acronym) and lemma == text),
            _lacks_particle(reading.word, text),
            same_letters and lemma.lower() != text.lower(),  # "Maße" is not "Masse"
            not (pos and same_letters),
            -reading.weight,
            not same_letters,
            Word(lemma, reading.word.pos),
        )

    return sorted((reading for reading in found if pos in (None, reading.word.pos)), key=rank)


def meant_word(store: Store, text: str, pos: str | None = None, *, related: bool = False) -> Entry:
    """With `related`, a function word gives way to one with relations, unless that is rare."""
    found = all_readings(store, text, pos)
    if not found:
        raise _no_word(store, text, pos)
    least = _STAND_IN_SHARE * sum(reading.weight for reading in found)
    stand_ins = [r for r in found if related and r.word.id and r.weight >= least]
    return (found[0] if found[0].word.id or not stand_ins else stand_ins[0]).word


def find_word(store: Store, text: str, pos: str | None = None) -> Entry:
    """For a question that needs a lexeme."""
    return with_lexeme(store, meant_word(store, text, pos, related=True))


def with_lexeme(store: Store, word: Entry) -> Entry:
    if word.id:
        return word
    message = (
        f"{word.lemma!r} occurs {times(word.frequency)} as {with_article(word.pos)}, and so has no"
        " relations and no vector. It can be counted and quoted."
    )
    if others := readings(store, word.lemma):
        raise _try_other_pos(UnknownWordError, f"{message} The corpus also has", word.pos, others)
    raise UnknownWordError(message, value=word.lemma)


def _try_other_pos(
    kind: type[WordError], lead: str, pos: str | None, others: Sequence[Entry]
) -> WordError:
    seen = ", ".join(f"{e.lemma} ({e.pos}, {times(e.frequency)})" for e in others[:_NAMED])
    return kind(
        f"{lead} {seen}. Try " + option("pos", others[0].pos) + ".",
        parameter="pos",
        value=pos,
        suggestions=dict.fromkeys(entry.pos for entry in others),
    )


def _no_word(store: Store, text: str, pos: str | None) -> WordError:
    if others := [reading.word for reading in all_readings(store, text)]:
        lead = f"The corpus never has {text!r} as {with_article(str(pos))}, only"
        return _try_other_pos(PartOfSpeechError, lead, pos, others)
    token = token_around(store, clean_word(text))
    if token:
        cause = "occurs only within longer words."
    elif "-" in text.strip("-") and state.documents_parsed_before(store, RULES_VERSION):
        cause = (
            "is not one word of this store, which was parsed by older rules that split words at"
            " hyphens. `semdb reparse` joins them."
        )
    elif may_be_several_tokens(store, clean_word(text)):
        cause = (
            "is not one word of the corpus. It may be there as several tokens, which are not"
            " counted together: look up one of its parts."
        )
    else:
        cause = "does not occur in the corpus."
    near = [token] if token else suggest_spellings(store, text)
    return UnknownWordError(f"{text!r} {cause}{did_you_mean(near)}", value=text, suggestions=near)
