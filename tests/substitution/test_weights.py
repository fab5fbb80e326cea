import itertools
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from ingest_support import sql

import semdb
from semdb.errors import NotBuiltError
from semdb.substitution import extractor
from semdb.substitution.weights import RANKER_WEIGHTS, ListKind, load_weights, weighted_sum

RANK = "rank", "The woman ran the company.", "run", "--candidates", "manage,walk"
LABEL = {"sentence": RANK[1], "target": "run", "substitutes": ["walk"], "candidates": ["manage"]}


def rename_feature(model):
    renamed = """replace(parameters, '"link.slot"', '"link.place"')"""
    sql(f"UPDATE models SET parameters = {renamed} WHERE name = '{model}'")


def test_a_part_of_speech_adds_to_the_shared_weight():
    features = {"a": np.array([1.0, 2]), "b": np.array([10.0, 0])}
    weights = {"a": 2, "b": 1, "verb/a": 3, "noun/b": 100}
    assert weighted_sum(features, weights, "verb").tolist() == [15, 10]
    assert weighted_sum(features, weights, "propn").tolist() == [12, 4]


@pytest.mark.parametrize("written_by", ["this code", "1.db", "2.db"])
def test_stored_weights_fit_the_registered_features(sample_path, written_by):
    released = Path(__file__).parents[1] / "store" / "formats" / written_by
    path = shutil.copy(sample_path if written_by == "this code" else released, "copy.db")
    kinds = [ListKind(*flags) for flags in itertools.product((True, False), repeat=3)]
    with semdb.open(path, read_only=True) as db:
        loaded = {str(kind): load_weights(db._store, kind) for kind in kinds}
    assert loaded.keys() == json.loads(RANKER_WEIGHTS.file.read_text()).keys()
    assert loaded == json.loads(
        sql("SELECT parameters FROM models WHERE name = 'ranker'", path)[0][0]
    )


def test_shipped_weights_for_other_features_call_for_a_build(cli, own_store):
    before = cli(*RANK)
    rename_feature("ranker")
    Path("labels.jsonl").write_text(json.dumps(LABEL))
    for refused in (cli(*RANK), cli("refit", "labels.jsonl")):
        assert (refused.status, refused.out) == (1, "")
        message = " ".join(refused.err.split())
        assert "(unknown: link.place; missing: link.slot). Run `semdb build` again." in message
    cli("build")
    assert cli(*RANK) == before


def test_refitted_weights_for_other_features_call_for_a_refit(cli, own_store):
    Path("labels.jsonl").write_text(json.dumps(LABEL))
    cli("refit", "labels.jsonl")
    before = cli(*RANK)
    rename_feature("ranker (refitted)")
    assert "missing: link.slot). Run `semdb refit` again." in " ".join(cli(*RANK).err.split())
    cli("refit", "labels.jsonl")
    assert cli(*RANK) == before


def test_a_mismatch_fails_a_whole_batch(own_store):
    rename_feature("ranker")
    with semdb.open(own_store) as db, pytest.raises(NotBuiltError, match="other features"):
        db.rank_many([semdb.Request(*RANK[1:3])] * 2)


@pytest.mark.parametrize(
    ("names", "fault"),
    [
        (["phrasal", "prefixed", "same_start", "rhymes"], r"\(unknown: rhymes\)"),
        (["phrasal", "prefixed"], r"\(missing: same_start\)"),
    ],
)
def test_computed_features_must_be_the_registered_ones(own_store, monkeypatch, names, fault):
    def spelling_features(lemmas):
        return dict.fromkeys(names, np.zeros(len(lemmas)))

    monkeypatch.setattr(extractor, "spelling_features", spelling_features)
    with semdb.open(own_store) as db, pytest.raises(RuntimeError, match=fault):
        db.rank(*RANK[1:3])
