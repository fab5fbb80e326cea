"""`reparse` mends a store of format 1 from its own text."""

import shutil
from pathlib import Path

import pytest
from ingest_support import check, ingest, sql, triples, words, write

import semdb
from semdb.errors import StoreError
from semdb.ingestion import storing
from semdb.progress import Progress

TESTS = Path(__file__).parent.parent
# The first release made this of the files below, with the correction miller -> grinder.
OLD_PARSES = TESTS / "store" / "formats" / "1-old-parses.db"
PROSE = ("taxes.txt", "lemmas.txt", "hyphens.txt", "caps.txt", "gutenberg.txt", "us.txt")
TREEBANK = (
    "1\tOwls\towl\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tco\tco\tX\t_\t_\t0\troot\t_\tSpaceAfter=No\n"
    "3\t-\t-\tPUNCT\t_\t_\t2\tpunct\t_\tSpaceAfter=No\n4\thoot\thoot\tVERB\t_\t_\t2\tdep\t_\t_\n\n"
)


def contents(db="semdb.db"):
    statements = (
        "SELECT collection, name, digest, sentences, tokens, counted, rules FROM documents",
        "SELECT name, field, value FROM metadata JOIN documents ON id = document_id",
        "SELECT text, lemma, frequency FROM forms",
        "SELECT * FROM words",
        "SELECT * FROM triples",
    )
    return [sorted(sql(statement, db), key=repr) for statement in statements]


def fresh_contents():
    write("corpus/owls.conllu", TREEBANK)
    for name in (*PROSE, "tweets.csv"):
        shutil.copy(TESTS / "faults" / name, "corpus")
    ingest("corpus", "fresh.db")
    with semdb.open("fresh.db") as database:
        database.correct(write("fix.csv", "from,to\nmiller,grinder\n"))
    return contents("fresh.db")


@pytest.fixture
def old_store():
    shutil.copy(OLD_PARSES, "semdb.db")


def test_a_reparsed_store_equals_a_fresh_one(cli, old_store):
    assert {"taxis", "amp", "licence", "re"} <= words().keys()
    before = cli("info", "--format", "json").json()
    assert before["reparse_due"] == 10
    assert "semdb reparse" in before["notes"][0]

    report = cli("reparse", "--workers", 1, "--format", "json").json()
    assert (report["reparsed"], report["kept"]) == (9, 1)
    assert (words()["tax"], words()["grinder"], words()["hoot"]) == (3, 1, 1)
    assert contents() == fresh_contents()
    assert check().ok
    assert cli("info", "--format", "json").json()["reparse_due"] == 0
    assert "Every document" in cli("reparse").out
    assert ingest("corpus").tokens == 0


def test_an_interrupted_reparse_answers_and_goes_on(old_store, monkeypatch):
    class Interrupting(Progress):
        def advance(self, amount, tokens=0):
            if tokens:
                raise KeyboardInterrupt

    monkeypatch.setattr(storing, "TASK_CHARACTERS", 1)
    for _ in range(4):
        with semdb.open(progress=Interrupting()) as database, pytest.raises(KeyboardInterrupt):
            database.reparse(workers=1)
        assert (check().documents, check().problems) == (10, [])
    with semdb.open() as database:
        assert database.reparse(workers=1).reparsed == 5
    assert contents() == fresh_contents()


def test_what_the_user_added_stays():
    shutil.copy(TESTS / "store" / "formats" / "1.db", "semdb.db")
    with semdb.open() as database:
        database.load_lexicon(write("links.csv", "word,relation,other\nriver,synonym,stream\n"))
        database.build("news", where="genre=news", min_count=2)
        database.regions.train("manage")
        regions, spaces = list(database.regions.stored()), [s.name for s in database.spaces()]
        lexicon, before = sql("SELECT * FROM lexicon"), triples()

        assert sorted(database.reparse(workers=1).built) == spaces
        assert [space.lag_tokens for space in database.spaces()] == [0] * len(spaces)
        assert list(database.regions.stored()) == regions
        assert database.regions.classify("She ran the company.", "ran", "manage").region == "manage"
        assert database.query("pupil").word == "pupil"
    assert (sql("SELECT * FROM lexicon"), triples()) == (lexicon, before)


def test_old_parses_stay_due_when_merged(old_store):
    ingest("semdb.db", "merged.db")
    with semdb.open("merged.db") as database:
        assert database.reparse(workers=1).reparsed == 9
    assert words("merged.db")["tax"] == 3


def test_a_read_only_store_is_refused(old_store):
    with semdb.open(read_only=True) as database, pytest.raises(StoreError, match="read-only"):
        database.reparse()


def test_a_hyphenated_word_leads_to_reparse(old_store):
    with semdb.open("semdb.db") as database:
        with pytest.raises(semdb.SemdbError, match="semdb reparse"):
            database.examples("well-being")
        database.reparse(workers=1)
        assert database.examples("well-being").total == 1
