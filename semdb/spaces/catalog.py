"""Which spaces exist, how far they lag behind the corpus, and why a word may be missing."""

from functools import lru_cache

import semdb.store
from semdb.errors import FilterError, NotBuiltError, RareWordError, WordError
from semdb.messages import command, did_you_mean, naming, times
from semdb.spaces.selections import added_tokens, corpus_of
from semdb.spaces.settings import PRESETS, STANDARD_SPACES
from semdb.spaces.sizes import written_size
from semdb.store import state
from semdb.store.connection import Store
from semdb.store.spaces import StoredSpace, stored_spaces
from semdb.store.spellings import suggest_spellings
from semdb.store.words import Entry

# With fewer words than this, every word is near every other.
MIN_WORDS = 10  # chosen by hand
_TOLERATED_CHANGE = 0.01  # the share of new text that makes an ingest rebuild; chosen by hand


class TooSmallError(NotBuiltError):
    """The text has too few recurring words for any space."""


def find_space(store: Store, name: str) -> StoredSpace:
    spaces = stored_spaces(store)
    if name in spaces:
        return spaces[name]
    if name in STANDARD_SPACES and state.setting(store, "too_small_at") == state.token_count(store):
        raise too_small(state.token_count(store))
    if name in PRESETS:
        raise NotBuiltError(
            f"The space {name!r} is not built yet. Run " + _build(name) + ".", value=name
        )
    raise NotBuiltError(
        f"There is no space {name!r}. This store has: {', '.join(spaces) or 'none'}.",
        value=name,
        suggestions=spaces,
    )


def _build(space: str, min_count: int | None = None) -> str:
    return command("build", space=None if space in STANDARD_SPACES else space, min_count=min_count)


def too_small(tokens: int, where: str | None = None) -> TooSmallError:
    need = f"({tokens:,} tokens) is too small for vectors, which need {MIN_WORDS} recurring words."
    if where:
        return TooSmallError(f"The text where {where} {need} Try a wider filter.")
    return TooSmallError(
        f"The corpus {need} Counts and profiles work; neighbors, similarity and the methods that"
        " use the corpus alone need more text."
    )


def lag_tokens(store: Store, space: StoredSpace) -> int:
    """How much of the space's text has changed since its build. For another selection, all."""
    if selection := space.selection:
        added = added_tokens(store, space.settings["where"], selection)
        return selection.tokens if added is None else added
    return state.corpus_state(store).changed_tokens - space.built_at.changed_tokens


def may_hold_removed_text(store: Store, space: StoredSpace) -> bool:
    selection = space.selection
    return state.corpus_state(store).removals != space.built_at.removals or (
        selection is not None and added_tokens(store, space.settings["where"], selection) is None
    )


def needs_rebuild(store: Store, space: StoredSpace) -> bool:
    selection = space.selection
    tolerated = _TOLERATED_CHANGE * (selection.tokens if selection else state.token_count(store))
    return may_hold_removed_text(store, space) or lag_tokens(store, space) > tolerated


def lag_notes(store: Store, space: StoredSpace) -> list[str]:
    selection, remedy = space.selection, _build(space.name) + " updates them."
    if selection and added_tokens(store, where := space.settings["where"], selection) is None:
        return [f"The documents where {where} have changed since the vectors were built. " + remedy]
    lag = lag_tokens(store, space)
    return [f"The vectors lag behind the corpus by {lag:,} tokens. " + remedy] if lag else []


def cut_notes(space: StoredSpace) -> list[str]:
    """What the space lost to its memory budget."""
    if not (cut := space.cut):
        return []
    losses = []
    if space.min_count > cut.uncut_min_count:
        losses.append(
            f"only words that occur {times(space.min_count)} (not {cut.uncut_min_count:,})"
        )
    if cut.max_contexts < space.settings["max_contexts"]:
        losses.append(
            f"at most {cut.max_contexts:,} contexts (not {space.settings['max_contexts']:,})"
        )
    return [
        f"To fit in {written_size(space.settings['memory'])} of memory, {space.name!r} keeps"
        f" {' and '.join(losses)}. "
        + command("build", space=space.name, memory=written_size(cut.uncut_memory))
        + " keeps all."
    ]


def no_vector_error(store: Store, space: StoredSpace, word: Entry) -> WordError:
    name, frequency, there = f"{word.lemma!r} ({word.pos})", word.frequency, ""
    if where := space.settings.get("where"):
        corpus = _subcorpus(store, store.revision(), where)
        frequency, there = int(corpus.frequency[word.id]) if corpus else 0, f" where {where}"
        if not frequency:
            return RareWordError(
                f"{name} has no vector in {space.name!r}: it does not occur{there}."
            )
    if frequency >= space.min_count:
        advice = "Run " + _build(space.name) + "."
        return WordError(f"{name} has no vector yet, since it is newer than the build. " + advice)
    rare = f"{name} is too rare for a vector: it occurs {times(frequency)}{there}, and needs"
    if space.cut and space.min_count > space.cut.uncut_min_count:
        build = _build(space.name, frequency if frequency < space.cut.uncut_min_count else None)
        remedy = f" in a build within {written_size(space.settings['memory'])} of memory. Run "
        remedy += build + naming(" with a larger {memory}.")
    else:
        remedy = ". Add text, or run " + _build(space.name, frequency) + "."
    near = [] if where else suggest_spellings(store, word.lemma, space.min_count)
    message = f"{rare} {space.min_count:,}" + remedy + did_you_mean(near)
    return RareWordError(message, value=word.lemma, suggestions=near)


@lru_cache(maxsize=1)
def _subcorpus(
    store: Store, revision: tuple[int, int], where: str
) -> "semdb.store.Subcorpus | None":
    """Kept while the store stays the same, since a batch may have many missing words."""
    try:
        return corpus_of(store, where)
    except FilterError:
        return None
