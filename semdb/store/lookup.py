"""From what a user typed to a word of the corpus, or to the reason that there is none."""

from functools import lru_cache

from semdb.corpus.cleaning import clean_word
from semdb.errors import PartOfSpeechError, UnknownWordError, UsageError
from semdb.parsing.words import PARTS_OF_SPEECH
from semdb.results.text import times, with_article
from semdb.store import words
from semdb.store.connection import Store
from semdb.store.words import Entry

# "Saw" means "see" unless the word "saw" has at least this share of that form's uses.
_LEMMA_SHARE = 0.05


def check_pos(pos: str | None) -> None:
    if pos is not None and pos not in PARTS_OF_SPEECH:
        raise UsageError(f"{pos!r} is not a part of speech here. Use {', '.join(PARTS_OF_SPEECH)}.")


def readings(store: Store, text: str, pos: str | None = None) -> list[Entry]:
    """The words that `text` may stand for, likeliest first."""
    text = clean_word(text)
    weights = {entry: float(count) for entry, count in words.with_form(store, text)}
    for entry in words.with_lemma(store, text):
        # With a part of speech given, a lemma always wins, so that every word can be reached.
        weights[entry] = entry.frequency * (1e9 if pos else 1 / _LEMMA_SHARE)
    found = [entry for entry in weights if pos in (None, entry.pos)]

    def rank(entry: Entry) -> tuple[bool, bool, float, str, str]:
        # "BASIC" is not "Basic", but "paris" is mostly "Paris". And "Maße" is not "Masse".
        is_exact = bool(pos) and entry.lemma == text and not text.islower()
        is_respelled = entry.lemma.casefold() == text.casefold() and (
            entry.lemma.lower() != text.lower()
        )
        return not is_exact, is_respelled, -weights[entry], entry.lemma, entry.pos

    return sorted(found, key=rank)


def find_word(store: Store, text: str, pos: str | None = None) -> Entry:
    check_pos(pos)
    if found := readings(store, text, pos):
        return found[0]
    if others := readings(store, text):
        seen = ", ".join(f"{e.lemma} ({e.pos}, {times(e.frequency)})" for e in others[:4])
        raise PartOfSpeechError(
            f"The corpus never has {text!r} as {with_article(str(pos))}, only {seen}."
            f" Try --pos {others[0].pos}."
        )
    if words.is_function_word(store, clean_word(text)):
        raise UnknownWordError(
            f"{text!r} occurs only as a function word, number or symbol. semdb answers for nouns,"
            " verbs, adjectives, adverbs, names and pronouns."
        )
    raise UnknownWordError(
        f"{text!r} does not occur in the corpus.{suggest_spellings(store, text)}"
    )


def suggest_spellings(store: Store, text: str, min_count: int = 1) -> str:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    text = clean_word(text).casefold()
    near = process.extract(
        text,
        _spellings(store, store.revision(), min_count),
        scorer=OSA.distance,
        score_cutoff=1 if len(text) < 5 else 2,
        limit=4,
    )
    others = [repr(spelling) for spelling, _, _ in near if spelling != text][:3]
    return f" Did you mean {' or '.join(others)}?" if others else ""


@lru_cache(maxsize=2)
def _spellings(store: Store, revision: tuple[int, int], min_count: int) -> list[str]:
    """Kept while the store stays the same, since a batch may have many unknown words."""
    return list(dict.fromkeys(words.folded_lemmas(store, min_count)))
