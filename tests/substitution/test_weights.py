import itertools
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from ingest_support import sql

import semdb
from semdb.errors import NotBuiltError
from semdb.substitution.counts import extractor
from semdb.substitution.weights import (
    COMBINED_WEIGHTS,
    COUNTS_WEIGHTS,
    FIT_KIND,
    MODEL_KEY,
    combined_kind,
    counts_kind,
    load_weights,
    reencoded_kind,
    weighted_sum,
)

RANK = "rank", "The woman ran the company.", "run", "--candidates", "manage,walk"
LABEL = {"sentence": RANK[1], "target": "run", "substitutes": ["walk"], "candidates": ["manage"]}


def rename_feature(model, feature="link.slot"):
    renamed = f"""replace(parameters, '"{feature}"', '"link.place"')"""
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
    flags = list(itertools.product((True, False), repeat=2))
    counts = [counts_kind(generated=a, lexicon=b) for a, b in flags]
    combined = [combined_kind(generated=a, wordnet=b) for a, b in flags]
    combined += [FIT_KIND, *(reencoded_kind(generated=a) for a in (True, False))]
    with semdb.open(path, read_only=True) as db:
        of_counts, of_combined = (
            {kind.name: load_weights(db._store, kind) for kind in kinds}
            for kinds in (counts, combined)
        )
    assert of_counts.keys() == json.loads(COUNTS_WEIGHTS.file.read_text()).keys()
    assert {*of_combined, MODEL_KEY} == json.loads(COMBINED_WEIGHTS.file.read_text()).keys()
    stored = json.loads(sql("SELECT parameters FROM models WHERE name = 'ranker'", path)[0][0])
    assert of_counts == {name: stored[name] for name in of_counts}


@pytest.mark.parametrize(
    ("model", "feature"), [("ranker", "link.slot"), ("combined ranker", "corpus.has")]
)
def test_shipped_weights_for_other_features_call_for_a_build(cli, own_store, model, feature):
    before = cli(*RANK)
    rename_feature(model, feature)
    Path("labels.jsonl").write_text(json.dumps(LABEL))
    for refused in (cli(*RANK), cli("refit", "labels.jsonl")):
        assert (refused.status, refused.out) == (1, "")
        message = " ".join(refused.err.split())
        assert f"(unknown: link.place; missing: {feature}). Run `semdb build` again." in message
    cli("build")
    assert cli(*RANK) == before


@pytest.mark.parametrize(
    ("method", "feature"), [("counts", "link.slot"), ("default", "corpus.has")]
)
def test_refitted_weights_for_other_features_call_for_a_refit(cli, own_store, method, feature):
    rank = *RANK, "--method", method
    Path("labels.jsonl").write_text(json.dumps(LABEL))
    cli("refit", "labels.jsonl")
    before = cli(*rank)
    rename_feature("ranker (refitted)", feature)
    assert f"missing: {feature}). Run `semdb refit` again." in " ".join(cli(*rank).err.split())
    cli("refit", "labels.jsonl")
    assert cli(*rank) == before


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
