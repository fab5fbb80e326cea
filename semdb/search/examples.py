"""The answer to `examples`: a page of occurrences, in one of three orders."""

import numpy as np

from semdb.arrays import Floats, Ints, distinct_rows, expand_ranges
from semdb.parsing.clarity import clarity
from semdb.preferences.association import log_dice, min_filler_count
from semdb.search.coverage import coverage_notes, spelling_notes
from semdb.search.occurrences import find_occurrences
from semdb.search.quoting import quote
from semdb.search.requests import ExamplesRequest
from semdb.search.results import Examples
from semdb.store.lookup import with_lexeme
from semdb.store.postings import Postings
from semdb.store.scope import Scope
from semdb.store.sentences import SentenceFinder, stable_random_key
from semdb.store.words import Entry

# The clearest sentences are weighed against each other this many at a time.
_BLOCK = 1000
# Against one point of clarity: a point of logDice, and each doubling of a collocate's repeats.
# Both were chosen by hand.
_TYPICALITY = 0.5
_REPETITION = 1.5


def find_examples(scope: Scope, finder: SentenceFinder, request: ExamplesRequest) -> Examples:
    text, page, top = request.word, request.page, request.top
    order = request.order or ("best" if request.seed is None else "random")
    word = scope.meant_word(text, request.pos, related=request.is_about_triples)
    if request.is_about_triples:
        with_lexeme(scope.store, word)
    postings = scope.postings(word.id) if word.id else Postings.unrelated(scope.hits(word).position)
    entries, title, notes = find_occurrences(scope.store, word, postings, request)
    notes = [*scope.notes, *coverage_notes(scope, text, word), *notes]
    if not request.is_about_triples:
        notes += spelling_notes(scope, text, word)
    pages = -(-len(entries) // top) if top else 0
    examples = []
    if page <= pages:
        places = finder.places(postings.position[entries])
        shown = slice((page - 1) * top, min(page * top, len(entries)))
        if order == "best":
            chosen = _best(finder, scope, word, postings, entries, places, shown)
        else:
            in_order = np.argsort(places, kind="stable")
            if order == "random":
                np.random.default_rng(request.seed or 0).shuffle(in_order)
            chosen = in_order[shown]
        examples = quote(
            finder, postings.only(entries[chosen]), mark_fillers=request.is_about_triples
        )
    elif pages:
        notes.append(f"There is no page {page}. The last one is {pages}.")
    return Examples(
        word.lemma, word.pos, title, scope.where, len(entries), page, pages, examples, notes
    )


def _best(
    finder: SentenceFinder,
    scope: Scope,
    word: Entry,
    postings: Postings,
    entries: Ints,
    places: Ints,
    shown: slice,
) -> Ints:
    """Indexes into `entries`. Only the blocks that the page touches are put in order."""
    key = stable_random_key(places) - postings.clarity[entries]
    first, stop = shown.start // _BLOCK * _BLOCK, min(-(-shown.stop // _BLOCK) * _BLOCK, len(key))
    clearest = np.flatnonzero(key <= np.partition(key, stop - 1)[stop - 1])
    clearest = clearest[np.argsort(key[clearest], kind="stable")][first:stop]
    totals, fillers = scope.slot_counts(word.id, max(min_filler_count(word), 2))
    dice = {(slot, filler): log_dice(n, totals[slot], f) for slot, filler, n, f in fillers}

    def score(block: Ints) -> Floats:
        if word.id:
            return _scores(postings, entries[block], dice)
        found = finder.sentences(postings.position[entries[block]])
        return clarity(found.stored.parses)[found.token].astype(np.float64)

    ordered = [
        block[np.argsort(-score(block), kind="stable")]
        for block in np.split(clearest, range(_BLOCK, len(clearest), _BLOCK))
    ]
    return np.concatenate(ordered)[shown.start - first : shown.stop - first]


def _scores(postings: Postings, entries: Ints, dice: dict[tuple[int, int], float]) -> Floats:
    """Clarity, plus the strength of the use's collocations, less for repeating one."""
    starts = postings.token_bounds()
    token = np.searchsorted(starts, entries, side="right") - 1
    owner, links = expand_ranges(starts[token], starts[token + 1])
    contexts = zip(postings.slot_id[links].tolist(), postings.filler[links].tolist(), strict=True)
    strength = np.array([max(dice.get(context, 0), 0) for context in contexts])
    strongest = np.lexsort((-strength, owner))[np.searchsorted(owner, np.arange(len(entries)))]
    rest = np.bincount(owner, strength) - strength[strongest]
    score = postings.clarity[entries] + _TYPICALITY * (strength[strongest] + np.sqrt(np.abs(rest)))
    _, collocation = distinct_rows(postings.filler[links[strongest]] * (strength[strongest] > 0))
    by_score = np.lexsort((-score, collocation))
    repeats = np.empty(len(entries))
    grouped = collocation[by_score]
    repeats[by_score] = np.arange(len(entries)) - grouped.searchsorted(grouped)
    return np.asarray(np.round(score - _REPETITION * np.log2(1 + repeats), 6))
