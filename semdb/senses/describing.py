"""The answer to `senses`: a sample of a word's uses in groups, and what marks each group out."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from semdb.arrays import Floats
from semdb.errors import RareWordError
from semdb.messages import command, times
from semdb.parsing.words import PRONOUN
from semdb.preferences.headings import phrase, reads_as_phrase
from semdb.preferences.table import Preferences
from semdb.search.coverage import coverage_notes
from semdb.search.quoting import quote
from semdb.senses.grouping import group_uses
from semdb.senses.requests import SensesRequest
from semdb.senses.results import Sense, SenseFiller, Senses
from semdb.spaces.space import AlignedSpace
from semdb.store.scope import Scope
from semdb.store.sentences import SentenceFinder
from semdb.substitution.ranker import Ranker
from semdb.substitution.results import Substitute
from semdb.uses.reading import UseReader
from semdb.uses.stored import sample_uses
from semdb.uses.use import Use
from semdb.uses.vectors import token_vectors

SAMPLE_SIZE = 800
_MIN_USES = 6
_FEW_USES = 60
_USES_RANKED = 8
_FILLERS = 8
_SUBSTITUTES = 5


def find_senses(
    scope: Scope,
    finder: SentenceFinder,
    reader: UseReader,
    topic: AlignedSpace,
    ranker: Ranker,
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
    entries, uses = sample_uses(scope, finder, reader, word, SAMPLE_SIZE)
    tokens = token_vectors(preferences, topic, uses)
    label, centrality = group_uses(tokens, request.groups)
    central_first = np.argsort(-centrality, kind="stable")
    members = [central_first[label[central_first] == number] for number in np.unique(label)]
    grouped = [[uses[index] for index in group] for group in members]
    substitutes = _substitutes(ranker, grouped)
    senses, anywhere = [], _links(uses)
    for group, own, best in zip(members, grouped, substitutes, strict=True):
        quoted = _quotable(own, entries.clarity[group].astype(np.float64), request.examples)
        senses.append(
            Sense(
                round(len(group) / len(uses), 3),
                _fillers(preferences, own, anywhere),
                best,
                quote(finder, entries.only(group[quoted])),
            )
        )
    notes = [*scope.notes, *coverage_notes(scope, text, word)]
    notes += preferences.space.lag_notes
    if len(uses) < _FEW_USES:
        notes.append(f"With only {len(uses)} uses, the groups are rough.")
    return Senses(*word.word, word.frequency, len(uses), scope.where, senses, notes)


def _links(uses: Sequence[Use]) -> Counter[tuple[int, int]]:
    return Counter((link.slot_index, link.filler) for use in uses for link in use.links)


def _fillers(
    preferences: Preferences, group: Sequence[Use], anywhere: Counter[tuple[int, int]]
) -> list[SenseFiller]:
    """Those that recur in the group, are seldom in the others, and are typical of the word."""
    row = group[0].row
    inside, own = _links(group), preferences.counts_of(row)
    links = [
        (slot, filler)
        for slot, filler in inside
        if preferences.space.vocabulary.pos[filler] != PRONOUN
        and reads_as_phrase(preferences.columns.slots[slot])
    ]
    slots, fillers = np.array(links, dtype=np.int64).reshape(-1, 2).T
    seen = own.at(slots * preferences.columns.width + fillers)
    dice = np.sqrt(seen / (preferences.frequency[fillers] + preferences.frequency[row]))
    merit = dice * [(inside[link] - 0.8) * (inside[link] / anywhere[link]) ** 2 for link in links]
    found: dict[str, SenseFiller] = {}
    for index in np.argsort(-merit, kind="stable")[: 2 * _FILLERS].tolist():
        slot = preferences.columns.slots[slots[index]]
        for filler in preferences.space.entries([links[index][1]]):
            text = phrase(slot, group[0].word.lemma, filler.lemma)
            found.setdefault(
                text,
                SenseFiller(
                    slot.relation,
                    slot.direction,
                    filler.lemma,
                    filler.pos,
                    text,
                    inside[links[index]],
                ),
            )
    return list(found.values())[:_FILLERS]


def _substitutes(ranker: Ranker, groups: Sequence[Sequence[Use]]) -> list[list[Substitute]]:
    """The ranker's choices for each group's central uses, less those that suit any group."""
    shares: list[dict[str, float]] = []
    for group in groups:
        central = list(
            {frozenset(_links([use])): use for use in group[: 3 * _USES_RANKED]}.values()
        )
        shares.append(defaultdict(float))
        for use in central[:_USES_RANKED]:
            if candidates := ranker.candidates(use):
                scored = ranker.learned()(use, candidates, generated=True)
                for entry, share in zip(scored.candidates, scored.scores.tolist(), strict=True):
                    shares[-1][entry.lemma] += share / len(central[:_USES_RANKED])

    def distinctive(own: dict[str, float]) -> list[Substitute]:
        scores = {w: s * s / sum(other.get(w, 0) for other in shares) for w, s in own.items() if s}
        best = sorted(scores, key=lambda lemma: (-scores[lemma], lemma))[:_SUBSTITUTES]
        return [Substitute(lemma, lemma, round(scores[lemma], 4)) for lemma in best]

    return [distinctive(own) for own in shares]


def _quotable(central_first: Sequence[Use], clarity: Floats, count: int) -> list[int]:
    """Clear sentences from the group's core, each with other collocates than those before it."""
    merit = clarity - 10 * np.arange(len(clarity)) / len(clarity)
    fillers = [{link.filler for link in use.links} for use in central_first]
    chosen: list[int] = []
    for _ in range(min(count, len(merit))):
        chosen.append(best := int(merit.argmax()))
        merit -= [4 * len(own & fillers[best]) / max(len(own), 1) ** 0.5 for own in fillers]
        merit[best] = -np.inf
    return chosen
