"""Two words side by side, or one word in two subcorpora."""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from semdb.comparison.requests import CompareRequest
from semdb.comparison.results import ComparedFiller, ComparedSlot, Comparison, Side
from semdb.comparison.sides import SubcorpusByFilter, overlap_notes, two_subcorpora
from semdb.errors import NotBuiltError, UsageError, WordError
from semdb.messages import option, times
from semdb.preferences.association import log_dice, min_filler_count
from semdb.preferences.headings import heading
from semdb.preferences.likelihood import signed_log_likelihood
from semdb.search.coverage import coverage_notes
from semdb.store import triples, words
from semdb.store.scope import Scope
from semdb.store.subcorpora import Subcorpus
from semdb.store.words import Entry
from semdb.words.counted_neighbors import counted_similarity
from semdb.words.neighbors import SpaceByName, neighbors_of
from semdb.words.report import no_relations_notes
from semdb.words.similarity import find_pair, score_pair

# A filler sets one side apart if it is this many times as likely there, with p < 0.05.
_RATIO = 2
_SIGNIFICANT = 3.84
_FEW_USES = 30


class _Party(NamedTuple):
    scope: Scope
    word: Entry
    label: str
    typed: str


def compare_words(scope: Scope, spaces: SpaceByName, request: CompareRequest) -> Comparison:
    a, b = request.a, str(request.b)
    first, second = find_pair(scope, a, b, request.pos)
    if first == second:
        raise UsageError(
            f"{a!r} and {b!r} are the same word, {first.lemma!r}. To compare it with itself in two"
            " subcorpora, give it once, with " + option("where") + "."
        )
    similarity = None
    if isinstance(scope, Subcorpus) and first.id and second.id:
        similarity = round(counted_similarity(scope, first, second), 4)
    elif first.id and second.id:
        with suppress(NotBuiltError, WordError):
            space = spaces("default")
            similarity = score_pair(space, first, second)
    parties = [_Party(scope, first, first.lemma, a), _Party(scope, second, second.lemma, b)]
    return _compare(spaces, parties, f"{first.lemma}/{second.lemma}", similarity, request.top, [])


def compare_across(
    subcorpus: SubcorpusByFilter, spaces: SpaceByName, request: CompareRequest
) -> Comparison:
    (a, b), text = two_subcorpora(subcorpus, str(request.where), request.against), request.a
    word = subcorpus(f"({a.where}) or ({b.where})").meant_word(text, request.pos, related=True)
    parties = [_Party(side, side.present(word), str(side.where), text) for side in (a, b)]
    return _compare(spaces, parties, word.lemma, None, request.top, overlap_notes(a, b))


def _compare(
    spaces: SpaceByName,
    parties: list[_Party],
    name: str,
    similarity: float | None,
    top: int,
    notes: list[str],
) -> Comparison:
    sides = []
    for scope, word, label, typed in parties:
        notes += [*scope.notes, *coverage_notes(scope, typed, word), *no_relations_notes(word)]
        neighbors = []
        try:
            if word.id:
                neighbors = neighbors_of(scope, spaces, word, top, "default").neighbors
        except (NotBuiltError, WordError) as error:
            notes.append(error.message)
        if word.frequency < _FEW_USES:
            notes.append(f"{label}: seen {times(word.frequency)}, so only large differences show.")
        rate = scope.per_million(word.frequency)
        sides.append(
            Side(word.lemma, word.pos, scope.where, label, word.frequency, rate, neighbors)
        )
    related = all(party.word.id for party in parties)
    slots = _compared_slots(parties[0], parties[1], name, top) if related else []
    return Comparison(sides[0], sides[1], similarity, slots, list(dict.fromkeys(notes)))


def _compared_slots(a: _Party, b: _Party, name: str, top: int) -> list[ComparedSlot]:
    counts = [party.scope.slot_counts(party.word.id) for party in (a, b)]
    seen: dict[tuple[int, int], list[tuple[int, float]]] = defaultdict(lambda: [(0, 0), (0, 0)])
    for side, (totals, fillers) in enumerate(counts):
        for slot, filler, count, frequency in fillers:
            seen[slot, filler][side] = count, log_dice(count, totals[slot], frequency)
    recurring = {key: pair for key, pair in seen.items() if pair[0][0] + pair[1][0] > 2}
    size_a, size_b = a.word.frequency, b.word.frequency
    tables = [(n, size_a, n + m) for (n, _), (m, _) in recurring.values()]
    gaps = signed_log_likelihood(tables, size_a + size_b)
    entries = words.by_id(a.scope.store, {filler for _, filler in recurring})

    lists: dict[int, tuple[list[ComparedFiller], ...]] = defaultdict(lambda: ([], [], []))
    for ((slot, filler), ((n, dice_a), (m, dice_b))), gap in zip(
        recurring.items(), gaps, strict=True
    ):
        rates = n / size_a, m / size_b
        if abs(gap) >= _SIGNIFICANT and max(rates) >= _RATIO * min(rates):
            column, score = 0 if gap > 0 else 2, abs(gap)
        elif n >= min_filler_count(a.word) and m >= min_filler_count(b.word):
            column, score = 1, min(dice_a, dice_b)
        else:
            continue
        lists[slot][column].append(ComparedFiller(*entries[filler].word, n, m, round(score, 3)))

    slots = triples.slots(a.scope.store, lists)
    compared = [
        ComparedSlot(
            *slots[slot],
            heading(slots[slot], name),
            counts[0].totals.get(slot, 0),
            counts[1].totals.get(slot, 0),
            *(sorted(c, key=lambda f: (-f.score, f.word, f.pos))[:top] for c in columns),
        )
        for slot, columns in lists.items()
    ]
    return sorted(
        compared, key=lambda s: (-s.total_a / size_a - s.total_b / size_b, s.relation, s.direction)
    )
