"""The answer to `senses`: a sample of a word's uses in groups, and what marks each group out."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from semdb.arrays import Floats
from semdb.cache import ModelCache
from semdb.errors import RareWordError, UsageError
from semdb.messages import times
from semdb.parsing.targets import Target, links_of
from semdb.parsing.triples import extract_triples
from semdb.parsing.words import PRONOUN, Word
from semdb.preferences.headings import phrase, reads_as_phrase
from semdb.search.coverage import coverage_notes
from semdb.search.quoting import quote
from semdb.senses.grouping import group_uses
from semdb.senses.results import Sense, SenseFiller, Senses
from semdb.senses.vectors import token_vectors
from semdb.spaces.catalog import lag_notes
from semdb.store.postings import Postings
from semdb.store.scope import Scope
from semdb.store.sentences import stable_random_key
from semdb.store.words import Entry
from semdb.substitution.results import Substitute
from semdb.uses.reading import Use

MAX_GROUPS = 20

_SAMPLE = 800
_MIN_USES = 6
_FEW_USES = 60
_USES_RANKED = 8
_FILLERS = 8
_SUBSTITUTES = 5


def senses_of(
    loaded: ModelCache, scope: Scope, text: str, pos: str | None, groups: int | None, examples: int
) -> Senses:
    if groups is not None and not 1 <= groups <= MAX_GROUPS:
        raise UsageError(f"The number of groups is from 1 to {MAX_GROUPS}, not {groups}.")
    if examples < 0:
        raise UsageError(f"The number of examples can't be negative, as {examples} is.")
    word = scope.find_word(text, pos)
    if word.frequency < _MIN_USES:
        within = f" where {scope.where}" if scope.where else ""
        raise RareWordError(
            f"{word.lemma!r} ({word.pos}) occurs {times(word.frequency)}{within}, which is too"
            " seldom to group its uses. `semdb examples` shows them all."
        )
    entries, uses = sample_uses(loaded, scope, word)
    tokens = token_vectors(loaded.preferences, loaded.ranker.extractor.topic, uses)
    label, centrality = group_uses(tokens, groups)
    central_first = np.argsort(-centrality, kind="stable")
    members = [central_first[label[central_first] == number] for number in np.unique(label)]
    grouped = [[uses[index] for index in group] for group in members]
    substitutes = _substitutes(loaded, grouped)
    senses, anywhere = [], _links(uses)
    for group, own, best in zip(members, grouped, substitutes, strict=True):
        quoted = _quotable(own, entries.clarity[group].astype(np.float64), examples)
        senses.append(
            Sense(
                round(len(group) / len(uses), 3),
                _fillers(loaded, own, anywhere),
                best,
                quote(loaded, entries.only(group[quoted])),
            )
        )
    notes = [*scope.notes, *coverage_notes(scope, text, word)]
    notes += lag_notes(loaded.store, loaded.space().stored)
    if len(uses) < _FEW_USES:
        notes.append(f"With only {len(uses)} uses, the groups are rough.")
    return Senses(*word[1:], len(uses), scope.where, senses, notes)


def sample_uses(loaded: ModelCache, scope: Scope, word: Entry) -> tuple[Postings, list[Use]]:
    """An entry of the index, and the use as `rank` would read it, for each token drawn."""
    loaded.space().row(word)  # raises if it has no vector
    entries = scope.uses(word.id)
    entries = entries.only(entries.first_of_token())
    entries = entries.only(
        np.argsort(stable_random_key(loaded.sentences.places(entries.position)))[:_SAMPLE]
    )
    found = loaded.sentences.sentences(entries.position)
    parses = found.stored.parses
    triples, named = extract_triples(parses), Word(word.lemma, word.pos)
    targets = (Target(parses, t, named, links_of(triples, t)) for t in found.token.tolist())
    return entries, [loaded.reader.use_of(target, word, []) for target in targets]


def _links(uses: Sequence[Use]) -> Counter[tuple[int, int]]:
    return Counter((link.slot, link.filler) for use in uses for link in use.links)


def _fillers(
    loaded: ModelCache, group: Sequence[Use], anywhere: Counter[tuple[int, int]]
) -> list[SenseFiller]:
    """Those that recur in the group, are seldom in the others, and are typical of the word."""
    preferences, row = loaded.preferences, group[0].row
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
        for filler in loaded.ranker.extractor.candidates.entries([links[index][1]]):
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


def _substitutes(loaded: ModelCache, groups: Sequence[Sequence[Use]]) -> list[list[Substitute]]:
    """The ranker's choices for each group's central uses, less those that suit any group."""
    ranker = loaded.ranker
    shares: list[dict[str, float]] = []
    for group in groups:
        central = list(
            {frozenset(_links([use])): use for use in group[: 3 * _USES_RANKED]}.values()
        )
        shares.append(defaultdict(float))
        for use in central[:_USES_RANKED]:
            if candidates := ranker.extractor.candidates.generate(use):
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
