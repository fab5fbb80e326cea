"""Verifying that a build left every row that its spaces promise."""

from collections.abc import Iterator

from semdb.store.connection import Store, as_list
from semdb.store.models import BUILT_MODELS
from semdb.store.spaces import stored_spaces
from semdb.store.vectors import WHOLE_VECTOR, read_vocabulary

_REMEDY = "`semdb build` mends that."


def build_problems(store: Store) -> Iterator[str]:
    for name, space in stored_spaces(store).items():
        word_ids = as_list(read_vocabulary(store, space).word_id.tolist())
        tables = {
            "vectors": f"vectors WHERE space_id = ?2 AND {WHOLE_VECTOR} AND",
            "neighbors": "nearest WHERE space_id = ?2 AND json_valid(word_ids) AND",
        }
        if name == "default":
            tables["preferences"] = "slot_fillers WHERE"
            for model in sorted(set(BUILT_MODELS) - set(store.column("SELECT name FROM models"))):
                yield f"The model {model!r} is missing. {_REMEDY}"
        for what, table in tables.items():
            missing = store.value(
                "SELECT count(*) FROM json_each(?1), (SELECT ?2, ?3)"
                f" WHERE NOT EXISTS (SELECT 1 FROM {table} word_id = value)",
                *(word_ids, space.id, space.dimensions),
            )
            if missing:
                yield f"The space {name!r} lacks the {what} of {missing:,} of its words. {_REMEDY}"
