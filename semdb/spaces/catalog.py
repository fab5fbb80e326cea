"""Which spaces exist, how far they lag behind the corpus, and why a word may be missing."""

from semdb.errors import NotBuiltError, RareWordError, WordError
from semdb.spaces.settings import PRESETS, STANDARD_SPACES
from semdb.store import state
from semdb.store.connection import Store
from semdb.store.lookup import suggest_spellings, times
from semdb.store.spaces import StoredSpace, stored_spaces
from semdb.store.words import Entry

# With fewer words than this, every word is near every other.
MIN_WORDS = 10
_TOLERATED_CHANGE = 0.01


def find_space(store: Store, name: str) -> StoredSpace:
    spaces = stored_spaces(store)
    if name in spaces:
        return spaces[name]
    if name in STANDARD_SPACES and state.setting(store, "too_small_at") == state.token_count(store):
        raise NotBuiltError(too_small(state.token_count(store)))
    if name in PRESETS:
        option = "" if name in STANDARD_SPACES else f" --space {name}"
        raise NotBuiltError(f"The space {name!r} is not built yet. Run `semdb build{option}`.")
    raise NotBuiltError(
        f"There is no space {name!r}. This store has: {', '.join(spaces) or 'none'}."
    )


def too_small(tokens: int) -> str:
    return (
        f"The corpus ({tokens:,} tokens) is too small for vectors, which need {MIN_WORDS} recurring"
        " words. Counts and profiles work; neighbors, similarity and substitutes need more text."
    )


def needs_rebuild(store: Store, space: StoredSpace) -> bool:
    now = state.corpus_state(store)
    changed = now.changed_tokens - space.built_at.changed_tokens
    return (
        now.removals != space.built_at.removals
        or changed > _TOLERATED_CHANGE * state.token_count(store)
    )


def lag_notes(store: Store, space: StoredSpace) -> list[str]:
    changed = state.corpus_state(store).changed_tokens - space.built_at.changed_tokens
    note = f"The vectors lag behind the corpus by {changed:,} tokens. `semdb build` updates them."
    return [note] if changed else []


def no_vector_error(store: Store, space: StoredSpace, word: Entry) -> WordError:
    name = f"{word.lemma!r} ({word.pos})"
    if word.frequency < space.min_count:
        option = "" if space.name in STANDARD_SPACES else f" --space {space.name}"
        return RareWordError(
            f"{name} is too rare for a vector: it occurs {times(word.frequency)}, and needs"
            f" {space.min_count}. Add text, or run"
            f" `semdb build{option} --min-count {word.frequency}`."
            + suggest_spellings(store, word.lemma, space.min_count)
        )
    return WordError(
        f"{name} has no vector yet, since it is newer than the build. Run `semdb build`."
    )
