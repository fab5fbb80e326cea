"""Saying what a word's count leaves out."""

from semdb.messages import counted, times
from semdb.store import function_words
from semdb.store.lookup import Reading
from semdb.store.scope import Scope
from semdb.store.words import Entry

_READINGS_NAMED = 4


def other_readings(scope: Scope, text: str, word: Entry) -> list[Reading]:
    return [reading for reading in scope.readings(text) if not _is_same(reading.word, word)]


def coverage_notes(scope: Scope, text: str, word: Entry) -> list[str]:
    """The uses of `text` that are not in the count of `word`, and the strays that are."""
    forms = [] if word.id else function_words.forms_of(scope.store, word.lemma, word.pos)
    strays = {form.word.id for form in forms if form.word.id}
    others = sorted(other_readings(scope, text, word), key=lambda reading: -reading.uses)
    name = f"The count of {word.lemma} ({word.pos})" + f" where {scope.where}" * bool(scope.where)
    notes = []
    if rest := [reading for reading in others if reading.word.id not in strays]:
        size = counted(sum(reading.uses for reading in rest), "other use")
        notes.append(f"{name} leaves out {size} of {text.strip()!r}: {_listed(rest)}.")
    if included := [reading for reading in others if reading.word.id in strays]:
        notes.append(f"{name} includes what was tagged as {_listed(included)}.")
    return notes


def spelling_notes(scope: Scope, text: str, word: Entry) -> list[str]:
    """How many of the uses of "we" are the "us" that was asked for."""
    typed = text.strip()
    return [
        f"These are all the forms of {word.lemma} ({word.pos}). It is written {typed!r}"
        f" {times(reading.uses)}."
        for reading in scope.readings(text)
        if _is_same(reading.word, word) and typed.casefold() != word.lemma.casefold()
    ]


def _is_same(a: Entry, b: Entry) -> bool:
    """Whatever the frequency, which differs from scope to scope."""
    return a.id == b.id and a.word == b.word


def _listed(readings: list[Reading]) -> str:
    named = [f"{r.word.lemma} ({r.word.pos}, {r.uses:,})" for r in readings[:_READINGS_NAMED]]
    more = sum(reading.uses for reading in readings[_READINGS_NAMED:])
    return ", ".join(named) + f", and {more:,} more" * bool(more)
