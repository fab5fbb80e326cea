"""What the store holds."""

from semdb.results.summary import Info, SpaceInfo
from semdb.store import documents, state, triples, words
from semdb.store.connection import Store
from semdb.store.spaces import stored_spaces


def summarise_spaces(store: Store) -> list[SpaceInfo]:
    changed = state.corpus_state(store).changed_tokens
    return [
        SpaceInfo(
            s.name,
            s.size,
            s.dimensions,
            s.min_count,
            changed - s.built_at.changed_tokens,
            s.settings,
        )
        for s in stored_spaces(store).values()
    ]


def summarise(store: Store) -> Info:
    model = state.recorded_model(store)
    waiting = documents.totals(store, counted=False)
    note = (
        f"An ingest is running or was interrupted: {waiting.tokens:,} more tokens are parsed but"
        " not counted yet. Running it again finishes the work."
    )
    return Info(
        *documents.totals(store),
        triples=triples.distinct_count(store),
        words=words.word_count(store),
        language=state.setting(store, "language"),
        model=" ".join(model) if model else None,
        bytes=store.path.stat().st_size,
        spaces=summarise_spaces(store),
        fields=[],
        notes=[note] if waiting.documents else [],
    )
