"""Two subcorpora side by side."""

from semdb.cache import ModelCache
from semdb.comparison.change import MIN_USES, changed_words
from semdb.comparison.fillers import overlap_notes
from semdb.comparison.keywords import keywords
from semdb.comparison.results import SubcorpusComparison, SubcorpusInfo
from semdb.store.lookup import check_pos
from semdb.store.subcorpora import Subcorpus
from semdb.store.word_arrays import matching

_CONTENT_WORDS = ("noun", "verb", "adj", "adv")


def compare_subcorpora(
    loaded: ModelCache, a: Subcorpus, b: Subcorpus, pos: str | None, top: int
) -> SubcorpusComparison:
    check_pos(pos)
    key_a, key_b = keywords(a, b, matching(a.store, None, [pos] if pos else []), top)
    among = matching(a.store, None, [pos] if pos else _CONTENT_WORDS)
    changed = changed_words(loaded, a, b, among, top)
    notes = [*dict.fromkeys([*a.notes, *b.notes]), *overlap_notes(a, b)]
    if not changed:
        notes.append(f"No word with {MIN_USES} uses on each side differs in its contexts.")
    sizes = [SubcorpusInfo(str(side.where), len(side.document_ids), side.tokens) for side in (a, b)]
    return SubcorpusComparison(sizes[0], sizes[1], key_a, key_b, changed, notes)
