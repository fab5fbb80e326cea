import json
import sqlite3
from contextlib import closing

import pytest

import semdb
from semdb.errors import NotBuiltError
from semdb.regions.context.model import PART_WEIGHTS

SHIPPED = json.loads(PART_WEIGHTS.file.read_text())


def run(path, sql, *parameters):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql, parameters).fetchall()


def store_weights(path, weights):
    run(path, "REPLACE INTO models VALUES ('context regions', ?)", json.dumps(weights))


def membership(path):
    with semdb.open(path, read_only=True) as db:
        return db.regions.classify("The woman ran the company.", "run", "manage").membership


def test_the_stores_own_weights_answer_until_a_build_copies_the_shipped_ones(own_store):
    before = membership(own_store)
    # In another order, since weights are matched by name.
    store_weights(own_store, {"constant": 1} | {name: 0 for name in SHIPPED if name != "constant"})
    assert membership(own_store) == 0.7311  # 1 / (1 + 1/e)
    with semdb.open(own_store) as db:
        db.build()
    ((stored,),) = run(own_store, "SELECT parameters FROM models WHERE name = 'context regions'")
    assert json.loads(stored) == SHIPPED
    assert membership(own_store) == pytest.approx(before, abs=0.01)


def test_a_store_without_a_copy_is_sound_and_reads_the_shipped_file(cli, own_store):
    before = membership(own_store)
    run(own_store, "DELETE FROM models WHERE name = 'context regions'")
    assert membership(own_store) == before
    assert cli("check").status == 0


@pytest.mark.parametrize(
    ("weights", "named"),
    [
        (SHIPPED | {"rhyme": 1}, "rhyme"),
        ({name: 1 for name in SHIPPED if name != "pronouns"}, "pronouns"),
    ],
)
def test_weights_for_other_parts_are_an_error(own_store, weights, named):
    store_weights(own_store, weights)
    with pytest.raises(NotBuiltError, match=named):
        membership(own_store)
