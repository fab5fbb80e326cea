import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import sample_corpus
from ingest_support import write_records

import semdb
from semdb.building import build as building
from semdb.spaces.settings import PRESETS


def test_neighbors_are_words_used_alike(sample):
    assert {n.word for n in sample.query("river", top=4).neighbors} == set(sample_corpus.WATERS[1:])
    assert (
        sample.similarity("bread", "cheese").score > sample.similarity("bread", "door").score + 0.3
    )


def test_stored_neighbors_match_the_vectors(sample):
    nearest = sample.query("river", top=3).neighbors
    cosines = [sample.vector("river") @ sample.vector(n.word) for n in nearest]
    assert [n.score for n in nearest] == pytest.approx(cosines, abs=2e-4)
    assert [n.word for n in sample.query("river", top=60).neighbors][:3] == [
        n.word for n in nearest
    ]


def test_answers_do_not_depend_on_the_order_of_ingest():
    records = sample_corpus.documents(4, 60)
    answers = []
    for name, ordered in (("forward", records), ("backward", records[::-1])):
        Path(name).mkdir()
        write_records(f"{name}/stories.jsonl", ordered)
        with semdb.open(f"{name}.db") as db:
            db.ingest(f"{name}/stories.jsonl", workers=1)
            use = "The man ran the bank.", "run"
            verdicts = [
                db.regions.classify(*use, "manage", tokens=tokens)
                for tokens in ("context", "sentence")
            ]
            answers.append(
                (db.query("run"), db.vector("run", space="topic").tolist(), db.rank(*use), verdicts)
            )
    assert answers[0] == answers[1]


@pytest.mark.parametrize("name", [name for name in PRESETS if name not in ("default", "topic")])
def test_each_preset_builds_and_answers(own_store, name):
    with semdb.open(own_store) as db:
        assert [space.name for space in db.build(name)] == [name]
        assert db.query("bread", space=name).neighbors[0].word in sample_corpus.FOODS
        assert [space.name for space in db.info().spaces] == sorted(["default", "topic", name])


def test_a_raw_path_space_holds_the_triple_counts(own_store):
    with semdb.open(own_store) as db:
        db.build("erk2009")
        counts = [t[5] for t in db.triples() if "river" in (t[0], t[3])]
        vector = db.vector("river", space="erk2009")
    assert sorted(vector[vector > 0]) == sorted(counts)


def test_a_space_keeps_its_settings(cli, own_store):
    assert (
        cli(
            "build", "--space", "mine", "--contexts", "window", "--window", 2, "--dimensions", 5
        ).status
        == 0
    )
    assert cli("build").status == 0
    (mine,) = [s for s in cli("info", "--format", "json").json()["spaces"] if s["name"] == "mine"]
    assert (mine["settings"]["window"], mine["dimensions"]) == (2, 5)
    assert cli("build", "--drop", "mine").status == 0
    assert "no space 'mine'" in cli("query", "river", "--space", "mine").err


def test_a_word_that_one_space_lacks_borrows_no_vector(cli, own_store):
    cli("build", "--space", "syn", "--min-count", 100)
    outcome = cli("rank", "The man ate the soup.", "eat", "--method", "selpref")
    assert outcome.status == 1
    assert "build --space syn --min-count" in outcome.err
    assert "lower --min-count" in cli("build", "--min-count", 10**6).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--space", "nope"], "no space or preset 'nope'"),
        (["--window", 3], "--space"),
        (["--space", "x", "--path-length", 3], "does not apply to typed"),
        (["--space", " ", "--window", 2], "needs a name"),
        (["--drop", "topic"], "can't be dropped"),
        (["--space", "x", "--similarity", "lin"], "--dimensions 0"),
        (["--space", "x", "--path-length", 9], "from 1 to 4"),
        (["--space", "default", "--dimensions", 0], "another --space"),
    ],
)
def test_wrong_settings(cli, own_store, arguments, message):
    outcome = cli("build", *arguments)
    assert outcome.status == 2
    assert message in outcome.err


def test_a_small_addition_lags_and_a_large_one_rebuilds(own_store):
    Path("small.txt").write_text("The river flooded the meadow. Then the meadow dried.")
    write_records("large.jsonl", sample_corpus.documents(1, seed=9))
    with semdb.open(own_store) as db:
        assert db.ingest("small.txt").built == []
        assert "lag" in db.query("river").notes[0]
        assert "newer than the build" in db.query("meadow").notes[-1]
        assert db.ingest("large.jsonl", workers=1).built == ["default", "topic"]
        assert db.query("meadow").notes == []


def test_a_failed_build_leaves_the_space_answering(own_store, monkeypatch):
    def fail(*_):
        raise MemoryError

    with semdb.open(own_store) as db:
        before = db.vector("river")
        monkeypatch.setattr(building, "write_preferences", fail)
        with pytest.raises(MemoryError):
            db.build("default", dimensions=3)
        assert np.array_equal(db.vector("river"), before)


def test_three_sentences_give_profiles_and_say_what_they_are_too_small_for(cli):
    Path("tiny.txt").write_text(
        "The dog chased the cat. The dog ate a bone. Children love the sea."
    )
    ingested = cli("ingest", "tiny.txt")
    assert ingested.status == 0
    assert "too small" in ingested.err
    assert cli("query", "dog", "--format", "json").json()["profile"][0]["total"] == 2
    rank = "rank", "The dog ate.", "dog"
    assert "puppy" in cli(*rank).out
    for arguments in ([*rank, "--method", "counts"], ["similarity", "dog", "cat"]):
        outcome = cli(*arguments)
        assert outcome.status == 1
        assert "too small" in outcome.err


def test_the_views_agree_with_the_api(sample, sample_path):
    with closing(sqlite3.connect(sample_path)) as sql:
        neighbors = sql.execute(
            "SELECT neighbor, score FROM neighbors"
            " WHERE space = 'default' AND word = 'river' AND rank <= 3 ORDER BY rank"
        ).fetchall()
        objects = sql.execute(
            "SELECT sum(count), sum(probability) FROM preferences"
            " WHERE word = 'eat' AND relation = 'obj' AND direction = 'dependents'"
        ).fetchone()
    assert neighbors == [(n.word, n.score) for n in sample.query("river", top=3).neighbors]
    assert objects == (sample.prefer("eat", "obj").total, pytest.approx(1))
