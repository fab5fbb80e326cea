"""The answer to `examples`: a page of occurrences, in one of three orders."""

from typing import get_args

import numpy as np

from semdb.arrays import Floats, Ints, distinct_rows, expand_ranges
from semdb.cache import ModelCache
from semdb.errors import UsageError
from semdb.parsing.clarity import clarity
from semdb.preferences.association import log_dice
from semdb.search.coverage import coverage_notes, spelling_notes
from semdb.search.occurrences import Pattern, find_occurrences
from semdb.search.quoting import quote
from semdb.search.results import Examples, Order
from semdb.store.lookup import with_lexeme
from semdb.store.postings import Postings
from semdb.store.scope import Scope
from semdb.store.sentences import stable_random_key
from semdb.store.words import Entry
from semdb.words.profile import min_count_for

# The clearest sentences are weighed against each other this many at a time.
_BLOCK = 1000
_TYPICALITY = 0.5
_REPETITION = 1.5


def page_of_examples(
    loaded: ModelCache,
    scope: Scope,
    text: str,
    pos: str | None,
    pattern: Pattern,
    *,
    order: Order,
    seed: int,
    page: int,
    top: int,
) -> Examples:
    if order not in get_args(Order):
        raise UsageError(f"The order is one of {', '.join(get_args(Order))}, not {order!r}.")
    if page < 1 or seed < 0:
        raise UsageError(f"Pages count from 1 and seeds from 0, unlike {min(page, seed)}.")
    word = scope.meant_word(text, pos, related=pattern != Pattern())
    if pattern != Pattern():
        with_lexeme(scope.store, word)
    uses = scope.uses(word.id) if word.id else Postings.unrelated(scope.hits(word).position)
    entries, title, notes = find_occurrences(scope.store, word, uses, pattern)
    notes = [*scope.notes, *coverage_notes(scope, text, word), *notes]
    if pattern == Pattern():
        notes += spelling_notes(scope, text, word)
    pages = -(-len(entries) // top) if top else 0
    examples = []
    if page <= pages:
        places = loaded.sentences.places(uses.position[entries])
        shown = slice((page - 1) * top, min(page * top, len(entries)))
        if order == "best":
            chosen = _best(loaded, scope, word, uses, entries, places, shown)
        else:
            in_order = np.argsort(places, kind="stable")
            if order == "random":
                np.random.default_rng(seed).shuffle(in_order)
            chosen = in_order[shown]
        examples = quote(loaded, uses.only(entries[chosen]), mark_fillers=pattern != Pattern())
    elif pages:
        notes.append(f"There is no page {page}. The last one is {pages}.")
    return Examples(
        word.lemma, word.pos, title, scope.where, len(entries), page, pages, examples, notes
    )


def _best(
    loaded: ModelCache,
    scope: Scope,
    word: Entry,
    uses: Postings,
    entries: Ints,
    places: Ints,
    shown: slice,
) -> Ints:
    """Indexes into `entries`. Only the blocks that the page touches are put in order."""
    key = stable_random_key(places) - uses.clarity[entries]
    first, stop = shown.start // _BLOCK * _BLOCK, min(-(-shown.stop // _BLOCK) * _BLOCK, len(key))
    clearest = np.flatnonzero(key <= np.partition(key, stop - 1)[stop - 1])
    clearest = clearest[np.argsort(key[clearest], kind="stable")][first:stop]
    totals, fillers = scope.slot_counts(word.id, max(min_count_for(word), 2))
    dice = {(slot, filler): log_dice(n, totals[slot], f) for slot, filler, n, f in fillers}

    def merit(block: Ints) -> Floats:
        if word.id:
            return _merit(uses, entries[block], dice)
        found = loaded.sentences.sentences(uses.position[entries[block]])
        return clarity(found.stored.parses)[found.token].astype(np.float64)

    ordered = [
        block[np.argsort(-merit(block), kind="stable")]
        for block in np.split(clearest, range(_BLOCK, len(clearest), _BLOCK))
    ]
    return np.concatenate(ordered)[shown.start - first : shown.stop - first]


def _merit(uses: Postings, entries: Ints, dice: dict[tuple[int, int], float]) -> Floats:
    """Clarity, plus the strength of the use's collocations, less for repeating one."""
    starts = uses.token_bounds()
    token = np.searchsorted(starts, entries, side="right") - 1
    owner, links = expand_ranges(starts[token], starts[token + 1])
    contexts = zip(uses.slot[links].tolist(), uses.filler[links].tolist(), strict=True)
    strength = np.array([max(dice.get(context, 0), 0) for context in contexts])
    strongest = np.lexsort((-strength, owner))[np.searchsorted(owner, np.arange(len(entries)))]
    rest = np.bincount(owner, strength) - strength[strongest]
    merit = uses.clarity[entries] + _TYPICALITY * (strength[strongest] + np.sqrt(np.abs(rest)))
    _, collocation = distinct_rows(uses.filler[links[strongest]] * (strength[strongest] > 0))
    by_merit = np.lexsort((-merit, collocation))
    repeats = np.empty(len(entries))
    grouped = collocation[by_merit]
    repeats[by_merit] = np.arange(len(entries)) - grouped.searchsorted(grouped)
    return np.asarray(np.round(merit - _REPETITION * np.log2(1 + repeats), 6))
