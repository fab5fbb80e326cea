from pathlib import Path

import numpy as np
import pytest
import sample_corpus
from ingest_support import write_records
from scipy import sparse

import semdb
from semdb.errors import RareWordError
from semdb.spaces.catalog import find_space
from semdb.spaces.labelled import labelled_matrix
from semdb.store.connection import Store

RECORDS = sample_corpus.documents(6, 60)
ZEBRAS = {"id": "z", "genre": "news", "text": "The zebra ate the cake. " * 3 + "The yak ran."}
YAK = {"id": "y", "genre": "fiction", "text": "The yak ate the cake."}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("subcorpus")
    with semdb.open(folder / "semdb.db") as db:
        db.ingest(write_records(folder / "stories.jsonl", [*RECORDS, ZEBRAS, YAK]), workers=1)
        db.build("tales", where="genre=fiction")
    return folder / "semdb.db"


@pytest.fixture
def db(built):
    Path("semdb.db").write_bytes(built.read_bytes())
    with semdb.open() as database:
        yield database


def names(db):
    return [space.name for space in db.info().spaces]


def test_it_equals_the_space_of_those_documents_alone(db):
    fiction = [record for record in [*RECORDS, YAK] if record["genre"] == "fiction"]
    db.build("themes", like="topic", where="genre=fiction")
    with semdb.open("alone.db") as alone:
        alone.ingest(write_records("alone.jsonl", fiction), workers=1)
        for ours, theirs in (("tales", "default"), ("themes", "topic")):
            assert np.array_equal(db.vector("run", space=ours), alone.vector("run", space=theirs))
    assert not np.array_equal(db.vector("run", space="tales"), db.vector("run"))


def test_a_missing_word_is_explained_by_the_subcorpus(db):
    with pytest.raises(RareWordError, match="does not occur where genre=fiction"):
        db.vector("zebra", space="tales")
    with pytest.raises(RareWordError, match=r"once where genre=fiction.*tales', min_count=1"):
        db.vector("yak", space="tales")
    db.build("tales", min_count=1)
    assert db.vector("yak", space="tales").any()


def test_rebuilds_keep_the_filter(db, cli):
    assert cli("build").status == cli("build", "--space", "tales", "--like", "topic").status == 0
    assert "does not occur where" in cli("similarity", "zebra", "cake", "--space", "tales").err


def test_like_does_not_lend_its_filter_to_a_space_that_has_one(db):
    db.build("papers", where="genre=news")
    assert db.build("papers", like="tales")[0].settings["where"] == "genre=news"


def test_only_its_own_text_makes_it_lag(db):
    (news,) = sample_corpus.documents(1, seed=5)
    assert "tales" not in db.ingest(write_records("news.jsonl", [news]), workers=1).built
    assert db.query("river", space="tales").notes == []
    assert (
        db.ingest(write_records("one.jsonl", [{"genre": "fiction", "text": "It ran."}])).built == []
    )
    assert "by 3 tokens" in db.query("river", space="tales").notes[0]
    tale = news | {"genre": "fiction", "id": "tale"}
    assert "tales" in db.ingest(write_records("tale.jsonl", [tale]), workers=1).built


def test_a_change_of_metadata_makes_it_stale(db):
    write_records("stories.jsonl", [*RECORDS, ZEBRAS | {"genre": "fiction"}, YAK])
    db.ingest("stories.jsonl", build=False)
    assert "genre=fiction have changed" in db.query("river", space="tales").notes[0]
    assert db.ingest("stories.jsonl").built == ["tales"]
    assert db.vector("zebra", space="tales").any()


@pytest.mark.parametrize("left", [[], ["y"]], ids=["nothing", "too little"])
def test_it_goes_when_its_text_does(db, left):
    gone = [r["id"] for r in [*RECORDS, YAK] if r["genre"] == "fiction" and r["id"] not in left]
    db.remove(gone)
    assert names(db) == ["default", "topic"]
    assert db.query("river").notes == []


def test_a_filter_outlives_one_of_its_values(db):
    db.build("all", where="genre=fiction or genre=news")
    db.remove([record["id"] for record in [*RECORDS, ZEBRAS] if record["genre"] == "news"])
    assert np.array_equal(db.vector("run", space="all"), db.vector("run", space="tales"))


def test_ingest_says_why_a_space_is_dropped(db):
    write_records(
        "stories.jsonl", [record | {"genre": "news"} for record in [*RECORDS, ZEBRAS, YAK]]
    )
    assert "dropped. It had `where='genre=fiction'`" in " ".join(db.ingest("stories.jsonl").notes)
    assert names(db) == ["default", "topic"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--where", "year>1860"], 2, "semdb build --space NAME --where 'year>1860'"),
        (["--space", "topic", "--where", "genre=news"], 2, "NAME --like topic --where genre=news"),
        (["--space", "tales", "--where", "genre=fictoin"], 1, "Its values are"),
        (["--space", "tales", "--where", "year=1851"], 1, "No document has year=1851"),
        (["--space", "tales", "--where", "genre=fiction", "--where", "not year>0"], 1, "wider"),
    ],
)
def test_a_refused_filter_leaves_the_space_as_it_was(db, cli, arguments, status, message):
    before = db.info().spaces
    outcome = cli("build", *arguments)
    assert (outcome.status, db.info().spaces) == (status, before)
    assert message in outcome.err


@pytest.mark.parametrize(
    ("contexts", "label", "count"),
    [
        ("typed", ("nsubj", "heads", "eat", "verb"), 3),
        ("typed", ("-1", "adjacent", "the", ""), 3),
        ("path", ("", "", "eat", "verb"), 3),
        ("window", ("", "", "cake", "noun"), 5),
    ],
)
def test_the_labelled_matrix_names_its_cells(db, contexts, label, count):
    db.build("raw", where="genre=news", contexts=contexts, weighting="raw", dimensions=0)
    store = Store(Path("semdb.db"))
    matrix, words, labels = labelled_matrix(store, find_space(store, "raw"))
    store.close()
    assert isinstance(matrix, sparse.csr_array)
    zebra = matrix.toarray()[words.index(("zebra", "noun"))]
    assert zebra[labels.index(label)] == count
    assert np.array_equal(zebra, db.vector("zebra", space="raw"))
