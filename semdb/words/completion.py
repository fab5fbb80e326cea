"""The words to offer while one is typed."""

from semdb.corpus.cleaning import clean_word
from semdb.store import function_words, lookup, words
from semdb.store.connection import Store
from semdb.store.words import Entry
from semdb.words.requests import CompletionRequest
from semdb.words.results import WordCount

# Several forms may be one word's.
_FORMS_PER_WORD = 4


def complete(store: Store, request: CompletionRequest) -> list[WordCount]:
    """First the word that `prefix` itself stands for, then those with a lemma or form so begun."""
    prefix, top = clean_word(request.prefix), request.top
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
    is_word = lookup.all_readings(store, prefix)
    meant = [lookup.meant_word(store, prefix, related=True)] if is_word else []
    return [WordCount.of(word) for word in dict.fromkeys(meant + begun)][:top]
