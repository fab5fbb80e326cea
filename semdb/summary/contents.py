"""What the store holds."""

from dataclasses import replace
from typing import Any

from semdb.corpus.values.conventions import Convention, as_number
from semdb.corpus.values.dates import DAY_FIRST, Date
from semdb.corpus.values.numbers import POINT
from semdb.messages import counted
from semdb.parsing.version import RULES_VERSION
from semdb.spaces.catalog import cut_notes, lag_tokens
from semdb.store import documents, fields, state, triples, words
from semdb.store.connection import Store
from semdb.store.field_columns import FieldColumn
from semdb.store.spaces import stored_spaces
from semdb.summary.results import FieldInfo, FieldValue, Info, SpaceInfo

_VALUES_LISTED = 50


def summarise_spaces(store: Store) -> list[SpaceInfo]:
    lags = ((space, lag_tokens(store, space)) for space in stored_spaces(store).values())
    return [
        SpaceInfo(s.name, s.size, s.dimensions, s.min_count, lag, s.settings, cut_notes(s))
        for s, lag in lags
    ]


def _summarise_field(column: FieldColumn) -> FieldInfo:
    values = column.values
    common = fields.commonest_first(values)[:_VALUES_LISTED]
    listed = [FieldValue(value, len(values[value])) for value in common]
    info = FieldInfo(column.name, len(set().union(*values.values())), len(values), listed)
    if not column.has_quantities(Convention(POINT, DAY_FIRST)):
        return info
    # What depends on an open question, such as whether 1/2 is in January, is not stated.
    first, *others = (_range(column, convention) for convention in column.conventions())
    return replace(info, **{k: v for k, v in first.items() if all(o[k] == v for o in others)})


def _range(column: FieldColumn, convention: Convention) -> dict[str, Any]:
    read = {value: convention.read(value) for value in column.values}
    quantities = [quantity for quantity in read.values() if quantity is not None]
    unreadable = {i for value, ids in column.values.items() if read[value] is None for i in ids}
    low, high = (end(map(as_number, quantities)) for end in (min, max))
    first = last = None
    if dates := [quantity for quantity in quantities if isinstance(quantity, Date)]:
        earliest, latest = (end(dates, key=lambda date: date.parts) for end in (min, max))
        first = earliest.day() if earliest.parts[0] == low else str(low)
        last = latest.day() if latest.parts[0] == high else str(high)
    return {"low": low, "high": high, "first": first, "last": last, "unreadable": len(unreadable)}


def summarise(store: Store) -> Info:
    model = state.recorded_model(store)
    spaces = summarise_spaces(store)
    waiting = documents.totals(store, counted=False)
    note = (
        f"An ingest is running or was interrupted: {waiting.tokens:,} more tokens are parsed but"
        " not counted yet. Running it again finishes the work."
    )
    due = state.documents_parsed_before(store, RULES_VERSION)
    language = state.recorded_language(store)
    reparse = (
        f"Older rules, which miscount some words, parsed {counted(due, 'document')}."
        f" `semdb reparse` mends {'it' if due == 1 else 'them'}."
    )
    notes = [note] * bool(waiting.documents) + [reparse] * bool(due)
    return Info(
        *documents.totals(store),
        triples=triples.distinct_count(store),
        words=words.word_count(store),
        language=language,
        model=" ".join(model) if model else None,
        bytes=store.path.stat().st_size,
        reparse_due=due,
        spaces=spaces,
        fields=[
            _summarise_field(FieldColumn(name, values, language))
            for name, values in fields.all_documents_by_value(store).items()
        ],
        notes=notes + [cut for space in spaces for cut in space.notes],
    )
