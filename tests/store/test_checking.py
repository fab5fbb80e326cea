from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ingest_support import sql

from semdb.errors import StoreError
from semdb.store.packing import pack, to_signed, to_unsigned, unpack


def test_a_sound_store_passes_and_is_left_as_it_was(cli, own_store):
    before = Path(own_store).read_bytes()
    assert cli("check", "--format", "json").json()["ok"]
    assert Path(own_store).read_bytes() == before


RIVER = "(SELECT id FROM lexemes WHERE lemma = 'river' AND pos = 'noun')"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (f"UPDATE triple_counts SET count = count + 1 WHERE head_id = {RIVER}", "'river'"),
        (f"DELETE FROM triple_counts WHERE dependent_id = {RIVER}", "triple counts"),
        (f"INSERT INTO triple_counts VALUES ({RIVER}, 1, {RIVER}, 1)", "triple counts"),
        (f"UPDATE lexemes SET frequency = 1 WHERE id = {RIVER}", "frequencies of words"),
        ("UPDATE forms SET frequency = 1 WHERE text = 'the'", "frequencies of forms"),
        ("DELETE FROM evidence WHERE rowid = 1", "ways from triples"),
        ("DELETE FROM passages WHERE start = 0", "is missing"),
        ("UPDATE passages SET parse = x'00' WHERE start = 0", "can't be read"),
        ("DELETE FROM forms WHERE text = 'the'", "can't be read"),
        ("DELETE FROM files", "refer to rows"),
        ("UPDATE documents SET sentences = 1", "totals differ"),
    ],
)
def test_damage_is_found(cli, own_store, damage, message):
    sql(damage)
    outcome = cli("check")
    assert outcome.status == 1
    assert message in " ".join(outcome.out.split())


def test_a_truncated_file(cli, own_store):
    content = Path(own_store).read_bytes()
    Path(own_store).write_bytes(content[: len(content) // 2])
    outcome = cli("check")
    assert outcome.status == 1
    assert "damaged" in outcome.err


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 2**62), st.integers(-(2**40), 2**40))), st.integers(1, 50))
def test_packing_round_trip(rows, repeats):
    large, signed = np.array(rows * repeats, dtype=np.int64).reshape(-1, 2).T
    first, second = unpack(pack(large, to_unsigned(signed)))
    assert (first.tolist(), to_signed(second).tolist()) == (large.tolist(), signed.tolist())


def test_a_damaged_block():
    with pytest.raises(StoreError, match="damaged"):
        unpack(pack(np.arange(1000))[:-5])
