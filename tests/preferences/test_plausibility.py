import math

import numpy as np
import pytest
from ingest_support import sql

import semdb
from semdb.preferences.plausibility import filler_probabilities


def test_smoothing_worked_out_on_paper():
    # The prior is (1 × 2, 1 × 1, 1 × 1) / 4. Two fillers were seen, in six uses.
    probabilities = filler_probabilities(
        np.array([0.0, 5, 1]), np.ones(3), np.array([math.log(2), 0, 0]), 1
    )
    assert probabilities == pytest.approx([1 / 8, 5.5 / 8, 1.5 / 8])


def test_unseen_fillers_are_graded(cli, own_store):
    lines = [
        f'{{"word": "eat", "relation": "obj", "filler": "{w}"}}'
        for w in ("bread", "door", "river", "xyzzy")
    ]
    own_store.with_name("in.jsonl").write_text("\n".join(lines))
    seen, door, river, unknown = cli("prefer", "--batch", "in.jsonl").json_lines()
    assert door["fillers"][0]["count"] == 0
    assert seen["score"] > door["score"] > 0
    assert door["score"] != river["score"]
    assert "does not occur" in unknown["error"]


def test_the_sharpness_is_the_stores_own_or_else_the_shipped_one(own_store):
    def odds_of_unseen_fillers():
        with semdb.open(own_store, read_only=True) as db:
            door, river = (db.prefer("eat", "obj", word).score for word in ("door", "river"))
            return door / river, db.query("door").frequency / db.query("river").frequency

    shipped, by_frequency = odds_of_unseen_fillers()
    assert shipped != pytest.approx(by_frequency, rel=0.01)
    sql("""UPDATE models SET parameters = '{"sharpness": 0}' WHERE name = 'plausibility'""")
    assert odds_of_unseen_fillers()[0] == pytest.approx(by_frequency, rel=0.001)
    sql("DELETE FROM models WHERE name = 'plausibility'")
    assert odds_of_unseen_fillers()[0] == shipped


def test_a_missing_relation_names_those_there_are(cli, own_store):
    assert "nearest are obj" in cli("prefer", "eat", "objj").err
    assert "commonest relations are" in cli("prefer", "eat", "obl:into").err


def test_many_questions_get_the_answers_of_single_ones(sample):
    asked = [("eat", "obj", "cake"), ("eat", "xyz", "cake"), ("own", "obj", "qqq"), ("own", "obj")]
    answers = sample.prefer_many([semdb.SlotQuestion(*question) for question in asked] * 20)
    assert [answers[-4], answers[-1]] == [sample.prefer(*asked[0]), sample.prefer(*asked[3])]
    assert "no relation 'xyz'" in str(answers[-3])
    assert "'qqq' does not occur" in str(answers[-2])
