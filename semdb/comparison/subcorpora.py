"""Two subcorpora side by side."""

from semdb.comparison.change import MIN_USES, changed_words
from semdb.comparison.keywords import keywords
from semdb.comparison.requests import SubcorporaRequest
from semdb.comparison.results import SubcorpusComparison, SubcorpusInfo
from semdb.comparison.sides import SubcorpusByFilter, overlap_notes, two_subcorpora
from semdb.store.sentences import SentenceFinder
from semdb.store.word_arrays import matching

_CONTENT_WORDS = ("noun", "verb", "adj", "adv")


def compare_subcorpora(
    subcorpus: SubcorpusByFilter, finder: SentenceFinder, request: SubcorporaRequest
) -> SubcorpusComparison:
    a, b = two_subcorpora(subcorpus, request.where, request.against)
    pos, top = request.pos, request.top
    key_a, key_b = keywords(a, b, matching(a.store, None, [pos] if pos else []), top)
    among = matching(a.store, None, [pos] if pos else _CONTENT_WORDS)
    changed = changed_words(finder, a, b, among, top)
    notes = [*dict.fromkeys([*a.notes, *b.notes]), *overlap_notes(a, b)]
    if not changed:
        notes.append(f"No word with {MIN_USES} uses on each side differs in its contexts.")
    sizes = [SubcorpusInfo(str(side.where), len(side.document_ids), side.tokens) for side in (a, b)]
    return SubcorpusComparison(sizes[0], sizes[1], key_a, key_b, changed, notes)
