"""The words to offer while one is typed."""

from semdb.corpus.cleaning import clean_word
from semdb.store import function_words, lookup, words
from semdb.store.connection import Store
from semdb.store.words import Entry

# Several forms may be one word's.
_FORMS_PER_WORD = 4


def completions(store: Store, prefix: str, top: int) -> list[Entry]:
    """First the word that `prefix` itself stands for, then those with a lemma or form so begun."""
    prefix = clean_word(prefix)
    uses: dict[Entry, int] = {}
    # One letter begins too many forms to read them all at a keystroke.
    wanted = _FORMS_PER_WORD * top if len(prefix) > 1 else 0
    for form in words.forms_starting_with(store, prefix, wanted):
        uses[form.word] = uses.get(form.word, 0) + form.frequency
    uses |= {word: word.frequency for word in words.starting_with(store, prefix, top)}
    begun = [
        word if word.id else function_words.function_word(store, word.lemma, word.pos)
        for word in sorted(uses, key=lambda word: (-uses[word], word.lemma, word.pos))[:top]
    ]
    meant = (
        [lookup.meant_word(store, prefix, related=True)]
        if lookup.all_readings(store, prefix)
        else []
    )
    return list(dict.fromkeys(meant + begun))[:top]
