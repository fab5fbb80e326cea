"""What the store holds."""

from semdb.results.summary import FieldInfo, FieldValue, Info, SpaceInfo
from semdb.spaces.catalog import cut_notes, lag_tokens
from semdb.store import documents, fields, state, triples, words
from semdb.store.connection import Store
from semdb.store.spaces import stored_spaces

_VALUES_LISTED = 50


def summarise_spaces(store: Store) -> list[SpaceInfo]:
    return [
        SpaceInfo(
            s.name,
            s.size,
            s.dimensions,
            s.min_count,
            lag_tokens(store, s),
            s.settings,
            cut_notes(s),
        )
        for s in stored_spaces(store).values()
    ]


def _summarise_field(store: Store, field: str) -> FieldInfo:
    values = fields.documents_by_value(store, field)
    common = fields.commonest_first(values)[:_VALUES_LISTED]
    numbers = [number for value in values if (number := fields.as_number(value)) is not None]
    is_numeric = 2 * len(numbers) > len(values)
    return FieldInfo(
        field,
        len(set().union(*values.values())),
        len(values),
        [FieldValue(value, len(values[value])) for value in common],
        min(numbers) if is_numeric else None,
        max(numbers) if is_numeric else None,
    )


def summarise(store: Store) -> Info:
    model = state.recorded_model(store)
    spaces = summarise_spaces(store)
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
        spaces=spaces,
        fields=[_summarise_field(store, field) for field in fields.metadata_fields(store)],
        notes=[note] * bool(waiting.documents) + [cut for space in spaces for cut in space.notes],
    )
