"""The answer to `senses`: a sample of a word's uses in groups, and what marks each group out."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from semdb.arrays import Floats
from semdb.errors import RareWordError
from semdb.messages import command, times
from semdb.preferences.headings import phrase, reads_as_phrase
from semdb.preferences.table import Context, Preferences, slots_and_fillers
from semdb.search.coverage import coverage_notes
from semdb.search.quoting import quote
from semdb.senses.grouping import group_uses
from semdb.senses.requests import SensesRequest
from semdb.senses.results import Sense, SenseFiller, Senses
from semdb.spaces.similarity import best_first
from semdb.spaces.space import AlignedSpace
from semdb.store.scope import Scope
from semdb.store.sentences import SentenceFinder
from semdb.substitution.counts.ranker import CountsRanker
from semdb.substitution.results import Substitute
from semdb.uses.reading import UseReader
from semdb.uses.stored import sample_uses
from semdb.uses.use import Use
from semdb.uses.vectors import token_vectors

# All chosen by hand.
SAMPLE_SIZE = 800
_MIN_USES, _FEW_USES = 6, 60  # with fewer, there is no answer, or one with a warning
_USES_RANKED, _FILLERS, _SUBSTITUTES = 8, 8, 5  # for each group
_COUNT_DISCOUNT = 0.8  # so that a filler seen once hardly counts
_OUTER_PENALTY, _REPEAT_PENALTY = 10, 4  # in grades of a sentence's clarity


def find_senses(
    scope: Scope,
    finder: SentenceFinder,
    reader: UseReader,
    topic: AlignedSpace,
    ranker: CountsRanker,
    request: SensesRequest,
) -> Senses:
    text, preferences = request.word, reader.preferences
    word = scope.find_word(text, request.pos)
    if word.frequency < _MIN_USES:
        within = f" where {scope.where}" if scope.where else ""
        raise RareWordError(
            f"{word.lemma!r} ({word.pos}) occurs {times(word.frequency)}{within}, which is too"
            " seldom to group its uses. " + command("examples") + " shows them all.",
            value=text,
        )
    postings, uses = sample_uses(scope, finder, reader, word, SAMPLE_SIZE)
    label, centrality = group_uses(token_vectors(preferences, topic, uses), request.groups)
    central_first = np.argsort(-centrality, kind="stable")
    members = [central_first[label[central_first] == number] for number in np.unique(label)]
    grouped = [[uses[index] for index in group] for group in members]
    substitutes = _substitutes(ranker, grouped)
    senses, anywhere = [], _links(uses)
    for group, own, best in zip(members, grouped, substitutes, strict=True):
        quoted = _quotable(own, postings.clarity[group].astype(np.float64), request.examples)
        fillers, share = _fillers(preferences, own, anywhere), round(len(group) / len(uses), 3)
        senses.append(Sense(share, fillers, best, quote(finder, postings.only(group[quoted]))))
    notes = [*scope.notes, *coverage_notes(scope, text, word), *preferences.space.lag_notes]
    if len(uses) < _FEW_USES:
        notes.append(f"With only {len(uses)} uses, the groups are rough.")
    return Senses(*word.word, word.frequency, len(uses), scope.where, senses, notes)


def _links(uses: Sequence[Use]) -> Counter[Context]:
    return Counter(link.unspelled() for use in uses for link in use.links)


def _fillers(
    preferences: Preferences, group: Sequence[Use], anywhere: Counter[Context]
) -> list[SenseFiller]:
    """Those that recur in the group, are seldom in the others, and are typical of the word."""
    row, inside, slots = group[0].row, _links(group), preferences.columns.slots
    links = [link for link in inside if preferences.is_content_word(link.filler)]
    links = [link for link in links if reads_as_phrase(slots[link.slot_index])]
    slot_indexes, fillers = slots_and_fillers(links)
    seen = preferences.counts(row, slot_indexes, fillers)
    dice = np.sqrt(seen / (preferences.frequency[fillers] + preferences.frequency[row]))
    scores = dice * [(inside[c] - _COUNT_DISCOUNT) * (inside[c] / anywhere[c]) ** 2 for c in links]
    found: dict[str, SenseFiller] = {}
    for link in (links[int(index)] for index in best_first(scores, 2 * _FILLERS)):
        slot = slots[link.slot_index]
        for filler in preferences.space.entries([link.filler]):
            text = phrase(slot, group[0].word.lemma, filler.lemma)
            found.setdefault(text, SenseFiller(*slot, *filler.word, text, inside[link]))
    return list(found.values())[:_FILLERS]


def _substitutes(ranker: CountsRanker, groups: Sequence[Sequence[Use]]) -> list[list[Substitute]]:
    """The ranker's choices for each group's central uses, less those that suit any group."""
    shares: list[dict[str, float]] = []
    for group in groups:
        distinct = {frozenset(_links([use])): use for use in group[: 3 * _USES_RANKED]}
        central = list(distinct.values())[:_USES_RANKED]
        shares.append(defaultdict(float))
        for use in central:
            if candidates := ranker.candidates(use):
                scored = ranker.score(use, candidates, generated=True)
                for entry, share in zip(scored.candidates, scored.scores.tolist(), strict=True):
                    shares[-1][entry.lemma] += share / len(central)

    def distinctive(own: dict[str, float]) -> list[Substitute]:
        scores = {w: s * s / sum(other.get(w, 0) for other in shares) for w, s in own.items() if s}
        best = sorted(scores, key=lambda lemma: (-scores[lemma], lemma))[:_SUBSTITUTES]
        return [Substitute(lemma, lemma, round(scores[lemma], 4)) for lemma in best]

    return [distinctive(own) for own in shares]


def _quotable(central_first: Sequence[Use], clarity: Floats, count: int) -> list[int]:
    """Clear sentences from the group's core, each with other collocates than those before it."""
    scores = clarity - _OUTER_PENALTY * np.arange(len(clarity)) / len(clarity)
    fillers = [{link.filler for link in use.links} for use in central_first]
    chosen: list[int] = []
    for _ in range(min(count, len(scores))):
        chosen.append(best := int(scores.argmax()))
        shared = np.array([len(own & fillers[best]) for own in fillers])
        scores -= _REPEAT_PENALTY * shared / [max(len(own), 1) ** 0.5 for own in fillers]
        scores[best] = -np.inf
    return chosen
